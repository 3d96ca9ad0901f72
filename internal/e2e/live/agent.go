//go:build live

package live

import (
	"cmp"
	"os"
	"strings"
)

// Agent is a coding agent, by the name of its command.
type Agent string

// The agents.
const (
	Claude   Agent = "claude"
	Codex    Agent = "codex"
	OpenCode Agent = "opencode"
	// OpenCode2 is another package with the same command.
	OpenCode2 Agent = "opencode2"
	Pi        Agent = "pi"
)

// Agents is those that most tests run.
var Agents = []Agent{Claude, Codex, OpenCode}

// program is all that differs between agents.
type program struct {
	pinned string
	// npm is the package's name and version, with %s for the agent's version.
	npm string
	// bin is the folder of the command, in the package.
	bin string
	// node is the version of Node.js that it needs, if any.
	node string
	// configure writes the agent's files, and returns its variables and arguments.
	configure func(*Pane) (env map[string]string, args []string)
	// box returns what the screen's input box holds, if there is one.
	box func(screen string) (text string, found bool)
	// loaded says whether an agent that shows its box also takes a prompt.
	loaded func(*Pane) bool
	// prompts is the agent's own account of the prompts that it took.
	prompts func(*Pane) []string

	// endpoint is the path of its model's API, and the rest is how it talks there.
	endpoint string
	parse    func(body []byte) (Request, error)
	stream   func(*events, Request) stream
	shell    func(command string) Tool
	// retriesBadRequest is explained at refusal.
	retriesBadRequest bool
}

func (a Agent) program() *program {
	return map[Agent]*program{Claude: claude(), Codex: codex(), OpenCode: openCode(), OpenCode2: openCode2(), Pi: pi()}[a]
}

// Name is that of its command, and the one that panesense has for it.
func (a Agent) Name() string { return strings.TrimSuffix(string(a), "2") }

// Version is the one that tests run unless they name another: the pinned one, or that in the agent's variable.
func (a Agent) Version() string {
	return cmp.Or(os.Getenv("LIVE_"+strings.ToUpper(string(a))), a.program().pinned)
}

// Renderer is one of the two ways in which Claude Code draws. It is Inline unless told otherwise. Codex
// chooses for itself unless told Inline, and OpenCode has only Fullscreen.
type Renderer string

// The renderers.
const (
	Inline     Renderer = "inline"
	Fullscreen Renderer = "fullscreen"
)

// Options describes a pane. The zero value is the pinned Claude Code, inline, in 100 columns and 32 rows.
type Options struct {
	Agent      Agent
	Version    string
	Renderer   Renderer
	Cols, Rows int
	// Shell is the one that starts the agent: bash, zsh or dash. Wrapper goes before the agent's command.
	Shell, Wrapper string
	// Colors gives the pane colours of its own, with which tmux answers an agent's queries.
	Colors bool
	// Args are added to the agent's command.
	Args []string
	// Env is added to its variables. An empty value removes one.
	Env map[string]string
	// Files are written before it starts, as by [Pane.WriteFile].
	Files map[string]string
	// Settings replace keys of its settings.json, config.toml (with dots, as in "tui.animations") or opencode.json.
	Settings map[string]any
	// Report installs what "panesense hooks" prints for the agent.
	Report bool
	// NoWait is for an agent that will not start at its input box: Start returns without waiting for that.
	NoWait bool

	// Daemon leaves Codex's shared daemon on, as it is by default. It is slow to start, as it first copies itself.
	Daemon bool

	// The rest is for Claude Code alone.

	// Hooks are shell commands by the name of their event, such as "Stop".
	Hooks map[string]string
	// MCP gives the command of each MCP server, by its name.
	MCP map[string][]string
	// Config replaces keys of ~/.claude.json, such as "theme".
	Config map[string]any
	// Subscription signs in with a dummy subscription in place of a dummy key, as [UsageLimit] needs.
	Subscription bool
}

func (o Options) withDefaults() Options {
	o.Agent = cmp.Or(o.Agent, Claude)
	o.Version = cmp.Or(o.Version, o.Agent.Version())
	o.Shell = cmp.Or(o.Shell, "bash")
	o.Cols = cmp.Or(o.Cols, 100)
	o.Rows = cmp.Or(o.Rows, 32)
	return o
}
