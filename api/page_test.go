package api_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/panesense/panesense/api"
)

const (
	markup        = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`
	markupScreen  = "❯ " + markup + "\n\n● " + markup + "\n\n" + rule + "❯ " + markup + "\n" + rule + "  ⏸ plan mode on\n"
	markupDialog  = rule + " " + markup + "\n\n   " + markup + "\n\n Do you want to " + markup + "?\n ❯ 1. Yes\n   2. " + markup + "\n"
	markupIsInert = `window.ran === undefined && !document.querySelector("main img, main script")`
)

func TestPanesAreLiveAndTheMostUrgentComeFirst(t *testing.T) {
	c := newClient(t, api.Config{})
	b := newBrowser(c)
	b.open("/")
	b.shows("#no-panes", "panesense serve --tmux")
	b.save("empty")
	for id, name := range map[string]string{
		"calculator": "suggestion", "deploy": "permission", "nightly-triage": "limit", "parser": "streaming", "build": "working", "search": "question",
	} {
		for range 2 {
			c.do("POST /sessions/"+id+"/frames?settle=0s", sample(t, name)).has(200)
		}
	}
	b.expect(`[...document.querySelectorAll(".card h3")].map(e => e.textContent).join() === "deploy,search,nightly-triage,build,parser,calculator"`)
	b.expect(`document.title === "(3) panesense"`)
	b.shows(".card.blocked", "touch out.txt")
	b.shows(".card.failed", "resets")
	b.shows(".card.active .box", "Draft")
	b.shows(".card.ready .box", "Generated")
	b.fitsEveryScreen("panes")

	c.do("DELETE /sessions/search", "").has(204)
	c.do("POST /sessions/deploy/frames", markupDialog).has(200)
	c.do("POST /sessions/build/frames", markupScreen).has(200)
	for _, part := range []string{".prompt", ".reply", ".box.draft", ".dialog pre", ".dialog li"} {
		b.shows(part, markup)
	}
	b.expect(markupIsInert + ` && document.querySelectorAll(".card").length === 5`)
	c.sessions.Close()
	b.shows("#trouble", "Trying again")
}

func TestInspectExplainsACapture(t *testing.T) {
	b := newBrowser(newClient(t, api.Config{}))
	b.open("/#inspect")
	b.do(chromedp.SendKeys("#capture", kb.Tab), chromedp.KeyEvent(kb.Enter)) // the first sample, by keyboard
	b.shows("#verdict", "suggestion (faint")
	b.shows(".row.in-box", "box text")
	b.expect(`[...document.querySelectorAll(".row.in-box .faint")].length > 0 && !!document.querySelector(".row.in-latest_turn")`)
	b.fitsEveryScreen("inspect")

	paste := func(text string) {
		b.expect(`Object.assign(document.getElementById("capture"), {value: ` + strings.ReplaceAll(strconv.Quote(text), `\x1b`, `\u001b`) + `}).dispatchEvent(new Event("input"))`)
	}
	paste(markupScreen)
	b.shows("#screen", markup)
	b.shows("#verdict .reply", markup)
	b.expect(markupIsInert)
	paste(strings.ReplaceAll(done, "\n", ""))
	b.shows("#problem", "joined into one")

	file := filepath.Join(t.TempDir(), "dialog.ansi")
	if err := os.WriteFile(file, []byte("\ufeff"+markupDialog), 0o600); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles("#file", []string{file}))
	b.shows("#verdict", "repaired_input")
	b.shows(".row.in-dialog", markup)
	b.expect(markupIsInert + ` && [...document.querySelectorAll("a[download]")].every(link => link.href.startsWith("blob:"))`)
}

func TestThePageAsksForTheToken(t *testing.T) {
	c := newClient(t, api.Config{Token: "sesame"})
	c.do("POST /sessions/a/frames", done, "Authorization: Bearer sesame").has(200)
	b := newBrowser(c)
	b.open("/")
	b.shows("#sign-in", "PANESENSE_TOKEN")
	b.do(chromedp.KeyEvent("wrong" + kb.Enter))
	b.shows("#refused", "refused")
	b.save("token")
	b.do(chromedp.KeyEvent("sesame" + kb.Enter))
	b.shows(".card", "A secret.")
}

func TestDocsNeedNoInternet(t *testing.T) {
	b := newBrowser(newClient(t, api.Config{}))
	b.open("/docs")
	b.expect(`document.querySelector("rapi-doc").shadowRoot.textContent.includes("Arm a turn")`)
	b.expect(`performance.getEntriesByType("resource").every(entry => entry.name.startsWith(location.origin))`)
	b.save("docs")
}

func TestPagesHaveAStrictPolicy(t *testing.T) {
	policy := newClient(t, api.Config{}).do("GET /", "").has(200).Header().Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'; script-src 'self';") || strings.Contains(policy, "unsafe") {
		t.Errorf("got %s", policy)
	}
}
