// Package service is everything in panesense that knows about time. A [Registry] holds sessions: each
// follows one pane from frame to frame, decides when a turn has finished, and wakes those who wait.
//
//	sessions := registry.NewRegistry(registry.Config{})
//	defer sessions.Close()
//	sessions.StartWatch(ctx, &tmux.Source{}, registry.WatchOptions{})
//
//	turn, err := sessions.Arm(ctx, "tmux:3", "", time.Minute)
//	// Submit the prompt.
//	turn, end, err := sessions.WaitTurn(ctx, "tmux:3", turn.ID, 10*time.Minute)
//
// What decides a turn is one pure step, in internal/track. The rest is locks, clocks and delivery.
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
	// AllowInput lets callers type into watched panes. Without it, no source is ever asked to.
	AllowInput bool
}

// The errors of a [Registry]. Each says what has happened.
var (
	ErrBadID     = errors.New("a session id is 1 to 128 of A-Z a-z 0-9 . _ : -")
	ErrNoSession = errors.New("no such session: it has had no frame yet, has closed or expired, or is from before a restart")
	ErrNoTurn    = errors.New("no such turn in this session: it was disarmed, is from before a restart, " +
		"or was dropped as one of the oldest, to keep within 50 turns a session and 64 MiB in all")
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
	// weight is the bytes that all sessions hold for their turns. trimming is held while some are dropped.
	weight   atomic.Int64
	trimming sync.Mutex

	// mu is never held while a session's lock is taken.
	mu       sync.RWMutex
	sessions map[string]*session
	moved    map[string]*session // by the id that each had before its pane moved
	created  chan struct{}       // closed, and replaced, when a session is created
	sources  []service.SourceStatus
	results  map[service.TurnResult]uint64
}

// NewRegistry returns an empty registry, to be closed with Close.
func NewRegistry(config Config) *Registry {
	r := &Registry{
		config: Config{
			Settle:      cmp.Or(config.Settle, DefaultSettle),
			SessionTTL:  cmp.Or(config.SessionTTL, DefaultSessionTTL),
			MaxSessions: cmp.Or(config.MaxSessions, DefaultMaxSessions),
			AllowInput:  config.AllowInput,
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
		s.desk.drain()
		s.mu.Lock()
		s.timer.Stop()
		s.mu.Unlock()
	}
}

// Done is closed by Close.
func (r *Registry) Done() <-chan struct{} { return r.shutdown.Done() }

// Frame is one look at a pane.
type Frame struct {
	Seen *verdict.Observation
	// At is the capture's time, for a replay. Zero means now.
	At time.Time
	// Settle, unless zero, sets the session's window from here on.
	Settle time.Duration

	// watched is set by a watcher.
	watched *watchedFrame
}

func (f *Frame) origin() service.Origin {
	if f.watched == nil {
		return service.OriginPush
	}
	return f.watched.pane.watcher.source.Origin()
}

// Observe takes a frame into a session, which it creates if need be, and returns the session.
func (r *Registry) Observe(id string, frame Frame) (service.Session, error) {
	defer r.trimHistory()
	for {
		s, err := r.findOrCreate(id, frame.origin())
		if err != nil {
			return service.Session{}, err
		}
		// A session that closes between those two lines makes way for a new one.
		if state, err := s.observe(frame); !errors.Is(err, ErrNoSession) {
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
