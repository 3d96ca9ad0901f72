package watch_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/internal/corpus"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

func TestSecondLooksHoldUpNoOtherPane(t *testing.T) {
	set, err := corpus.Load("codex")
	if err != nil {
		t.Fatal(err)
	}
	fleet := func(phase string) []service.Pane {
		at := slices.IndexFunc(set.Cases, func(c corpus.Case) bool { return c.Expect["turn.phase"] == phase && c.Capture == corpus.Styled })
		panes := []service.Pane{showing("idle", draw.Banner+draw.Idle)}
		for n := range 100 {
			panes = append(panes, showing(fmt.Sprint(n), string(set.Cases[at].Frame)))
		}
		return panes
	}
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, fleet("ready")...)
		m.showing(0, fleet("active")...)
		for range 100 {
			time.Sleep(10 * time.Millisecond)
			if idle, _ := m.Get("herdr:idle"); time.Since(idle.ObservedAt) > watch.DefaultPoll {
				t.Fatalf("the idle pane has gone unread for %s", time.Since(idle.ObservedAt))
			}
		}
		if m.then(0, func() {}); m.looks > 5 {
			t.Errorf("the second looks took %d calls", m.looks)
		}
	})
}

func TestASubscriberKeepsBothPanesThatSwapIDs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		at := func(id, terminal string) service.Pane {
			return service.Pane{ID: id, Terminal: terminal, Instance: terminal, Screen: []byte(draw.Banner + draw.Idle)}
		}
		m := watchMultiplexer(t, at("1", "a"), at("2", "b"))
		subscription, _ := m.Subscribe("")
		defer subscription.Close()
		_, _ = subscription.Next(t.Context())
		m.showing(time.Second, at("2", "a"), at("1", "b"))

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		events, _ := subscription.Next(ctx)
		isOpen := map[string]bool{}
		for _, event := range events {
			isOpen[event.SessionID] = event.Kind != service.EventSessionClosed
		}
		if !isOpen["herdr:1"] || !isOpen["herdr:2"] || len(m.List()) != 2 {
			t.Errorf("the subscriber sees %v, and the registry has %d", isOpen, len(m.List()))
		}
	})
}

func TestAReplyOutlivesItsPaneUntilTheSessionWouldExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", draw.Banner+draw.Idle))
		armed := m.arm(t)
		m.showing(2*time.Second, showing("1", draw.Banner+draw.Exchange("go", "Gone.")+draw.Idle))
		for _, panes := range [][]service.Pane{nil, {{ID: "1", Instance: "another", Screen: []byte(draw.Idle)}}} {
			m.showing(registry.DefaultSessionTTL/3, panes...)
			if turn, end, err := m.WaitTurn(t.Context(), "herdr:1", armed.ID, 0); turn.Response != "Gone." || end != service.WaitMatched {
				t.Errorf("with %d panes: %+v, %s, %v", len(panes), turn, end, err)
			}
		}
		m.showing(registry.DefaultSessionTTL / 2)
		if _, _, err := m.WaitTurn(t.Context(), "herdr:1", armed.ID, 0); !errors.Is(err, registry.ErrNoSession) {
			t.Errorf("after its time: %v", err)
		}
	})
}
