//go:build live

package live

import (
	"fmt"
	"strings"
)

func pi() *program {
	return &program{
		pinned: "1.10.0", npm: "@earendil-works/pi-coding-agent@%s", bin: "dist/bundle", node: "22.24.0",
		configure: configurePi, box: piBox,
		loaded:   func(p *Pane) bool { return len(p.Hooks("session_start")) > p.sessionsBefore },
		prompts:  func(p *Pane) []string { return p.hookTexts("input", "text") },
		endpoint: "/v1/messages", parse: parsePi, stream: newMessageStream,
		shell: func(command string) Tool { return Tool{"bash", object{"command": command}} },
	}
}

// piExtension does the recorder's job. It also asks before each command, which pi does not do by itself.
const piExtension = `import { appendFileSync } from "node:fs"
export default (pi) => {
  for (const type of ["session_start", "input"])
    pi.on(type, ({ text }) => appendFileSync(%q, JSON.stringify({ type, text }) + "\n"))
  pi.on("tool_call", async ({ toolName, input }, { ui }) => {
    if (toolName === "bash" && (await ui.select("Run this?\n\n  " + input.command, ["Yes", "No"])) !== "Yes")
      return { block: true, reason: "Blocked by the user" }
  })
}
`

func configurePi(p *Pane) (env map[string]string, args []string) {
	const config = Home + "/.pi/agent/"
	p.writeJSON(config+"models.json", nil, object{"providers": object{"live": object{
		"baseUrl": apiURL, "api": "anthropic-messages", "apiKey": dummyKey, "models": []object{{"id": "main"}},
	}}})
	p.writeJSON(config+"settings.json", p.options.Settings, object{"defaultProvider": "live", "defaultModel": "main"})
	p.WriteFile(config+"extensions/recorder.js", fmt.Sprintf(piExtension, hookLog))
	if p.options.Report {
		p.WriteFile(config+"extensions/panesense.js", p.panesenseHooks())
	}
	p.WriteFile(Home+"/bin/pi", "#!/bin/sh\nexec /opt/node/bin/node /opt/agent/dist/bundle/cli.js \"$@\"\n")
	if p.options.Renderer == Inline {
		args = append(args, "--tui-mode", "regular")
	}
	return map[string]string{"PI_OFFLINE": "1"}, args
}

// piBox takes the rows between the last two rules, unless those are a dialog's.
func piBox(screen string) (string, bool) {
	parts := strings.Split("\n"+screen, "\n──")
	if len(parts) < 3 {
		return "", false
	}
	_, text, _ := strings.Cut(parts[len(parts)-2], "\n")
	return text, !strings.Contains(text, "navigate")
}

func parsePi(body []byte) (Request, error) {
	request, talk, err := parseMessages(body)
	if !talk.hasTools {
		request.Lane = Compact
	}
	return request, err
}
