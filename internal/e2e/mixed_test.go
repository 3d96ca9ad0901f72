//go:build live

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

func mixedFleet(t *testing.T) *live.Fleet {
	t.Helper()
	return live.NewFleet(t).Serve("--agents", "all", "--allow-input", "--settle", "250ms")
}

func TestLiveTheSameCallsDriveAllAgentsAtOnce(t *testing.T) {
	t.Parallel()
	fleet := mixedFleet(t)
	var panes []*live.Pane
	for _, agent := range live.Agents {
		panes = append(panes, echoing(fleet.Start(live.Options{Agent: agent, Report: true})))
	}
	turns := make([]string, len(panes))
	// each takes one step in every pane, so that all three are at that point of a turn together.
	each := func(step func(i int, pane *live.Pane)) {
		for i, pane := range panes {
			step(i, pane)
		}
	}
	expect := func(result service.TurnResult, response string) {
		t.Helper()
		each(func(i int, pane *live.Pane) {
			if got := pane.WaitTurn(turns[i]); got.Result != result || response != "" && got.Response != response {
				t.Fatalf("%s: got %+v, want %s %q", live.Agents[i], got, result, response)
			}
		})
	}

	const exact = "See pkg/__init__.py for **more**."
	each(func(i int, pane *live.Pane) {
		pane.Script(live.Reply{live.Shell("touch yes.txt")}, live.Say(exact))
		turns[i] = askUpToDialog(t, pane, "make the file")
	})
	table := fleet.Run("ls").Stdout
	each(func(i int, pane *live.Pane) {
		if name := string(live.Agents[i]); string(pane.Session().Verdict.Agent) != name || !strings.Contains(table, name) {
			t.Errorf("%s is read as %s, and listed in:\n%s", name, pane.Session().Verdict.Agent, table)
		}
		answerNext(t, pane, answerFields{"role": "allow_once"})
	})
	expect(service.ResultSuccess, exact)

	each(func(i int, pane *live.Pane) {
		pane.Script(live.Reply{live.Shell("touch no.txt")})
		turns[i] = askUpToDialog(t, pane, "make another")
	})
	each(func(_ int, pane *live.Pane) { answerNext(t, pane, answerFields{"role": "deny"}) })
	expect(service.ResultInterrupted, "")

	each(func(i int, pane *live.Pane) {
		gate := live.NewGate()
		pane.Script(live.Reply{live.Text("It begins.\n\n"), gate})
		pane.WaitCanSend()
		turns[i] = pane.Post("/ask?wait=2s", "write an essay").Turn().ID
		pane.WaitGate(gate)
	})
	each(func(i int, pane *live.Pane) {
		if got := pane.Post("/interrupt", nil); got.Status != http.StatusOK {
			t.Fatalf("%s: got %s", live.Agents[i], got)
		}
	})
	expect(service.ResultInterrupted, "")

	each(func(i int, pane *live.Pane) {
		pane.Script(live.Reply{live.Error{Status: http.StatusBadRequest, Message: "The moon is full"}})
		turns[i] = postAsk(pane, "fail").Turn().ID
	})
	expect(service.ResultFailure, "")

	each(func(i int, pane *live.Pane) {
		if !pane.Exists("yes.txt") || pane.Exists("no.txt") {
			t.Errorf("%s did not run just what was approved", live.Agents[i])
		}
	})
}

func TestLiveOnePaneRunsOneAgentAfterAnother(t *testing.T) {
	t.Parallel()
	var pane *live.Pane
	fleet := mixedFleet(t)
	for n, agent := range []live.Agent{live.Claude, live.OpenCode, live.Codex} {
		if options := (live.Options{Agent: agent}); pane == nil {
			pane = fleet.Start(options)
		} else {
			pane = pane.Replace(options)
		}
		prompt := fmt.Sprint("question ", n)
		if !checkReceipt(t, postAsk(echoing(pane), prompt), prompt) || string(pane.Session().Verdict.Agent) != string(agent) {
			t.Fatalf("%s is read as %s", agent, pane.Session().Verdict.Agent)
		}
		// What a killed agent leaves on screen is no agent, and the shell gets no prompt.
		pane.Kill()
		pane.WaitSession("the agent to be gone", func(s service.Session) bool { return s.Verdict.Agent == verdict.AgentUnknown })
		if got := pane.Post("/ask?wait=300ms", "touch typed.txt"); got.Status != http.StatusConflict || pane.Shows("typed.txt") {
			t.Fatalf("after %s, an ask got %s", agent, got)
		}
	}
}
