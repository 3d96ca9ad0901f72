package registry

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// CannotSendError is why a turn was not armed.
type CannotSendError struct{ Reason verdict.Reason }

var causes = map[verdict.Reason]string{
	verdict.ReasonNoAgent:   "the pane shows no live agent",
	verdict.ReasonDialog:    "a dialog is open",
	verdict.ReasonActive:    "a turn is running",
	verdict.ReasonOverlay:   "a menu, a viewer or the multiplexer would take the keys",
	verdict.ReasonShellMode: "the box is in shell mode",
	verdict.ReasonDraft:     "the box holds a draft",
	verdict.ReasonUncertain: "the screen does not settle it",
	verdict.ReasonSettling:  "the last turn has not settled",
	verdict.ReasonStale:     "the last frame is over 2 s old",
	verdict.ReasonArmed:     "another turn is armed",
}

func (e *CannotSendError) Error() string {
	return fmt.Sprintf("cannot send (%s): %s", e.Reason, causes[e.Reason])
}

// Arm announces that a prompt is about to be submitted, and returns the turn that it will become. If
// prompt is not empty, only that prompt claims the turn. Arm first waits up to wait for the session to
// exist and to be able to send; if it still cannot, the error is a [*CannotSendError].
func (r *Registry) Arm(ctx context.Context, id, prompt string, wait time.Duration) (service.Turn, error) {
	deadline := time.Now().Add(wait)
	for {
		// A caller that has left would never type.
		if err := ctx.Err(); err != nil {
			return service.Turn{}, err
		}
		if r.shutdown.Err() != nil {
			return service.Turn{}, ErrShutdown
		}
		created, left := r.nextCreation(), time.Until(deadline)
		s, err := r.lock(id)
		switch {
		case errors.Is(err, ErrNoSession) && left > 0:
			r.sleep(ctx, created, left)
		case err != nil:
			return service.Turn{}, err
		default:
			if turn, err := r.armOrAwait(ctx, s, prompt, left); err == nil || left <= 0 {
				return turn, err
			}
		}
	}
}

// armOrAwait waits for a better moment if it cannot arm. Others may be woken by that too, so the caller tries
// again. It lets go of the session's lock.
func (r *Registry) armOrAwait(ctx context.Context, s *session, prompt string, wait time.Duration) (service.Turn, error) {
	defer s.mu.Unlock()
	if reason := s.state.Verdict.CannotSendReason; reason != verdict.ReasonNone {
		r.await(ctx, s, wait, func(s *session) bool { return s.closed || s.state.Verdict.CanSend })
		return service.Turn{}, &CannotSendError{reason}
	}
	var turn service.Turn
	s.tracker, turn = s.tracker.Arm(prompt, s.verdict.Background.Running || s.verdict.Turn.Continues)
	s.armedAt = time.Now()
	s.publish([]service.Turn{turn}, false)
	s.schedule()
	return turn, nil
}

// Disarm removes a turn that has not started.
func (r *Registry) Disarm(id, turnID string) error {
	s, err := r.lock(id)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	at := s.turnIndex(turnID)
	switch {
	case at < 0:
		return ErrNoTurn
	case s.turns[at].State != service.TurnArmed:
		return ErrNotArmed
	}
	s.tracker = s.tracker.Disarm()
	s.remove(at)
	s.publish(nil, true)
	s.schedule()
	return nil
}

// Turns returns a session's last 50 turns, oldest first.
func (r *Registry) Turns(id string) ([]service.Turn, error) {
	s, err := r.lock(id)
	if err != nil {
		return nil, err
	}
	defer s.mu.Unlock()
	return append([]service.Turn{}, s.turns...), nil
}
