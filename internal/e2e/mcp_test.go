//go:build live

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
)

// addMCP is the command of docs/mcp.md that adds the server to an agent.
func addMCP(t *testing.T, agent live.Agent) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/mcp.md")
	command := regexp.MustCompile(`(?m)^` + agent.Name() + ` mcp add .*$`).Find(page)
	if command == nil {
		t.Fatalf("the docs have no command for %s: %v", agent, err)
	}
	return string(command)
}

// startCaller starts an agent that has the tools, and may use them without asking.
func startCaller(t *testing.T, fleet *live.Fleet, options live.Options) *live.Pane {
	t.Helper()
	// The token is where a server would have left it, as Codex passes no variable on.
	options.Files = map[string]string{live.Home + "/.local/state/panesense/token-127.0.0.1-7263": fleet.Token}
	options.Wrapper = addMCP(t, options.Agent) + " >/dev/null;"
	switch options.Agent {
	case live.Claude:
		options.Args = []string{"--allowedTools", "mcp__panesense"}
	case live.Codex:
		options.Wrapper += ` sed -i '/^\[mcp_servers.panesense]/a default_tools_approval_mode = "approve"' ~/.codex/config.toml;`
	default:
	}
	return fleet.Start(options)
}

func callTool(agent live.Agent, name string, arguments map[string]any) live.Reply {
	if agent == live.OpenCode {
		return live.Reply{live.Tool{Name: "panesense_" + name, Input: arguments}}
	}
	return live.Reply{live.Tool{Name: "mcp__panesense__" + name, Input: arguments}}
}

// lastResult is the texts of the latest tool result that an agent has sent its model.
func lastResult(request live.Request) string {
	type blocks []struct{ Text string }
	var sent struct {
		Messages []struct{ Content json.RawMessage }
		Input    []struct{ Output blocks }
	}
	_ = json.Unmarshal([]byte(request.Body), &sent) // each agent fills one field
	var result struct{ Content blocks }
	for _, item := range sent.Input {
		if count := len(item.Output); count > 0 {
			result.Content = nil
			_ = json.Unmarshal([]byte(item.Output[count-1].Text), &result)
		}
	}
	for _, message := range sent.Messages {
		var parts []struct{ Content blocks }
		var joined []struct{ Content string }
		if json.Unmarshal(message.Content, &joined) == nil && len(joined) > 0 && joined[0].Content != "" {
			result.Content = blocks{{strings.Replace(joined[0].Content, "\n\n\n", "\n\x00", 1)}} // OpenCode puts a blank line between
		}
		if json.Unmarshal(message.Content, &parts) == nil && len(parts) > 0 && parts[0].Content != nil {
			result = parts[0]
		}
	}
	var texts []string
	for _, block := range result.Content {
		texts = append(texts, block.Text)
	}
	return strings.Join(texts, "\x00")
}

var nextCall = regexp.MustCompile(`(?m)^next: .*(wait|read) with (\{.*})$`)

// errand plays a model that asks a pane, and then does as each result says.
type errand struct {
	mu      sync.Mutex
	results []string
}

func sendOnErrand(caller *live.Pane, agent live.Agent, pane, prompt string) *errand {
	e := &errand{}
	caller.Respond(func(request live.Request) live.Reply {
		if !request.AfterTool {
			return callTool(agent, "ask", map[string]any{"pane": pane, "prompt": prompt})
		}
		e.mu.Lock()
		defer e.mu.Unlock()
		e.results = append(e.results, lastResult(request))
		var arguments map[string]any
		if next := nextCall.FindStringSubmatch(lastResult(request)); next != nil && json.Unmarshal([]byte(next[2]), &arguments) == nil {
			return callTool(agent, next[1], arguments)
		}
		return live.Say("I have been.")
	})
	return e
}

// brought is the facts of all results, and the texts that came with them.
func (e *errand) brought() (facts, text string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, result := range e.results {
		itsFacts, itsText, _ := strings.Cut(result, "\x00")
		facts, text = facts+itsFacts, text+itsText
	}
	return facts, text
}

func runErrand(t *testing.T, caller *live.Pane) {
	t.Helper()
	cmd := unhurried(t, caller.Fleet, caller.Fleet.Binary, "ask", caller.ID, "ask the other", "--timeout", "8m")
	if got := caller.Fleet.Exec(cmd); got.Code != 0 || got.Stdout != "I have been.\n" {
		t.Errorf("got %+v", got)
	}
}

func TestLiveMCPBringsALongReplyByteForByte(t *testing.T) {
	t.Parallel()
	var reply strings.Builder
	for i := range 900 {
		fmt.Fprintf(&reply, "%d. `pkg/__init__.py` has **\"é%d\"**,\tand  a\\b <x> | *y*\n", i+1, i)
	}
	reply.WriteString("The end.")
	for from, to := range map[live.Agent]live.Agent{live.Claude: live.Codex, live.Codex: live.Claude, live.OpenCode: live.Claude} {
		t.Run(string(from), func(t *testing.T) {
			t.Parallel()
			fleet := live.NewFleet(t).Serve("--allow-input")
			caller, asked := startCaller(t, fleet, live.Options{Agent: from}), fleet.Start(live.Options{Agent: to})
			asked.Script(live.Say(reply.String()))
			errand := sendOnErrand(caller, from, asked.ID, "list the files")
			runErrand(t, caller)
			if facts, text := errand.brought(); text != reply.String() || strings.Contains(facts, "warning") {
				t.Errorf("got %d bytes of %d, with:\n%s", len(text), reply.Len(), facts)
			}
		})
	}
}

func TestLiveMCPWaitsThroughATurnOfTwoMinutes(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t).Serve("--allow-input")
	caller, asked := startCaller(t, fleet, live.Options{Agent: live.Codex}), fleet.Start(live.Options{})
	asked.Script(live.Reply{live.ByWord(strings.Repeat("slow ", 12), 10*time.Second), live.Text("work")})
	errand := sendOnErrand(caller, live.Codex, asked.ID, "take your time")
	runErrand(t, caller)
	facts, text := errand.brought()
	if text != strings.Repeat("slow ", 12)+"work" || strings.Count(facts, "still working") < 2 || len(asked.Prompts()) != 1 {
		t.Errorf("after the prompts %q, got %q with:\n%s", asked.Prompts(), text, facts)
	}
}

func TestLiveMCPTellsTwoAgentsThatAskEachOtherThatTheOtherIsBusy(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t).Serve("--allow-input")
	panes := []*live.Pane{startCaller(t, fleet, live.Options{Agent: live.Claude}), startCaller(t, fleet, live.Options{Agent: live.Codex})}
	var asking, ending []*live.Gate
	var running sync.WaitGroup
	defer running.Wait()
	for i, pane := range panes {
		asking, ending = append(asking, live.NewGate()), append(ending, live.NewGate())
		defer asking[i].Open()
		defer ending[i].Open()
		pane.Script(
			live.Reply{asking[i], callTool(live.Codex, "ask", map[string]any{"pane": panes[1-i].ID, "prompt": "what do you think?"})},
			live.Reply{ending[i], live.Text("I have been.")})
		running.Go(func() { runErrand(t, pane) })
	}
	for _, gates := range [][]*live.Gate{asking, ending} {
		panes[0].WaitGate(gates[0])
		panes[1].WaitGate(gates[1])
		gates[0].Open()
		gates[1].Open()
	}
	for _, pane := range panes {
		if got := lastResult(pane.WaitRequest(live.Main, 2)); !strings.Contains(got, "busy, and nothing was typed") {
			t.Errorf("%s got %q", pane.ID, got)
		}
	}
}

// Codex's daemon runs the server for both panes, with the variables of the first.
func TestLiveMCPKnowsItsOwnPaneUnderCodexsDaemon(t *testing.T) {
	t.Parallel()
	first := startCaller(t, live.NewFleet(t).Serve("--allow-input"), live.Options{Agent: live.Codex, Daemon: true})
	second := first.StartBeside()
	second.Script(callTool(live.Codex, "list_panes", map[string]any{}), live.Say("I have been."))
	runErrand(t, second)
	listed := lastResult(second.WaitRequest(live.Main, 2))
	if own := regexp.MustCompile(`"pane":"(%\d+)".*"own":true`).FindAllStringSubmatch(listed, -1); len(own) != 1 || own[0][1] != second.ID {
		t.Errorf("%s got %q", second.ID, listed)
	}
}
