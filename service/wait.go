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
	if !r.await(ctx, s, wait, func(s *session) bool {
		state, end = s.state, s.sessionWaitEnd(until, seen)
		return end != ""
	}) {
		state, end = s.state, r.gaveUp()
	}
	return state, end, ctx.Err()
}

func (s *session) sessionWaitEnd(until Condition, seen uint64) WaitEnd {
	v := &s.state.Verdict
	// Half a repaint shows no dialog, although one may be open.
	passing := v.Agent != detector.AgentClaude && s.tracker.present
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
	s, err := r.lock(id)
	if err != nil {
		return Turn{}, "", err
	}
	defer s.mu.Unlock()
	if s.turnIndex(turnID) < 0 {
		return Turn{}, "", ErrNoTurn
	}
	var turn Turn
	var end WaitEnd
	if !r.await(ctx, s, wait, func(s *session) bool {
		end = WaitClosed // a disarmed turn is gone
		if at := s.turnIndex(turnID); at >= 0 {
			turn, end = s.turns[at], s.turnWaitEnd(&s.turns[at])
		}
		return end != ""
	}) {
		end = r.gaveUp()
	}
	return turn, end, ctx.Err()
}

func (s *session) turnWaitEnd(turn *Turn) WaitEnd {
	switch {
	case s.closed:
		return WaitClosed
	case turn.State == TurnFinished:
		return WaitMatched
	case s.state.Stale:
		return WaitStale
	case s.state.Verdict.Dialog != nil:
		return WaitDialog
	case turn.State == TurnArmed && s.tracker.notSubmitted:
		return WaitNotSubmitted
	}
	return ""
}

// await reports whether isOver held before the time ran out. The caller holds the session's lock, which
// await lets go of meanwhile.
func (r *Registry) await(ctx context.Context, s *session, wait time.Duration, isOver func(*session) bool) bool {
	if over := isOver(s); over || wait <= 0 {
		return over
	}
	w := &waiter{isOver, make(chan struct{})}
	if s.waiters == nil {
		s.waiters = map[*waiter]struct{}{}
	}
	s.waiters[w] = struct{}{}
	s.mu.Unlock()
	r.sleep(ctx, w.done, wait)
	s.mu.Lock()
	_, stillWaiting := s.waiters[w]
	delete(s.waiters, w)
	return !stillWaiting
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
