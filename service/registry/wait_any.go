package registry

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/panesense/panesense/service"
)

// fleetWait is a long poll on several sessions.
type fleetWait struct {
	// ids is the sessions that count; all do if it is empty.
	ids   []string
	until service.Condition
	wake  chan struct{}
	// matched has each session's first state to meet the condition. fleetWaits.mu guards it and closed.
	matched map[string]service.Session
	closed  bool
}

// fleetWaits is the open ones. Each session offers every new state, so that none is missed.
type fleetWaits struct {
	mu   sync.Mutex
	open map[*fleetWait]struct{}
}

// WaitAny returns the sessions that meet a condition, by id, once one does. Only those with the given ids
// count, or all if there are none. It is [ErrNoSession] if none of those exists.
func (r *Registry) WaitAny(ctx context.Context, ids []string, until service.Condition, wait time.Duration) ([]service.Session, service.WaitEnd, error) {
	if slices.ContainsFunc(ids, func(id string) bool { return !IsValidID(id) }) {
		return nil, "", ErrBadID
	}
	w := &fleetWait{ids: ids, until: until, wake: make(chan struct{}, 1), matched: map[string]service.Session{}}
	r.fleetWaits.add(w)
	defer r.fleetWaits.remove(w)
	if live := r.lookOver(w); live == 0 && len(ids) > 0 {
		return nil, "", ErrNoSession
	}
	for deadline := time.Now().Add(wait); ; {
		matched, closed := r.fleetWaits.take(w)
		switch {
		case len(matched) > 0:
			return matched, service.WaitMatched, nil
		case closed && until == service.UntilChange, closed && len(ids) > 0 && r.lookOver(w) == 0:
			return matched, service.WaitClosed, nil
		case ctx.Err() != nil || r.shutdown.Err() != nil || time.Until(deadline) <= 0:
			return matched, r.gaveUp(), ctx.Err()
		}
		r.sleep(ctx, w.wake, time.Until(deadline))
	}
}

// lookOver tries the sessions as they stand, and returns how many count.
func (r *Registry) lookOver(w *fleetWait) (live int) {
	r.eachLive(func(s *session) {
		if !w.counts(s) {
			return
		}
		if live++; w.until != service.UntilChange {
			r.fleetWaits.mu.Lock()
			defer r.fleetWaits.mu.Unlock()
			w.try(s)
		}
	})
	return live
}

func (w *fleetWait) counts(s *session) bool {
	return len(w.ids) == 0 || slices.Contains(w.ids, s.state.ID) || slices.Contains(w.ids, s.formerID)
}

func (w *fleetWait) try(s *session) {
	switch end := s.sessionWaitEnd(w.until, 0, nil); {
	case end == service.WaitClosed:
		w.closed = true
	case end == service.WaitMatched, w.until == service.UntilChange:
		w.matched[s.state.ID] = s.state
	default:
		return
	}
	signal(w.wake)
}

func (f *fleetWaits) offer(s *session) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for w := range f.open {
		if w.counts(s) {
			w.try(s)
		}
	}
}

func (f *fleetWaits) take(w *fleetWait) (matched []service.Session, closed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	matched = slices.AppendSeq([]service.Session{}, maps.Values(w.matched))
	slices.SortFunc(matched, func(a, b service.Session) int { return strings.Compare(a.ID, b.ID) })
	closed = w.closed
	w.closed = false
	return matched, closed
}

func (f *fleetWaits) add(w *fleetWait) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.open == nil {
		f.open = map[*fleetWait]struct{}{}
	}
	f.open[w] = struct{}{}
}

func (f *fleetWaits) remove(w *fleetWait) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.open, w)
}
