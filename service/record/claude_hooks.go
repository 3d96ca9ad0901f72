package record

import (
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
		return track.Report{}, false
	}
	report := track.Report{Conversation: hook.Session, Turn: hook.PromptID}
	switch hook.Event {
	case promptHook:
		report.Prompt = unwrapPastes(hook.Prompt)
	case permissionHook:
		report.Tool = hook.Tool
		report.Input = hook.Input
		report.Drawn = drawnParts(hook.Input)
	case stopHook:
		report.Response = hook.Response
	}
	return report, true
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
		prompt = strings.TrimPrefix(after, "\n")
	}
}

// drawnParts is the arguments that a dialog shows as its detail or its question.
func drawnParts(input json.RawMessage) []string {
	var call struct {
		New       string `json:"new_string"`
		Old       string `json:"old_string"`
		Content   string `json:"content"`
		Plan      string `json:"plan"`
		Questions []struct {
			Question string `json:"question"`
		} `json:"questions"`
	}
	_ = json.Unmarshal(input, &call) // another tool can have these names for other things
	parts := []string{call.New, call.Old, call.Content, call.Plan}
	if len(call.Questions) == 1 { // of several, a dialog shows one at a time
		parts = append(parts, call.Questions[0].Question)
	}
	return parts
}
