package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/browser"
	"github.com/panesense/panesense/internal/corpus"
	"github.com/panesense/panesense/service"
)

func permissionFor(command string) string {
	return "❯ go\n\n" + rule + " Bash command\n\n   " + strings.ReplaceAll(command, "\n", "\n   ") +
		"\n   \x1b[2mRun it\x1b[m\n\n Do you want to proceed?\n ❯ 1. Yes\n   2. No\n\n Esc to cancel\n"
}

// numbered gives lines such as "line 1." and "line 2.".
func numbered(word string, from, to int) string {
	var lines []string
	for i := from; i <= to; i++ {
		lines = append(lines, fmt.Sprintf("%s %d.", word, i))
	}
	return strings.Join(lines, "\n")
}

func indented(text string) string { return strings.ReplaceAll(text, "\n", "\n  ") }

func streaming(reply string) string {
	return strings.Replace(busy, "✢", "● "+indented(reply)+"\n\n✢", 1)
}

func finished(prompt, reply string) string {
	return "❯ " + indented(prompt) + "\n\n● " + indented(reply) + "\n\n✻ Worked for 2s\n\n"
}

func TestADialogShowsAllThatAPersonWouldJudgeBy(t *testing.T) {
	s := newSite(t, api.Config{})
	s.visit("/")
	for frame, texts := range map[string][]string{
		"plan-a-approval":         {"Flip the sign in calc.py", "Add a test"},
		"permission_files-a-edit": {"src/calc.py", "return a - b", "return a + b"},
		"questions-a-single":      {"Go with Postgres", "Go with SQLite", "Go with MySQL"},
	} {
		s.post(frame, s.recorded(frame))
		s.Shows(".card", texts...)
		s.open(frame)
		s.Shows("#dialog", append(texts, "--allow-input")...)
		s.Lacks("#dialog button", "")
		s.fitsEveryScreen(frame)
		s.Type(kb.Escape)
	}
}

func TestLongTextsSayThatThereIsMoreAndOpenWhole(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("command", permissionFor(numbered("echo", 1, 10)+"\nrm -rf build"))
	s.post("talk", finished(numbered("ask", 1, 30), numbered("say", 1, 80))+idle)
	s.visit("/")
	s.Shows(".card .subject", "5 more lines")
	s.Shows(".tile", "11 lines in all")
	const nothingIsClipped = `$$("#pane :is(pre, .text)").every((node) => node.scrollHeight <= node.clientHeight)`
	s.Click(".card a", "command")
	s.Shows("#dialog .subject", "echo 1.", "rm -rf build")
	s.Expect(nothingIsClipped)
	s.Type(kb.Escape)
	s.Click(".tile a", "talk")
	s.Shows("#now", "ask 1.", "ask 30.", "say 1.", "say 80.")
	s.Expect(nothingIsClipped)
}

func TestAReplyWithoutItsTopIsMarked(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", s.recorded("streaming-a-long_success"))
	s.visit("/")
	s.Shows(".tile", "The top of this reply is missing")
	s.Click(".tile a", "a")
	s.Shows("#now", "The top of this reply is missing", "Step 18")
}

func TestAReplyThatScrolledIsShownWholeFromItsTurn(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", idle, busy, streaming(numbered("say", 1, 30)))
	s.post("a", "  "+indented(numbered("say", 15, 45))+"\n\n✻ Worked for 2s\n\n"+idle)
	s.visit("/#pane/a")
	s.Shows("#now .reply", "say 1.\nsay 2.", "say 45.")
	s.Lacks("#now", "missing")
}

func TestAReplyThatEventsCutIsFetchedWhole(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", idle, busy, finished("go", numbered(strings.Repeat("word ", 20)+"say", 1, 700))+idle)
	s.visit("/#pane/a")
	s.Shows("#now .reply", "say 1.", "say 700.")
	s.Lacks("#now", "missing")
}

func TestTheReaderKeepsPlaceFocusAndSelection(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", streaming(numbered("say", 1, 120)))
	s.visit("/#pane/a")
	s.Shows("#now .reply", "say 120.")
	s.Expect(`[window.reply = $("#now .reply"), reply.focus(), scrollTo(0, 900), getSelection().setBaseAndExtent(reply.firstChild, 0, reply.firstChild, 6)]`)
	s.post("a", streaming(numbered("say", 1, 140)))
	s.Shows("#now .reply", "say 140.")
	s.post("a", finished("go", numbered("say", 1, 150))+idle)
	s.Shows("#pane", "Ready", "Done")
	s.Expect(`scrollY === 900 && document.activeElement === reply && String(getSelection()) === "say 1."`)
}

func TestAnOldReplyIsNotShownAsCurrent(t *testing.T) {
	for name, next := range map[string]string{"after a clear": "clear-a-cleared", "in a new agent": "drafts-d-fresh", "in a shell": "exited-b-shell"} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, api.Config{})
			s.post("a", idle, busy, done)
			s.visit("/")
			s.Shows(".tile", "A secret.")
			s.post("a", s.recorded(next))
			s.Lacks(".tile", "A secret.")
			s.Click(".tile a", "a")
			s.Click(".turn summary", "go")
			s.Shows(".turn", "A secret.")
			s.Lacks("#now", "A secret.")
		})
	}
}

func TestAPaneOpensByLinkAndByKeyboard(t *testing.T) {
	s := newSite(t, api.Config{})
	first := finished("count the files", "There are 12.")
	s.post("host:1", idle, strings.Replace(busy, "go", "count the files", 1), first+idle, first+busy, first+done)
	s.post("other", sample(t, "question"))
	s.visit("/#pane/host:1")
	s.Shows("#now", "A secret.")
	s.Expect(`$$(".turn .name").map((name) => name.innerText).join() === "go,count the files"`)
	s.Click(".turn summary", "count the files")
	s.Shows(".turn", "There are 12.")
	s.fitsEveryScreen("pane")
	s.Click("#next", "")
	s.Shows("#dialog", "Which database")

	s.Type(kb.Escape)
	s.Shows("#all", "host:1")
	s.Expect(`[$(".tile a", "host:1").focus()]`)
	s.Type(kb.Enter)
	s.Expect(`location.hash === "#pane/host:1" && document.activeElement.id === "pane-name"`)
	s.Type(kb.Escape)
	s.Expect(`document.activeElement === $(".tile a", "host:1")`)

	s.visit("/#pane/nowhere")
	s.Shows("#pane", "There is no such pane")
}

func TestGoingBackFindsThePlaceThoughCardsHaveGone(t *testing.T) {
	s := newSite(t, api.Config{})
	for i := range 20 {
		s.post(fmt.Sprint("worker-", i), permissionFor("make"))
	}
	s.Look("light", 360, 740)
	s.visit("/")
	const top = `Math.round($('.tile[data-key="worker-9"]').getBoundingClientRect().top)`
	s.Expect(`$$(".card").length === 20`)
	s.Locate(`.tile[data-key="worker-9"] a`, "")
	before := browser.Eval[int](s.Tab, top)
	s.open("worker-9")
	for i := range 20 {
		s.post(fmt.Sprint("worker-", i), busy)
	}
	s.Expect(`document.title === "panesense"`)
	s.Do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	s.Expect(fmt.Sprintf("Math.abs(%s - %d) <= 1", top, before))
}

func TestADialogAfterALongReplyComesIntoSight(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", streaming(numbered("say", 1, 120)))
	s.visit("/#pane/a")
	s.Shows("#now .reply", "say 120.")
	s.Expect(`(scrollTo(0, 1900), scrollY > 1000)`)
	s.post("a", strings.Replace(permissionFor("make"), "\n\n", "\n\n● "+indented(numbered("say", 1, 120))+"\n\n", 1))
	s.Expect(`inSight($("#dialog", "make"))`)
}

func TestASideBySideDiffIsDrawnInOneColumn(t *testing.T) {
	s := newSite(t, api.Config{})
	frames, err := corpus.Load("opencode/1.19.5")
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(frames.Cases, func(c corpus.Case) bool { return path.Base(c.Name) == "permission_other-a-edit" })
	s.post("a", string(frames.Cases[at].Frame))
	s.visit("/#pane/a")
	s.Expect(`$("#dialog .detail").innerText === "1   def add(a, b):\n2 -     return a - b\n2 +     return a + b"`)
	s.Expect(`$$("#dialog :is(.removed, .added)").map((row) => row.className + row.innerText.trim()).join() === "removed2 -     return a - b,added2 +     return a + b"`)
	s.fitsEveryScreen("diff")

	sideBySide := func(halves ...string) (text string) {
		for pair := range slices.Chunk(halves, 2) {
			text += strings.TrimRight(fmt.Sprintf("%-30s%s", pair[0], pair[1]), " ") + "\n"
		}
		return strings.TrimSuffix(text, "\n")
	}
	const unified = "1 - width =                   1 + 2\n1 + width = 3"
	for text, want := range map[string]string{
		sideBySide(" 9   a", " 9   a", "", "10 + b", "", "11 + c", "10   d", "12   d"):  " 9   a\n10 + b\n11 + c\n12   d",
		sideBySide("1 - a", "1 + b", "    aa", "    bb", "2 - c", "", "3   d", "2   d"): "1 - a\n    aa\n2 - c\n1 + b\n    bb\n2   d",
		"1 - 日本語" + strings.Repeat(" ", 20) + "1 + x\n" + sideBySide("2   y", "2   y"):  "1 - 日本語\n1 + x\n2   y",
		unified: unified,
	} {
		if got := browser.Eval[string](s.Tab, `(await import("/static/diff.js")).inOneColumn(`+browser.Quote(text)+`)`); got != want {
			t.Errorf("%s\nis drawn as\n%s", text, got)
		}
	}
}

func TestAReplySaysWhereItIsFromAndWhatElseItMayAnswer(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", idle, busy, done)
	s.intercept.Store(new(func(w http.ResponseWriter, r *http.Request) bool {
		turn := service.Turn{
			ID: "earlier", State: service.TurnFinished, Result: service.ResultSuccess, Prompt: "count", JoinedPrompts: []string{"may I go to lunch?"},
			Response: "One, two, th", ResponseSource: service.ResponseFromAgent, ResponseTruncated: true,
		}
		return r.URL.Path == "/sessions/a/turns" && json.NewEncoder(w).Encode(map[string]any{"turns": []service.Turn{turn}}) == nil
	}))
	s.visit("/#pane/a")
	s.Shows("#now", "A secret.", "Read off the screen")
	s.Click(".turn summary", "count")
	s.Shows(".turn", "took 1 other prompt into this turn", "may I go to lunch?", "This reply is cut short")
	s.Lacks(".turn", "Read off the screen")
	s.fitsEveryScreen("reply-marks")
}
