package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/panesense/panesense/detector"
)

// CannotSendError is why a turn was not armed.
type CannotSendError struct{ Reason detector.Reason }

var cures = map[detector.Reason]string{
	detector.ReasonNotClaude: "the pane does not show a live Claude Code; start it there",
	detector.ReasonDialog:    "a dialog is open; answer it first",
	detector.ReasonActive:    "a turn is running; add wait=60s to wait for its end",
	detector.ReasonOverlay:   "a menu, a viewer or a survey takes the keys; close it",
	detector.ReasonShellMode: "the box is in shell mode; leave it with Backspace",
	detector.ReasonDraft:     "the box holds a draft; submit or erase it",
	detector.ReasonUncertain: "the screen does not settle it; see the verdict's warnings, and capture with styles",
	detector.ReasonSettling:  "the last turn has not settled; add wait=60s, and keep the frames coming",
	detector.ReasonStale:     "the last frame is over 2 s old; post one, or check the pane's source at /healthz",
	detector.ReasonArmed:     "another turn is armed; wait for it, or disarm it",
}

func (e *CannotSendError) Error() string {
	return fmt.Sprintf("cannot send (%s): %s", e.Reason, cures[e.Reason])
}

// Arm announces that a prompt is about to be submitted, and returns the turn that it will become. If
// prompt is not empty, only that prompt claims the turn. Arm first waits up to wait for the session to
// exist and to be able to send; if it still cannot, the error is a [*CannotSendError].
func (r *Registry) Arm(ctx context.Context, id, prompt string, wait time.Duration) (Turn, error) {
	deadline := time.Now().Add(wait)
	for {
		// A caller that has left would never type.
		if err := ctx.Err(); err != nil {
			return Turn{}, err
		}
		if r.shutdown.Err() != nil {
			return Turn{}, ErrShutdown
		}
		created, left := r.nextCreation(), time.Until(deadline)
		s, err := r.lock(id)
		switch {
		case errors.Is(err, ErrNoSession) && left > 0:
			r.sleep(ctx, created, left)
		case err != nil:
			return Turn{}, err
		case s.whyNotArm() == detector.ReasonNone || left <= 0:
			turn, err := s.arm(prompt)
			s.mu.Unlock()
			return turn, err
		default:
			// Others may be woken too, so the next round looks again.
			r.await(ctx, s, left, func(s *session) bool { return s.closed || s.whyNotArm() == detector.ReasonNone })
			s.mu.Unlock()
		}
	}
}

func (s *session) whyNotArm() detector.Reason {
	v := s.state.Verdict
	forbid(&v, time.Since(s.receivedAt) >= freshFor, detector.ReasonStale)
	return v.CannotSendReason
}

func (s *session) arm(prompt string) (Turn, error) {
	if reason := s.whyNotArm(); reason != detector.ReasonNone {
		return Turn{}, &CannotSendError{reason}
	}
	var turn Turn
	s.tracker, turn = s.tracker.arm(prompt, s.verdict.Background.Running)
	s.armedAt = time.Now()
	s.publish([]Turn{turn}, false)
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
	case s.turns[at].State != TurnArmed:
		return ErrNotArmed
	}
	s.tracker, s.turns = s.tracker.disarm(), slices.Delete(s.turns, at, at+1)
	s.publish(nil, true)
	return nil
}

// Turns returns a session's last 50 turns, oldest first.
func (r *Registry) Turns(id string) ([]Turn, error) {
	s, err := r.lock(id)
	if err != nil {
		return nil, err
	}
	defer s.mu.Unlock()
	return append([]Turn{}, s.turns...), nil
}
