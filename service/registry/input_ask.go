package registry

import (
	"context"
	"errors"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
)

const (
	// personRest is how long the box must stay empty after a draft. Someone who has just erased one is
	// probably about to type.
	personRest = time.Second
	// retryPause spaces the looks at a pane whose session gives nothing to wait for.
	retryPause = 250 * time.Millisecond
)

// Prompt is what [Registry.Ask] submits.
type Prompt struct {
	Text string
	// Command allows a text that the agent would run itself, such as "/compact" or "!make".
	Command bool
	// Key, if set, makes a repeat harmless: it gets the turn of the first ask with that key, and types nothing.
	Key string
}

// Ask submits a prompt to a watched pane, and then waits for its turn as [Registry.FollowTurn] does. The wait
// covers both that and the time before, in which the session may not exist yet, or the pane is not free.
// Callers that wait for one pane are served in order. If the pane is never free, the error is a
// [*CannotSendError], and nothing was typed.
//
// A caller that leaves before the prompt is submitted has it taken back. After that the turn runs on.
func (r *Registry) Ask(ctx context.Context, id string, prompt Prompt, wait time.Duration) (service.Turn, service.WaitEnd, error) {
	deadline := time.Now().Add(wait)
	s, turnID, err := r.submitOnce(ctx, id, prompt, deadline)
	if err != nil && !errors.Is(err, errRepeated) {
		return service.Turn{}, "", err
	}
	if moved := s.currentID(); moved != "" {
		id = moved
	}
	return r.FollowTurn(ctx, id, turnID, time.Until(deadline))
}

// submitOnce returns the prompt's turn. With errRepeated, an earlier ask has submitted it.
func (r *Registry) submitOnce(ctx context.Context, id string, prompt Prompt, deadline time.Time) (s *session, turnID string, err error) {
	defer logAct(ctx, "ask", id, time.Now(), &err)
	if err := drive.CheckPrompt(prompt.Text, prompt.Command); err != nil {
		return nil, "", err
	}
	ctx, cancel := r.untilShutdown(ctx)
	defer cancel()
	if s, err = r.awaitTypable(ctx, id, deadline); err != nil {
		return nil, "", err
	}
	turnID, err = s.desk.keys.once(ctx, prompt, deadline, func() (string, error) { return r.submitInOrder(ctx, s, prompt, deadline) })
	return s, turnID, err
}

func (r *Registry) awaitTypable(ctx context.Context, id string, deadline time.Time) (*session, error) {
	for {
		created := r.nextCreation()
		s, err := r.typable(id)
		if !errors.Is(err, ErrNoSession) || !time.Now().Before(deadline) {
			return s, err
		}
		if r.sleep(ctx, created, time.Until(deadline)); ctx.Err() != nil || r.shutdown.Err() != nil {
			return nil, r.whyEnded(ctx)
		}
	}
}

func (r *Registry) whyEnded(ctx context.Context) error {
	if r.shutdown.Err() != nil {
		return ErrShutdown
	}
	return context.Cause(ctx)
}

// submitInOrder waits behind the earlier asks, and then for the pane. It has the keyboard only while it
// looks or types, so an answer or an interrupt can free the pane meanwhile.
func (r *Registry) submitInOrder(ctx context.Context, s *session, prompt Prompt, deadline time.Time) (turnID string, err error) {
	queued, cancel := context.WithDeadlineCause(ctx, deadline, errQueueTimeout)
	defer cancel()
	if err := s.desk.asks.enter(queued); err != nil {
		return "", s.whyStillQueued(err)
	}
	defer s.desk.asks.leave()
	for {
		r.awaitRest(ctx, s)
		err := r.atKeyboard(ctx, s, func(pane *drive.Pane) (err error) {
			turnID, err = r.submit(ctx, s, pane, prompt)
			return err
		})
		_, isBusy := errors.AsType[*CannotSendError](err)
		if !isBusy || !time.Now().Before(deadline) {
			return turnID, err
		}
		if err := r.awaitFree(ctx, s, deadline); err != nil {
			return "", err
		}
	}
}

var errQueueTimeout = errors.New("the wait ended behind other callers")

// whyStillQueued gives a wait that ran out behind other asks the reason that holds those up.
func (s *session) whyStillQueued(err error) error {
	if !errors.Is(err, errQueueTimeout) {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if v := &s.state.Verdict; !v.CanSend {
		return &CannotSendError{v.CannotSendReason}
	}
	return &CannotSendError{verdict.ReasonArmed}
}

// awaitFree returns when it is worth looking again at a pane that was not free, or at the deadline.
func (r *Registry) awaitFree(ctx context.Context, s *session, deadline time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	isWorthALook := func(s *session) bool { return s.closed || s.state.Verdict.CanSend || s.showsLeftover() }
	if isWorthALook(s) { // but one has just failed
		r.await(ctx, s, min(retryPause, time.Until(deadline)), isClosed)
	}
	r.await(ctx, s, time.Until(deadline), isWorthALook)
	if s.closed {
		return ErrNoSession
	}
	return r.whyEnded(ctx)
}

func isClosed(s *session) bool { return s.closed }

// awaitRest lets a person go on who has just erased a draft. It is no reason to refuse, so it takes no heed of the deadline.
func (r *Registry) awaitRest(ctx context.Context, s *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wasSubmitted := s.state.Turn != nil && s.state.Turn.StartedAt.After(s.desk.draftAt)
	if s.state.Verdict.CanSend && !wasSubmitted {
		r.await(ctx, s, personRest-time.Since(s.desk.draftAt), isClosed)
	}
}

// submit arms a turn and types its prompt, if a look shows that the pane is free.
func (r *Registry) submit(ctx context.Context, s *session, pane *drive.Pane, prompt Prompt) (turnID string, err error) {
	before, err := pane.Begin(ctx)
	if stopped, ok := errors.AsType[*InputError](err); ok {
		return "", &CannotSendError{stopped.Reason}
	}
	if err := pane.CheckFor(prompt.Text, prompt.Command); err != nil {
		return "", err
	}
	if left := s.takeLeftover(); left != nil {
		pane.Clear(ctx, left, before)
		s.keepLeftover(pane.Leftover())
	}
	turn, err := r.Arm(ctx, s.currentID(), prompt.Text, 0)
	if err != nil {
		return "", err
	}
	started, err := pane.Submit(ctx, before, prompt.Text)
	if err == nil && started != before.Turn && started != turn.ID && !s.mayHaveStarted() {
		err = drive.Mixed()
	}
	if err != nil {
		s.keepLeftover(pane.Leftover())
		_ = r.Disarm(s.currentID(), turn.ID) // it fails for a turn that has started, or is lost with its agent
		// Someone may have pressed Enter on the prompt before panesense did.
		if !s.hasStarted(turn.ID) {
			return "", err
		}
	}
	s.desk.asked = drive.Asked{Turn: turn.ID, Prompt: prompt.Text}
	return turn.ID, nil
}

// mayHaveStarted reports an armed prompt that waits behind a turn which the agent began at the same moment.
func (s *session) mayHaveStarted() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tracker.MayHaveStarted()
}

func (s *session) hasStarted(turnID string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := s.turnIndex(turnID)
	return at >= 0 && !s.turns[at].StartedAt.IsZero()
}
