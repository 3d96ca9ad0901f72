package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/browser"
)

const interrupted = "❯ go\n  ⎿  Interrupted · What should Claude do instead?\n\n" + idle

func (s *site) writePrompt(text string) {
	s.t.Helper()
	s.Click("#prompt", "")
	s.Type(text)
}

// expectPrompts waits for the page's box to be empty, and then checks all that the agent has taken.
func (s *site) expectPrompts(pane *stage, want ...string) {
	s.t.Helper()
	s.Expect(`$("#prompt").value === "" && !$("#input-problem")`)
	if got := pane.prompts(); !slices.Equal(got, want) {
		s.t.Errorf("the agent took %q, want %q", got, want)
	}
}

func TestAPromptIsSentAndItsTurnInterrupted(t *testing.T) {
	s, pane := openStage(t, idle, map[string]string{"Enter": busy, "Escape": interrupted})
	s.Expect(`$("#send").disabled && !$("#interrupt")`)
	s.writePrompt("/")
	s.Shows("#send", "Run")
	s.Type("etc/")
	s.Shows("#send", "Send")
	s.Type(strings.Repeat(kb.Backspace, 5) + "go")
	s.Click("#send", "Send")
	s.Shows("#pane-standing", "Working")
	s.expectPrompts(pane, "go")

	s.writePrompt("later")
	s.fitsEveryScreen("working")
	s.Click("#interrupt", "")
	s.Shows(".turn", "Interrupted")
	s.Expect(`$("#prompt").value === "later" && $("#send:enabled", "Send") && !$("#input-problem")`)
	if keys := pane.keys(); keys[len(keys)-1] != "Escape" || slices.Contains(keys, "later") {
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
	s.Shows("#input-problem", "That turn has ended, and another has begun")
	s.expectKeys(pane)
}

func TestAPromptForABusyAgentIsQueuedAndOutlastsAReload(t *testing.T) {
	next := finished("go", "A secret.") + strings.Replace(busy, "go", "and the docs", 1)
	s, pane := openStage(t, busy, map[string]string{"Enter": next})
	s.writePrompt("and the")
	s.reload()
	s.Expect(`$("#prompt").value === "and the"`)
	s.Click("#send", "Queue")
	s.Click("#unqueue", "Edit")
	s.Type(kb.End + " docs")
	s.Click("#send", "Queue")
	s.reload()
	s.Shows("#hold-up", "Queued")
	s.fitsEveryScreen("queued")
	s.Click("#pane nav a", "All panes")
	s.Shows(".tile", "Your prompt is queued")
	s.expectKeys(pane)

	pane.show(done)
	s.Shows(".tile .prompt", "and the docs")
	s.open("tmux:1")
	s.expectPrompts(pane, "and the docs")
}

func TestAQueuedPromptIsNotGivenToTheNextAgent(t *testing.T) {
	s, pane := openStage(t, busy, nil)
	s.writePrompt("and the docs")
	s.Click("#send", "Queue")
	pane.show("$ \n")
	s.Shows("#input-problem", "Not sent. The agent that it was queued for has left")
	pane.show(idle)
	s.Expect(`$("#prompt").value === "and the docs" && $("#send:enabled", "Send") && !$("#input-problem")`)
	s.expectKeys(pane)

	pane.show("")
	s.Shows("#unsent", "and the docs")
}

func TestADraftInTheWayIsNamedAndCanBeCleared(t *testing.T) {
	s, pane := openStage(t, idle, map[string]string{"Enter": busy})
	pane.leaveDraft("half a thought")
	s.Shows("#now", "half a thought")
	s.writePrompt("go")
	s.Click("#send", "Send")
	s.Shows("#input-problem", "Not sent. There is a draft in the agent's input box.")
	s.fitsEveryScreen("draft")
	s.Click("#clear-draft", "")
	s.Shows("#pane-standing", "Ready")
	s.Click("#send", "Send")
	s.expectPrompts(pane, "go")
}

func TestAnAgentThatIsNotListeningIsNamedUntilThePaneMovesOn(t *testing.T) {
	s, pane := openStage(t, idle, nil)
	pane.deafen(true)
	s.writePrompt("go")
	s.Click("#send", "Send")
	s.Shows("#input-problem", "Not sent. The agent is not reading its keys.")
	pane.deafen(false)
	pane.show(busy)
	s.Expect(`!$("#input-problem") && $("#prompt").value === "go"`)
}

func TestACommandsOutputIsShown(t *testing.T) {
	s, pane := openStage(t, idle, map[string]string{"Enter": "❯ /context\n  ⎿  Context Usage\n     Free space: 181k\n\n" + idle})
	s.writePrompt("/context")
	s.Click("#send", "Run")
	s.Shows("#terminal", "Free space: 181k")
	s.expectPrompts(pane, "/context")
	s.Click("#now-choice label", "Latest turn")
	s.Lacks("#terminal", "")
	pane.show(markupScreen)
	s.Shows("#pane-where", "Permissions: plan")
	s.Click("#now-choice label", "Screen")
	s.Shows("#terminal", markup)
	s.Expect(markupIsInert)
	pane.show(permissionFor("make"))
	s.Expect(`$("#dialog", "make") && $("#pane-where", "Permissions: plan")`)
}

// timeOutOneAsk plays a proxy that answers 504. It hands over the way to pass that ask on to the server.
func (s *site) timeOutOneAsk() <-chan func() {
	deliveries := make(chan func(), 1)
	s.intercept.Store(new(func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, "/ask") {
			return false
		}
		s.intercept.Store(nil)
		var body json.RawMessage
		_ = json.NewDecoder(r.Body).Decode(&body)
		late := httptest.NewRequestWithContext(s.t.Context(), r.Method, "http://localhost"+r.URL.RequestURI(), strings.NewReader(string(body)))
		late.Header = http.Header{}
		for _, name := range []string{"Authorization", "Content-Type", "Idempotency-Key"} {
			late.Header.Set(name, r.Header.Get(name))
		}
		deliveries <- func() { s.server.ServeHTTP(httptest.NewRecorder(), late) }
		http.Error(w, "<h1>504 Gateway Time-out</h1>", http.StatusGatewayTimeout)
		return true
	}))
	return deliveries
}

func TestAnAskThatAProxyTimedOutRunsOnce(t *testing.T) {
	timeOut := func(t *testing.T) (s *site, pane *stage, deliver func()) {
		t.Helper()
		s, pane = openStage(t, idle, map[string]string{"Enter": busy})
		deliveries := s.timeOutOneAsk()
		s.writePrompt("go")
		s.Click("#send", "Send")
		s.Shows("#input-problem", "it is not known whether that arrived")
		return s, pane, <-deliveries
	}
	t.Run("the page sees it start", func(t *testing.T) {
		s, pane, deliver := timeOut(t)
		deliver()
		s.expectPrompts(pane, "go")
	})
	t.Run("it is sent again after a later turn", func(t *testing.T) {
		s, pane, deliver := timeOut(t)
		s.Open("about:blank")
		deliver()
		pane.show(finished("go", "Gone.") + finished("something else", "Done.") + idle)
		s.do("GET /sessions/tmux:1?until=can_send&wait=1m", "", "Authorization: Bearer sesame").has(200, "something else")
		s.Open(s.address + "/#pane/tmux:1")
		s.Click("#send", "Send")
		s.expectPrompts(pane, "go")
	})
	t.Run("it arrives after the second try", func(t *testing.T) {
		s, pane, deliver := timeOut(t)
		s.Click("#send", "Send")
		s.Shows("#pane-standing", "Working")
		pane.show(done)
		s.Shows("#pane-standing", "Ready")
		deliver()
		s.expectPrompts(pane, "go")
	})
}

func TestARefusedPromptIsKeptForItsOwnPane(t *testing.T) {
	s, _ := openStage(t, idle, nil)
	s.post("pushed", sample(t, "permission"))
	s.catchAnswers()
	s.writePrompt("go")
	s.Shows("#send:enabled", "Send")
	s.Do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	s.Shows("#input-problem", "Not sent. It was caught.")
	s.Click(".card a", "pushed")
	s.Shows("#dialog", "Only panes that panesense watches")
	s.Lacks("#pane :is(button, textarea)", "")
	s.Do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	s.Expect(`$("#prompt")?.value === "go"`)
}

func TestEveryRefusalHasWordsForPeople(t *testing.T) {
	s := newSite(t, api.Config{})
	s.visit("/")
	reasons := browser.Eval[[]string](s.Tab, `(await (await fetch("openapi.json")).json()).components.schemas.CannotSendReason["x-extensible-enum"]`)
	if !slices.Contains(reasons, "agent_changed") {
		t.Fatalf("the API's document gives only %q", reasons)
	}
	for _, reason := range slices.DeleteFunc(reasons, func(reason string) bool { return reason == "none" }) {
		text := browser.Eval[string](s.Tab, fmt.Sprintf(`(await import("/static/refusals.js"))
			.explain("ask", new (await import("/static/client.js")).Refusal(409, { reason: %q, detail: "for programs" }))`, reason))
		if strings.Contains(text, "programs") || strings.Contains(text, "_") || !strings.HasSuffix(text, ".") {
			t.Errorf("%s is told as %q", reason, text)
		}
	}
}
