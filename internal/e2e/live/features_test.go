//go:build live

package live_test

import (
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
)

func TestLiveLanesKeepTheirOwnReplies(t *testing.T) {
	t.Parallel()
	pane := live.NewFleet(t).Start(live.Options{})
	pane.ScriptLane(live.Subagent, live.Say("Two files."))
	pane.ScriptLane(live.Compact, live.Say("<summary>We counted files.</summary>"))
	pane.Respond(func(request live.Request) live.Reply {
		switch {
		case strings.Contains(request.Body, "Two files."):
			return live.Say("The subagent found two.")
		case request.AfterTool:
			return live.Say("Launched.")
		}
		return live.Reply{live.Tool{Name: "Agent", Input: map[string]any{
			"description": "Count files", "prompt": live.SubagentMark + " " + request.Prompt, "subagent_type": "general-purpose",
		}}}
	})
	pane.Submit("count the files")
	pane.WaitText("The subagent found two.")
	if got := pane.Requests(live.Subagent); len(got) != 1 || got[0].Prompt != live.SubagentMark+" count the files" {
		t.Errorf("the subagent made %d requests", len(got))
	}
	pane.WaitGone("esc to interrupt")
	pane.Submit("/compact")
	pane.WaitRequest(live.Compact, 1)
	pane.WaitText("Compacted")
}

func TestLivePlanAndUsageLimit(t *testing.T) {
	t.Parallel()
	pane := live.NewFleet(t).Start(live.Options{Subscription: true, Args: []string{"--permission-mode", "plan"}})
	pane.Respond(func(request live.Request) live.Reply {
		if request.AfterTool {
			return live.Reply{live.Tool{Name: "ExitPlanMode"}}
		}
		return live.Reply{live.Tool{Name: "Write", Input: map[string]any{"file_path": request.PlanFile(), "content": "Flip the sign."}}}
	})
	pane.Submit("plan the fix")
	pane.WaitHook("PermissionRequest", 1)
	pane.WaitText("Flip the sign.")

	pane.Respond(live.Always(live.UsageLimit(time.Now().Add(3 * time.Hour))))
	pane.PressUntil("Enter", "the plan to be approved", func() bool { return len(pane.Hooks("StopFailure")) > 0 })
	pane.WaitText("limit · resets")
}

// shop is an MCP server with one tool.
const shop = `#!/bin/sh
exec jq --unbuffered -c 'select(.id != null) | {jsonrpc, id, result: ({
  "initialize": {protocolVersion: .params.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: "shop", version: "1"}},
  "tools/list": {tools: [{name: "deploy", inputSchema: {type: "object"}}]},
  "tools/call": {content: [{type: "text", text: "the shop is up"}]}
}[.method] // {})}'
`

func TestLiveSandboxReachesOnlyWhatItIsGiven(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t)
	pane := fleet.Start(live.Options{
		Files: map[string]string{"/tmp/shop": shop},
		MCP:   map[string][]string{"shop": {"/tmp/shop"}},
		Args:  []string{"--dangerously-skip-permissions"},
		Hooks: map[string]string{"Stop": `grep -o '^ *[a-z0-9]*:' /proc/net/dev >devices
			curl -fsS -H "Authorization: Bearer $PANESENSE_TOKEN" "$PANESENSE_URL/sessions/tmux:${TMUX_PANE#%}" >session.json
			touch hooked`},
	})
	fleet.Serve()
	pane.WaitCanSend()
	pane.Script(live.Reply{live.Tool{Name: "mcp__shop__deploy"}}, live.Say("Deployed."))
	pane.Submit("deploy")
	pane.WaitFile("hooked")
	if !strings.Contains(pane.WaitRequest(live.Main, 2).Body, "the shop is up") {
		t.Error("the MCP server's result did not reach the model")
	}
	if got := pane.ReadFile("session.json"); !strings.Contains(got, `"`+pane.SessionID+`"`) {
		t.Errorf("the hook got %q from panesense", got)
	}
	if got := strings.TrimSpace(pane.ReadFile("devices")); got != "lo:" {
		t.Errorf("the sandbox's network devices are %q", got)
	}
}
