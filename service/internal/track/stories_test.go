package track_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
)

// The parts of a screen, by names that are short enough for a story to fit a line.
const (
	rule        = draw.Rule
	banner      = draw.Banner
	spinner     = draw.Spinner
	closing     = draw.Closing
	ended       = draw.Ended
	interrupted = draw.Interrupted
	limited     = draw.Limited
	output      = draw.Output
	tool        = draw.Tool
	permission  = draw.Permission
	picker      = draw.Picker
	viewer      = draw.Viewer
	shell       = draw.Shell
)

var (
	idle      = draw.Idle
	busy      = draw.Busy
	prompt    = draw.Prompt
	reply     = draw.Reply
	exchange  = draw.Exchange
	drafting  = draw.Drafting
	working   = draw.Working
	observe   = draw.Observe
	indented  = draw.Indented
	promptEnd = draw.PromptEnd
	tallReply = draw.TallReply
	queued    = draw.Queued
	chip      = draw.Chip
	numbered  = draw.Numbered
)

func newRegistry(tb testing.TB) *registry.Registry {
	tb.Helper()
	registry := registry.NewRegistry(registry.Config{})
	tb.Cleanup(registry.Close)
	return registry
}

// pane feeds a tracker by way of a session, which gives it a clock. It sleeps between frames, so it belongs in a synctest bubble.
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
	return pane{newRegistry(t), t}
}

// show posts a screen a number of times, and returns the session after the last.
func (p pane) show(frames int, screen string) (state service.Session) {
	p.t.Helper()
	for range frames {
		state = p.post(observe(p.t, screen))
	}
	return state
}

func (p pane) post(seen *verdict.Observation) service.Session {
	p.t.Helper()
	time.Sleep(interval)
	state, err := p.Observe(id, registry.Frame{Seen: seen})
	if err != nil {
		p.t.Fatal(err)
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
		if err := p.Report(id, "", sent); err != nil {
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
