//go:build live

package live

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

func codex() *program {
	return &program{
		pinned: "0.177.3", npm: "@openai/codex@%s-linux-x64", bin: "vendor/x86_64-unknown-linux-musl/bin",
		configure: configureCodex, box: codexBox, prompts: codexPrompts,
		// The box is drawn before the conversation exists, and the status line after.
		loaded:   func(p *Pane) bool { return p.Shows("· ~/demo") },
		endpoint: "/v1/responses", parse: parseResponses, stream: newResponseStream,
		shell: func(command string) Tool {
			return Tool{"exec_command", object{
				"cmd": command, "yield_time_ms": 30_000,
				"sandbox_permissions": "require_escalated", "justification": "May I run this outside the sandbox?",
			}}
		},
	}
}

func configureCodex(p *Pane) (env map[string]string, args []string) {
	p.initGit()
	config := object{
		"model_provider":                           "live",
		"model_providers.live.name":                "live",
		"model_providers.live.base_url":            apiURL + "/v1",
		"model_providers.live.wire_api":            "responses",
		"model_providers.live.request_max_retries": 0,
		"model_providers.live.stream_max_retries":  0,
		"check_for_update_on_startup":              false,
		"analytics.enabled":                        false,
		`projects."` + Project + `".trust_level`:   "trusted",
	}
	if !p.options.Daemon {
		config["features.daemon_auto_start"] = false
	}
	maps.Copy(config, p.options.Settings)
	var toml strings.Builder
	for key, value := range config {
		fmt.Fprintf(&toml, "%s = %s\n", key, toJSON(value)) // JSON's strings, numbers and lists are TOML's too
	}
	// Codex runs only one notify program.
	if p.options.Report {
		toml.WriteString(p.panesenseHooks())
	} else {
		fmt.Fprintf(&toml, "notify = %s\n", toJSON(p.recorder()))
	}
	p.WriteFile(Home+"/.codex/config.toml", toml.String())
	if p.options.Renderer == Inline {
		args = append(args, "--no-alt-screen")
	}
	return nil, args
}

var codexOption = regexp.MustCompile(`^ \d+\. `)

// codexBox takes the last row that starts with the prompt's mark, unless that is a dialog's pointer. The
// footer is left out, since it follows a blank row or a rule.
func codexBox(screen string) (string, bool) {
	at := strings.LastIndex("\n"+screen, "\n›")
	if at < 0 {
		return "", false
	}
	text := strings.TrimPrefix(screen[at:], "›")
	// The dots that twinkle in a new box are no text.
	text = strings.Map(func(r rune) rune {
		if r >= '\u2800' && r <= '\u28ff' {
			return ' '
		}
		return r
	}, text)
	if rule := strings.Index(text, "\n──"); rule >= 0 {
		text = text[:rule]
	} else if footer := strings.LastIndex(strings.TrimSpace(text), "\n\n"); footer >= 0 {
		text = text[:footer+2]
	}
	return text, !codexOption.MatchString(text)
}

// codexPrompts reads the files in which Codex keeps its conversations. Their names sort by time.
func codexPrompts(p *Pane) (prompts []string) {
	p.t.Helper()
	files, _ := filepath.Glob(p.Path(Home + "/.codex/sessions/*/*/*/*.jsonl"))
	for _, file := range files {
		rollout, err := os.ReadFile(file)
		if err != nil {
			p.t.Error(err)
		}
		for line := range bytes.Lines(rollout) {
			var entry struct {
				Payload struct {
					Type, Message string
					Item          struct {
						Type    string
						Content content
					}
				}
			}
			if json.Unmarshal(line, &entry) != nil {
				continue // it is of another kind, or is still being written
			}
			if event := entry.Payload; event.Type == "user_message" {
				prompts = append(prompts, event.Message)
			} else if event.Type == "item_completed" && event.Item.Type == "UserMessage" {
				prompts = append(prompts, event.Item.Content.text())
			}
		}
	}
	return prompts
}
