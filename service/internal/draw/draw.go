// Package draw puts small screens of Claude Code together from their parts, for tests.
package draw

import (
	"fmt"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

// Rows of a styled screen.
const (
	Rule        = "\x1b[90m────────────────────────────────────────\x1b[m\n"
	Banner      = "▝▜█████▛▘  Claude Code\n\n"
	Spinner     = "\x1b[33m✢ Musing…\x1b[m\n\n"
	Closing     = "\x1b[33m✢ Musing… (running Stop hook · 1s)\x1b[m\n\n"
	Ended       = "\x1b[90m✻ Worked for 2s\x1b[m\n\n"
	Interrupted = "\x1b[90m  ⎿  Interrupted · What should Claude do instead?\x1b[m\n\n"
	Limited     = "\x1b[90m  ⎿  \x1b[31mYou've hit your session limit · resets 5am (UTC)\x1b[m\n\n"
	Output      = "\x1b[90m  ⎿  (no content)\x1b[m\n\n"
	Tool        = "\x1b[32m●\x1b[m \x1b[1mBash\x1b[m(make)\n\x1b[90m  ⎿  \x1b[mok\n\n"
	Permission  = Rule + " Bash command\n\n   make\n\n Do you want to proceed?\n ❯ 1. Yes\n   2. No\n\n Esc to cancel\n"
	Picker      = Rule + " Select model\n\n ❯ 1. Default\n   2. Haiku\n\n Enter to confirm · Esc to exit\n"
	Viewer      = Rule + "  Showing detailed transcript · ctrl+o to toggle\n"
	Shell       = "Killed\n$ \n"
)

// Prompt is a submitted prompt.
func Prompt(text string) string { return "\x1b[100m❯ " + text + "\x1b[m\n\n" }

// Reply is a reply of one row.
func Reply(text string) string { return "\x1b[97m●\x1b[m " + text + "\n\n" }

// Exchange is a whole turn that went well.
func Exchange(asked, answered string) string { return Prompt(asked) + Reply(answered) + Ended }

// Drafting is the box with a draft, under a finished turn.
func Drafting(draft string) string {
	return Rule + "❯ " + draft + "\n" + Rule + "  ⏸ manual mode on\n"
}

// Working is the box with a draft, under a running turn.
func Working(draft string) string {
	return strings.Replace(Drafting(draft), "❯", "\x1b[90m❯\x1b[m", 1)
}

// The box under a finished and under a running turn.
var (
	Idle = Drafting("")
	Busy = Working("")
)

// Observe reads a screen.
func Observe(tb testing.TB, screen string) *verdict.Observation {
	tb.Helper()
	seen, err := detector.Observe([]byte(screen), detector.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return &seen
}

// Numbered is lines such as "log line 3 of the text", from one number to another.
func Numbered(name string, from, to int) string {
	var lines []string
	for n := from; n <= to; n++ {
		lines = append(lines, fmt.Sprintf("%s line %d of the text", name, n))
	}
	return strings.Join(lines, "\n")
}

// Indented is further rows of a reply whose first rows have scrolled off.
func Indented(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n\n" }

// PromptEnd is the last rows of a prompt whose first rows have scrolled off.
func PromptEnd(text string) string {
	return "\x1b[100m" + strings.TrimSuffix(Indented(text), "\n\n") + "\x1b[m\n\n"
}

// TallReply is a reply of several rows.
func TallReply(text string) string { return Reply(strings.ReplaceAll(text, "\n", "\n  ")) }

// Queued is a prompt that waits in the agent's queue.
func Queued(text string) string { return "  \x1b[100m❯ " + text + "\x1b[m\n" }

// Chip stands for a long paste.
func Chip(lineEnds int) string { return fmt.Sprintf("[Pasted text #1 +%d lines]", lineEnds) }
