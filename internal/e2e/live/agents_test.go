//go:build live

package live_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/internal/e2e/live"
)

// No panesense runs here: the screen, the files and the scripted API show that the harness works.
func TestLiveOneScriptDrivesEveryAgent(t *testing.T) {
	t.Parallel()
	for _, agent := range live.Agents {
		t.Run(string(agent), func(t *testing.T) {
			t.Parallel()
			pane := live.NewFleet(t).Start(live.Options{Agent: agent})
			prompts := []string{"create the file", strings.Repeat("a line; $HOME 日本語\n", 70) + "the end", "fail"}
			finished := map[live.Agent]func(turn int){
				live.Claude:   func(turn int) { pane.WaitHook("Stop", turn) },
				live.OpenCode: func(turn int) { pane.WaitHook("session.idle", turn) },
				live.Codex: func(int) {
					pane.WaitHook("agent-turn-complete", 1)
					pane.WaitGone("to interrupt")
				},
			}[agent]

			pane.Script(live.Reply{live.Think("A file."), live.Text("I will."), live.Shell("touch out.txt")}, live.Say("It exists now."))
			pane.Submit(prompts[0])
			pane.Fleet.WaitFor("a dialog", func() bool { return pane.Shows("1. Yes") || pane.Shows("Allow once") })
			if pane.Exists("out.txt") {
				t.Error("the command ran without approval")
			}
			pane.Approve()
			pane.WaitText("It exists now.")
			pane.WaitFile("out.txt")
			finished(1)

			gate := live.NewGate()
			pane.Script(live.Reply{live.Text("First half.\n\n"), gate, live.Text("Second half.")})
			pane.Submit(prompts[1])
			pane.WaitGate(gate)
			if pane.Shows("Second half.") {
				t.Error("the gate did not hold")
			}
			gate.Open()
			pane.WaitText("Second half.")
			finished(2)

			pane.Script(live.Reply{live.Error{Status: http.StatusBadRequest, Message: "The moon is full"}})
			pane.Submit(prompts[2])
			pane.WaitText("The moon is full")

			if agent == live.OpenCode {
				prompts[1] += " " // it puts a space after a paste that it folds
			}
			var asked []string
			for _, request := range pane.Requests(live.Main) {
				if !request.AfterTool {
					asked = append(asked, request.Prompt)
				}
			}
			if !slices.Equal(asked, prompts) {
				t.Errorf("the model got %q", asked)
			}
			if got := pane.Prompts(); !slices.Equal(got, prompts) {
				t.Errorf("the agent took %q", got)
			}

			pane.Kill()
			pane.Launch()
			pane.Script(live.Say("I am back."))
			pane.Submit("hello again")
			pane.WaitText("I am back.")
		})
	}
}
