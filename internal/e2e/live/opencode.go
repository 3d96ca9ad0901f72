//go:build live

package live

import (
	"fmt"
	"strings"
)

func openCode() *program {
	return &program{
		pinned: "1.19.5", npm: "opencode-linux-x64@%s", bin: "bin",
		configure: configureOpenCode, box: openCodeBox,
		loaded:   func(p *Pane) bool { return strings.Contains(p.Screen(), openCodeModel) },
		prompts:  func(p *Pane) []string { return p.hookTexts("chat.message", "prompt") },
		endpoint: "/v1/messages", parse: parseOpenCode, stream: newMessageStream,
		shell: func(command string) Tool {
			return Tool{"bash", object{"command": command, "description": "Run a command"}}
		},
	}
}

func openCode2() *program {
	two := openCode()
	two.pinned, two.npm = "2.2.5", "@opencode/cli-linux-x64@%s"
	two.shell = func(command string) Tool { return Tool{"shell", object{"command": command}} }
	// Its plugins are of another kind, so the prompts are those that reached the model.
	two.prompts = func(p *Pane) (prompts []string) {
		for _, request := range p.Requests(Main) {
			if !request.AfterTool {
				prompts = append(prompts, request.Prompt)
			}
		}
		return prompts
	}
	return two
}

const openCodeModel = "Coder"

// openCodeRecorder is a plugin that does the recorder's job.
const openCodeRecorder = `import { appendFileSync } from "node:fs"

const record = (event) => appendFileSync(%q, JSON.stringify(event) + "\n")

export const Recorder = async () => ({
  "chat.message": async (_, { parts }) =>
    record({ type: "chat.message", prompt: parts.filter((part) => !part.synthetic).map((part) => part.text ?? "").join("") }),
  event: async ({ event }) => {
    if (/^(session|permission|question)\./.test(event.type)) record({ ...event.properties, type: event.type })
  },
})
`

func configureOpenCode(p *Pane) (env map[string]string, args []string) {
	const config = Home + "/.config/opencode/"
	p.initGit()
	p.writeJSON(config+"opencode.json", p.options.Settings, object{
		"provider": object{"live": object{
			"npm": "@ai-sdk/anthropic", "name": "Local", "options": object{"baseURL": apiURL + "/v1", "apiKey": dummyKey},
			"models": object{"main": object{"name": openCodeModel, "limit": object{"context": 200_000, "output": 8_000}}},
		}},
		"enabled_providers": []string{"live"}, "model": "live/main", "small_model": "live/main",
		"permission": object{"bash": "ask", "edit": "ask", "webfetch": "ask"},
		"snapshot":   false, "formatter": false, "lsp": false,
	})
	p.writeJSON(Home+"/.local/state/opencode/kv.json", nil, object{"theme_mode": "dark", "theme_mode_lock": "dark"})
	if p.options.Agent == OpenCode {
		p.WriteFile(config+"plugins/recorder.js", fmt.Sprintf(openCodeRecorder, hookLog))
	}
	if p.options.Report {
		p.WriteFile(config+"plugins/panesense.js", p.panesenseHooks())
	}
	env = map[string]string{"npm_config_offline": "true"}
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE", "CLAUDE_CODE"} {
		env["OPENCODE_DISABLE_"+feature] = "1"
	}
	return env, nil
}

// openCodeBox takes the barred rows above the box's foot, but for the last, which names the model.
func openCodeBox(screen string) (string, bool) {
	foot := strings.LastIndex(screen, "╹▀")
	if foot < 0 {
		return "", false
	}
	rows := strings.Split(screen[:foot], "\n")
	text := ""
	for i := len(rows) - 3; i >= 0; i-- {
		row, barred := strings.CutPrefix(strings.TrimSpace(rows[i]), "┃")
		if !barred {
			break
		}
		text = strings.TrimSpace(row) + "\n" + text
	}
	return text, true
}

func parseOpenCode(body []byte) (Request, error) {
	request, talk, err := parseMessages(body)
	if strings.Contains(talk.instructions, "title generator") || strings.Contains(talk.instructions, "You name conv") {
		request.Lane = Side
		request.fallback = Say(title)
	} else if !talk.hasTools {
		request.Lane = Compact
	}
	return request, err
}
