package input

import (
	"context"
	"errors"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
	"github.com/panesense/panesense/service/internal/keys"
	"github.com/panesense/panesense/service/internal/proc"
	"github.com/panesense/panesense/service/watch"
)

// lastKeys is how long after a shutdown an act may still look and type, to take its text back.
const lastKeys = 1500 * time.Millisecond

// hands is one act at a keyboard. It reaches the pane under whatever id that has at each step, and only while
// the agent that its first look showed has the terminal.
type hands struct {
	*keyboard
	// tenant is nil until a look has shown an agent that takes keys.
	tenant   *watch.Tenant
	hasTyped bool
}

func (h *hands) drivenPane() *drive.Pane {
	press := func(isBlind bool) func(context.Context, ...string) error {
		return func(ctx context.Context, keys ...string) error {
			return h.send(ctx, isBlind, func(ctx context.Context) error { return h.source.Press(ctx, h.pane.ID(), keys...) })
		}
	}
	pane := &drive.Pane{
		Look: h.look, Press: press(false), PressBlind: press(true),
		Paste: func(ctx context.Context, text string) error {
			return h.send(ctx, false, func(ctx context.Context) error { return h.source.Paste(ctx, h.pane.ID(), text) })
		},
		Bindings: func() keys.Bindings { return h.pane.Tenant().Bindings() },
	}
	if source, has := h.source.(service.ModeLeaver); has {
		pane.LeaveMode = func(ctx context.Context) error { return source.LeaveMode(ctx, h.pane.ID()) }
	}
	return pane
}

func (h *hands) send(ctx context.Context, isBlind bool, write func(context.Context) error) error {
	if h.session.IsClosed() { // another pane may have its id by now
		return drive.ErrGone
	}
	if !isBlind {
		if err := h.checkTenant(); err != nil {
			return err
		}
	}
	h.hasTyped = true
	err := h.untilAbandoned(ctx, write)
	if errors.Is(err, service.ErrKeysDiverted) {
		return drive.ErrDiverted
	}
	return err
}

// checkTenant looks at the agent's process now.
func (h *hands) checkTenant() error {
	switch {
	case h.tenant == nil:
		return drive.ErrDeaf
	case h.tenant != h.pane.Tenant():
		return drive.ErrReplaced
	}
	switch h.tenant.Hearing() {
	case proc.Gone, proc.Behind:
		return drive.ErrGone
	case proc.Deaf:
		return drive.ErrDeaf
	default:
		return nil
	}
}

// look captures the pane, and adds what its session knows once it has taken that frame in.
func (h *hands) look(ctx context.Context) (drive.View, error) {
	var seen *verdict.Observation
	err := h.untilAbandoned(ctx, func(ctx context.Context) (err error) {
		seen, err = h.pane.Look(ctx)
		return err
	})
	if h.session.IsClosed() {
		return drive.View{}, drive.ErrGone
	}
	if err != nil {
		return drive.View{}, err
	}
	if h.tenant == nil {
		h.tenant = listener(h.pane, seen)
	}
	if err := h.checkTenant(); err != nil && !errors.Is(err, drive.ErrDeaf) {
		return drive.View{}, err
	}
	status := h.session.Status()
	return drive.View{
		Observation: seen, DialogID: status.DialogID, DialogAge: time.Since(status.DialogSince),
		Turn: status.LastStarted.ID, Running: status.LastStarted.State == service.TurnRunning,
		InNormalMode: status.InNormalMode, IsScrolled: status.IsScrolled,
	}, nil
}

// listener is the tenant of a pane that shows an agent which takes keys, or nil.
func listener(pane *watch.Pane, seen *verdict.Observation) *watch.Tenant {
	if tenant := pane.Tenant(); seen.Verdict.Agent != verdict.AgentUnknown && tenant.Hearing().TakesKeys() {
		return tenant
	}
	return nil
}

// untilAbandoned makes one call to the source, which a shutdown cuts short after lastKeys.
func (k *keyboard) untilAbandoned(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(k.abandoned, cancel)()
	if k.abandoned.Err() == nil {
		if err := call(ctx); err == nil || k.abandoned.Err() == nil {
			return err
		}
	}
	return drive.ErrAbandoned
}
