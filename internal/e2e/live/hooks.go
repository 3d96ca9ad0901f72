//go:build live

package live

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// Hook is an event, as the agent gave it to its hook.
type Hook map[string]any

// Text is a field that holds a string, such as "prompt" or "last_assistant_message".
func (h Hook) Text(field string) string {
	text, _ := h[field].(string)
	return text
}

// Hooks returns the events of one name so far, oldest first.
//
//   - Claude Code has SessionStart, UserPromptSubmit, PreToolUse, PermissionRequest, PostToolUse,
//     SubagentStop, Stop and StopFailure.
//   - Codex has agent-turn-complete, even for a hidden turn, unless Report has taken its one hook.
//   - OpenCode has chat.message, and all of session.*, permission.* and question.*, such as session.idle.
func (p *Pane) Hooks(name string) []Hook {
	p.t.Helper()
	var hooks []Hook
	for line := range strings.Lines(p.ReadFile(hookLog)) {
		var hook Hook
		// A line that does not parse is still being written.
		if strings.Contains(line, name) && json.Unmarshal([]byte(line), &hook) == nil &&
			cmp.Or(hook.Text("hook_event_name"), hook.Text("type")) == name {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

// WaitHook returns the nth event of one name, counting from 1, once it has fired.
func (p *Pane) WaitHook(name string, n int) Hook {
	p.t.Helper()
	p.Fleet.WaitFor(fmt.Sprintf("%s number %d", name, n), func() bool { return len(p.Hooks(name)) >= n })
	return p.Hooks(name)[n-1]
}

// Prompts returns every prompt that the agent has taken, byte for byte, by its own account. Only
// the <pasted_content> tags that Claude Code puts around a long paste are removed; [Pane.Hooks] has them.
// OpenCode adds a space after a paste that it folds, which stays.
func (p *Pane) Prompts() []string {
	p.t.Helper()
	return p.program.prompts(p)
}

func (p *Pane) hookTexts(name, field string) []string {
	p.t.Helper()
	var texts []string
	for _, hook := range p.Hooks(name) {
		texts = append(texts, hook.Text(field))
	}
	return texts
}
