package opencode

import (
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/panesense/panesense/detector/agent"
)

//go:embed plugin.js
var pluginSource string

// plugin is the file for OpenCode's plugins folder. JSON is JavaScript, so any argument stays text.
func plugin(command []string) string {
	arguments, _ := json.Marshal(command) // strings never fail
	return strings.Replace(pluginSource, `["panesense", "report"]`, string(arguments), 1)
}

// readReport reads what plugin.js sends.
func readReport(sent []byte) (agent.Report, bool) {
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
		return agent.Report{}, false
	}
	return agent.Report{
		Conversation: report.Session, Turn: report.Turn,
		Prompt: report.Prompt, Response: report.Response, Tool: report.Tool, Input: report.Input,
	}, true
}
