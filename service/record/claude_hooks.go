package record

import (
	"cmp"
	"encoding/json"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/panesense/panesense/service/internal/track"
)

// The hooks that carry a turn's text.
const (
	promptHook     = "UserPromptSubmit"
	permissionHook = "PermissionRequest"
	stopHook       = "Stop"
)

// claudeHooks is a file for claude --settings. Claude Code gives the command to a shell.
func claudeHooks(command []string) string {
	const timeoutSeconds = 5
	run := []any{map[string]any{"hooks": []any{
		map[string]any{"type": "command", "command": shellescape.QuoteCommand(command), "timeout": timeoutSeconds},
	}}}
	settings := map[string]any{"hooks": map[string]any{promptHook: run, permissionHook: run, stopHook: run}}
	file, _ := json.MarshalIndent(settings, "", "  ") // strings and numbers never fail
	return string(file) + "\n"
}

func claudeReport(sent []byte) (track.Report, bool) {
	hook, report := readHook(sent)
	return report, hook.Event != "" && hook.CodexTurn == ""
}

// hookCall is what Claude Code's hooks send. Codex's send the same, with a turn's id of their own.
type hookCall struct {
	Event     string          `json:"hook_event_name"`
	Session   string          `json:"session_id"`
	PromptID  string          `json:"prompt_id"`
	CodexTurn string          `json:"turn_id"`
	Directory string          `json:"cwd"`
	Prompt    string          `json:"prompt"`
	Tool      string          `json:"tool_name"`
	Input     json.RawMessage `json:"tool_input"`
	Response  string          `json:"last_assistant_message"`
}

func readHook(sent []byte) (hook hookCall, report track.Report) {
	if json.Unmarshal(sent, &hook) != nil {
		return hookCall{}, report
	}
	report = track.Report{Conversation: hook.Session, Turn: cmp.Or(hook.PromptID, hook.CodexTurn)}
	switch hook.Event {
	case promptHook:
		report.Prompt = unwrapPastes(hook.Prompt)
	case permissionHook:
		report.Call = newCall("", hook.Tool, hook.Input, hook.Directory)
		if hook.CodexTurn != "" { // it does not say where its command would run
			report.Call.Directory = ""
		}
	case stopHook:
		report.Response = hook.Response
	}
	return hook, report
}

// unwrapPastes takes away the tags, and their line ends, in which newer versions hand a folded paste to the model.
func unwrapPastes(prompt string) string {
	const open = "<pasted_content id="
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(prompt, open)
		id, rest, _ := strings.Cut(rest, ">\n")
		pasted, after, closed := strings.Cut(rest, "\n</pasted_content id="+id+">")
		if !found || !closed {
			return out.String() + prompt
		}
		out.WriteString(strings.TrimSuffix(before, "\n\n") + pasted)
		prompt = strings.TrimPrefix(strings.TrimPrefix(after, "\n"), "\n") // the second is there if text follows
	}
}
