package record

import (
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/panesense/panesense/service/internal/track"
)

//go:embed opencode_plugin.js
var pluginSource string

// opencodeHooks is the file for OpenCode's plugins folder. JSON is JavaScript, so any argument stays text.
func opencodeHooks(command []string) string {
	arguments, _ := json.Marshal(command) // strings never fail
	return strings.Replace(pluginSource, `["panesense", "report"]`, string(arguments), 1)
}

// opencodeReport reads what opencode_plugin.js sends.
func opencodeReport(sent []byte) (track.Report, bool) {
	var report struct {
		Event    string          `json:"opencode_event"`
		Session  string          `json:"session"`
		Turn     string          `json:"turn"`
		Prompt   string          `json:"prompt"`
		Tool     string          `json:"tool"`
		Input    json.RawMessage `json:"input"`
		Response string          `json:"response"`
	}
	if json.Unmarshal(sent, &report) != nil || report.Event == "" {
		return track.Report{}, false
	}
	return track.Report{
		Conversation: report.Session, Turn: report.Turn,
		Prompt: report.Prompt, Response: report.Response, Call: track.RecordedCall{Tool: report.Tool, Input: report.Input},
	}, true
}
