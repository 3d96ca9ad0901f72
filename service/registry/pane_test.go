package registry_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
)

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
		if state, err = p.Observe(id, registry.Frame{Seen: draw.Observe(p.t, screen)}); err != nil {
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

// history is one entry a turn, such as "success: ping → pong".
func (p pane) history() string {
	turns, _ := p.Turns(id)
	var entries []string
	for _, turn := range turns {
		entries = append(entries, fmt.Sprintf("%s: %s → %s", turn.Result, turn.Prompt, turn.Response))
	}
	return strings.Join(entries, "; ")
}
