//go:build live

package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// piSteps has the steps in which pi differs from OpenCode.
type piSteps struct{ openCodeSteps }

func startPi(t *testing.T, options live.Options, flags ...string) piSteps {
	t.Helper()
	options.Agent = live.Pi
	return piSteps{openCodeSteps{echoing(live.Start(t, options, append(flags, "--allow-input", "--settle", "250ms")...)), t}}
}

func TestLivePi(t *testing.T) {
	t.Parallel()
	s := startPi(t, live.Options{})
	s.awkwardPrompts()
	s.exactReplies()
	s.fail()
	s.approve("")
	s.deny()
	s.interrupt()
}

func TestLivePiFromTheScreenAlone(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]live.Options{
		"with no backgrounds": {Cols: 60, Rows: 24},
		"inline, in colour":   {Renderer: live.Inline, Colors: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startPi(t, options, "--no-records")
			s.approve("")
			s.fail()
			s.retry()
			s.longReply()
			s.interrupt()
		})
	}
}

func (s piSteps) awkwardPrompts() {
	var sent []string
	for n, format := range awkwardPrompts {
		sent = append(sent, fmt.Sprintf(format, n))
		if !checkReceipt(s.t, postAsk(s.Pane, sent[n]), sent[n]) {
			s.t.FailNow()
		}
	}
	if got := s.Prompts(); !slices.Equal(got, sent) {
		s.t.Fatalf("the agent took %.100q", got)
	}
}

// deny does not end the turn: the model hears of the refusal, and goes on.
func (s piSteps) deny() {
	s.Script(live.Reply{live.Shell("touch no.txt")}, live.Say("I was refused."))
	turn := askUpToDialog(s.t, s.Pane, "make another")
	answerNext(s.t, s.Pane, answerFields{"role": verdict.RoleDeny})
	if s.check(s.WaitTurn(turn), service.ResultSuccess, "I was refused."); s.Exists("no.txt") {
		s.t.Fatal("a refused command ran")
	}
}

// retry leaves an error on screen, in a turn that goes on.
func (s piSteps) retry() {
	s.Script(live.Reply{live.Error{Status: http.StatusServiceUnavailable}}, live.Say("It worked at last."))
	s.check(postAsk(s.Pane, "try twice").Turn(), service.ResultSuccess, "It worked at last.")
}
