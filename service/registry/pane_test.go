package registry_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

// Rows of a styled screen.
const (
	rule        = "\x1b[90m────────────────────────────────────────\x1b[m\n"
	banner      = "▝▜█████▛▘  Claude Code\n\n"
	spinner     = "\x1b[33m✢ Musing…\x1b[m\n\n"
	closing     = "\x1b[33m✢ Musing… (running Stop hook · 1s)\x1b[m\n\n"
	ended       = "\x1b[90m✻ Worked for 2s\x1b[m\n\n"
	interrupted = "\x1b[90m  ⎿  Interrupted · What should Claude do instead?\x1b[m\n\n"
	limited     = "\x1b[90m  ⎿  \x1b[31mYou've hit your session limit · resets 5am (UTC)\x1b[m\n\n"
	output      = "\x1b[90m  ⎿  (no content)\x1b[m\n\n"
	tool        = "\x1b[32m●\x1b[m \x1b[1mBash\x1b[m(make)\n\x1b[90m  ⎿  \x1b[mok\n\n"
	permission  = rule + " Bash command\n\n   make\n\n Do you want to proceed?\n ❯ 1. Yes\n   2. No\n\n Esc to cancel\n"
	picker      = rule + " Select model\n\n ❯ 1. Default\n   2. Haiku\n\n Enter to confirm · Esc to exit\n"
	viewer      = rule + "  Showing detailed transcript · ctrl+o to toggle\n"
	shell       = "Killed\n$ \n"
)

func prompt(text string) string { return "\x1b[100m❯ " + text + "\x1b[m\n\n" }
func reply(text string) string  { return "\x1b[97m●\x1b[m " + text + "\n\n" }

// exchange is a whole turn that went well.
func exchange(asked, answered string) string { return prompt(asked) + reply(answered) + ended }

func drafting(draft string) string {
	return rule + "❯ " + draft + "\n" + rule + "  ⏸ manual mode on\n"
}

// working is the box with a draft, under a running turn.
func working(draft string) string {
	return strings.Replace(drafting(draft), "❯", "\x1b[90m❯\x1b[m", 1)
}

// The box under a finished and under a running turn.
var (
	idle = drafting("")
	busy = working("")
)

func observe(tb testing.TB, screen string) *verdict.Observation {
	tb.Helper()
	seen, err := detector.Observe([]byte(screen), detector.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return &seen
}

func newRegistry(tb testing.TB, config registry.Config) *registry.Registry {
	tb.Helper()
	registry := registry.NewRegistry(config)
	tb.Cleanup(registry.Close)
	return registry
}

// pane feeds one session. It sleeps between frames, so it belongs in a synctest bubble.
type pane struct {
	*registry.Registry
	t *testing.T
}

const (
	id       = "pane"
	interval = 250 * time.Millisecond
)

func newPane(t *testing.T) pane {
	t.Helper()
	return pane{newRegistry(t, registry.Config{}), t}
}

// show posts a screen a number of times, and returns the session after the last.
func (p pane) show(frames int, screen string) (state service.Session) {
	p.t.Helper()
	for range frames {
		time.Sleep(interval)
		var err error
		if state, err = p.Observe(id, registry.Frame{Seen: observe(p.t, screen)}); err != nil {
			p.t.Fatal(err)
		}
	}
	return state
}

func (p pane) arm(prompt string) service.Turn {
	p.t.Helper()
	turn, err := p.Arm(p.t.Context(), id, prompt, 0)
	if err != nil {
		p.t.Fatal(err)
	}
	return turn
}

// history is one entry a turn, such as "armed success: ping → pong". A reply that is cut starts with "…", one
// from the agent's report is quoted, and a turn that follows another has that one's place in the list.
func (p pane) history() string {
	p.t.Helper()
	turns, err := p.Turns(id)
	if err != nil {
		p.t.Fatal(err)
	}
	var entries []string
	for _, turn := range turns {
		entry := string(turn.Result) + ": " + firstLines(turn.Prompt)
		if turn.State != service.TurnFinished {
			entry = string(turn.State) + ": " + firstLines(turn.Prompt)
		} else if turn.Source == verdict.SourceExplicitInput {
			entry = "armed " + entry
		}
		switch {
		case turn.ResponseSource == service.ResponseFromAgent:
			entry += " → " + strconv.Quote(turn.Response)
		case turn.ResponseTruncated:
			entry += " → …" + turn.Response
		case turn.Response != "":
			entry += " → " + turn.Response
		}
		if at := slices.IndexFunc(turns, func(t service.Turn) bool { return t.ID == turn.Follows }); at >= 0 {
			entry += fmt.Sprintf(" (follows %d)", at+1)
		}
		if turn.Continues {
			entry += " (continues)"
		}
		entries = append(entries, strings.TrimSpace(entry))
	}
	return strings.Join(entries, "; ")
}

// firstLines shortens a tall prompt to its first line and a "+".
func firstLines(prompt string) string {
	if first, _, _ := strings.Cut(prompt, "\n"); strings.Count(prompt, "\n") > 5 {
		return first + "+"
	}
	return prompt
}

// A step is something that happens to a pane.
type step func(pane)

// show is frames of one screen, a quarter of a second apart.
func show(frames int, screen string) step { return func(p pane) { p.show(frames, screen) } }
func arm(prompt string) step              { return func(p pane) { p.arm(prompt) } }

// pause is a time with no frames, in which a whole turn could pass.
func pause(pane) { time.Sleep(3 * time.Second) }

// hook is a report from Claude Code, given as its event and then names and values in turn.
func hook(event string, fields ...any) step {
	return func(p pane) {
		report := map[string]any{"hook_event_name": event}
		for pair := range slices.Chunk(fields, 2) {
			report[pair[0].(string)] = pair[1]
		}
		sent, _ := json.Marshal(report)
		if err := p.Report(id, sent); err != nil {
			p.t.Fatal(err)
		}
	}
}

// story is steps, and the history that they leave.
type story struct {
	steps []step
	want  string
}

func (p pane) play(steps ...step) pane {
	for _, next := range steps {
		next(p)
	}
	return p
}

func runStories(t *testing.T, stories map[string]story) {
	t.Helper()
	for name, test := range stories {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				if got := newPane(t).play(test.steps...).history(); got != test.want {
					t.Errorf("got %q, want %q", got, test.want)
				}
			})
		})
	}
}

// numbered is lines such as "log line 3 of the text", from one number to another.
func numbered(name string, from, to int) string {
	var lines []string
	for n := from; n <= to; n++ {
		lines = append(lines, fmt.Sprintf("%s line %d of the text", name, n))
	}
	return strings.Join(lines, "\n")
}

// indented is further rows of a reply, and promptEnd those of a prompt, whose first rows have scrolled off.
func indented(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n\n" }
func promptEnd(text string) string {
	return "\x1b[100m" + strings.TrimSuffix(indented(text), "\n\n") + "\x1b[m\n\n"
}

func tallReply(text string) string { return reply(strings.ReplaceAll(text, "\n", "\n  ")) }
func queued(text string) string    { return "  \x1b[100m❯ " + text + "\x1b[m\n" }
func chip(lineEnds int) string     { return fmt.Sprintf("[Pasted text #1 +%d lines]", lineEnds) }
