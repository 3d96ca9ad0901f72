package service

import (
	"context"
	"time"

	"github.com/panesense/panesense/detector"
)

// waiter is a long poll. The session asks it after every change, under its lock, so that no state is
// missed however briefly it holds.
type waiter struct {
	isOver func(*session) bool
	done   chan struct{}
	// eager says that it waits for a turn to start or end, for which a watcher looks more often.
	eager bool
}

// WaitSession returns a session once the condition holds in a state whose Seq is above after, or sooner
// with the reason. With UntilChange, an after of nil stands for the current Seq.
func (r *Registry) WaitSession(ctx context.Context, id string, until Condition, after *uint64, wait time.Duration) (Session, WaitEnd, error) {
	s, err := r.lock(id)
	if err != nil {
		return Session{}, "", err
	}
	defer s.mu.Unlock()
	var seen uint64
	if after != nil {
		seen = *after
	} else if until == UntilChange {
		seen = s.state.Seq
	}
	var state Session
	var end WaitEnd
	isOver := func(s *session) bool {
		state = s.state
		end = s.sessionWaitEnd(until, seen)
		return end != ""
	}
	if !r.hold(ctx, s, wait, &waiter{isOver: isOver, eager: until == UntilCanSend}) {
		return s.state, r.gaveUp(), ctx.Err()
	}
	return state, end, ctx.Err()
}

func (s *session) sessionWaitEnd(until Condition, seen uint64) WaitEnd {
	v := &s.state.Verdict
	// Half a repaint shows no dialog, although one may be open.
	passing := v.Agent == detector.AgentUnknown && s.tracker.Present()
	switch {
	case s.closed:
		return WaitClosed
	case s.state.Stale:
		return WaitStale
	case s.state.Seq <= seen:
	case until == UntilChange, until == UntilCanSend && v.CanSend,
		until == UntilDialog && v.Dialog != nil, until == UntilNoDialog && v.Dialog == nil && !passing:
		return WaitMatched
	case until == UntilCanSend && v.Dialog != nil:
		return WaitDialog
	}
	return ""
}

// WaitTurn returns a turn once it has finished, or sooner with the reason.
func (r *Registry) WaitTurn(ctx context.Context, id, turnID string, wait time.Duration) (Turn, WaitEnd, error) {
	return r.waitTurn(ctx, id, turnID, wait, false)
}

// FollowTurn is [Registry.WaitTurn] for a turn that the agent may carry on by itself. It waits through each
// turn that follows one which continues, and returns the last.
func (r *Registry) FollowTurn(ctx context.Context, id, turnID string, wait time.Duration) (Turn, WaitEnd, error) {
	return r.waitTurn(ctx, id, turnID, wait, true)
}

func (r *Registry) waitTurn(ctx context.Context, id, turnID string, wait time.Duration, follow bool) (Turn, WaitEnd, error) {
	s, err := r.lock(id)
	if err != nil {
		return Turn{}, "", err
	}
	defer s.mu.Unlock()
	note := s.notes[turnID]
	if note == nil {
		return Turn{}, "", ErrNoTurn
	}
	note.waits++
	defer func() { note.waits-- }()
	turn, end := Turn{ID: turnID}, WaitEnd("")
	if !r.await(ctx, s, wait, func(s *session) bool {
		end = WaitClosed // a disarmed turn is gone
		if at := s.turnIndex(turn.ID); at >= 0 {
			turn = s.turns[s.lastInChain(at, follow)]
			end = s.turnWaitEnd(&turn, follow)
		}
		return end != ""
	}) {
		end = r.gaveUp()
	}
	if fetched := s.notes[turn.ID]; fetched != nil && end == WaitMatched {
		fetched.delivered = true
	}
	return turn, end, ctx.Err()
}

func (s *session) lastInChain(at int, follow bool) int {
	for next := at + 1; follow && next < len(s.turns); next++ {
		if s.turns[at].Continues && s.turns[next].Follows == s.turns[at].ID {
			at = next
		}
	}
	return at
}

func (s *session) turnWaitEnd(turn *Turn, follow bool) WaitEnd {
	switch {
	case s.closed:
		return WaitClosed
	case turn.State == TurnFinished && (!follow || !s.tracker.Awaits(turn.ID)):
		return WaitMatched
	case s.feed == feedHeld:
	case s.state.Stale:
		return WaitStale
	case s.state.Verdict.Dialog != nil:
		return WaitDialog
	case turn.State == TurnArmed && s.tracker.NotSubmitted():
		return WaitNotSubmitted
	}
	return ""
}

// await reports whether isOver held before the time ran out. The caller holds the session's lock, which
// await lets go of meanwhile.
func (r *Registry) await(ctx context.Context, s *session, wait time.Duration, isOver func(*session) bool) bool {
	return r.hold(ctx, s, wait, &waiter{isOver: isOver, eager: true})
}

func (r *Registry) hold(ctx context.Context, s *session, wait time.Duration, w *waiter) bool {
	if over := w.isOver(s); over || wait <= 0 {
		return over
	}
	w.done = make(chan struct{})
	if s.waiters == nil {
		s.waiters = map[*waiter]struct{}{}
	}
	s.waiters[w] = struct{}{}
	s.noteAudience()
	s.mu.Unlock()
	r.sleep(ctx, w.done, wait)
	s.mu.Lock()
	_, stillWaiting := s.waiters[w]
	delete(s.waiters, w)
	return !stillWaiting
}

func (s *session) hasEagerWaiter() bool {
	for w := range s.waiters {
		if w.eager {
			return true
		}
	}
	return false
}

func (r *Registry) sleep(ctx context.Context, wake <-chan struct{}, wait time.Duration) {
	r.waiters.Add(1)
	defer r.waiters.Add(-1)
	timer := time.NewTimer(wait)
	defer timer.Stop()
	select {
	case <-wake:
	case <-timer.C:
	case <-ctx.Done():
	case <-r.Done():
	}
}

func (r *Registry) gaveUp() WaitEnd {
	if r.shutdown.Err() != nil {
		return WaitShutdown
	}
	return WaitTimeout
}
