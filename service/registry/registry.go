// Package registry keeps the sessions. Each follows one pane from frame to frame, and wakes those who wait.
//
//	sessions := registry.NewRegistry(registry.Config{})
//	defer sessions.Close()
//	sessions.Observe("my-pane", registry.Frame{Seen: &seen}) // a few times a second
//
//	turn, err := sessions.Arm(ctx, "my-pane", "", time.Minute)
//	// Submit the prompt.
//	turn, end, err := sessions.WaitTurn(ctx, "my-pane", turn.ID, 10*time.Minute)
//
// What decides a turn is one pure step, in internal/track. This package adds locks, clocks and delivery. A
// watcher reaches its sessions through a [Feed], and a caller who types through a [Handle].
package registry

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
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

// The errors of a [Registry]. Each says what has happened.
var (
	ErrBadID      = errors.New("a session id is 1 to 128 of A-Z a-z 0-9 . _ : -")
	ErrNoSession  = errors.New("no such session: it has had no frame yet, has closed or expired, or is from before a restart")
	ErrNoTurn     = errors.New("no such turn in this session: it was disarmed, is from before a restart, or was dropped as one of the oldest")
	ErrFull       = errors.New("the session limit is reached, and live sessions are never evicted")
	ErrWatched    = errors.New("a watcher feeds this session, so it takes no posted frames")
	ErrOutOfOrder = errors.New("this frame's time is older than the last one's")
	ErrMixedClock = errors.New("a session takes either frames with a time or frames without")
	ErrNotArmed   = errors.New("the turn has started, so it cannot be disarmed")
	ErrShutdown   = errors.New("panesense is shutting down")
)

// Registry holds the sessions. It is safe for concurrent use.
type Registry struct {
	config Config
	events hub
	// shutdown ends with Close.
	shutdown   context.Context //nolint:containedctx // It is the registry's own lifetime, not a request's.
	stop       context.CancelFunc
	waiters    atomic.Int64
	fleetWaits fleetWaits
	finished   finishedTurns
	// gathered is the bytes that all trackers hold for turns under way.
	gathered atomic.Int64

	// mu is never held while a session's lock is taken.
	mu       sync.RWMutex
	sessions map[string]*session
	moved    map[string]*session // by the id that each had before its pane moved
	// closed is the sessions whose panes have closed, oldest first. Their turns can still be fetched.
	closed  []*session
	created chan struct{} // closed, and replaced, when a session is created
	sources []service.SourceStatus
	results map[service.TurnResult]uint64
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
		moved:    map[string]*session{},
		created:  make(chan struct{}),
		results:  map[service.TurnResult]uint64{},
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

// AfterClose has Close call a function, in a goroutine of its own.
func (r *Registry) AfterClose(do func()) { context.AfterFunc(r.shutdown, do) }

// UntilClosed is a context that Close also ends, with [ErrShutdown] as the cause.
func (r *Registry) UntilClosed(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(r.shutdown, func() { cancel(ErrShutdown) })
	if r.shutdown.Err() != nil {
		cancel(ErrShutdown)
	}
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// Frame is one posted look at a pane.
type Frame struct {
	Seen *verdict.Observation
	// At is the capture's time, for a replay. Zero means now.
	At time.Time
	// Settle, unless zero, sets the session's window from here on.
	Settle time.Duration
}

// Observe takes a frame into a session, which it creates if need be, and returns the session.
func (r *Registry) Observe(id string, frame Frame) (service.Session, error) {
	defer r.finished.trim()
	for {
		s, err := r.findOrCreate(id, service.OriginPush)
		if err != nil {
			return service.Session{}, err
		}
		// A session that closes between those two lines makes way for a new one.
		if state, err := s.observePosted(frame); !errors.Is(err, ErrNoSession) {
			return state, err
		}
	}
}

// Get returns a session.
func (r *Registry) Get(id string) (service.Session, error) {
	s, err := r.lock(id)
	if err != nil {
		return service.Session{}, err
	}
	defer s.mu.Unlock()
	return s.state, nil
}

// List returns every session, by id.
func (r *Registry) List() []service.Session {
	list := []service.Session{}
	r.eachLive(func(s *session) { list = append(list, s.state) })
	slices.SortFunc(list, func(a, b service.Session) int { return strings.Compare(a.ID, b.ID) })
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
	s.discard()
	return nil
}

// Stats is the registry's counts.
type Stats struct {
	Sessions    map[service.Origin]int
	Waiters     int
	Subscribers int
	// TurnResults counts every turn that has finished since the start.
	TurnResults map[service.TurnResult]uint64
}

// Stats returns the counts as they stand.
func (r *Registry) Stats() Stats {
	stats := Stats{Sessions: map[service.Origin]int{}, Waiters: int(r.waiters.Load()), Subscribers: r.events.count()}
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, s := range r.sessions {
		stats.Sessions[s.origin]++
	}
	stats.TurnResults = maps.Clone(r.results)
	return stats
}

func (r *Registry) countResult(result service.TurnResult) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.results[result]++
}
