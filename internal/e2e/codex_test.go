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

var codexFlags = []string{"--agents", "all", "--allow-input", "--settle", "500ms"}

func startCodex(t *testing.T, options live.Options) *live.Pane {
	t.Helper()
	options.Agent = live.Codex
	return live.Start(t, options, codexFlags...)
}

func askCodex(t *testing.T, pane *live.Pane, prompt string, replies ...live.Reply) service.Turn {
	t.Helper()
	pane.Script(replies...)
	got := postAsk(pane, prompt)
	if got.Status != http.StatusOK {
		t.Fatalf("%.80q got %s", prompt, got)
	}
	return got.Turn()
}

func wantCodexReply(t *testing.T, got service.Turn, response string) {
	t.Helper()
	if got.Result != service.ResultSuccess || got.Response != response || got.ResponseTruncated {
		t.Fatalf("got %+v, want %q", got, response)
	}
}

func numberedSteps(count int) string {
	steps := make([]string, count)
	for n := range steps {
		steps[n] = fmt.Sprintf("Step %d checks one more part.", n+1)
	}
	return strings.Join(steps, "\n\n")
}

func TestLiveCodexReportsExactReplies(t *testing.T) {
	t.Parallel()
	pane := live.Start(t, live.Options{Agent: live.Codex, Report: true}, "--allow-input", "--no-records")
	// The first turn sets off the hidden one that names the thread.
	for n, reply := range []string{"Edit `pkg/__init__.py`, **now**.\n\n```go\n\tx := 1\n```", numberedSteps(80)} {
		got := askCodex(t, pane, fmt.Sprint("question ", n), live.Say(reply))
		if wantCodexReply(t, got, reply); got.ResponseSource != service.ResponseFromAgent {
			t.Errorf("reply %d is from the %s", n, got.ResponseSource)
		}
	}
}

func TestLiveCodexsOwnHooksGiveExactRepliesToo(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t).Serve("--allow-input", "--no-records")
	hooks := map[string]string{live.Home + "/.codex/hooks.json": fleet.Run("hooks", "codex", "--json").Stdout}
	pane := fleet.Start(live.Options{Agent: live.Codex, Files: hooks, NoWait: true})
	answerNext(t, pane, answerFields{"role": "allow_always"}) // whether to trust them
	const reply = "- [x] edit `pkg/__init__.py`\n- [ ] $\\frac{1}{2}$"
	wantCodexReply(t, askCodex(t, pane, "what is left?", live.Say(reply)), reply)
}

func TestLiveCodexTakesAnyPrompt(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]live.Options{"wide": {}, "small": {Cols: 50, Rows: 16}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pane := echoing(startCodex(t, options))
			prompts := []string{
				"run the tests",
				"first line\n\n  third line\twith a tab",
				"ninety lines" + strings.Repeat("\nthe quick brown fox", 89),
				"too short to be folded" + strings.Repeat("\nrow", 60),
				strings.Repeat("x", 900),
				"> " + strings.Repeat("a quotation ", 20) + "\nis &lt;that&gt; so? ![see](a.png) make \\\n  all\n\n---\nend",
				"1. Yes, proceed (y) 漢字 $(id) \\",
				"look at @src",
				"run the tests",
			}
			for _, prompt := range prompts {
				if !checkReceipt(t, postAsk(pane, prompt), prompt) {
					t.FailNow()
				}
			}
			checkPrompts(t, pane, prompts...)
		})
	}
}

func TestLiveCodexLongReplyIsWholeOrMarkedAsCut(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		pane, reply := startCodex(t, live.Options{Renderer: renderer}), numberedSteps(80)
		got := askCodex(t, pane, "list the steps", live.Say(reply))
		// Only the inline renderer leaves the top of a reply in the scrollback.
		if renderer == live.Inline || !got.ResponseTruncated {
			wantCodexReply(t, got, reply)
		} else if got.Result != service.ResultSuccess || len(got.Response) < 100 || !strings.HasSuffix(reply, got.Response) {
			t.Fatalf("got %+v", got)
		}
		wantCodexReply(t, askCodex(t, pane, "and now?", live.Say("No more.")), "No more.")
	})
}

func TestLiveCodexApprovesAndDenies(t *testing.T) {
	t.Parallel()
	pane := startCodex(t, live.Options{})
	pane.Script(live.Reply{live.Text("I will."), live.Shell("touch yes.txt")}, live.Say("It exists."))
	turn := askUpToDialog(t, pane, "create a file")
	if dialog := pane.WaitDialog().Verdict.Dialog; dialog.Subject != "touch yes.txt" || pane.Exists("yes.txt") {
		t.Fatalf("got %+v", dialog)
	}
	answerNext(t, pane, answerFields{"role": "allow_once"})
	wantCodexReply(t, pane.WaitTurn(turn), "It exists.")

	pane.Script(live.Reply{live.Shell("touch no.txt")})
	turn = askUpToDialog(t, pane, "create another")
	answerNext(t, pane, answerFields{"role": "deny"})
	if got := pane.WaitTurn(turn); got.Result != service.ResultInterrupted || !pane.Exists("yes.txt") || pane.Exists("no.txt") {
		t.Errorf("got %+v", got)
	}
}

func TestLiveCodexAnswersAQuestionInWords(t *testing.T) {
	t.Parallel()
	// Only older models, and only in plan mode, are offered the question that blocks.
	pane := startCodex(t, live.Options{Settings: map[string]any{
		"model": "gpt-5.5", `notice.model_migrations."gpt-5.5"`: "gpt-6-sol", "tools.experimental_request_user_input.enabled": true,
	}})
	// A mode that is chosen before the thread has started can be lost.
	wantCodexReply(t, askCodex(t, pane, "hello", live.Say("Hello.")), "Hello.")
	pane.Keys("BTab")
	pane.WaitSession("plan mode", func(s service.Session) bool { return s.Verdict.Surface.Mode == verdict.ModePlan })
	question := map[string]any{"id": "db", "header": "Choice", "question": "Which database?", "options": []map[string]string{
		{"label": "SQLite", "description": "Small"}, {"label": "Postgres", "description": "Large"},
	}}
	pane.Script(live.Reply{live.Tool{Name: "request_user_input", Input: map[string]any{"questions": []any{question}}}}, live.Say("Noted."))
	turn := askUpToDialog(t, pane, "plan it")
	answerNext(t, pane, answerFields{"role": "free_text", "text": "use flat files"})
	wantCodexReply(t, pane.WaitTurn(turn), "Noted.")
	if !strings.Contains(pane.WaitRequest(live.Main, 3).Body, "use flat files") {
		t.Error("the model did not get the words")
	}
}

func TestLiveCodexIsInterruptedAndFails(t *testing.T) {
	t.Parallel()
	pane := startCodex(t, live.Options{})
	for n, before := range []live.Reply{{}, {live.Text("It begins.\n\n")}} {
		gate := live.NewGate()
		pane.Script(append(before, gate, live.Text("It ends.")))
		asked := make(chan live.Response, 1)
		go func() { asked <- postAsk(pane, fmt.Sprint("write essay ", n)) }()
		pane.WaitGate(gate)
		pane.WaitSession("the turn", func(s service.Session) bool { return s.Verdict.Turn.Phase == verdict.PhaseActive })
		if got := pane.Post("/interrupt", nil); got.Status != http.StatusOK {
			t.Fatalf("interrupt %d got %s", n, got)
		}
		if got := <-asked; got.Turn().Result != service.ResultInterrupted {
			t.Fatalf("turn %d is %s", n, got)
		}
		gate.Open()
	}
	pane.WaitCanSend()
	if got := pane.Post("/interrupt", nil); got.Status != http.StatusConflict {
		t.Fatalf("with no turn, an interrupt got %s", got)
	}
	got := askCodex(t, pane, "fail", live.Reply{live.Error{Status: http.StatusUnauthorized, Message: "Incorrect API key"}})
	if got.Result != service.ResultFailure || got.Failure.Kind != verdict.FailureAuth {
		t.Fatalf("got %+v", got)
	}
	wantCodexReply(t, askCodex(t, pane, "try again", live.Say("Recovered.")), "Recovered.")
}

func TestLiveCodexSteeringMakesOneTurn(t *testing.T) {
	t.Parallel()
	// The hook is given on the command line here, and in config.toml elsewhere.
	fleet, gate := live.NewFleet(t).Serve(codexFlags...), live.NewGate()
	pane := fleet.Start(live.Options{Agent: live.Codex, Args: []string{"-c", strings.TrimSpace(fleet.Run("hooks", "codex").Stdout)}})
	pane.Script(live.Reply{gate, live.Text("Built.")}, live.Say("Built, with `tabs`."))
	pane.WaitCanSend()
	turn := pane.Arm("build it")
	pane.Submit("build it")
	pane.WaitGate(gate)
	pane.Submit("use tabs")
	pane.WaitSession("the steering message", func(s service.Session) bool {
		return slices.Equal(s.Verdict.Input.Queued, []string{"use tabs"}) || s.Verdict.Turn.Prompt == "use tabs"
	})
	gate.Open()
	wantCodexReply(t, pane.WaitTurn(turn.ID), "Built, with `tabs`.")
	if turns, _ := pane.Get("/turns").Field("turns").([]any); len(turns) != 1 {
		t.Errorf("got the turns %v", turns)
	}
}
