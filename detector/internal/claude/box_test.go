package claude_test

import (
	"strings"
	"testing"
)

const (
	isClaude  = `"agent": "claude"`
	isUnknown = `"agent": "unknown"`
)

func TestWhichBoxIsClaudeCodes(t *testing.T) {
	const oldBox = rule + "> hello\n" + rule
	framed := func(row string) string {
		return "╭──────────╮\n" + row + "╰──────────╯\n" + idleRow
	}
	screens{
		"a long session name":            {"─ a name that takes all of the rule ─\n❯ \n" + rule + idleRow, `"can_send": true`},
		"no marker":                      {done + rule + "$ ls\n" + rule + idleRow, isUnknown},
		"no marker and no scroll label":  {done + rule + "  text\n" + rule + idleRow, isUnknown},
		"a scroll label over nothing":    {done + "─── ↑ 2 more ───\n" + rule + idleRow, isUnknown},
		"a path under it is no menu":     {done + box("", idleRow) + "/tmp\n", isUnknown},
		"another program's placeholder":  {box("Type your message", idleRow), isUnknown},
		"unless a turn is above it":      {done + box("Type your message", idleRow), isClaude},
		"a footer in column one":         {done + box("", " ~/demo (main)\n"), isUnknown},
		"unless its hints are there too": {done + box("", " ~/demo (main)\n"+idleRow), isClaude},
		"an old marker alone":            {oldBox, isUnknown},
		"with its hints":                 {oldBox + idleRow, isClaude},
		"under the banner":               {"▝▜█████▛▘  Claude Code\n\n" + oldBox, isClaude},
		"under a prompt and its reply":   {"> go\n\n● Gone.\n\n" + oldBox, isClaude},
		"or its tool":                    {"> go\n\n● Bash(ls)\n  ⎿  a\n\n" + oldBox, isClaude},
		"under a spinner":                {"✶ Musing…\n\n" + oldBox, isClaude},
		"under an end row":               {"✻ Worked for 2s\n\n" + oldBox, isClaude},
		"under a wait for an agent":      {"✻ Waiting for 1 background agent to finish\n\n" + oldBox, isClaude},
		"under an interrupt":             {"> go\n  ⎿  Interrupted by user\n\n" + oldBox, isClaude},
		"under a failure":                {"> go\n  ⎿  API Error: 500\n\n" + oldBox, isClaude},
		"over its menu":                  {rule + "> /c\n" + rule + "  /clear  Start anew\n", `"surface.overlay": "slash_menu"`},
		"text and no footer":             {box("hello", ""), isClaude},
		"a frame in shell mode":          {framed("│ ! ls     │\n"), `"cannot_send_reason": "shell_mode"`},
		"a frame with no top":            {done + "text\n│ > hello  │\n╰──────────╯\n" + idleRow, isUnknown},
		"or no bottom":                   {done + "╭──────────╮\n│ > hello  │\ntext\n" + idleRow, isUnknown},
		"a sprite beside it":             {rule + "❯ hi" + strings.Repeat(" ", 38) + "(o o)\n" + strings.TrimSpace(rule) + "  Pip\n" + idleRow, `"input.suggestion": "hi"`},
	}.check(t)
}

func TestWhenRowsWithNoBoxAreAnExcerpt(t *testing.T) {
	screens{
		"a turn above the marker":      {done + "❯ \n", isClaude},
		"a shell's coloured prompt":    {done + styled("32", "❯") + " \n", isUnknown},
		"a submitted prompt":           {done + shaded("❯ next") + "\n", isUnknown},
		"or one with an answer":        {done + "❯ next\n  ⎿  Interrupted\n", isUnknown},
		"a shell's row in between":     {done + "Killed\n❯ \n", isUnknown},
		"even above key hints":         {done + "Killed\n❯ \n" + idleRow, isUnknown},
		"or any row that is not known": {done + "~/demo\n❯ \n", isUnknown},
		"after /exit":                  {"❯ /exit\n\n● Bye.\n\n❯ \n", isUnknown},
		"too many rows":                {strings.Repeat("  text\n", 50) + done + "❯ \n", isUnknown},
	}.check(t)
}

func TestWhoseTheTextInTheBoxIs(t *testing.T) {
	const spinning = asked + "✶ Musing…\n\n"
	kind := func(name string) string { return `"input.kind": "` + name + `"` }
	violation := func(name string) string { return `"input.envelope_violations.0": "` + name + `"` }
	screens{
		"a typed line end":                {done + coloredBox("\n", modeRow), kind("draft")},
		"faint under a running turn":      {spinning + coloredBox(faint("a new hint"), busyRow), kind("placeholder")},
		"a new colour":                    {done + coloredBox(red("run the tests"), idleRow), kind("suggestion") + `, "can_send": true`},
		"a new background":                {done + coloredBox(shaded("run the tests"), idleRow), kind("suggestion")},
		"a placeholder in a new style":    {spinning + coloredBox(red("Press up to edit queued messages"), busyRow), kind("placeholder")},
		"a coloured command":              {done + box(red("/review"), modeRow), kind("draft") + `, "input.basis.0": "other_style"`},
		"one character under the cursor":  {done + coloredBox(cursor("y"), idleRow), kind("suggestion")},
		"a placeholder under the cursor":  {box(cursor("T")+`ry "fix it"`, modeRow), kind("placeholder")},
		"its words with no hint":          {box(`Try "fix it. Then?`, modeRow), kind("unknown")},
		"a cursor on a later row":         {done + box("a\n"+cursor("  b"), modeRow), `"input.basis.1": "cursor"`},
		"a completion from the cursor on": {done + coloredBox("/co"+cursor("m")+grey("pact"), modeRow), `"input.draft": "/co"`},
		"a hint of several words":         {done + coloredBox("/add-dir "+grey("<a>")+" "+grey("<b>"), modeRow), `"input.draft": "/add-dir"`},
		"a grey chip is no hint":          {done + coloredBox("see "+grey("[Image #1]"), modeRow), `"input.draft": "see [Image #1]"`},
		"a wide question mark":            {done + box("なぜ？", modeRow), violation("question")},
		"Markdown":                        {done + box("**go**", modeRow), violation("formatting")},
		"a sentence after a question":     {done + box("why? Tell me", modeRow), violation("multiple_sentences")},
		"or a cry":                        {done + box("no! Stop", modeRow), violation("multiple_sentences")},
		"a placeholder can name anyone":   {coloredBox(faint(`Try "ask @bob"`), idleRow), `"can_send": true`},
		"grey words for a subagent":       {done + coloredBox(grey("Message @helper"), modeRow), `"surface.overlay": "subagent"`},
	}.check(t)
}

func TestWhatTheFooterSays(t *testing.T) {
	const panel = "  ● main\n  ◯ helper  Count the files\n"
	footer := func(words string) string { return done + box("", "  ⏸ manual mode on · "+words+"\n") }
	screens{
		"agents in the panel":              {done + box("", idleRow+panel), `"background.agents": 1, "background.running": true`},
		"a pointer in the panel":           {done + box("", idleRow+"❯ ● main\n"), `"cannot_send_reason": "overlay"`},
		"or on an agent":                   {done + box("", idleRow+"  ● main\n❯ ◯ helper\n"), `"cannot_send_reason": "overlay"`},
		"work that the end row lacks":      {footer("1 shell"), `"background.running": true`},
		"no work":                          {footer("0 shells"), `"background.running": false`},
		"a count inside a word":            {footer("v2 shell"), `"background.running": false`},
		"or joined to one":                 {footer("2shell"), `"background.running": false`},
		"a mode's name in a status line":   {done + box("", "  plan of the day\n  ? for shortcuts\n"), `"surface.mode": "default"`},
		"a mode's glyph with a selector":   {done + box("", "  ⏸\ufe0e plan mode on\n"), `"surface.mode": "plan"`},
		"the busy hint over an ended turn": {done + box("", busyRow), `"turn.phase": "ready", "cannot_send_reason": "uncertain"`},
		"over an open one":                 {replied + box("", busyRow), `"turn.phase": "active"`},
		"beside generated text":            {replied + box(faint("a new hint"), busyRow), `"turn.phase": "active"`},
		"beside the offer to edit a queue": {coloredReplied + "\n" + coloredBox("Press up to edit queued messages", busyRow), `"turn.phase": "active"`},
		"that offer alone":                 {replied + box("Press up to edit queued messages", modeRow), `"turn.phase": "active"`},
		"the busy hint over an interrupt":  {asked + "  ⎿  Interrupted\n\n" + box("", busyRow), `"last_turn.result": "interrupted"`},
		"over a failure":                   {asked + "  ⎿  API Error: 500\n\n" + box("", busyRow), `"last_turn.result": "failure"`},
		"over no turn":                     {box("", busyRow), `"turn.phase": "ready"`},
	}.check(t)
}
