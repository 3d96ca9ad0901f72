package claude

import (
	"encoding/json"
	"strings"

	"github.com/panesense/panesense/detector/internal/agent"
)

// The hooks that carry a turn's text.
const (
	promptHook     = "UserPromptSubmit"
	permissionHook = "PermissionRequest"
	stopHook       = "Stop"
)

// hookSettings is a file for claude --settings. Claude Code gives the command to a shell.
func hookSettings(command []string) string {
	const timeoutSeconds = 5
	quoted := make([]string, len(command))
	for i, word := range command {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	run := []any{map[string]any{"hooks": []any{
		map[string]any{"type": "command", "command": strings.Join(quoted, " "), "timeout": timeoutSeconds},
	}}}
	settings := map[string]any{"hooks": map[string]any{promptHook: run, permissionHook: run, stopHook: run}}
	file, _ := json.MarshalIndent(settings, "", "  ") // strings and numbers never fail
	return string(file) + "\n"
}

func readReport(sent []byte) (agent.Report, bool) {
	var hook struct {
		Event    string          `json:"hook_event_name"`
		Session  string          `json:"session_id"`
		PromptID string          `json:"prompt_id"`
		Prompt   string          `json:"prompt"`
		Tool     string          `json:"tool_name"`
		Input    json.RawMessage `json:"tool_input"`
		Response string          `json:"last_assistant_message"`
	}
	if json.Unmarshal(sent, &hook) != nil || hook.Event == "" {
		return agent.Report{}, false
	}
	report := agent.Report{Conversation: hook.Session, Turn: hook.PromptID}
	switch hook.Event {
	case promptHook:
		report.Prompt = hook.Prompt
	case permissionHook:
		report.Tool = hook.Tool
		report.Input = hook.Input
	case stopHook:
		report.Response = hook.Response
	}
	return report, true
}
