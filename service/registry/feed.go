package registry

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// Feed is how a watcher reaches the session of one pane. It opens the session with the first frame, opens
// another if that is deleted, and stays with it when the pane moves.
type Feed struct {
	registry *Registry
	origin   service.Origin
	wake     func()
	paneID   atomic.Pointer[string]
	session  atomic.Pointer[session]

	// mu is taken before the session's lock. It keeps a frame from opening a session as the pane moves or closes.
	mu       sync.Mutex
	isClosed bool
}

// FeedState is why a watched pane has no frames.
type FeedState uint8

// The states. The next frame ends either.
const (
	feedOK   FeedState = iota
	FeedHeld           // the source holds this pane's reads back for a while
	FeedDown           // the source cannot be read
)

// Capture is a frame with what its source knows besides.
type Capture struct {
	track.Frame
	// Began is when the source started to take it.
	Began    time.Time
	Location service.Location
	// Server is the pane's.
	Server       string
	KeysDiverted bool
	// NotListening says that the pane's processes show that no agent would get a key.
	NotListening bool
}

// NewFeed returns a feed with no session yet. It calls wake, which must not block, when [Feed.IsAwaited] changes.
func (r *Registry) NewFeed(origin service.Origin, paneID string, wake func()) *Feed {
	f := &Feed{registry: r, origin: origin, wake: wake}
	f.paneID.Store(new(strings.Clone(paneID)))
	return f
}

// PaneID is the source's id for the pane.
func (f *Feed) PaneID() string { return *f.paneID.Load() }

func (f *Feed) sessionID() string { return string(f.origin) + ":" + f.PaneID() }

// HasSession reports whether a frame has opened one.
func (f *Feed) HasSession() bool { return f.session.Load() != nil }

// IsAwaited reports that a turn is about to start or to end, and that someone would hear of it.
func (f *Feed) IsAwaited() bool {
	s := f.session.Load()
	return s != nil && s.awaited.Load()
}

// Observe takes a frame into the session, and returns what that wishes for next.
func (f *Feed) Observe(capture Capture) (outcome track.Outcome, err error) {
	defer f.registry.finished.trim()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.isClosed {
		return outcome, ErrNoSession
	}
	observe := func(s *session) { outcome = s.observe(capture) }
	if !f.withSession(observe) {
		err = f.open()
		f.withSession(observe)
	}
	return outcome, err
}

func (f *Feed) open() error {
	f.registry.closePosted(f.sessionID())
	s, err := f.registry.findOrCreate(f.sessionID(), f.origin)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.origin == f.origin { // else someone has just posted under this id again
		s.feed = f
		f.session.Store(s)
	}
	return nil
}

// withSession calls a function under the session's lock, and reports whether there is an open one.
func (f *Feed) withSession(do func(*session)) bool {
	s := f.session.Load()
	if s == nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false
	}
	do(s)
	return true
}

// SetState makes the session stale until its next frame.
func (f *Feed) SetState(state FeedState) {
	f.withSession(func(s *session) {
		if s.feedState = state; s.isLive() {
			s.publish(nil, false)
		}
	})
}

// Close says that the pane is gone. Its open turns are lost, and its finished ones can be fetched for a while.
func (f *Feed) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.isClosed = true
	f.withSession(func(s *session) {
		s.close()
		s.linger()
	})
}

// Move gives panes new ids. A session's last id still reaches it, so a caller can go on waiting. Panes can swap
// ids, so subscribers hear that every old id has closed before they hear of any new one.
func (r *Registry) Move(paneIDs map[*Feed]string) {
	for f, id := range paneIDs {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.paneID.Store(new(strings.Clone(id)))
		r.closePosted(f.sessionID())
		f.withSession(func(s *session) {
			r.events.send(service.Event{Kind: service.EventSessionClosed, SessionID: s.state.ID})
			r.rename(s, f.sessionID())
		})
	}
	for f := range paneIDs {
		f.withSession(func(s *session) { s.publish(nil, true) })
	}
}
