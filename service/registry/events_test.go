package registry_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
)

func (p pane) subscribe(id string) *registry.Subscription {
	p.t.Helper()
	subscription, err := p.Subscribe(id)
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(subscription.Close)
	return subscription
}

func expectEvents(t *testing.T, subscription *registry.Subscription, want string) []service.Event {
	t.Helper()
	events, err := subscription.Next(t.Context())
	var kinds []string
	for _, event := range events {
		kinds = append(kinds, string(event.Kind))
	}
	if got := strings.Join(kinds, " "); err != nil || got != want {
		t.Fatalf("got %q, %v; want %q", got, err, want)
	}
	return events
}

func TestEventsComeInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t)
		p.show(1, draw.Idle)
		all, other := p.subscribe(""), p.subscribe("other")
		expectEvents(t, all, "state")
		expectEvents(t, other, "")
		p.show(4, draw.Prompt("go")+draw.Spinner+draw.Busy)
		p.show(4, draw.Exchange("go", "Gone.")+draw.Idle)
		_ = p.Delete(id)
		expectEvents(t, all, "turn_started state state turn_finished state session_closed")
		p.Close()
		if events, err := other.Next(t.Context()); !errors.Is(err, registry.ErrShutdown) {
			t.Errorf("another session's subscriber got %v, %v", events, err)
		}
	})
}

func TestASlowSubscriberIsToldAndGetsTheCurrentState(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t)
		slow := p.subscribe("")
		expectEvents(t, slow, "")
		var last service.Session
		for range 600 {
			p.show(1, draw.Idle)
			last = p.show(1, draw.Drafting("a"))
		}
		if events := expectEvents(t, slow, "lagged state"); events[1].Session.Seq != last.Seq {
			t.Errorf("got seq %d, want %d", events[1].Session.Seq, last.Seq)
		}
		p.show(1, draw.Idle)
		expectEvents(t, slow, "state")
	})
}
