package registry

import (
	"crypto/rand"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// Spans of the server's time.
const (
	staleAfter = 10 * time.Second
	// freshFor is how long a frame's "go ahead" holds.
	freshFor     = 2 * time.Second
	expiresAfter = time.Minute
)

// feed is the state of a watched session's source.
type feed uint8

const (
	feedOK   feed = iota
	feedHeld      // it holds this pane's reads back for a while
	feedDown      // it cannot be read
)

// session puts a lock, a clock and an audience around a tracker.
type session struct {
	registry *Registry
	origin   service.Origin
	// awaited says that its pane should be read more often than the poll does.
	awaited atomic.Bool
	desk    desk

	mu      sync.Mutex
	tracker track.Tracker
	// verdict is the tracker's. state has it with the reasons that go by the server's clock.
	verdict verdict.Verdict
	state   service.Session
	history
	waiters map[*waiter]struct{}
	timer   *time.Timer

	// pane is nil for a session whose frames are posted. formerID is the one that it had before its pane moved.
	pane     *watchedPane
	formerID string
	feed     feed
	// capturedAt is when the last frame's capture began, or for a posted one when it came.
	capturedAt time.Time
	// armedAt starts the armed turn's time, and dialogSince is when the open dialog was first seen.
	armedAt, dialogSince time.Time
	isReplay, closed     bool
}

func newSession(r *Registry, id string, origin service.Origin) *session {
	const prefixLength = 16 // 80 random bits keep a turn's id from matching one from before a restart
	s := &session{
		registry: r, origin: origin, capturedAt: time.Now(),
		tracker: track.New(strings.ToLower(rand.Text()[:prefixLength]), r.config.Settle),
		state:   service.Session{ID: id, Origin: origin},
	}
	s.mu.Lock() // the timer may fire at once
	defer s.mu.Unlock()
	s.timer = time.AfterFunc(min(staleAfter, r.config.SessionTTL), s.tick)
	return s
}

// isLive is false before the first frame and after the close.
func (s *session) isLive() bool { return s.state.Seq > 0 && !s.closed }

func (s *session) observe(frame Frame) (service.Session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.admit(&frame); err != nil {
		return service.Session{}, err
	}
	isFirst, couldSend, wasStale := s.state.Seq == 0, s.state.Verdict.CanSend, s.state.Stale
	s.isReplay = !frame.At.IsZero()
	s.capturedAt = time.Now()
	s.feed = feedOK
	moved := false
	if frame.watched != nil {
		moved = s.attach(frame.watched)
	}
	if !s.isReplay {
		frame.At = s.capturedAt
	}
	changed := s.track(&frame)
	s.publish(changed, moved)
	if wasStale || !couldSend && s.state.Verdict.CanSend {
		s.schedule()
	}
	if isFirst {
		s.registry.announceCreation()
	}
	return s.state, nil
}

func (s *session) admit(frame *Frame) error {
	if s.origin == service.OriginPush && frame.watched != nil && !s.closed {
		s.close() // the pane has the better right to its id
	}
	switch {
	case s.closed:
		return ErrNoSession
	case s.origin != frame.origin():
		return ErrWatched
	case s.state.Seq > 0 && s.isReplay == frame.At.IsZero():
		return ErrMixedClock
	case s.isReplay && frame.At.Before(s.state.ObservedAt):
		return ErrOutOfOrder
	}
	return nil
}

// attach takes what the source knows of a frame, and reports whether the pane has moved.
func (s *session) attach(watched *watchedFrame) (moved bool) {
	s.pane = watched.pane
	s.pane.session.Store(s)
	s.capturedAt = watched.capturedAt
	if moved = s.state.Pane == nil || *s.state.Pane != watched.location; moved {
		s.state.Pane = new(watched.location)
	}
	return moved
}

// track hands a frame to the tracker, and returns the turns that it changed.
func (s *session) track(frame *Frame) (changed []service.Turn) {
	if frame.Settle > 0 {
		s.tracker.Settle = frame.Settle
	}
	s.tracker, changed = s.tracker.Step(track.Frame{Seen: frame.Seen, At: frame.At, Close: s.awaited.Load()})
	if s.tracker.MayHaveStarted() {
		s.armedAt = time.Now()
	}
	v := bounded(s.tracker.Verdict(frame.Seen))
	track.Forbid(&v, frame.watched != nil && frame.watched.keysDiverted, verdict.ReasonOverlay)
	if v.Turn.Phase != s.verdict.Turn.Phase {
		s.state.Since = frame.At
	}
	if v.Input.Kind != verdict.InputDraft {
		s.state.DraftSince = time.Time{}
	} else if s.state.DraftSince.IsZero() {
		s.state.DraftSince = frame.At
	}
	s.desk.note(&v)
	s.verdict = v
	s.state.ObservedAt = frame.At
	return changed
}

func (s *session) setFeed(now feed) {
	s.feed = now
	s.publish(nil, false)
}

// refresh withdraws a "go ahead" that has aged. The timer does that too, but can run late.
func (s *session) refresh() {
	if s.state.Verdict.CanSend && time.Since(s.capturedAt) >= freshFor {
		s.publish(nil, false)
	}
}

// tick handles whatever has fallen due. A frame only pushes deadlines back, so it leaves the timer alone.
func (s *session) tick() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.registry.shutdown.Err() != nil {
		return
	}
	if time.Since(s.capturedAt) >= s.registry.config.SessionTTL {
		s.close()
		return
	}
	var changed []service.Turn
	if s.tracker.Armed() && time.Since(s.armedAt) >= expiresAfter {
		var expired service.Turn
		s.tracker, expired = s.tracker.Expire(time.Now())
		changed = append(changed, expired)
	}
	if s.isLive() {
		s.publish(changed, false)
	}
	s.schedule()
}

func (s *session) schedule() {
	lasts := s.registry.config.SessionTTL
	if s.state.Verdict.CanSend {
		lasts = min(lasts, freshFor)
	} else if time.Since(s.capturedAt) < staleAfter {
		lasts = min(lasts, staleAfter)
	}
	next := time.Until(s.capturedAt.Add(lasts))
	if s.tracker.Armed() {
		next = min(next, time.Until(s.armedAt.Add(expiresAfter)))
	}
	s.timer.Reset(next)
}

// rename follows a pane that has moved. Its last id still reaches it, so a caller can go on waiting.
func (s *session) rename(id string) {
	s.registry.events.send(service.Event{Kind: service.EventSessionClosed, SessionID: s.state.ID})
	s.registry.rename(s, id)
	s.publish(nil, true)
}

func (s *session) close() {
	wasLive := s.isLive()
	s.closed = true
	s.timer.Stop()
	if wasLive {
		var changed []service.Turn
		s.tracker, changed = s.tracker.Abandon(s.state.ObservedAt)
		s.verdict.CanSend = false
		s.verdict.CannotSendReason = verdict.ReasonStale
		s.publish(changed, false)
		s.registry.events.send(service.Event{Kind: service.EventSessionClosed, SessionID: s.state.ID})
	}
	s.registry.forget(s)
}
