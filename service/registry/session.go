package registry

import (
	"cmp"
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

// session puts a lock, a clock and an audience around a tracker.
type session struct {
	registry *Registry
	origin   service.Origin
	// awaited says that its pane should be read more often than the poll does.
	awaited atomic.Bool

	mu      sync.Mutex
	tracker track.Tracker
	// verdict is the tracker's. state has it with the reasons that go by the server's clock.
	verdict verdict.Verdict
	state   service.Session
	need    need
	history
	waiters map[*waiter]struct{}
	timer   *time.Timer

	// feed is nil for a session whose frames are posted. formerID is the one that it had before its pane moved.
	feed      *Feed
	feedState FeedState
	formerID  string
	// server tells the pane's multiplexer from others that number their panes alike.
	server string
	// capturedAt is when the last frame's capture began, or for a posted one when it came.
	capturedAt time.Time
	// armedAt starts the armed turn's time, and dialogSince is when the open dialog was first seen.
	armedAt, dialogSince time.Time
	// draftAt is when a draft was last seen.
	draftAt time.Time
	// gathered is the tracker's share of the registry's total.
	gathered         int
	isReplay, closed bool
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

func (s *session) observePosted(frame Frame) (service.Session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isReplay := !frame.At.IsZero()
	switch {
	case s.closed:
		return service.Session{}, ErrNoSession
	case s.origin != service.OriginPush:
		return service.Session{}, ErrWatched
	case s.state.Seq > 0 && s.isReplay != isReplay:
		return service.Session{}, ErrMixedClock
	case isReplay && frame.At.Before(s.state.ObservedAt):
		return service.Session{}, ErrOutOfOrder
	}
	s.isReplay = isReplay
	if frame.Settle > 0 {
		s.tracker.Settle = frame.Settle
	}
	s.observe(Capture{Frame: track.Frame{Seen: frame.Seen, At: frame.At}, Began: time.Now()})
	return s.state, nil
}

// observe hands a frame to the tracker, and publishes what follows from it.
func (s *session) observe(capture Capture) (outcome track.Outcome) {
	if !s.isReplay {
		capture.At = time.Now()
	}
	capture.Frequent = s.awaited.Load()
	if s.tracker, outcome = s.tracker.Step(capture.Frame); outcome.ReadHistory {
		return outcome
	}
	if outcome.Held > 0 && capture.Watched && len(outcome.Turns) == 0 {
		// The next look is on its way. If one has failed to end the doubt, the last "go ahead" is too old to stand.
		if outcome.Held > 1 && s.verdict.CanSend {
			track.Forbid(&s.verdict, true, verdict.ReasonSettling)
			s.publish(nil, false)
		}
		return outcome
	}
	isFirst, couldSend, wasStale := s.state.Seq == 0, s.state.Verdict.CanSend, s.state.Stale
	s.capturedAt = capture.Began
	s.feedState, s.server = feedOK, capture.Server
	if s.tracker.MayHaveStarted() {
		s.armedAt = time.Now()
	}
	s.keepVerdict(&capture)
	moved := s.feed != nil && (s.state.Pane == nil || *s.state.Pane != capture.Location)
	if moved {
		s.state.Pane = new(capture.Location)
	}
	s.publish(outcome.Turns, moved)
	if wasStale || !couldSend && s.state.Verdict.CanSend {
		s.schedule()
	}
	if isFirst {
		s.registry.announceCreation()
	}
	return outcome
}

func (s *session) keepVerdict(capture *Capture) {
	v := bounded(s.tracker.Verdict(capture.Seen))
	track.Forbid(&v, capture.KeysDiverted, verdict.ReasonOverlay)
	track.Forbid(&v, capture.NotListening, verdict.ReasonNotListening)
	if v.Turn.Phase != s.verdict.Turn.Phase {
		s.state.Since = capture.At
	}
	if v.Input.Kind == verdict.InputDraft {
		s.state.DraftSince = cmp.Or(s.state.DraftSince, capture.At)
		s.draftAt = time.Now()
	} else {
		s.state.DraftSince = time.Time{}
	}
	s.verdict = v
	s.state.ObservedAt = capture.At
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
	if s.registry.shutdown.Err() != nil {
		return
	}
	if time.Since(s.capturedAt) >= s.registry.config.SessionTTL {
		s.close()
		s.discard()
	}
	if s.closed {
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

// close ends the session. Its turns stay until it is discarded.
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
