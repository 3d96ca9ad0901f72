package registry

import (
	"context"
	"slices"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// Through is something that would end a wait, and that the caller asks to wait through.
type Through uint8

// What a wait can go through.
const (
	// ThroughDialogs leaves a dialog for someone else to answer.
	ThroughDialogs Through = iota
	// ThroughContinuing goes on to each turn that follows one which continues, and gives the last.
	ThroughContinuing
	// ThroughBackground is ThroughContinuing, and also goes on to the turns that a turn's background shells wake.
	ThroughBackground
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
func (r *Registry) WaitSession(ctx context.Context, id string, until service.Condition, after *uint64, wait time.Duration, through ...Through) (service.Session, service.WaitEnd, error) {
	s, err := r.lock(id)
	if err != nil {
		return service.Session{}, "", err
	}
	defer s.mu.Unlock()
	var seen uint64
	if after != nil {
		seen = *after
	} else if until == service.UntilChange {
		seen = s.state.Seq
	}
	var state service.Session
	var end service.WaitEnd
	isOver := func(s *session) bool {
		state = s.state
		end = s.sessionWaitEnd(until, seen, through)
		return end != ""
	}
	if !r.hold(ctx, s, wait, &waiter{isOver: isOver, eager: until == service.UntilCanSend}) {
		return s.state, r.gaveUp(), ctx.Err()
	}
	return state, end, ctx.Err()
}

func (s *session) sessionWaitEnd(until service.Condition, seen uint64, through []Through) service.WaitEnd {
	v := &s.state.Verdict
	// Half a repaint shows no dialog, although one may be open.
	passing := v.Agent == verdict.AgentUnknown && s.tracker.Present()
	switch {
	case until == service.UntilAttention && s.state.Attention != nil && s.state.Seq > seen: // a lost pane is stale or closed
		return service.WaitMatched
	case s.closed:
		return service.WaitClosed
	case s.state.Stale:
		return service.WaitStale
	case s.state.Seq <= seen:
	case until == service.UntilChange, until == service.UntilCanSend && v.CanSend,
		until == service.UntilDialog && v.Dialog != nil, until == service.UntilNoDialog && v.Dialog == nil && !passing:
		return service.WaitMatched
	case until == service.UntilCanSend && v.Dialog != nil && !slices.Contains(through, ThroughDialogs):
		return service.WaitDialog
	}
	return ""
}

// WaitTurn returns a turn once it has finished, or sooner with the reason.
func (r *Registry) WaitTurn(ctx context.Context, id, turnID string, wait time.Duration, through ...Through) (service.Turn, service.WaitEnd, error) {
	s, err := r.lockEvenIfClosed(id, turnID)
	if err != nil {
		return service.Turn{}, "", err
	}
	defer s.mu.Unlock()
	return s.waitTurn(ctx, turnID, wait, through)
}

// waitTurn holds on to the turn itself, so a wait gets its reply even if that is dropped meanwhile.
func (s *session) waitTurn(ctx context.Context, turnID string, wait time.Duration, through []Through) (service.Turn, service.WaitEnd, error) {
	turn := s.find(turnID)
	if turn == nil {
		return service.Turn{}, "", ErrNoTurn
	}
	var end service.WaitEnd
	var reply service.Turn
	if !s.registry.await(ctx, s, wait, func(s *session) bool {
		if follows, withShells := followsWakings(through); follows {
			turn = s.lastInChain(turn, withShells)
		}
		reply, end = turn.Turn, s.turnWaitEnd(turn, through)
		return end != ""
	}) {
		end = s.registry.gaveUp()
	}
	if end == service.WaitMatched && ctx.Err() == nil {
		s.registry.finished.noteFetched(turn)
	}
	return reply, end, ctx.Err()
}

func followsWakings(through []Through) (follows, withShells bool) {
	withShells = slices.Contains(through, ThroughBackground)
	return withShells || slices.Contains(through, ThroughContinuing), withShells
}

func (s *session) turnWaitEnd(turn *keptTurn, through []Through) service.WaitEnd {
	follows, withShells := followsWakings(through)
	switch {
	case s.closed && turn.Result == service.ResultLost, turn.State == service.TurnArmed && s.find(turn.ID) == nil:
		return service.WaitClosed
	case turn.State == service.TurnFinished && (!follows || !s.tracker.Awaits(turn.ID, withShells)):
		return service.WaitMatched
	case s.feedState == FeedHeld:
	case s.state.Stale:
		return service.WaitStale
	case s.state.Verdict.Dialog != nil && !slices.Contains(through, ThroughDialogs):
		return service.WaitDialog
	case turn.State == service.TurnArmed && s.tracker.NotSubmitted():
		return service.WaitNotSubmitted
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

func (r *Registry) gaveUp() service.WaitEnd {
	if r.shutdown.Err() != nil {
		return service.WaitShutdown
	}
	return service.WaitTimeout
}
