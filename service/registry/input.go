package registry

import (
	"context"
	"errors"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
)

// InputError is why [Registry.Ask], [Registry.Answer] or [Registry.Interrupt] refused or stopped. It has the
// Step and the Reason, and TextLeft if what was typed could not be taken back.
type InputError = drive.Error

// Choice is an answer to a dialog: its DialogID, either a Role or Options, and Text for a text field.
type Choice = drive.Choice

// ErrBadInput is behind the refusal of a prompt or a choice as such. No key has been sent.
var ErrBadInput = drive.ErrInvalid

// The reasons that only an [InputError] gives.
const (
	ReasonDialogChanged = drive.ReasonDialogChanged
	ReasonNotRunning    = drive.ReasonNotRunning
	ReasonKeysUnknown   = drive.ReasonKeysUnknown
	ReasonNotSeen       = drive.ReasonNotSeen
	ReasonMixedPrompt   = drive.ReasonMixedPrompt
	ReasonPaneChanged   = drive.ReasonPaneChanged
)

// Answer answers the open dialog, if it is still the one that the choice names, and returns the session once
// that dialog has closed. Like every act, it is logged to the context's zerolog logger, without its text.
func (r *Registry) Answer(ctx context.Context, id string, choice Choice) (service.Session, error) {
	return r.act(ctx, id, "answer", drive.CheckChoice(choice), func(ctx context.Context, s *session, pane *drive.Pane) error {
		err := pane.Answer(ctx, choice)
		// The key may have worked, and the next dialog look just the same. No repeat of this answer may reach that.
		if stopped, ok := errors.AsType[*InputError](err); ok && stopped.Reason == ReasonNotSeen {
			s.mu.Lock()
			s.tracker.RetireDialog()
			s.mu.Unlock()
			_, _ = pane.Begin(ctx)
		}
		return err
	})
}

// Interrupt stops the running turn, and returns the session once the pane shows that.
func (r *Registry) Interrupt(ctx context.Context, id string) (service.Session, error) {
	return r.act(ctx, id, "interrupt", nil, func(ctx context.Context, s *session, pane *drive.Pane) error {
		return pane.Interrupt(ctx, s.desk.asked)
	})
}

// act does something at a pane's keyboard, unless it is refused, and returns the session as that leaves it.
func (r *Registry) act(ctx context.Context, id, name string, refusal error, do func(context.Context, *session, *drive.Pane) error) (_ service.Session, err error) {
	defer logAct(ctx, name, id, time.Now(), &err)
	if refusal != nil {
		return service.Session{}, refusal
	}
	s, err := r.typable(id)
	if err != nil {
		return service.Session{}, err
	}
	ctx, cancel := r.untilShutdown(ctx)
	defer cancel()
	err = r.atKeyboard(ctx, s, func(pane *drive.Pane) error { return do(ctx, s, pane) })
	// The session is still there to describe if the answer was to quit.
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state, err
}

// typable returns a session whose pane takes input.
func (r *Registry) typable(id string) (*session, error) {
	if _, _, err := r.keyboard(id); err != nil {
		return nil, err
	}
	s, err := r.lock(id)
	if err != nil {
		return nil, err
	}
	s.mu.Unlock()
	return s, nil
}

// untilShutdown is the caller's context, which Close also ends, with ErrShutdown as the cause.
func (r *Registry) untilShutdown(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(r.shutdown, func() { cancel(ErrShutdown) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// atKeyboard waits for a pane's keyboard, and has it while use runs.
func (r *Registry) atKeyboard(ctx context.Context, s *session, use func(*drive.Pane) error) error {
	if err := s.desk.keyboard.enter(ctx); err != nil {
		return err
	}
	defer s.desk.keyboard.leave()
	if r.shutdown.Err() != nil {
		return ErrShutdown
	}
	return use(r.paneOf(s))
}

// paneOf connects package drive to a session's pane, under whatever id that has at each step.
func (r *Registry) paneOf(s *session) *drive.Pane {
	withTypist := func(use func(typist service.Typist, paneID string) error) error {
		typist, paneID, err := r.keyboard(s.currentID())
		if err == nil {
			err = use(typist, paneID)
		}
		return forDrive(err)
	}
	return &drive.Pane{
		Look: func(ctx context.Context) (drive.View, error) {
			_, seen, err := r.look(ctx, s.currentID())
			if err != nil {
				return drive.View{}, forDrive(err)
			}
			return s.view(seen), nil
		},
		Paste: func(ctx context.Context, text string) error {
			return withTypist(func(typist service.Typist, paneID string) error { return typist.Paste(ctx, paneID, text) })
		},
		Press: func(ctx context.Context, keys ...string) error {
			return withTypist(func(typist service.Typist, paneID string) error { return typist.Press(ctx, paneID, keys...) })
		},
	}
}

func forDrive(err error) error {
	switch {
	case errors.Is(err, ErrNoSession), errors.Is(err, ErrBadID):
		return drive.ErrGone
	case errors.Is(err, service.ErrKeysDiverted):
		return drive.ErrDiverted
	}
	return err
}

// currentID is empty once the session has closed, as another may then take its id.
func (s *session) currentID() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return ""
	}
	return s.state.ID
}

// view adds what the session knows to a frame that it has just taken in.
func (s *session) view(seen *verdict.Observation) drive.View {
	s.mu.Lock()
	defer s.mu.Unlock()
	view := drive.View{Observation: seen, DialogID: s.state.DialogID, DialogAge: time.Since(s.dialogSince)}
	var latest time.Time
	for i := range s.turns {
		turn, at := &s.turns[i], s.turns[i].StartedAt
		if at.IsZero() && turn.Result == service.ResultFailure { // a hook has refused its prompt
			at = turn.FinishedAt
		}
		if !at.IsZero() && !at.Before(latest) {
			latest = at
			view.Turn = turn.ID
			view.Running = turn.State == service.TurnRunning
		}
	}
	return view
}

// logAct records an act with its pane and outcome. No error of input holds any text.
func logAct(ctx context.Context, act, id string, began time.Time, outcome *error) {
	if !validID(id) {
		return
	}
	line := zerolog.Ctx(ctx).Info().Str("act", act).Str("session", id).Dur("took", time.Since(began))
	stopped, isStopped := errors.AsType[*InputError](*outcome)
	busy, isBusy := errors.AsType[*CannotSendError](*outcome)
	switch err := *outcome; {
	case err == nil:
		line.Str("outcome", "done")
	case isStopped:
		line.Str("outcome", string(stopped.Reason)).Str("step", string(stopped.Step)).Bool("text_left", stopped.TextLeft)
	case isBusy:
		line.Str("outcome", string(busy.Reason)).Str("step", string(drive.StepWait))
	case errors.Is(err, errRepeated):
		line.Str("outcome", "repeated")
	case errors.Is(err, context.Canceled), errors.Is(err, ErrShutdown):
		line.Str("outcome", "abandoned")
	default:
		line.Str("outcome", "refused").Err(err)
	}
	line.Msg("input")
}
