package api_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/browser"
)

// openStage opens the full view of a watched pane that takes input.
func openStage(t *testing.T, screen string, scenes map[string]string) (*site, *stage) {
	t.Helper()
	s := newSite(t, api.Config{Token: "sesame", AllowInput: true})
	pane := s.watch(screen, scenes)
	s.visit("/#pane/tmux:1")
	s.Shows("#pane-name", "work:1.0 api")
	return s, pane
}

func (s *site) expectKeys(pane *stage, want ...string) {
	s.t.Helper()
	if got := pane.keys(); !slices.Equal(got, want) {
		s.t.Errorf("the pane got the keys %q, want %q", got, want)
	}
}

// catchAnswers refuses each answer, and hands over its body.
func (s *site) catchAnswers() <-chan string {
	bodies := make(chan string, 10)
	s.intercept.Store(new(func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodPost {
			return false
		}
		body, _ := io.ReadAll(r.Body)
		bodies <- string(body)
		http.Error(w, `{"detail": "it was caught"}`, http.StatusConflict)
		return true
	}))
	return bodies
}

func TestADialogIsAnsweredOnAPhone(t *testing.T) {
	s, pane := openStage(t, sample(t, "permission"), map[string]string{"1": done})
	s.Shows(".choice:enabled", "Yes")
	s.fitsEveryScreen("answer")
	s.Do(chromedp.EmulateViewport(320, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	s.Do(chromedp.TapXY(s.Locate(".choice.allow_once:enabled", "Yes")))
	s.Shows("#now", "A secret.")
	s.Lacks("#dialog, #answer-problem", "")
	s.expectKeys(pane, "1")
}

func TestTicksAndFreeTextAreSent(t *testing.T) {
	s, pane := openStage(t, string(recordedCase(t, "questions-a-multi_select_ticked").Frame), nil)
	answers := s.catchAnswers()
	expectAnswer := func(want string) {
		t.Helper()
		s.Shows("#answer-problem", "Answering failed: it was caught.")
		session, _ := s.sessions.Get("tmux:1")
		if got, want := <-answers, `{"dialog_id":"`+session.DialogID+`",`+want+`}`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	s.Expect(`$$(".choice input:enabled").map((field) => field.checked).join() === "true,false,false"`)
	s.Click("label.choice", "Lint")
	s.Click("#answer button", "Submit")
	s.Shows("#answer-problem", "Choose at least one")
	s.Click("label.choice", "Tests")
	s.Click(".choice input[type=text]", "")
	s.Type("Fuzzing")
	s.fitsEveryScreen("multi-select")
	s.Click("#answer button", "Submit")
	expectAnswer(`"options":[2,3],"text":"Fuzzing"`)

	pane.show(s.recorded("questions-a-single"))
	s.Click(".replaced button", "")
	s.Click(".choice input[type=text]", "")
	s.Type("DuckDB")
	s.fitsEveryScreen("free-text")
	s.Type(kb.Enter)
	expectAnswer(`"options":[4],"text":"DuckDB"`)
}

func TestAButtonActsOnlyOnTheDialogThatWasAimedAt(t *testing.T) {
	s, pane := openStage(t, permissionFor("make test"), map[string]string{"2": done})
	x, y := s.Locate(".choice:enabled", "Yes")
	mouse := func(kind input.DispatchMouseEventType) {
		s.Do(chromedp.MouseEvent(kind, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	mouse(input.DispatchMouseEventTypeMousePressed)
	pane.show(permissionFor("rm -rf ~"))
	s.Shows("#dialog", "rm -rf ~", "This dialog has replaced")
	mouse(input.DispatchMouseEventTypeMouseReleased)
	s.Type(kb.Enter + " ") // the focus was on the old Yes
	s.Do(chromedp.MouseClickXY(s.Locate(".choice", "Yes")))
	s.Shows(".replaced button:enabled", "I have read it")
	s.Expect(`$$(".choice:disabled").length === 2`)
	s.save("replaced")

	// A press that began while the buttons were off does not count once they are on.
	x, y = s.Locate(".choice", "Yes")
	mouse(input.DispatchMouseEventTypeMousePressed)
	s.Expect(`[$(".replaced button").click()]`)
	x, y = s.Locate(".choice:enabled", "Yes")
	mouse(input.DispatchMouseEventTypeMouseReleased)
	s.Click(".choice", "No")
	s.Shows("#now", "A secret.")
	s.expectKeys(pane, "2")
}

func TestADoubleClickDoesNotAnswerTheNextDialog(t *testing.T) {
	s, pane := openStage(t, permissionFor("make test"), map[string]string{"1": permissionFor("rm -rf ~"), "2": done})
	s.Shows(".choice:enabled", "Yes")
	// Only the page itself can click this soon after a redraw, however loaded the machine is.
	browser.Eval[bool](s.Tab, `!new MutationObserver((_, observer) => {
		if (!$(".subject", "rm -rf ~")) return;
		$(".choice", "Yes").click();
		observer.disconnect();
	}).observe($("#dialog"), { childList: true, subtree: true })`)
	s.Click(".choice", "Yes")
	s.Shows("#dialog", "rm -rf ~")
	s.Click(".choice", "No")
	s.Shows("#now", "A secret.")
	s.expectKeys(pane, "1", "2")
}

func TestAnAnswerThatComesTooLateSendsNoKey(t *testing.T) {
	s, pane := openStage(t, permissionFor("make test"), nil)
	resume := s.hang("/sessions/tmux:1/answer")
	s.Click(".choice", "Yes")
	pane.show(permissionFor("rm -rf ~"))
	s.Shows("#dialog", "rm -rf ~")
	resume()
	s.Shows("#pane", "That dialog had already changed, so nothing was sent.", "This dialog has replaced")
	s.expectKeys(pane)
}

func TestAPromptIsSentAndItsTurnInterrupted(t *testing.T) {
	interrupted := "❯ go\n  ⎿  Interrupted · What should Claude do instead?\n\n" + idle
	s, pane := openStage(t, idle, map[string]string{
		"go": rule + "❯ go\n" + rule, "_": rule + "❯ go\n  _\n" + rule, "Enter": busy, "Escape": interrupted,
	})
	s.Expect(`$("#send").disabled && $("#interrupt").disabled`)
	s.Click("#prompt", "")
	s.Type("/")
	s.Shows("#send", "Run command")
	s.Type(kb.Backspace + "go")
	s.Click("#send", "Send")
	s.Shows("#pane-standing", "Working")
	s.Expect(`$("#prompt").value === ""`)
	s.fitsEveryScreen("working")

	s.Click("#prompt", "")
	s.Type("later")
	s.Expect(`$("#send").disabled`)
	s.Click("#interrupt", "")
	s.Shows(".turn", "Interrupted")
	s.Expect(`$("#prompt").value === "later" && !$("#send").disabled && !$("#input-problem")`)
	if keys := pane.keys(); keys[0] != "go" || keys[len(keys)-1] != "Escape" || slices.Contains(keys, "later") {
		t.Errorf("the pane got the keys %q", keys)
	}
}

func TestInterruptStopsOnlyTheTurnThatWasAimedAt(t *testing.T) {
	s, pane := openStage(t, busy, nil)
	s.Shows(".turn", "Running")
	s.Expect(`[$("#interrupt:enabled").focus()]`)
	pane.show(finished("go", "Gone.") + strings.Replace(busy, "go", "and now the docs", 1))
	s.Shows(".turn", "and now the docs")
	s.Type(kb.Enter)
	s.Shows("#input-problem", "that turn has ended, and another has begun")
	s.expectKeys(pane)
}

func TestARefusedPromptIsKeptForItsOwnPane(t *testing.T) {
	s, _ := openStage(t, idle, nil)
	s.post("pushed", sample(t, "permission"))
	s.catchAnswers()
	s.Click("#prompt", "")
	s.Type("go")
	s.Shows("#send:enabled", "Send")
	s.Do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	s.Shows("#input-problem", "Sending failed: it was caught.")
	s.Click(".card a", "pushed")
	s.Shows("#dialog", "Only panes that panesense watches")
	s.Lacks("#pane :is(button, textarea)", "")
	s.Do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	s.Expect(`$("#prompt")?.value === "go"`)
}
