//go:build live

package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

func TestLiveNothingEndsClaudesTurnEarly(t *testing.T) {
	t.Parallel()
	t.Run("as it comes", func(t *testing.T) {
		t.Parallel()
		options := live.Options{Env: map[string]string{"EDITOR": "editor"}, Files: map[string]string{
			live.Home + "/bin/editor": "#!/bin/sh\nclear; echo an editor; sleep 3\n",
		}}
		withAndWithoutRecords(t, options, leaveInMidTurn, followABackgroundShell, compactInMidTurn)
	})
	t.Run("with no colour and no motion", func(t *testing.T) {
		t.Parallel()
		withAndWithoutRecords(t, live.Options{
			Env:      map[string]string{"NO_COLOR": "1"},
			Settings: map[string]any{"prefersReducedMotion": true, "spinnerVerbs": map[string]any{"mode": "replace", "verbs": []string{"All done here"}}},
		}, stallWhileAPersonTypes)
	})
}

func leaveInMidTurn(a asker) {
	for _, leave := range []func(){
		func() {
			a.Keys("C-g")
			a.WaitText("an editor")
			a.WaitGone("an editor")
		},
		func() {
			a.Keys("C-z")
			a.WaitShell()
			time.Sleep(2 * time.Second)
			a.Type("fg\n")
		},
	} {
		gate := live.NewGate()
		a.Script(live.Reply{gate, live.Text("Still here.")})
		end := a.start("wait for me")
		a.WaitGate(gate)
		a.WaitSession("the turn", func(s service.Session) bool { return s.Turn != nil && s.Turn.State == service.TurnRunning })
		leave()
		gate.Open()
		a.expect("a person who leaves", end(), "Still here.")
	}
}

func followABackgroundShell(a asker) {
	tests := live.Tool{Name: "Bash", Input: map[string]any{"command": "sleep 3", "description": "Run the tests", "run_in_background": true}}
	a.Script(live.Reply{tests}, live.Say("Tests are running."), live.Say("All 12 pass."))
	a.expectWhole("a background shell", a.start("run the tests", "--background")(), "All 12 pass.")
}

func compactInMidTurn(a asker) {
	a.ScriptLane(live.Compact, live.Reply{live.Pause(3 * time.Second), live.Text("<summary>We read a file.</summary>")})
	a.Script(live.Reply{live.InputTokens(990_000), readingTool(live.Claude)}, live.Reply{live.Pause(time.Second), live.Text("It is a calculator.")})
	compacted := len(a.Requests(live.Compact))
	got := a.start("what is this?")()
	if a.expect("a compaction", got, "It is a calculator."); len(a.Requests(live.Compact)) == compacted || !a.Shows("It is a calculator.") {
		a.t.Fatalf("it has not compacted, or was still at work: %+v", got)
	}
}

func stallWhileAPersonTypes(a asker) {
	const first, second = "The first half is here.\n\n", "And the second."
	for _, before := range []live.Step{live.Pause(0), live.Text(first)} {
		gate := live.NewGate()
		a.Script(live.Reply{before, gate, live.Text(second)})
		end := a.start("answer in two halves")
		a.WaitGate(gate)
		a.Type("my next")
		time.Sleep(6 * time.Second) // longer than anything waits
		gate.Open()
		text, _ := before.(live.Text)
		a.expect("a stall", end(), string(text)+second)
		a.Keys("C-u")
	}
}

func TestLiveAPlanThatIsTallerThanThePaneIsGivenWhole(t *testing.T) {
	t.Parallel()
	pane := live.Start(t, live.Options{Renderer: live.Fullscreen, Args: []string{"--permission-mode", "plan"}}, "--allow-input")
	plan := numberedLines("Step", 120)
	pane.Respond(func(request live.Request) live.Reply {
		if request.AfterTool {
			return live.Reply{live.Tool{Name: "ExitPlanMode", Input: map[string]any{}}}
		}
		return live.Reply{live.Tool{Name: "Write", Input: map[string]any{"file_path": request.PlanFile(), "content": plan}}}
	})
	askUpToDialog(t, pane, "make a plan")
	if dialog := pane.Session().Verdict.Dialog; dialog.DetailTruncated || strings.TrimSpace(dialog.Detail) != plan {
		t.Errorf("got %+v", dialog)
	}
}

func TestLiveTheRecordDatesAUsageLimit(t *testing.T) {
	t.Parallel()
	pane := live.Start(t, live.Options{Subscription: true}, "--allow-input")
	resets := time.Now().Add(3 * time.Hour).Truncate(time.Hour)
	pane.Respond(live.Always(live.UsageLimit(resets)))
	askBriefly(pane, "go")
	pane.WaitSession("the failure", func(s service.Session) bool { return s.Turn != nil && s.Turn.Failure != nil })
	for flag, want := range map[string]time.Time{"--allow-input": resets, "--no-records": {}} {
		pane.Fleet.Serve(flag)
		pane.WaitSession("its time", func(s service.Session) bool {
			return s.Verdict.LastTurn.Failure != nil && s.Verdict.LastTurn.Failure.ResetsAt.Equal(want)
		})
	}
}
