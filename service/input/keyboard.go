package input

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

// keyboard is what the callers who type into one pane share.
type keyboard struct {
	session registry.Handle
	pane    *watch.Pane
	source  service.Typist
	// abandoned ends a little after a shutdown.
	abandoned context.Context //nolint:containedctx // It is the server's lifetime, not a request's.
	// asks is held from the front of the queue until the prompt is in, and inUse only while someone types.
	// Both serve their callers in order.
	asks, inUse *semaphore.Weighted
	keys        keyring

	// asked is the last prompt that went in. inUse guards it.
	asked drive.Asked
	// leftover is text of an ask that could not be taken back.
	leftover atomic.Pointer[drive.Leftover]
	// typedAt is when the last act that sent anything ended. A draft that was seen before then was that act's.
	typedAt atomic.Pointer[time.Time]
}

func newKeyboard(abandoned context.Context, session registry.Handle, pane *watch.Pane, source service.Typist) *keyboard {
	k := &keyboard{session: session, pane: pane, source: source, abandoned: abandoned, asks: semaphore.NewWeighted(1), inUse: semaphore.NewWeighted(1)}
	k.typedAt.Store(new(time.Time))
	return k
}

// use waits for the keyboard, also behind any other server, and has it while an act runs.
func (k *keyboard) use(ctx context.Context, act func(*hands, *drive.Pane) error) error {
	if k.inUse.Acquire(ctx, 1) != nil {
		return context.Cause(ctx)
	}
	defer k.inUse.Release(1)
	unlock, err := k.pane.Tenant().LockTerminal(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	h := &hands{keyboard: k}
	if err = act(h, h.drivenPane()); h.hasTyped {
		k.typedAt.Store(new(time.Now()))
	}
	return err
}
