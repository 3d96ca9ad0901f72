package registry

import (
	"errors"
	"slices"
	"time"
)

// linger keeps a closed session's turns until its time to live is over, since a reply is often fetched after
// its pane has gone.
func (s *session) linger() {
	r := s.registry
	r.mu.Lock()
	hasRoom := len(s.turns) > 0 && len(r.closed) < r.config.MaxSessions
	if hasRoom {
		r.closed = append(r.closed, s)
	}
	r.mu.Unlock()
	if !hasRoom {
		s.discard()
		return
	}
	s.capturedAt = time.Now()
	s.timer.Reset(r.config.SessionTTL)
}

// discard lets go of a closed session's turns.
func (s *session) discard() {
	r := s.registry
	for _, turn := range s.turns {
		r.finished.remove(turn)
	}
	s.turns = nil
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = slices.DeleteFunc(r.closed, func(other *session) bool { return other == s })
}

// lockEvenIfClosed is lock for a caller who wants a turn, or any turns if turnID is empty. If the live
// session does not have it, one that had the id before may.
func (r *Registry) lockEvenIfClosed(id, turnID string) (*session, error) {
	hasTurn := func(s *session) bool { return turnID == "" || s.find(turnID) != nil }
	s, err := r.lock(id)
	switch {
	case err == nil && hasTurn(s):
		return s, nil
	case err == nil:
		s.mu.Unlock()
		err = ErrNoTurn
	case !errors.Is(err, ErrNoSession):
		return nil, err
	}
	for _, s := range slices.Backward(r.closedUnder(id)) {
		if s.mu.Lock(); hasTurn(s) {
			return s, nil
		}
		s.mu.Unlock()
	}
	return nil, err
}

func (r *Registry) closedUnder(id string) (found []*session) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, s := range r.closed {
		if s.state.ID == id || s.formerID == id { // a closed session's ids no longer change
			found = append(found, s)
		}
	}
	return found
}
