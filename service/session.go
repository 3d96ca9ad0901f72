package service

import (
	"crypto/rand"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/panesense/panesense/detector"
)

// Spans of the server's time.
const (
	staleAfter   = 10 * time.Second
	freshFor     = 2 * time.Second
	expiresAfter = time.Minute
)

const mostTurns = 50

// session puts a lock, a clock and an audience around a tracker.
type session struct {
	registry *Registry
	id       string
	origin   Origin

	mu      sync.Mutex
	tracker tracker
	// verdict is the tracker's. state has it with the reasons that go by the server's clock.
	verdict detector.Verdict
	state   Session
	turns   []Turn // oldest first
	waiters map[*waiter]struct{}
	timer   *time.Timer

	receivedAt, armedAt time.Time
	// sourceDown makes it stale before its time.
	isReplay, sourceDown, closed bool
}

func newSession(r *Registry, id string, origin Origin) *session {
	const prefixLength = 16 // 80 random bits keep a turn's id from matching one from before a restart
	s := &session{
		registry: r, id: id, origin: origin, receivedAt: time.Now(),
		tracker: tracker{settle: r.config.Settle, idPrefix: strings.ToLower(rand.Text()[:prefixLength])},
		state:   Session{ID: id, Origin: origin},
	}
	s.mu.Lock() // the timer may fire at once
	defer s.mu.Unlock()
	s.timer = time.AfterFunc(min(staleAfter, r.config.SessionTTL), s.tick)
	return s
}

// isLive is false before the first frame and after the close.
func (s *session) isLive() bool { return s.state.Seq > 0 && !s.closed }

func (s *session) observe(frame Frame) (Session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isFirst := s.state.Seq == 0
	if s.origin == OriginPush && frame.watched != nil && !s.closed {
		s.close() // the pane has the better right to its id
	}
	switch {
	case s.closed:
		return Session{}, ErrNoSession
	case s.origin != frame.origin():
		return Session{}, ErrWatched
	case !isFirst && s.isReplay == frame.At.IsZero():
		return Session{}, ErrMixedClock
	case s.isReplay && frame.At.Before(s.state.ObservedAt):
		return Session{}, ErrOutOfOrder
	}
	wasStale := s.state.Stale
	s.receivedAt, s.isReplay, s.sourceDown = time.Now(), !frame.At.IsZero(), false
	if !s.isReplay {
		frame.At = s.receivedAt
	}
	if frame.Settle > 0 {
		s.tracker.settle = frame.Settle
	}
	var changed []Turn
	s.tracker, changed = s.tracker.step(frame.Seen, frame.At)
	if frame.Seen.Verdict.Turn.Phase != s.verdict.Turn.Phase {
		s.state.Since = frame.At
	}
	s.verdict, s.state.ObservedAt = s.tracker.verdict(frame.Seen), frame.At
	moved := frame.watched.applyTo(s)
	s.publish(changed, moved)
	if wasStale {
		s.schedule()
	}
	if isFirst {
		s.registry.announceCreation()
	}
	return s.state, nil
}

// publish records the turns that changed, brings the state up to date, and tells whoever listens.
// It never blocks.
func (s *session) publish(changed []Turn, force bool) {
	for _, turn := range changed {
		s.record(turn)
	}
	before := s.state.Verdict
	wasStale := s.state.Stale
	s.state.Stale = s.sourceDown || time.Since(s.receivedAt) >= staleAfter
	s.state.Verdict = s.verdict
	forbid(&s.state.Verdict, s.state.Stale, detector.ReasonStale)
	forbid(&s.state.Verdict, s.tracker.armed.ID != "", detector.ReasonArmed)

	if at := s.turnIndex(s.tracker.running.ID); at >= 0 && s.turns[at].Prompt != s.tracker.running.Prompt {
		s.turns[at], force = s.tracker.running.Turn, true
	}
	if force || len(changed) > 0 || wasStale != s.state.Stale || !sameMeaning(before, s.state.Verdict) {
		s.state.Seq++
		s.state.Turn = nil
		if len(s.turns) > 0 {
			s.state.Turn = new(s.turns[len(s.turns)-1])
		}
		if !s.closed {
			s.registry.events.send(Event{Kind: EventState, SessionID: s.id, Session: new(s.state)})
		}
	}
	for w := range s.waiters {
		if w.isOver(s) {
			delete(s.waiters, w)
			close(w.done)
		}
	}
}

// sameMeaning leaves out the spinner's words, in which a retry counts down.
func sameMeaning(a, b detector.Verdict) bool {
	a.Turn.StatusText, b.Turn.StatusText = "", ""
	return reflect.DeepEqual(&a, &b)
}

func (s *session) record(turn Turn) {
	if at := s.turnIndex(turn.ID); at >= 0 {
		s.turns[at] = turn
	} else {
		if len(s.turns) == mostTurns {
			oldest := slices.IndexFunc(s.turns, func(t Turn) bool { return t.State == TurnFinished })
			s.turns = slices.Delete(s.turns, oldest, oldest+1)
		}
		s.turns = append(s.turns, turn)
	}
	switch turn.State {
	case TurnRunning:
		s.registry.events.send(Event{Kind: EventTurnStarted, SessionID: s.id, Turn: &turn})
	case TurnFinished:
		s.registry.countResult(turn.Result)
		s.registry.events.send(Event{Kind: EventTurnFinished, SessionID: s.id, Turn: &turn})
	case TurnArmed:
	}
}

func (s *session) turnIndex(id string) int {
	for i := len(s.turns) - 1; i >= 0 && id != ""; i-- {
		if s.turns[i].ID == id {
			return i
		}
	}
	return -1
}

// tick handles whatever has fallen due. A frame only pushes deadlines back, so it leaves the timer alone.
func (s *session) tick() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.registry.shutdown.Err() != nil {
		return
	}
	if time.Since(s.receivedAt) >= s.registry.config.SessionTTL {
		s.close()
		return
	}
	var changed []Turn
	if s.tracker.armed.ID != "" && time.Since(s.armedAt) >= expiresAfter {
		s.tracker, changed = s.tracker.expire(time.Now())
	}
	if s.isLive() {
		s.publish(changed, false)
	}
	s.schedule()
}

func (s *session) schedule() {
	next := time.Until(s.receivedAt.Add(s.registry.config.SessionTTL))
	if !s.state.Stale {
		next = min(next, time.Until(s.receivedAt.Add(staleAfter)))
	}
	if s.tracker.armed.ID != "" {
		next = min(next, time.Until(s.armedAt.Add(expiresAfter)))
	}
	s.timer.Reset(next)
}

func (s *session) close() {
	wasLive := s.isLive()
	s.closed = true
	s.timer.Stop()
	if wasLive {
		var changed []Turn
		s.tracker, changed = s.tracker.abandon(s.state.ObservedAt)
		s.verdict.CanSend, s.verdict.CannotSendReason = false, detector.ReasonStale
		s.publish(changed, false)
		s.registry.events.send(Event{Kind: EventSessionClosed, SessionID: s.id})
	}
	s.registry.forget(s)
}
