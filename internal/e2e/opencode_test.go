//go:build live

package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// openCodeSteps runs in order in one process, since OpenCode takes long to start.
type openCodeSteps struct {
	*live.Pane
	t *testing.T
}

func startOpenCode(t *testing.T, options live.Options) openCodeSteps {
	t.Helper()
	options.Agent = live.OpenCode
	return openCodeSteps{echoing(live.Start(t, options, "--allow-input", "--settle", "250ms")), t}
}

func TestLiveOpenCodeWithItsPlugin(t *testing.T) {
	t.Parallel()
	s := startOpenCode(t, live.Options{Cols: 140, Rows: 40, Report: true})
	s.awkwardPrompts()
	s.Fleet.Serve("--allow-input", "--no-records")
	s.exactReplies()
	s.approve(`"command":"touch yes.txt"`)
	s.Fleet.Serve("--allow-input")
	s.subagent()
	s.questions()
	s.queue()
}

func TestLiveOpenCode2LoadsThePlugin(t *testing.T) {
	t.Parallel()
	pane := startEcho(t, live.Options{Agent: live.OpenCode2, Report: true})
	if checkReceipt(t, postAsk(pane, "hello"), "hello"); pane.Shows("Plugin failed") || pane.Shows("plugin failed") {
		t.Error("it says that the plugin has failed")
	}
}

func TestLiveOpenCodeInASmallPane(t *testing.T) {
	t.Parallel()
	s := startOpenCode(t, live.Options{Cols: 56, Rows: 22})
	s.fail()
	s.longReply()
	s.approve("")
	s.deny()
	s.interrupt()
	s.allowAlways()
}

func (s openCodeSteps) check(turn service.Turn, result service.TurnResult, response string) {
	s.t.Helper()
	if turn.Result != result || response != "" && (turn.Response != response || turn.ResponseTruncated) {
		s.t.Fatalf("got %.900s, want %s %.80q", fmt.Sprintf("%+v", turn), result, response)
	}
}

func (s openCodeSteps) awkwardPrompts() {
	var sent []string
	for n, format := range awkwardPrompts {
		sent = append(sent, fmt.Sprintf(format, n))
		if !checkReceipt(s.t, postAsk(s.Pane, sent[n]), sent[n]) {
			s.t.FailNow()
		}
	}
	if got := postAsk(s.Pane, "exit"); got.Status != http.StatusUnprocessableEntity {
		s.t.Fatalf("a prompt that would quit got %s", got)
	}
	// OpenCode adds a space after a paste that it folds, and one more closes a popup.
	if got := s.Prompts(); !slices.EqualFunc(got, sent, func(got, sent string) bool { return strings.TrimRight(got, " ") == sent }) {
		s.t.Fatalf("the agent took %.100q", got)
	}
}

func (s openCodeSteps) exactReplies() {
	for _, text := range []string{"Edit pkg/__init__.py and **run** `make`.", numberedSteps(200)} {
		s.Script(live.Reply{live.Think("Let me see."), live.Text(text)})
		turn := postAsk(s.Pane, "tell me").Turn()
		if s.check(turn, service.ResultSuccess, text); turn.ResponseSource != "agent" {
			s.t.Fatalf("the reply came from the %s", turn.ResponseSource)
		}
	}
}

// longReply has no plugin to help it, and OpenCode keeps no history.
func (s openCodeSteps) longReply() {
	text := numberedSteps(40)
	s.Script(live.Say(text))
	turn := postAsk(s.Pane, "list the steps").Turn()
	s.check(turn, service.ResultSuccess, "")
	if turn.Response != text && (!turn.ResponseTruncated || !strings.HasSuffix(turn.Response, "Step 40 checks one more part.")) {
		s.t.Fatalf("a part is given as the whole: %+v", turn)
	}
}

func (s openCodeSteps) fail() {
	s.Script(live.Reply{live.Error{Status: http.StatusUnauthorized, Message: "invalid x-api-key"}})
	turn := postAsk(s.Pane, "fail").Turn()
	if s.check(turn, service.ResultFailure, ""); turn.Failure.Kind != verdict.FailureAuth {
		s.t.Fatalf("got %+v", turn.Failure)
	}
}

func (s openCodeSteps) approve(input string) {
	s.Script(live.Reply{live.Text("I will."), live.Shell("touch yes.txt")}, live.Say("It exists."))
	turn := askUpToDialog(s.t, s.Pane, "make the file")
	s.WaitSession("the command", func(session service.Session) bool {
		dialog := session.Verdict.Dialog
		return dialog != nil && dialog.Subject == "touch yes.txt" && strings.Contains(string(dialog.Input), input)
	})
	// Typed into the dialog, a prompt would answer it.
	if got := s.Post("/ask?wait=300ms", "hello"); got.Status != http.StatusConflict || s.Exists("yes.txt") {
		s.t.Fatalf("an ask under a dialog got %s", got)
	}
	answerNext(s.t, s.Pane, answerFields{"role": "allow_once"})
	s.check(s.WaitTurn(turn), service.ResultSuccess, "It exists.")
	s.WaitFile("yes.txt")
}

func (s openCodeSteps) deny() {
	s.Script(live.Reply{live.Shell("touch no.txt")})
	turn := askUpToDialog(s.t, s.Pane, "make another")
	answerNext(s.t, s.Pane, answerFields{"role": "deny"})
	if s.check(s.WaitTurn(turn), service.ResultInterrupted, ""); s.Exists("no.txt") {
		s.t.Fatal("a refused command ran")
	}
}

// allowAlways takes two answers, since OpenCode asks again.
func (s openCodeSteps) allowAlways() {
	s.Script(live.Reply{live.Shell("touch one.txt")}, live.Reply{live.Shell("touch two.txt")}, live.Say("Both exist."))
	turn := askUpToDialog(s.t, s.Pane, "make two")
	answerNext(s.t, s.Pane, answerFields{"role": "allow_always"})
	answerNext(s.t, s.Pane, answerFields{"role": "allow_always"})
	s.check(s.WaitTurn(turn), service.ResultSuccess, "Both exist.")
	s.WaitFile("two.txt")
}

func (s openCodeSteps) subagent() {
	task := map[string]any{"description": "Survey", "prompt": "survey the code", "subagent_type": "general"}
	s.Script(live.Reply{live.Tool{Name: "task", Input: task}}, live.Say("Words of the __subagent__."), live.Say("Words of the __agent__."))
	s.check(postAsk(s.Pane, "delegate").Turn(), service.ResultSuccess, "Words of the __agent__.")
}

func (s openCodeSteps) questions() {
	question := func(header string, multiple bool) map[string]any {
		var options []any
		for _, label := range []string{"Red", "Green", "Blue"} {
			options = append(options, map[string]any{"label": header + label, "description": "A colour"})
		}
		return map[string]any{"header": header, "question": "Which " + header + "?", "options": options, "multiple": multiple}
	}
	for _, round := range []struct {
		questions []any
		answers   []answerFields
		want      []string
	}{
		{[]any{question("Wall", false)}, []answerFields{{"options": []int{2}}}, []string{"WallGreen"}},
		{[]any{question("Roof", false)}, []answerFields{{"role": "free_text", "text": "Slate 9"}}, []string{"Slate 9"}},
		{
			[]any{question("Door", false), question("Floor", true)},
			[]answerFields{{"options": []int{3}}, {"options": []int{1, 4}, "text": "Oak"}, {"options": []int{1}}},
			[]string{"DoorBlue", "FloorRed, Oak"},
		},
	} {
		s.Script(live.Reply{live.Tool{Name: "question", Input: map[string]any{"questions": round.questions}}}, live.Say("Noted."))
		turn := askUpToDialog(s.t, s.Pane, "ask me")
		for _, answer := range round.answers {
			answerNext(s.t, s.Pane, answer)
		}
		s.check(s.WaitTurn(turn), service.ResultSuccess, "Noted.")
		requests := s.Requests(live.Main)
		for _, want := range round.want {
			if !strings.Contains(requests[len(requests)-1].Body, `=\"`+want+`\"`) {
				s.t.Fatalf("the model did not get the answer %q", want)
			}
		}
	}
}

// hold starts a turn that goes on only once its gate is opened.
func (s openCodeSteps) hold(prompt string) (turn string, gate *live.Gate) {
	s.t.Helper()
	gate = live.NewGate()
	s.Script(live.Reply{live.Text("It begins"), gate, live.Text(" and ends.")})
	turn = s.Arm(prompt).ID
	s.Submit(prompt)
	s.WaitGate(gate)
	s.WaitSession("the turn to run", func(session service.Session) bool { return session.Verdict.Turn.Phase == verdict.PhaseActive })
	return turn, gate
}

// interrupt stops two turns, as the timer of the first Esc can disarm the next.
func (s openCodeSteps) interrupt() {
	for n := range 2 {
		turn, _ := s.hold(fmt.Sprint("write essay ", n))
		if got := s.Post("/interrupt", nil); got.Status != http.StatusOK {
			s.t.Fatalf("got %s", got)
		}
		s.check(s.WaitTurn(turn), service.ResultInterrupted, "")
	}
	if got := s.Post("/interrupt", nil); got.Status != http.StatusConflict {
		s.t.Fatalf("with no turn, got %s", got)
	}
	checkReceipt(s.t, postAsk(s.Pane, "still there?"), "still there?")
}

// queue sends two messages during a turn, which then go out as one.
func (s openCodeSteps) queue() {
	first, gate := s.hold("first task")
	waiting := []string{"second task", "third task"}
	for _, message := range waiting {
		s.Submit(message)
	}
	s.WaitSession("the queue", func(session service.Session) bool { return slices.Equal(session.Verdict.Input.Queued, waiting) })
	s.Script(live.Say("Both are done."))
	gate.Open()
	s.check(s.WaitTurn(first), service.ResultSuccess, "It begins and ends.")
	s.WaitText("Both are done.")
	s.WaitCanSend()

	var list struct{ Turns []service.Turn }
	s.Get("/turns").Decode(&list)
	after := list.Turns[1+slices.IndexFunc(list.Turns, func(turn service.Turn) bool { return turn.ID == first }):]
	if len(after) != 1 {
		s.t.Fatalf("the queue gave the turns %+v", after)
	}
	s.check(after[0], service.ResultSuccess, "Both are done.")
}
