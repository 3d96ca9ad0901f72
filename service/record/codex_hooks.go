package record

import (
	"encoding/json"
	"strings"

	"github.com/panesense/panesense/service/internal/track"
)

const (
	turnComplete = "agent-turn-complete"
	// namingPrompt opens the hidden turn in which Codex has the model name the thread.
	namingPrompt = "Generate a concise, single-line task title"
)

// codexHooks is a line for config.toml, or for codex -c. Codex runs the command with no shell, and adds
// the report as its last argument.
func codexHooks(command []string) string {
	quoted := make([]string, len(command))
	for i, word := range command {
		asJSON, _ := json.Marshal(word) // a string never fails
		// TOML reads a JSON string, but for this one control character, which JSON leaves bare.
		quoted[i] = strings.ReplaceAll(string(asJSON), "\x7f", `\u007f`)
	}
	return "notify = [" + strings.Join(quoted, ", ") + "]\n"
}

// CodexHooksJSON is Codex's hooks.json, which has the form of Claude Code's settings. Unlike notify it also reports
// prompts and calls, and has no limit of size, but Codex asks once whether to trust it.
func CodexHooksJSON(command []string) string { return claudeHooks(command) }

func codexReport(sent []byte) (track.Report, bool) {
	if hook, report := readHook(sent); hook.Event != "" {
		return report, true
	}
	var notice struct {
		Type     string   `json:"type"`
		Thread   string   `json:"thread-id"`
		Turn     string   `json:"turn-id"`
		Prompts  []string `json:"input-messages"`
		Response string   `json:"last-assistant-message"`
	}
	if json.Unmarshal(sent, &notice) != nil || notice.Type != turnComplete {
		return track.Report{}, false
	}
	report := track.Report{Conversation: notice.Thread, Turn: notice.Turn, Response: notice.Response}
	// The list can hold the prompts of the whole thread.
	if count := len(notice.Prompts); count > 0 {
		report.Prompt = notice.Prompts[count-1]
	}
	if strings.HasPrefix(report.Prompt, namingPrompt) {
		return track.Report{}, true
	}
	return report, true
}
