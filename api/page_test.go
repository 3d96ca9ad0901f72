package api_test

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/browser"
)

const (
	markup        = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`
	markupScreen  = "❯ " + markup + "\n\n● " + markup + "\n\n" + rule + "❯ " + markup + "\n" + rule + "  ⏸ plan mode on\n"
	markupDialog  = rule + " " + markup + "\n\n   " + markup + "\n\n Do you want to " + markup + "?\n ❯ 1. Yes\n   2. " + markup + "\n"
	markupIsInert = `window.ran === undefined && !document.querySelector("main img, main script")`
)

func TestPanesAreLiveAndThoseThatNeedSomeoneHaveACard(t *testing.T) {
	s := newSite(t, api.Config{})
	s.visit("/")
	s.Shows("#no-panes", "panesense serve --tmux")
	s.fitsEveryScreen("empty")
	for _, pane := range [][2]string{
		{"nightly-triage", sample(t, "limit")}, {"calculator", s.recorded("permission_files-a-edit")}, {"deploy", sample(t, "codex")},
		{"docs", sample(t, "suggestion")}, {"parser", sample(t, "streaming")}, {"build", sample(t, "working")},
		{"billing-api", s.recorded("retry-a-retrying")}, {"release-notes", s.recorded("streaming-a-long_success")},
		{"storefront", s.recorded("permission_files-a-write_success")}, {"search", s.recorded("viewers-a-transcript")},
	} {
		s.post(pane[0], pane[1])
	}
	s.Expect(`$$(".card h3").map((name) => name.innerText).join() === "calculator,deploy,nightly-triage" && document.title === "(3) panesense"`)
	s.Expect(`$$(".tile h3").length === 10 && $(".tile h3").innerText === "billing-api"`)
	s.Shows(".card.blocked", "touch out.txt", "Codex", "Claude Code")
	s.Shows(".card.failed", "resets")
	s.fitsEveryScreen("panes")

	s.remove("docs")
	s.Lacks(".tile", "docs")
	s.post("search", sample(t, "opencode"))
	s.Shows(".tile .agent", "OpenCode")
}

func TestPaneTextStaysText(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", markupDialog)
	s.post("b", markupScreen)
	s.post("c", permissionFor("echo \u202etxt.exe"))
	s.visit("/")
	for _, part := range []string{".card .prompt", ".card .box", ".card .dialog pre", ".card .dialog li", ".gist"} {
		s.Shows(part, markup)
	}
	s.Shows(".card .subject", "echo <U+202E>txt.exe")
	s.Click(".tile a", "b")
	s.Shows("#now .reply", markup)
	s.Expect(markupIsInert)
}

func TestLabelsSayWhatTheyMean(t *testing.T) {
	s := newSite(t, api.Config{})
	s.visit("/")
	for frame, label := range map[string]string{
		"menus-a-slash_menu": "Command menu open", "viewers-a-transcript": "Transcript open", "menus-b-bash_mode_empty": "In shell mode",
		"exited-b-shell": "No agent", "failures-d-credit": "Billing problem", "interrupts-d-ctrl_c": "Interrupted",
	} {
		s.post(frame, s.recorded(frame))
		s.Shows(`.tile[data-key="`+frame+`"] .pill`, label)
	}
	s.fitsEveryScreen("labels")
}

func TestARetryShowsItsLatestAttempt(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", s.recorded("retry-a-early"))
	s.visit("/")
	s.Shows(".tile", "attempt 2")
	s.post("a", s.recorded("retry-a-retrying"))
	s.Shows(".tile", "attempt 4")
}

func TestADraftHasItsOwnAge(t *testing.T) {
	s := newSite(t, api.Config{})
	replay := func(frame string, ago time.Duration, shown string) {
		at := time.Now().Add(-ago).UTC().Format(time.RFC3339)
		s.Until(shown, func() bool {
			s.do("POST /sessions/a/frames?at="+at, frame).has(200)
			return browser.Eval[bool](s.Tab, "Boolean("+shown+")")
		})
	}
	s.visit("/")
	replay(idle, 2*time.Hour, `$(".tile.ready")`)
	replay(strings.Replace(idle, "❯ ", "❯ and the docs", 1), 5*time.Minute, `$(".card", "Draft not sent") && $(".card .age")?.innerText === "5m"`)
}

func TestAPaneThatIsLostAtWorkNeedsSomeone(t *testing.T) {
	s := newSite(t, api.Config{})
	pane := s.watch(busy, nil)
	s.visit("/")
	s.Shows(".tile", "Working")
	pane.show("$ \n")
	s.Shows(".card", "Exited mid-turn")
	s.Click(".card button", "Dismiss")
	s.Shows("#needed", "No pane is waiting")

	pane.show(sample(t, "permission"))
	s.Shows(".card", "Needs permission")
	pane.fail(errors.New("no server is running"))
	s.Shows(".card", "Lost while asking", "touch out.txt")
	s.Shows("#sources", "Cannot read tmux: no server is running")

	pane.show(sample(t, "working"))
	pane.fail(nil)
	s.Shows(".tile", "Working")
	pane.show("")
	s.Shows(".card", "Closed mid-turn")
	s.Expect(`document.title === "(1) panesense"`)
	s.Click(".card button", "Dismiss")
	s.Shows("#no-panes", "panesense is watching tmux")
}

func TestTheEmptyPagesAdviceWorksAsItStands(t *testing.T) {
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not installed")
	}
	for _, token := range []string{"", "sesame"} {
		t.Run("token="+token, func(t *testing.T) {
			s := newSite(t, api.Config{Token: token})
			s.visit("/")
			s.Shows("#sending-loop", "capture-pane")
			socket := filepath.Join(t.TempDir(), "s")
			tmux := func(args ...string) {
				//nolint:noctx // The last call comes after the test's context has ended.
				if out, err := exec.Command("tmux", append([]string{"-u", "-f", "/dev/null", "-S", socket}, args...)...).CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			}
			tmux("new-session", "-d", "-x", "120", "-y", "41", "sh", "-c", "cat web/samples/working.ansi; read x; clear; cat web/samples/permission.ansi; read x")
			defer tmux("kill-server")

			loop := exec.CommandContext(t.Context(), "sh", "-c", browser.Eval[string](s.Tab, `$("#sending-loop").innerText`))
			loop.Env = append(loop.Environ(), "TMUX="+socket+",0,0", "PANESENSE_TOKEN="+token, "no_proxy=127.0.0.1", "LC_ALL=C.UTF-8")
			if err := loop.Start(); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = loop.Wait() }) // the context has ended it
			s.Shows(".tile", "Working")
			tmux("send-keys", "Enter")
			s.Shows(".card", "touch out.txt")
		})
	}
}

func TestALargeFleetStaysPutAndCanBeFiltered(t *testing.T) {
	s := newSite(t, api.Config{})
	for i := range 200 {
		s.post(fmt.Sprint("worker-", i), []string{busy, done, idle}[i%3])
	}
	s.visit("/")
	s.Expect(`$$(".tile").length === 200 && document.documentElement.scrollHeight < 5 * innerHeight`)
	const places = `$$(".tile").map((tile) => [tile.dataset.key, tile.offsetLeft, tile.offsetTop]).join()`
	before := browser.Eval[string](s.Tab, places)
	s.post("worker-7", sample(t, "permission"))
	s.post("worker-150", sample(t, "limit"))
	s.post("worker-2", busy)
	s.Expect(`$$(".card").length === 2 && $('.tile.active[data-key="worker-2"]')`)
	if browser.Eval[string](s.Tab, places) != before {
		t.Error("a change of state moved some tiles")
	}
	s.fitsEveryScreen("fleet")

	s.Type("/")
	s.Expect(`document.activeElement.id === "filter"`)
	s.Type("worker-15")
	s.Expect(`$$(".tile").length === 11`)
	s.Shows("#needed h2", "1 of 2")
	s.Type(kb.Tab)
	s.Expect(`document.activeElement.name === "group"`)
	s.Click("#groups label", "Needs someone")
	s.Expect(`$$(".tile").length === 1 && $(".tile", "worker-150")`)
	s.Click("#filter", "")
	s.Type("\r")
	s.Shows("#pane-name", "worker-150")
}

func TestPagesHaveAStrictPolicy(t *testing.T) {
	policy := newClient(t, api.Config{}).do("GET /", "").has(200).Header().Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'; script-src 'self';") || strings.Contains(policy, "unsafe") {
		t.Errorf("got %s", policy)
	}
}
