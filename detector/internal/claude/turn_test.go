package claude_test

import (
	"strings"
	"testing"
)

const (
	isActive  = `"turn.phase": "active"`
	isSuccess = `"last_turn.result": "success_candidate"`
	isStrange = `"warnings.0.code": "unrecognized_status"`
)

func TestSpinnersAndEndRows(t *testing.T) {
	row := func(words string) string { return replied + "✻ " + words + "\n\n" + box("", idleRow) }
	waits := coloredReplied + "\n✻ Waiting for 1 background agent to finish\n\n"
	screens{
		"three dots":                     {row("Musing..."), isActive},
		"only a key hint":                {row("Musing (esc to interrupt)"), isActive},
		"a task with a duration":         {row("Waiting for 5s timeout…"), isActive},
		"or several words before one":    {row("Running tests for 5s…"), isActive},
		"or a count":                     {row("Looking for 3 (of 9)…"), isActive},
		"or a count that starts as one":  {row("Looking for 3d-models…"), isActive},
		"an end row with no duration":    {row("Worked · 1 shell still running"), isSuccess + `, "background.shells": 1`},
		"a known notice":                 {row("Conversation compacted"), isSuccess},
		"a grey marker while agents run": {waits + strings.Replace(coloredBox("", idleRow), "❯", grey("❯"), 1), `"turn.phase": "ready", "turn.continues": true`},
		"a retry with reduced motion":    {coloredAsked + red("● Hm · Retrying in 3s") + "\n\n" + coloredBox("", modeRow), `"turn.activity": "retrying"`},
		"a tip is no tool":               {asked + "✶ Musing…\n\n  Read 2 files\n\n" + box("", modeRow), isActive},
		"nor are rows under the end":     {done + "  Read 2 files\n\n" + box("", idleRow), isSuccess},
		"a tool with no cue after it":    {"● Bash(ls)\n  ⎿  a\n\n" + box("", modeRow), `"can_send": false, "warnings.0.code": "ambiguous_end"`},
	}.check(t)
}

func TestRowsUnderAReply(t *testing.T) {
	colored := func(rows string) string { return coloredReplied + rows + "\n\n" + coloredBox("", idleRow) }
	plain := func(rows string) string { return replied + rows + "\n\n" + box("", idleRow) }
	screens{
		"red words behind a plain glyph":    {colored("\n  ⎿  " + red("API Error: 500")), `"last_turn.result": "failure"`},
		"a row in a quote's colour":         {colored("  " + red("⎿  API Error: 500")), isSuccess},
		"a failure behind a notice's glyph": {plain("⚠ API Error: 500"), `"last_turn.result": "failure"`},
		"or behind a new one":               {plain("⊘ API Error: 500"), `"last_turn.result": "failure"`},
		"a hook that speaks":                {plain("∷ Stop says: well done"), isSuccess},
		"a count of hooks":                  {plain("∷ Ran 2 stop hooks"), isSuccess},
		"a notice of the agent's own":       {plain("● Entered plan mode"), `"turn.response": null`},
		"with output under it":              {colored("\n" + styled("97", "●") + " User answered questions\n  ⎿  Red"), `"turn.response": null`},
		"a tool's output is no status":      {colored("\n" + styled("32", "●") + " API Error.txt"), `"last_turn.result": "none"`},
		"a tool with grey words":            {colored("\n" + styled("32", "●") + " " + grey("Looked around")), `"warnings": []`},
		"or a grey bullet":                  {colored("\n" + grey("●") + " " + red("Looked around")), `"warnings": []`},
		"a call whose bullet blinks":        {colored("\n  " + styled("1", "Bash") + "(ls)"), `"turn.response": null`},
		"a sentence is no summary":          {plain("  Read 2 files."), isSuccess},
		"nor one with another verb":         {plain("  Add 2 files"), isSuccess},
		"nor a row of a paragraph":          {plain("  Then:\n  Read 2 files"), isSuccess},
		"nor of a list":                     {plain("    Read 2 files"), isSuccess},
		"nor plain words among colours":     {colored("\n  Read 2 files"), isSuccess},
		"an interrupt after a failure":      {asked + "  ⎿  API Error: 500\n  ⎿  Interrupted\n\n" + box("", idleRow), `"last_turn.result": "interrupted"`},
		"a limit's words with no failure":   {plain("∷ Continuing automatically"), `"turn.continues": false`},
		"a new alarm under the prompt":      {coloredAsked + grey("  ⎿  ") + red("Something broke") + "\n\n" + coloredBox("", idleRow), isStrange},
		"a shell's rows above the first":    {"$ claude\n● Gone.\n\n" + box("", idleRow), `"warnings.0.code": "unstyled_capture"`},
		"a list with no task in it":         {plain("  2 tasks done\n  and more"), `"turn.response": "Gone.\n\n2 tasks done\nand more"`},
		"ticks under other words":           {plain("  So far:\n  ✔ one"), `"turn.response": "Gone.\n\nSo far:\n✔ one"`},
		"a survey by its colour":            {colored("\n" + red("●") + " How is Claude doing?"), `"surface.overlay": "survey"`},
		"a notice touches the box":          {replied + "  " + strings.Repeat("a", 37) + "\n\n" + box("", idleRow), `"turn.response": "Gone.\n\n` + strings.Repeat("a", 37) + `"`},
		"a wide row that hangs is none":     {asked + "  ⎿  API Error: 500 " + strings.Repeat("a", 20) + "\n" + box("", idleRow), `"last_turn.result": "failure"`},
	}.check(t)
}

func TestRowsAtTheTop(t *testing.T) {
	const rest = "\n\n✶ Musing…\n\n"
	screens{
		"a prompt's indented code is no reply": {shaded("      return a") + "\n" + shaded("  }") + rest + coloredBox("", modeRow), `"turn.response": null`},
		"a reply's own shading is no prompt":   {"      " + shaded("code") + "\n  Done." + rest + coloredBox("", modeRow), `"turn.response": "    code\nDone."`},
	}.check(t)
}

func TestTheQueue(t *testing.T) {
	label := "  ⎿  Queued · ctrl+s to send now\n\n✶ Musing…\n\n" + box("", busyRow)
	screens{
		"shows an open turn to run":    {coloredReplied + "\n  " + shaded("❯ next") + "\n" + coloredBox("", modeRow), isActive + `, "input.queued.0": "next"`},
		"forbids sending after an end": {coloredReplied + "\n✻ Worked for 2s\n\n  " + shaded("❯ next") + "\n" + coloredBox("", modeRow), `"can_send": false`},
		"starts under a reply":         {replied + "❯ one\n\n❯ two\n" + label, `"input.queued": [["one", "two"]]`},
		"or under a tool's output":     {asked + "  ⎿  a.txt\n\n❯ one\n" + label, `"input.queued": [["one"]], "turn.prompt": "go"`},
		"but not under an interrupt":   {asked + "  ⎿  Interrupted\n\n❯ one\n\n❯ two\n" + label, `"input.queued": [["two"]], "turn.prompt": "one"`},
		"is gone once a reply follows": {asked + "❯ one\n  Queued · later\n\n● Gone.\n\n" + box("", idleRow), `"input.queued": []`},
	}.check(t)
}
