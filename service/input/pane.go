package input

import (
	"context"
	"errors"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
)

// drivenPane connects package drive to the pane, under whatever id that has at each step.
func (k *keyboard) drivenPane(noteTyping func()) *drive.Pane {
	send := func(write func(paneID string) error) error {
		if k.session.IsClosed() { // another pane may have its id by now
			return drive.ErrGone
		}
		noteTyping()
		err := write(k.pane.ID())
		if errors.Is(err, service.ErrKeysDiverted) {
			return drive.ErrDiverted
		}
		return err
	}
	return &drive.Pane{
		Look: k.look,
		Paste: func(ctx context.Context, text string) error {
			return send(func(paneID string) error { return k.source.Paste(ctx, paneID, text) })
		},
		Press: func(ctx context.Context, keys ...string) error {
			return send(func(paneID string) error { return k.source.Press(ctx, paneID, keys...) })
		},
	}
}

// look captures the pane, and adds what its session knows once it has taken that frame in.
func (k *keyboard) look(ctx context.Context) (drive.View, error) {
	seen, err := k.pane.Look(ctx)
	if k.session.IsClosed() {
		return drive.View{}, drive.ErrGone
	}
	if err != nil {
		return drive.View{}, err
	}
	status := k.session.Status()
	return drive.View{
		Observation: seen, DialogID: status.DialogID, DialogAge: time.Since(status.DialogSince),
		Turn: status.LastStarted.ID, Running: status.LastStarted.State == service.TurnRunning,
	}, nil
}
