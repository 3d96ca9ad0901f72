package registry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/panesense/panesense/service"
)

// IsValidID reports whether a text can be a session's id.
func IsValidID(id string) bool {
	const longest = 128
	return id != "" && len(id) <= longest && !strings.ContainsFunc(id, func(c rune) bool {
		return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && !strings.ContainsRune("._:-", c)
	})
}

// lock returns a live session with its lock held.
func (r *Registry) lock(id string) (*session, error) {
	if !IsValidID(id) {
		return nil, ErrBadID
	}
	r.mu.RLock()
	s := cmp.Or(r.sessions[id], r.moved[id])
	r.mu.RUnlock()
	if s == nil {
		return nil, ErrNoSession
	}
	s.mu.Lock()
	if !s.isLive() {
		s.mu.Unlock()
		return nil, ErrNoSession
	}
	s.refresh()
	return s, nil
}

// eachLive calls a function on every live session, under that session's lock.
func (r *Registry) eachLive(do func(*session)) {
	for _, s := range r.all() {
		func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.isLive() {
				s.refresh()
				do(s)
			}
		}()
	}
}

func (r *Registry) findOrCreate(id string, origin service.Origin) (*session, error) {
	if !IsValidID(id) {
		return nil, ErrBadID
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.sessions[id]
	switch {
	case r.shutdown.Err() != nil:
		return nil, ErrShutdown
	case s != nil:
		return s, nil
	case len(r.sessions) >= r.config.MaxSessions:
		return nil, fmt.Errorf("%w (now %d)", ErrFull, r.config.MaxSessions)
	}
	s = newSession(r, strings.Clone(id), origin)
	r.sessions[s.state.ID] = s
	return s, nil
}

// announceCreation wakes those who wait for a session to exist.
func (r *Registry) announceCreation() {
	r.mu.Lock()
	defer r.mu.Unlock()
	close(r.created)
	r.created = make(chan struct{})
}

func (r *Registry) nextCreation() <-chan struct{} {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.created
}

func (r *Registry) forget(s *session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unlist(s)
}

// unlist takes a session out of the table. The caller holds both locks.
func (r *Registry) unlist(s *session) {
	if r.sessions[s.state.ID] == s {
		delete(r.sessions, s.state.ID)
	}
	if r.moved[s.formerID] == s {
		delete(r.moved, s.formerID)
	}
}

// rename lists a session under another id. The caller holds the session's lock.
func (r *Registry) rename(s *session, id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unlist(s)
	s.formerID = s.state.ID
	s.state.ID = id
	r.sessions[id] = s
	r.moved[s.formerID] = s
}

// closePosted makes way for a pane, which has the better right to its id.
func (r *Registry) closePosted(id string) {
	r.mu.RLock()
	s := r.sessions[id]
	r.mu.RUnlock()
	if s != nil && s.origin == service.OriginPush {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.close()
		s.discard()
	}
}

func (r *Registry) all() []*session {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.Collect(maps.Values(r.sessions))
}
