package api_test

import (
	"io"
	"net/http"
	"slices"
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
		http.Error(w, `{"status": 409, "detail": "it was caught"}`, http.StatusConflict)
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
		s.Shows("#answer-problem", "Not answered. It was caught.")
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
	s.Save("replaced")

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
	s.Shows("#pane", "Not answered. That dialog had already changed.", "This dialog has replaced")
	s.expectKeys(pane)
}

func TestAMenuOrAViewerIsShownAndClosed(t *testing.T) {
	model := string(recordedCase(t, "pickers-a-model").Frame)
	s, pane := openStage(t, model, map[string]string{"Escape": idle})
	s.Shows("#terminal", "Select model", "/model")
	s.Shows("#dialog", "Sonnet")
	s.Expect(`Boolean($("button.choice"))`)
	s.fitsEveryScreen("menu")
	s.Click(".way-out", "Close")
	s.Shows("#pane-standing", "Ready")

	pane.show(s.recorded("pickers-a-help"))
	s.Shows("#terminal", "Shortcuts")
	s.Click(".way-out", "Close")
	s.Shows("#pane-standing", "Ready")

	pane.show(s.recorded("viewers-a-transcript"))
	s.Shows("#pane-standing", "Transcript open")
	s.Click("#uncover", "")
	s.Shows("#pane-standing", "Ready")
	s.Lacks("#terminal, #pane .notice", "")
	s.expectKeys(pane, "Escape", "Escape", "Escape")
}

func TestAQuestionIsDeclined(t *testing.T) {
	s, pane := openStage(t, string(recordedCase(t, "questions-a-single").Frame), map[string]string{"Escape": interrupted})
	s.Click(".way-out", "Decline")
	s.Shows("#pane-standing", "Interrupted")
	s.expectKeys(pane, "Escape")
}

func TestAHalfWrittenAnswerOutlastsLeavingAndAReload(t *testing.T) {
	s, pane := openStage(t, string(recordedCase(t, "questions-a-multi_select").Frame), nil)
	s.Click(":enabled label.choice", "Tests")
	s.Click(".choice input[type=text]", "")
	s.Type("Fuzzing")
	const entries = `$$(".choice input").map((field) => field.type === "text" ? field.value : field.checked).join()`
	s.Click("#pane nav a", "All panes")
	s.open("tmux:1")
	s.Expect(entries + ` === "false,true,Fuzzing"`)
	s.reload()
	s.Expect(entries + ` === "false,true,Fuzzing"`)
	pane.show(s.recorded("questions-a-single"))
	s.Expect(entries + ` === ""`)
	s.Shows("#dialog", "Which database")
}

// stopTheHold keeps the page in the moment after a tap, however slow the machine is, until endTheHold is called.
const stopTheHold = `[window.held = [], window.setTimeout = ((real) => (run, ms) => ms === 800 ? held.push(run) + 1e6 : real(run, ms))(setTimeout),
	window.endTheHold = () => held.splice(0).forEach((run) => run())]`

func TestASecondTapDoesNotLandOnInterrupt(t *testing.T) {
	for name, screen := range map[string]string{"Send": idle, "Yes": permissionFor("make")} {
		t.Run(name, func(t *testing.T) {
			s, pane := openStage(t, screen, map[string]string{"Enter": busy, "1": busy, "Escape": interrupted})
			s.writePrompt("go")
			s.Shows("#send:enabled", "")
			s.Do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
			x, y := s.Locate("button:enabled", name)
			s.Expect(stopTheHold)
			s.Do(chromedp.TapXY(x, y))
			s.Shows("#pane-standing", "Working")
			s.Do(chromedp.TapXY(s.Locate("#interrupt", "")), chromedp.TapXY(s.Locate("#send", "")))
			s.Expect(`$("#interrupt").disabled && $("#send", "Queue").disabled && !$("#hold-up", "Queued")`)
			if slices.Contains(pane.keys(), "Escape") {
				t.Errorf("the pane got the keys %q", pane.keys())
			}
			s.Expect(`(endTheHold(), !$("#interrupt").disabled)`)
		})
	}
}
