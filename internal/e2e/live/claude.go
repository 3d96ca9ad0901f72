//go:build live

package live

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

func claude() *program {
	return &program{
		pinned: "2.1.358", npm: "@anthropic-ai/claude-code-linux-x64@%s",
		configure: configureClaude, box: claudeBox,
		loaded:   func(p *Pane) bool { return len(p.Hooks("SessionStart")) > p.sessionsBefore },
		prompts:  claudePrompts,
		endpoint: "/v1/messages", parse: parseClaude, stream: newMessageStream, retriesBadRequest: true,
		shell: func(command string) Tool {
			return Tool{"Bash", map[string]any{"command": command, "description": "Run a command"}}
		},
	}
}

func configureClaude(p *Pane) (env map[string]string, args []string) {
	o := p.options
	servers := map[string]any{}
	for name, command := range o.MCP {
		servers[name] = object{"type": "stdio", "command": command[0], "args": command[1:]}
	}
	p.writeJSON(Home+"/.claude.json", o.Config, object{
		"theme": "dark", "hasCompletedOnboarding": true, "mcpServers": servers,
		"customApiKeyResponses": object{"approved": []string{dummyKey[len(dummyKey)-20:]}},
		"projects":              object{Project: object{"hasTrustDialogAccepted": true}},
	})
	p.writeJSON(Home+"/.claude/settings.json", o.Settings, object{
		"skipDangerousModePermissionPrompt": true, "skipWebFetchPreflight": true, "hooks": claudeHooks(p),
	})

	env = map[string]string{
		"ANTHROPIC_BASE_URL": apiURL, "ANTHROPIC_API_KEY": dummyKey,
		"DISABLE_AUTOUPDATER": "1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
		"CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION": "true", "CLAUDE_CODE_TMUX_TRUECOLOR": "1", "CLAUDE_CODE_NO_FLICKER": "0",
		"CLAUDE_CODE_MAX_RETRIES": "0",     // so that one Error is one failed turn
		"ENABLE_TOOL_SEARCH":      "false", // so that a reply can call any tool at once
	}
	if o.Renderer == Fullscreen {
		env["CLAUDE_CODE_NO_FLICKER"] = "1"
	}
	if o.Subscription {
		maps.Copy(env, map[string]string{"ANTHROPIC_API_KEY": "", "CLAUDE_CODE_OAUTH_TOKEN": "dummy"})
	}
	if !slices.ContainsFunc(o.Args, func(arg string) bool { return strings.Contains(arg, "-permission") }) {
		args = append(args, "--permission-mode", "default")
	}
	if o.Report {
		p.WriteFile(Home+"/panesense.json", p.panesenseHooks())
		args = append(args, "--settings", Home+"/panesense.json")
	}
	return env, args
}

// claudeHooks records the events that tests read, and runs the test's own hooks beside that.
func claudeHooks(p *Pane) map[string][]object {
	hooks := map[string][]object{}
	add := func(event, command string) {
		hooks[event] = append(hooks[event], object{"hooks": []object{{"type": "command", "command": command}}})
	}
	for _, event := range []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse", "SubagentStop", "Stop", "StopFailure",
	} {
		add(event, shellescape.QuoteCommand(p.recorder()))
	}
	for event, command := range p.options.Hooks {
		add(event, command)
	}
	return hooks
}

// claudeBox finds the rows between the last two rules, if they start with a prompt's mark.
func claudeBox(screen string) (string, bool) {
	rows := strings.Split(screen, "\n")
	var rules []int
	for i, row := range rows {
		if strings.HasPrefix(row, "──") {
			rules = append(rules, i)
		}
	}
	if len(rules) < 2 {
		return "", false
	}
	text := strings.Join(rows[rules[len(rules)-2]+1:rules[len(rules)-1]], "\n")
	if strings.HasPrefix(text, "!") {
		return text, true
	}
	return strings.CutPrefix(text, "❯")
}

func claudePrompts(p *Pane) []string {
	prompts := p.hookTexts("UserPromptSubmit", "prompt")
	for i, prompt := range prompts {
		prompts[i] = unwrapPastes(prompt)
	}
	return prompts
}

var pasteTags = regexp.MustCompile(`(?s)\n\n<pasted_content id="\w+">\n(.*?)\n</pasted_content id="\w+">\n{0,2}`)

// unwrapPastes removes the tags that Claude Code puts around a paste that it folded.
func unwrapPastes(prompt string) string { return pasteTags.ReplaceAllString(prompt, "$1") }

func parseClaude(body []byte) (Request, error) {
	request, talk, err := parseMessages(body)
	request.Prompt = unwrapPastes(request.Prompt)
	switch {
	case strings.Contains(talk.last, "[SUGGESTION MODE"):
		request.Lane = Suggestion
	case strings.Contains(talk.last, "create a detailed summary"):
		request.Lane = Compact
	case !talk.hasTools:
		request.Lane = Side
		request.fallback = Say("none")
		if strings.Contains(talk.instructions, "title") {
			request.fallback = Say(`{"isNewTopic": true, "title": "` + title + `"}`)
		}
	}
	if request.Lane == Suggestion {
		request.fallback = Say("done") // Claude Code discards this one, so the box stays empty
	}
	return request, err
}
