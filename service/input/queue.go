package input

import (
	"context"
	"errors"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

const (
	// personRest is how long the box must stay empty after a draft. Someone who has just erased one is
	// probably about to type.
	personRest = time.Second
	// retryPause spaces the looks at a pane whose session gives nothing to wait for.
	retryPause = 250 * time.Millisecond
)

// submitInOrder waits behind the earlier asks, and then for the pane. It has the keyboard only while it
// looks or types, so an answer or an interrupt can free the pane meanwhile.
func (k *keyboard) submitInOrder(ctx context.Context, prompt Prompt, deadline time.Time) (turnID string, err error) {
	// meant is the agent that had the pane when the call began, or else the first to come.
	var meant *watch.Tenant
	if !k.asks.TryAcquire(1) {
		if seen, err := k.pane.Look(ctx); err == nil {
			meant = listener(k.pane, seen)
		}
		if err := k.joinQueue(ctx, deadline); err != nil {
			return "", err
		}
	}
	defer k.asks.Release(1)
	for {
		k.awaitRest(ctx)
		err := k.use(ctx, func(h *hands, pane *drive.Pane) (err error) {
			h.tenant = meant
			turnID, err = k.submit(ctx, pane, prompt)
			meant = h.tenant
			return err
		})
		_, isBusy := errors.AsType[*registry.CannotSendError](err)
		if !isBusy || !time.Now().Before(deadline) {
			return turnID, err
		}
		if err := k.awaitFree(ctx, meant, deadline); err != nil {
			return "", err
		}
	}
}

// joinQueue gives a wait that runs out behind other asks the reason that holds those up.
func (k *keyboard) joinQueue(ctx context.Context, deadline time.Time) error {
	queued, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	if k.asks.Acquire(queued, 1) == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if v := k.session.Status().Verdict; !v.CanSend {
		return &registry.CannotSendError{Reason: v.CannotSendReason}
	}
	return &registry.CannotSendError{Reason: verdict.ReasonArmed}
}

// awaitFree returns when it is worth looking again at a pane that was not free, or at the deadline.
func (k *keyboard) awaitFree(ctx context.Context, meant *watch.Tenant, deadline time.Time) error {
	isWorthALook := func(state *service.Session) bool {
		return state.Verdict.CanSend || k.showsLeftover(state) || meant != nil && meant != k.pane.Tenant()
	}
	if status := k.session.Status(); isWorthALook(&status.Session) { // but one has just failed
		k.session.Await(ctx, min(retryPause, time.Until(deadline)), never)
	}
	k.session.Await(ctx, time.Until(deadline), isWorthALook)
	if k.session.IsClosed() {
		return registry.ErrNoSession
	}
	return context.Cause(ctx)
}

// awaitRest lets a person go on who has just erased a draft. It is no reason to refuse, so it takes no heed of the deadline.
func (k *keyboard) awaitRest(ctx context.Context) {
	status := k.session.Status()
	wasErased := status.DraftAt.After(*k.typedAt.Load()) && !status.LastStarted.StartedAt.After(status.DraftAt)
	if status.Verdict.CanSend && wasErased {
		k.session.Await(ctx, personRest-time.Since(status.DraftAt), never)
	}
}

func never(*service.Session) bool { return false }
