package service_test

import (
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service"
)

// Rows of a styled screen.
const (
	rule        = "\x1b[90m────────────────────────────────────────\x1b[m\n"
	banner      = "▝▜█████▛▘  Claude Code\n\n"
	spinner     = "\x1b[33m✢ Musing…\x1b[m\n\n"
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

// The box under a finished and under a running turn.
var (
	idle = drafting("")
	busy = strings.Replace(idle, "❯", "\x1b[90m❯\x1b[m", 1)
)

func observe(tb testing.TB, screen string) *detector.Observation {
	tb.Helper()
	seen, err := detector.Observe([]byte(screen), detector.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return &seen
}

func newRegistry(tb testing.TB, config service.Config) *service.Registry {
	tb.Helper()
	registry := service.NewRegistry(config)
	tb.Cleanup(registry.Close)
	return registry
}

// pane feeds one session. It sleeps between frames, so it belongs in a synctest bubble.
type pane struct {
	*service.Registry
	t *testing.T
}

const (
	id       = "pane"
	interval = 250 * time.Millisecond
)

func newPane(t *testing.T) pane {
	t.Helper()
	return pane{newRegistry(t, service.Config{}), t}
}

// show posts a screen a number of times, and returns the session after the last.
func (p pane) show(frames int, screen string) (state service.Session) {
	p.t.Helper()
	for range frames {
		time.Sleep(interval)
		var err error
		if state, err = p.Observe(id, service.Frame{Seen: observe(p.t, screen)}); err != nil {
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

// history is one entry a turn, such as "armed success: ping → pong".
func (p pane) history() string {
	p.t.Helper()
	turns, err := p.Turns(id)
	if err != nil {
		p.t.Fatal(err)
	}
	var entries []string
	for _, turn := range turns {
		entry := string(turn.Result) + ": " + turn.Prompt
		if turn.State != service.TurnFinished {
			entry = string(turn.State) + ": " + turn.Prompt
		} else if turn.Source == detector.SourceExplicitInput {
			entry = "armed " + entry
		}
		if turn.Response != "" {
			entry += " → " + turn.Response
		}
		entries = append(entries, strings.TrimSpace(entry))
	}
	return strings.Join(entries, "; ")
}
