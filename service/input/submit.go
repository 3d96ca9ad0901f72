package input

import (
	"context"
	"errors"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
	"github.com/panesense/panesense/service/registry"
)

// submit arms a turn and types its prompt, if a look shows that the pane is free.
func (k *keyboard) submit(ctx context.Context, pane *drive.Pane, prompt Prompt) (turnID string, err error) {
	before, err := pane.Begin(ctx)
	if stopped, ok := errors.AsType[*Error](err); ok {
		if stopped.Reason == ReasonAgentChanged {
			return "", err
		}
		return "", &registry.CannotSendError{Reason: stopped.Reason}
	}
	if err := pane.CheckFor(prompt.Text, prompt.Command); err != nil {
		return "", err
	}
	k.clearLeftover(ctx, pane, before)
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	turn, err := k.session.Arm(prompt.Text)
	if err != nil {
		return "", err
	}
	if err := prompt.beforeKeys(turn.ID); err != nil {
		_ = k.session.Disarm(turn.ID) // it cannot have started
		return "", err
	}
	asked, err := pane.Submit(ctx, before, prompt.Text)
	// The prompt can also wait behind a turn that the agent began at the same moment.
	if err == nil && asked.Turn != before.Turn && asked.Turn != turn.ID && !k.session.Status().MayHaveStarted {
		err = drive.Mixed()
	}
	if err != nil {
		k.leftover.Store(pane.Leftover())
		_ = k.session.Disarm(turn.ID) // it fails for a turn that has started, or is lost with its agent
		// Someone may have pressed Enter on the prompt before panesense did.
		if !k.session.HasStarted(turn.ID) {
			return "", busyIfUntouched(err)
		}
	}
	k.asked = asked
	k.asked.Turn = turn.ID
	return turn.ID, nil
}

// busyIfUntouched lets an ask wait on, if a dialog has opened before any of its prompt was typed.
func busyIfUntouched(err error) error {
	if stopped, ok := errors.AsType[*Error](err); ok && stopped.Step == drive.StepProbe && stopped.Reason == verdict.ReasonDialog {
		return &registry.CannotSendError{Reason: stopped.Reason}
	}
	return err
}

// showsLeftover reports a draft that may be an earlier ask's, and that keys would now reach.
func (k *keyboard) showsLeftover(state *service.Session) bool {
	return k.leftover.Load() != nil && state.Verdict.CannotSendReason == verdict.ReasonDraft
}

// clearLeftover tries once for each leftover, when it may be in the box. One that a free box shows to be gone is dropped.
func (k *keyboard) clearLeftover(ctx context.Context, pane *drive.Pane, view drive.View) {
	switch status := k.session.Status(); {
	case k.showsLeftover(&status.Session):
		pane.Clear(ctx, k.leftover.Load(), view)
		k.leftover.Store(pane.Leftover())
	case status.Verdict.CanSend:
		k.leftover.Store(nil)
	}
}
