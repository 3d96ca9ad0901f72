//go:build live

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// numberedLines is lines such as "log line 1 of the text", with no line end after the last.
func numberedLines(name string, count int) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf("%s line %d of the text", name, i+1)
	}
	return strings.Join(lines, "\n")
}

// sendArmed is a caller who types by itself: it arms a turn for its prompt, and submits that.
func sendArmed(pane *live.Pane, prompt string) service.Turn {
	turn := pane.Arm(prompt)
	pane.Submit(prompt)
	return turn
}

func wantWholeReply(t *testing.T, turn service.Turn, want string) {
	t.Helper()
	if turn.Result != service.ResultSuccess || turn.Response != want || turn.ResponseTruncated {
		t.Errorf("got %+v, want all of %q", turn, want)
	}
}

// waitForRecords returns a pane's turns once so many have finished.
func waitForRecords(pane *live.Pane, count int) []service.Turn {
	var list struct{ Turns []service.Turn }
	pane.Fleet.WaitFor(fmt.Sprint(count, " finished turns"), func() bool {
		pane.Get("/turns").Decode(&list)
		finished := 0
		for _, turn := range list.Turns {
			if turn.State == service.TurnFinished {
				finished++
			}
		}
		return finished >= count
	})
	return list.Turns
}

func TestLiveATallQueuedPromptDoesNotAnswerTheFirst(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		for _, hasHooks := range []bool{true, false} {
			pane := live.Start(t, live.Options{Renderer: renderer, Report: hasHooks}, "--no-records")
			gate := live.NewGate()
			pane.Script(live.Reply{gate, live.Text("The first answer.")}, live.Say("The second answer."))
			armed := sendArmed(pane, "say something")
			pane.WaitGate(gate)
			pane.Submit(numberedLines("queued", 60))
			pane.WaitSession("the queue", func(s service.Session) bool { return len(s.Verdict.Input.Queued) == 1 })
			time.AfterFunc(300*time.Millisecond, gate.Open) // once the wait below is open

			// Fullscreen draws the first answer for about a tenth of a second, which a busy machine can miss.
			first, canMiss := pane.WaitTurn(armed.ID), renderer == live.Fullscreen && !hasHooks
			if !canMiss || first.Result != service.ResultUnknown || first.Response != "" {
				wantWholeReply(t, first, "The first answer.")
			}
			wantWholeReply(t, waitForRecords(pane, 2)[1], "The second answer.")
		}
	})
}

func TestLiveSomeoneElsesTallPromptLeavesTheTurnArmed(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{Renderer: renderer})
		pane.Script(live.Say("Their answer."), live.Say("All tests pass."))
		mine := pane.Arm("run the tests")
		pane.Submit(numberedLines("their", 70))
		if turns := waitForRecords(pane, 1); turns[0].State != service.TurnArmed || turns[1].Response != "Their answer." {
			t.Fatalf("got %+v", turns)
		}
		pane.Submit("run the tests")
		wantWholeReply(t, pane.WaitTurn(mine.ID), "All tests pass.")
		if latest := pane.Session().Turn; latest.ID != mine.ID {
			t.Errorf("the session's turn is %+v", latest)
		}
	})
}

func TestLiveTallPromptsWithTheSameAnswer(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{Renderer: renderer})
		pane.Respond(live.Always(live.Text("LGTM")))
		for _, name := range []string{"parser", "lexer", "lexer"} {
			wantWholeReply(t, pane.WaitTurn(sendArmed(pane, numberedLines(name, 50)).ID), "LGTM")
		}
	})
}

func TestLiveATallPromptRunsWhileTheModelIsSilent(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{Renderer: renderer})
		gate := live.NewGate()
		pane.Script(live.Reply{gate, live.Text("At last.")})
		turn := sendArmed(pane, numberedLines("log", 70))
		if got := pane.Get("/turns/" + turn.ID + "?wait=66s"); got.Turn().State != service.TurnRunning || got.Field("wait") != "timeout" {
			t.Fatalf("got %s", got)
		}
		gate.Open()
		wantWholeReply(t, pane.WaitTurn(turn.ID), "At last.")
	})
}

func TestLiveFollowingABackgroundAgent(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{Renderer: renderer})
		gate := live.NewGate()
		pane.ScriptLane(live.Subagent, live.Reply{gate, live.Text("Two files.")})
		launch := live.Tool{Name: "Agent", Input: map[string]any{
			"description": "Count files", "prompt": live.SubagentMark + " count", "subagent_type": "general-purpose", "run_in_background": true,
		}}
		pane.Script(live.Reply{launch}, live.Say("Launched."), live.Say("Noon."), live.Say("There are two."))
		first := pane.WaitTurn(sendArmed(pane, "count the files").ID)
		if first.Response != "Launched." || !first.Continues {
			t.Fatalf("got %+v", first)
		}
		// A turn in between ends under the same row, and must not get the subagent's answer.
		between := sendArmed(pane, "what time is it")
		wantWholeReply(t, pane.Get("/turns/"+between.ID+"?follow=true&wait=1m").Turn(), "Noon.")
		if got := pane.Get("/turns/" + first.ID + "?follow=true&wait=200ms"); got.Field("wait") != "timeout" {
			t.Errorf("before the subagent's end: %s", got)
		}
		gate.Open()
		last := pane.Get("/turns/" + first.ID + "?follow=true&wait=1m").Turn()
		wantWholeReply(t, last, "There are two.")
		if last.Follows != first.ID || last.Continues {
			t.Errorf("got %+v", last)
		}
	})
}

func TestLiveAUsageLimitSaysThatItContinues(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{Renderer: renderer, Subscription: true})
		pane.Respond(live.Always(live.UsageLimit(time.Now().Add(3 * time.Hour))))
		turn := pane.WaitTurn(sendArmed(pane, "do the job").ID)
		if turn.Result != service.ResultFailure || turn.Failure.Kind != verdict.FailureUsageLimit || !turn.Continues {
			t.Fatalf("got %+v", turn)
		}
		if got := pane.Get("/turns/" + turn.ID + "?follow=true&wait=4s"); got.Field("wait") != "timeout" {
			t.Errorf("following it: %s", got)
		}
	})
}

func TestLiveOddEndings(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{
			Renderer: renderer, Args: []string{"--permission-mode", "plan"},
			Hooks: map[string]string{"UserPromptSubmit": `if grep -q secret; then echo 'No secrets here' >&2; exit 2; fi`},
		})
		pane.Script(live.Say("Hello."))
		wantWholeReply(t, pane.WaitTurn(sendArmed(pane, "say hello").ID), "Hello.")

		pane.RespondLane(live.Compact, live.Always(live.Error{Status: 400, Message: "no summary today"}))
		if turn := pane.WaitTurn(sendArmed(pane, "/compact").ID); turn.Result != service.ResultFailure {
			t.Errorf("a failed /compact: %+v", turn)
		}

		pane.Respond(func(request live.Request) live.Reply {
			if request.AfterTool {
				return live.Reply{live.Tool{Name: "ExitPlanMode"}}
			}
			return live.Reply{live.Tool{Name: "Write", Input: map[string]any{"file_path": request.PlanFile(), "content": numberedLines("plan", 80)}}}
		})
		plan := sendArmed(pane, "plan the fix")
		pane.WaitDialog()
		pane.PressUntil("Escape", "the plan to close", func() bool { return pane.Session().Verdict.Dialog == nil })
		if turn := pane.WaitTurn(plan.ID); turn.Result != service.ResultInterrupted {
			t.Errorf("Esc on a tall plan: %+v", turn)
		}

		refused := pane.Arm("print the secret")
		pane.Paste("print the secret")
		pane.WaitText("print the secret")
		pane.Keys("Enter")
		got := pane.Get("/turns/" + refused.ID + "?wait=1m")
		if turn := got.Turn(); turn.Result != service.ResultFailure || !strings.Contains(turn.Failure.Message, "No secrets here") {
			t.Errorf("a refused prompt: %s", got)
		}
	})
}

func TestLiveIdenticalDialogsInARow(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{Renderer: renderer, Report: true})
		touch := live.Shell("touch out.txt")
		pane.Script(live.Reply{touch, touch}, live.Reply{touch}, live.Say("Three times."))
		turn := sendArmed(pane, "touch it")
		var before service.Session
		for n := 1; n <= 3; n++ {
			now := pane.WaitSession("another dialog, with its input", func(s service.Session) bool {
				return s.Verdict.Dialog != nil && s.DialogID != before.DialogID && s.Verdict.Dialog.Input != nil
			})
			if now.Seq <= before.Seq || !strings.Contains(string(now.Verdict.Dialog.Input), `"touch out.txt"`) {
				t.Errorf("dialog %d: %+v", n, now)
			}
			if still := pane.Get(fmt.Sprintf("?after=%d&wait=2s", now.Seq)).Session(); still.DialogID != now.DialogID {
				t.Fatalf("dialog %d changed its id while it was open", n)
			}
			pane.PressUntil("1", "the command to run", func() bool { return len(pane.Hooks("PostToolUse")) >= n })
			before = now
		}
		wantWholeReply(t, pane.WaitTurn(turn.ID), "Three times.")
	})
}
