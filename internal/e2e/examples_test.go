//go:build live

package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
)

// Neither agent's dialog shows where its command would run.
func TestLiveExampleSupervisorJudgesTheDirectory(t *testing.T) {
	t.Parallel()
	for agent, elsewhere := range map[live.Agent]live.Tool{
		live.Codex: {Name: "exec_command", Input: map[string]any{
			"cmd": "git status", "workdir": live.Project + "/src", "sandbox_permissions": "require_escalated", "justification": "May I?",
		}},
		live.OpenCode: {Name: "bash", Input: map[string]any{"command": "git status", "workdir": live.Project + "/src", "description": "Look"}},
	} {
		t.Run(string(agent), func(t *testing.T) {
			t.Parallel()
			pane := live.Start(t, live.Options{Agent: agent}, "--allow-input")
			lines := startInGroup(t, pane.Fleet.Command("python3", examples+"supervise.py"))
			pane.Script(live.Reply{live.Shell("git status")}, live.Say("It is clean."), live.Reply{elsewhere})
			wantExit(t, pane.Fleet.Run("ask", "--patient", "--timeout", live.Patience.String(), pane.ID, "look here"), 0, "It is clean.\n")
			wantExit(t, pane.Fleet.Run("ask", pane.ID, "look there"), exitDialog, "")
			if line, _ := lines.ReadString('\n'); !strings.Contains(line, "needs a person") || pane.Session().Verdict.Dialog.Directory != live.Project+"/src" {
				t.Errorf("it printed %q for %+v", line, pane.Session().Verdict.Dialog)
			}
		})
	}
}

func TestLiveExampleInTypeScriptOutlastsNodesLimit(t *testing.T) {
	if os.Getenv("LIVE_SLOW") == "" {
		t.Skip("it takes over five minutes; set LIVE_SLOW")
	}
	t.Parallel()
	pane := live.Start(t, live.Options{}, "--allow-input")
	pane.Script(live.Reply{live.ByWord(strings.Repeat("slow ", 31), 10*time.Second), live.Text("work")})
	wantExit(t, pane.Fleet.Exec(unhurried(t, pane.Fleet, "node", examples+"dist/ask.js", pane.ID, "take your time")), 0, strings.Repeat("slow ", 31)+"work\n")
	if got := pane.Prompts(); len(got) != 1 {
		t.Errorf("the agent got %q", got)
	}
}

// unhurried is [live.Fleet.Command] with no limit on its time.
func unhurried(t *testing.T, fleet *live.Fleet, program string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = fleet.Command(program).Env
	return cmd
}
