package codex_test

import (
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/corpus"
)

// The rows of a styled screen.
const (
	rule       = "────────────────────────────────────────\n"
	banner     = "  >_ \x1b[1mOpenAI Codex\x1b[0;2m (v0.177.3)\x1b[0m\n\n"
	oldBanner  = "│ >_ \x1b[1mOpenAI Codex\x1b[0m (v0.139.0) │\n╰──────────────────────────╯\n\n"
	endRow     = "\x1b[2m  Worked for 2s • 08:07\x1b[0m\n\n"
	statusRow  = "• \x1b[2mWorking (3s • esc to interrupt)\x1b[0m\n\n"
	statusLine = "  gpt-6 default · ~/demo\n"
	emptyBox   = "\x1b[1m›\x1b[0m \x1b[2mAsk Codex to do anything\x1b[0m\n\n" + statusLine
	approval   = "  \x1b[1mWould you like to run the following command?\x1b[0m\n\n  $ make\n\n› 1. Yes, proceed (y)\n" +
		"  2. No, and tell Codex what to do differently (esc)\n\n  \x1b[2mPress enter to confirm or esc to cancel\x1b[0m\n"
)

func indented(text string) string { return strings.ReplaceAll(text, "\n", "\n  ") + "\n\n" }
func prompt(text string) string   { return "\x1b[1;2m› \x1b[0m" + indented(text) }
func reply(text string) string    { return "\x1b[2m• \x1b[0m" + indented(text) }
func draft(text string) string    { return "\x1b[1m›\x1b[0m " + indented(text) + statusLine }

func tool(command, output string) string {
	return "\x1b[1;32m•\x1b[0m \x1b[1mRan\x1b[0m " + command + "\n\x1b[2m  └ " + strings.ReplaceAll(output, "\n", "\n    ") + "\x1b[0m\n\n"
}

func recorded(tb testing.TB, name string) *corpus.Set {
	tb.Helper()
	set, err := corpus.Load(name)
	if err != nil {
		tb.Fatal(err)
	}
	return set
}

func observe(tb testing.TB, frame []byte, opts detector.Options) verdict.Observation {
	tb.Helper()
	opts.Agents = detector.AllAgents()
	seen, err := detector.Observe(frame, opts)
	if err != nil {
		tb.Fatal(err)
	}
	return seen
}

func look(tb testing.TB, rows ...string) verdict.Observation {
	tb.Helper()
	return observe(tb, []byte(strings.Join(rows, "")), detector.Options{})
}
