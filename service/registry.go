// Package service is everything in panesense that knows about time. A [Registry] holds sessions: each
// follows one pane from frame to frame, decides when a turn has finished, and wakes those who wait.
//
//	sessions := service.NewRegistry(service.Config{})
//	defer sessions.Close()
//	go sessions.Watch(ctx, &tmux.Source{}, service.WatchOptions{})
//
//	turn, err := sessions.Arm(ctx, "tmux:3", "", time.Minute)
//	// Submit the prompt.
//	turn, end, err := sessions.WaitTurn(ctx, "tmux:3", turn.ID, 10*time.Minute)
//
// What decides a turn is one pure step, in tracker.go. The rest is locks, clocks and delivery.
package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/panesense/panesense/detector"
)

// The defaults of a [Config].
const (
	DefaultSettle      = time.Second
	DefaultSessionTTL  = 15 * time.Minute
	DefaultMaxSessions = 10_000
)

// Config adjusts a [Registry]. A zero field takes its default.
type Config struct {
	// Settle is how long frames must show the same finished turn before it is a success.
	Settle time.Duration
	// SessionTTL is how long a session lives without a frame.
	SessionTTL time.Duration
	// MaxSessions is how many can exist. Past it new ones are refused, and none is evicted.
	MaxSessions int
}

// The errors of a [Registry]. Each names the cause and the cure.
var (
	ErrBadID     = errors.New("a session id is 1 to 128 of A-Z a-z 0-9 . _ : -")
	ErrNoSession = errors.New("no such session: it has had no frame yet, has closed or expired, " +
		"or is from before a restart; GET /sessions lists the live ones")
	ErrNoTurn = errors.New("no such turn in this session: it was disarmed, is older than the last 50, " +
		"or is from before a restart; arm a new one")
	ErrFull = errors.New("the session limit is reached, and live sessions are never evicted: " +
		"delete the ones that you no longer need, or raise --max-sessions")
	ErrWatched    = errors.New("a watcher feeds this session, so it takes no posted frames: post to another id")
	ErrOutOfOrder = errors.New("this frame's at is older than the last one's: post a replay's frames in order")
	ErrMixedClock = errors.New("a session takes either frames with at or frames without: use another id, or delete this session")
	ErrNotArmed   = errors.New("the turn has started, so it cannot be disarmed: wait for it, or interrupt it in the pane")
	ErrShutdown   = errors.New("panesense is shutting down: try again when it is back")
)

// Registry holds the sessions. It is safe for concurrent use.
type Registry struct {
	config Config
	events hub
	// shutdown ends with Close.
	shutdown context.Context //nolint:containedctx // It is the registry's own lifetime, not a request's.
	stop     context.CancelFunc
	waiters  atomic.Int64

	// mu is never held while a session's lock is taken.
	mu       sync.RWMutex
	sessions map[string]*session
	created  chan struct{} // closed, and replaced, when a session is created
	sources  []SourceStatus
	results  map[TurnResult]uint64
}

// NewRegistry returns an empty registry, to be closed with Close.
func NewRegistry(config Config) *Registry {
	r := &Registry{
		config: Config{
			Settle:      cmp.Or(config.Settle, DefaultSettle),
			SessionTTL:  cmp.Or(config.SessionTTL, DefaultSessionTTL),
			MaxSessions: cmp.Or(config.MaxSessions, DefaultMaxSessions),
		},
		sessions: map[string]*session{},
		created:  make(chan struct{}),
		results:  map[TurnResult]uint64{},
	}
	r.shutdown, r.stop = context.WithCancel(context.Background())
	return r
}

// Close ends every wait and subscription at once, and stops the sessions' timers.
func (r *Registry) Close() {
	r.stop()
	for _, s := range r.all() {
		s.mu.Lock()
		s.timer.Stop()
		s.mu.Unlock()
	}
}

// Done is closed by Close.
func (r *Registry) Done() <-chan struct{} { return r.shutdown.Done() }

// Frame is one look at a pane.
type Frame struct {
	Seen *detector.Observation
	// At is the capture's time, for a replay. Zero means now.
	At time.Time
	// Settle, unless zero, sets the session's window from here on.
	Settle time.Duration

	// watched is set by a watcher.
	watched *watchedFrame
}

// Observe takes a frame into a session, which it creates if need be, and returns the session.
func (r *Registry) Observe(id string, frame Frame) (Session, error) {
	for {
		s, err := r.findOrCreate(id, frame.origin())
		if err != nil {
			return Session{}, err
		}
		// A session that closes between those two lines makes way for a new one.
		if state, err := s.observe(frame); !errors.Is(err, ErrNoSession) {
			return state, err
		}
		r.forget(s)
	}
}

// Get returns a session.
func (r *Registry) Get(id string) (Session, error) {
	s, err := r.lock(id)
	if err != nil {
		return Session{}, err
	}
	defer s.mu.Unlock()
	return s.state, nil
}

// List returns every session, by id.
func (r *Registry) List() []Session {
	list := []Session{}
	for _, s := range r.all() {
		s.mu.Lock()
		if s.isLive() {
			list = append(list, s.state)
		}
		s.mu.Unlock()
	}
	slices.SortFunc(list, func(a, b Session) int { return strings.Compare(a.ID, b.ID) })
	return list
}

// Delete closes a session. Its open turns are lost. A watcher opens a new one at its next poll.
func (r *Registry) Delete(id string) error {
	s, err := r.lock(id)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	s.close()
	return nil
}

// Stats is the registry's counts.
type Stats struct {
	Sessions    map[Origin]int
	Waiters     int
	Subscribers int
	// TurnResults counts every turn that has finished since the start.
	TurnResults map[TurnResult]uint64
}

// Stats returns the counts as they stand.
func (r *Registry) Stats() Stats {
	stats := Stats{Sessions: map[Origin]int{}, Waiters: int(r.waiters.Load()), Subscribers: r.events.count()}
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, s := range r.sessions {
		stats.Sessions[s.origin]++
	}
	stats.TurnResults = maps.Clone(r.results)
	return stats
}

func validID(id string) bool {
	const longest = 128
	return id != "" && len(id) <= longest && !strings.ContainsFunc(id, func(c rune) bool {
		return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && !strings.ContainsRune("._:-", c)
	})
}

// lock returns a live session with its lock held.
func (r *Registry) lock(id string) (*session, error) {
	if !validID(id) {
		return nil, ErrBadID
	}
	r.mu.RLock()
	s := r.sessions[id]
	r.mu.RUnlock()
	if s == nil {
		return nil, ErrNoSession
	}
	s.mu.Lock()
	if !s.isLive() {
		s.mu.Unlock()
		return nil, ErrNoSession
	}
	return s, nil
}

func (r *Registry) findOrCreate(id string, origin Origin) (*session, error) {
	if !validID(id) {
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
	r.sessions[s.id] = s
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
	if r.sessions[s.id] == s {
		delete(r.sessions, s.id)
	}
}

func (r *Registry) countResult(result TurnResult) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.results[result]++
}

func (r *Registry) all() []*session {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.Collect(maps.Values(r.sessions))
}
