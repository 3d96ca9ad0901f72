package registry

import (
	"context"
	"sync"

	"github.com/panesense/panesense/service"
)

// How far a subscriber can fall behind.
const (
	mostQueuedEvents = 1024
	mostQueuedBytes  = 8 << 20
)

func eventSize(e *service.Event) int {
	switch {
	case e.Session != nil:
		return sessionSize(e.Session)
	case e.Turn != nil:
		return turnSize(e.Turn)
	}
	return 0
}

// Subscription delivers events to one reader, who can never delay a frame.
type Subscription struct {
	registry *Registry
	only     string
	wake     chan struct{}
	// sent is the Seq of each session in the last full state, so that no older one follows it.
	sent map[string]uint64

	mu     sync.Mutex
	queue  []service.Event
	bytes  int
	lagged bool
}

// Subscribe follows one session, which need not exist yet, or all if the id is empty. Close it after use.
func (r *Registry) Subscribe(id string) (*Subscription, error) {
	if id != "" && !IsValidID(id) {
		return nil, ErrBadID
	}
	sub := &Subscription{registry: r, only: id, wake: make(chan struct{}, 1)}
	r.events.add(sub)
	return sub, nil
}

// Close ends the subscription.
func (s *Subscription) Close() { s.registry.events.remove(s) }

// Next returns the current state on its first call, and after that waits for events. The list can be
// empty. The error is the context's, or ErrShutdown.
func (s *Subscription) Next(ctx context.Context) ([]service.Event, error) {
	if s.sent == nil {
		return s.currentState(nil), nil
	}
	select {
	case <-s.wake:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-s.registry.Done():
		return nil, ErrShutdown
	}
	s.mu.Lock()
	queue, lagged := s.queue, s.lagged
	s.queue = nil
	s.bytes = 0
	s.lagged = false
	s.mu.Unlock()
	if lagged {
		return s.currentState([]service.Event{{Kind: service.EventLagged}}), nil
	}
	events := queue[:0]
	for _, event := range queue {
		if event.Kind == service.EventSessionClosed {
			delete(s.sent, event.SessionID)
		}
		if event.Kind != service.EventState || event.Session.Seq > s.sent[event.SessionID] {
			events = append(events, event)
		}
	}
	return events, nil
}

func (s *Subscription) currentState(events []service.Event) []service.Event {
	var sessions []service.Session
	if s.only == "" {
		sessions = s.registry.List()
	} else if one, err := s.registry.Get(s.only); err == nil {
		sessions = []service.Session{one}
	}
	s.sent = make(map[string]uint64, len(sessions))
	for i := range sessions {
		s.sent[sessions[i].ID] = sessions[i].Seq
		events = append(events, service.Event{Kind: service.EventState, SessionID: sessions[i].ID, Session: &sessions[i]})
	}
	return events
}

func (s *Subscription) offer(event service.Event) {
	s.mu.Lock()
	s.bytes += eventSize(&event)
	if s.lagged || len(s.queue) == mostQueuedEvents || s.bytes > mostQueuedBytes {
		s.queue = nil
		s.lagged = true
	} else {
		s.queue = append(s.queue, event)
	}
	s.mu.Unlock()
	signal(s.wake)
}

// hub holds the subscriptions by the session that they follow, with "" for all.
type hub struct {
	mu        sync.RWMutex
	following map[string]map[*Subscription]struct{}
}

func (h *hub) add(sub *Subscription) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.following == nil {
		h.following = map[string]map[*Subscription]struct{}{}
	}
	if h.following[sub.only] == nil {
		h.following[sub.only] = map[*Subscription]struct{}{}
	}
	h.following[sub.only][sub] = struct{}{}
}

func (h *hub) remove(sub *Subscription) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if delete(h.following[sub.only], sub); len(h.following[sub.only]) == 0 {
		delete(h.following, sub.only)
	}
}

func (h *hub) send(event service.Event) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, id := range [...]string{"", event.SessionID} {
		for sub := range h.following[id] {
			sub.offer(event)
		}
	}
}

func (h *hub) count() (total int) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, subs := range h.following {
		total += len(subs)
	}
	return total
}
