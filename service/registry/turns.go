package registry

import (
	"context"
	"fmt"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// CannotSendError is why a turn was not armed.
type CannotSendError struct{ Reason verdict.Reason }

var causes = map[verdict.Reason]string{
	verdict.ReasonNoAgent:      "the pane shows no live agent",
	verdict.ReasonDialog:       "a dialog is open",
	verdict.ReasonActive:       "a turn is running",
	verdict.ReasonOverlay:      "a menu, a viewer or the multiplexer would take the keys",
	verdict.ReasonShellMode:    "the box is in shell mode",
	verdict.ReasonDraft:        "the box holds a draft",
	verdict.ReasonUncertain:    "the screen does not settle it",
	verdict.ReasonNotListening: "the screen shows an agent, but none is seen to be reading the keys",
	verdict.ReasonSettling:     "the last turn has not settled",
	verdict.ReasonStale:        "the last frame is over 2 s old",
	verdict.ReasonArmed:        "another turn is armed",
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
		session, err := r.Find(ctx, id, time.Until(deadline))
		if err != nil {
			return service.Turn{}, err
		}
		turn, err := session.Arm(prompt)
		if err == nil || !time.Now().Before(deadline) {
			return turn, err
		}
		// Others may be woken too, and arm first.
		session.Await(ctx, time.Until(deadline), func(state *service.Session) bool { return state.Verdict.CanSend })
	}
}

// Disarm removes a turn that has not started.
func (r *Registry) Disarm(id, turnID string) error {
	s, err := r.lock(id)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	return s.disarm(turnID)
}

func (s *session) arm(prompt string) (turn service.Turn, err error) {
	if s.refresh(); s.closed {
		return turn, ErrNoSession
	}
	if reason := s.state.Verdict.CannotSendReason; reason != verdict.ReasonNone {
		return turn, &CannotSendError{reason}
	}
	s.tracker, turn = s.tracker.Arm(prompt, s.verdict.Background.Running || s.verdict.Turn.Continues, time.Now())
	s.armedAt = time.Now()
	s.publish([]service.Turn{turn}, false)
	s.schedule()
	return turn, nil
}

func (s *session) disarm(turnID string) error {
	switch turn := s.find(turnID); {
	case turn == nil:
		return ErrNoTurn
	case turn.State != service.TurnArmed:
		return ErrNotArmed
	default:
		s.remove(turn)
	}
	s.tracker = s.tracker.Disarm()
	s.publish(nil, true)
	s.schedule()
	return nil
}

// Turns returns the last 50 turns of a session, oldest first, even for a while after its pane has closed.
func (r *Registry) Turns(id string) ([]service.Turn, error) {
	s, err := r.lockEvenIfClosed(id, "")
	if err != nil {
		return nil, err
	}
	defer s.mu.Unlock()
	turns := []service.Turn{}
	for _, kept := range s.turns[max(len(s.turns)-mostTurns, 0):] {
		turns = append(turns, kept.Turn)
	}
	return turns, nil
}
