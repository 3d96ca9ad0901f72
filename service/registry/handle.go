package registry

import (
	"context"
	"errors"
	"time"

	"github.com/panesense/panesense/service"
)

// Handle is one session, under whatever id it has by now. A caller who types holds on to one, since an id can
// pass to another pane between two keys. Handles of the same session are equal.
type Handle struct{ s *session }

// Find returns a session, and waits up to wait for it to exist.
func (r *Registry) Find(ctx context.Context, id string, wait time.Duration) (Handle, error) {
	for deadline := time.Now().Add(wait); ; {
		if r.shutdown.Err() != nil {
			return Handle{}, ErrShutdown
		}
		if ctx.Err() != nil {
			return Handle{}, context.Cause(ctx)
		}
		created := r.nextCreation()
		s, err := r.lock(id)
		if err == nil {
			s.mu.Unlock()
			return Handle{s}, nil
		}
		if !errors.Is(err, ErrNoSession) || !time.Now().Before(deadline) {
			return Handle{}, err
		}
		r.sleep(ctx, created, time.Until(deadline))
	}
}

func (h Handle) lock() (unlock func()) {
	h.s.mu.Lock()
	return h.s.mu.Unlock
}

// Feed is nil for a session whose frames are posted.
func (h Handle) Feed() *Feed {
	defer h.lock()()
	return h.s.feed
}

// IsClosed reports whether the session has ended.
func (h Handle) IsClosed() bool {
	defer h.lock()()
	return h.s.closed
}

// Status is a session with what only a caller who types needs to know of it.
type Status struct {
	service.Session
	// DialogSince is when the open dialog was first seen, and DraftAt when any draft was last.
	DialogSince, DraftAt time.Time
	// LastStarted is the turn that started last. Its ID is empty if none has.
	LastStarted service.Turn
	// MayHaveStarted says that the armed prompt may be under way, although no turn is known to be its own.
	MayHaveStarted bool
	// InNormalMode says that the box is in vim's NORMAL mode, and IsScrolled that the screen shows older rows.
	InNormalMode, IsScrolled bool
}

// Status is the session as it stands, or as it closed.
func (h Handle) Status() Status {
	defer h.lock()()
	s := h.s
	s.refresh()
	status := Status{Session: s.state, DialogSince: s.dialogSince, DraftAt: s.draftAt, MayHaveStarted: s.tracker.MayHaveStarted()}
	status.InNormalMode, status.IsScrolled = s.tracker.InNormalMode(), s.tracker.IsScrolled()
	var latest time.Time
	for _, turn := range s.turns {
		at := turn.StartedAt
		if at.IsZero() && turn.Result == service.ResultFailure { // a hook has refused its prompt
			at = turn.FinishedAt
		}
		if !at.IsZero() && !at.Before(latest) {
			latest, status.LastStarted = at, turn.Turn
		}
	}
	return status
}

// HasStarted reports whether a frame has shown a turn.
func (h Handle) HasStarted(turnID string) bool {
	defer h.lock()()
	turn := h.s.find(turnID)
	return turn != nil && !turn.StartedAt.IsZero()
}

// Await returns once a state meets a condition, the session closes or the time is up. The condition is called
// under the session's lock.
func (h Handle) Await(ctx context.Context, wait time.Duration, holds func(*service.Session) bool) {
	defer h.lock()()
	h.s.registry.await(ctx, h.s, wait, func(s *session) bool { return s.closed || holds(&s.state) })
}

// Arm is [Registry.Arm] with no wait.
func (h Handle) Arm(prompt string) (service.Turn, error) {
	defer h.lock()()
	return h.s.arm(prompt)
}

// Disarm is [Registry.Disarm].
func (h Handle) Disarm(turnID string) error {
	defer h.lock()()
	return h.s.disarm(turnID)
}

// WaitTurn is [Registry.WaitTurn].
func (h Handle) WaitTurn(ctx context.Context, turnID string, wait time.Duration, through ...Through) (service.Turn, service.WaitEnd, error) {
	defer h.lock()()
	return h.s.waitTurn(ctx, turnID, wait, through)
}

// RetireDialog gives the open dialog a new id at the next frame, so that it must be judged again.
func (h Handle) RetireDialog() {
	defer h.lock()()
	h.s.tracker.RetireDialog()
}
