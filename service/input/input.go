// Package input types into watched panes: it asks, answers, interrupts and dismisses. It decides whose turn at a pane's
// keyboard it is, and makes a repeated ask harmless. The keys themselves are the work of internal/drive.
//
// Every act is logged to the context's zerolog logger, without its text.
package input

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
	"github.com/panesense/panesense/service/journal"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

// Error is why an act was refused or stopped. It has the Step and the Reason, and TextLeft if what was typed
// could not be taken back.
type Error = drive.Error

// Step is the part of an act at which an [Error] came.
type Step = drive.Step

// StepWait is the step before any key.
const StepWait = drive.StepWait

// Choice is an answer to a dialog: its DialogID, either a Role or Options, and Text for a text field.
type Choice = drive.Choice

// ErrInvalid is behind the refusal of a prompt or a choice as such. No key has been sent.
var ErrInvalid = drive.ErrInvalid

// The reasons that only an [Error] gives.
const (
	ReasonDialogChanged = drive.ReasonDialogChanged
	ReasonNotRunning    = drive.ReasonNotRunning
	ReasonKeysUnknown   = drive.ReasonKeysUnknown
	ReasonNotSeen       = drive.ReasonNotSeen
	ReasonMixedPrompt   = drive.ReasonMixedPrompt
	ReasonAgentChanged  = drive.ReasonAgentChanged
	ReasonPaneChanged   = drive.ReasonPaneChanged
)

// Typist is the only thing in panesense that sends a key.
type Typist struct {
	sessions  *registry.Registry
	watcher   *watch.Watcher
	journal   *journal.Journal
	startedAt time.Time
	abandoned context.Context //nolint:containedctx // It is the server's lifetime, not a request's.

	mu        sync.Mutex
	keyboards map[registry.Handle]*keyboard
}

// New returns a typist for a watcher's panes. It writes each ask in the journal.
func New(sessions *registry.Registry, watcher *watch.Watcher, asks *journal.Journal) *Typist {
	abandoned, abandon := context.WithCancel(context.Background())
	sessions.AfterClose(func() { time.AfterFunc(lastKeys, abandon) })
	return &Typist{
		sessions: sessions, watcher: watcher, journal: asks, startedAt: time.Now(), abandoned: abandoned,
		keyboards: map[registry.Handle]*keyboard{},
	}
}

// Answer answers the open dialog, if it is still the one that the choice names, and returns the session once
// that dialog has closed.
func (t *Typist) Answer(ctx context.Context, id string, choice Choice) (service.Session, error) {
	refusal := drive.CleanChoice(&choice)
	return t.act(ctx, id, "answer", refusal, func(ctx context.Context, k *keyboard, pane *drive.Pane) error {
		err := pane.Answer(ctx, choice)
		// The key may have worked, and the next dialog look just the same. No repeat of this answer may reach that.
		if stopped, ok := errors.AsType[*Error](err); ok && stopped.Reason == drive.ReasonNotSeen {
			k.session.RetireDialog()
			_, _ = pane.Begin(ctx)
		}
		return err
	})
}

// Interrupt stops the running turn, and returns the session once the pane shows that.
func (t *Typist) Interrupt(ctx context.Context, id string) (service.Session, error) {
	return t.act(ctx, id, "interrupt", nil, func(ctx context.Context, k *keyboard, pane *drive.Pane) error {
		return pane.Interrupt(ctx, k.asked)
	})
}

// Dismiss brings the pane back to its box: it closes a menu, a viewer or help, scrolls to the end, and leaves vim's
// NORMAL mode. It answers no dialog. With a draft, it also empties the box, and fails if that holds another text.
func (t *Typist) Dismiss(ctx context.Context, id string, draft *string) (service.Session, error) {
	return t.act(ctx, id, "dismiss", nil, func(ctx context.Context, _ *keyboard, pane *drive.Pane) error {
		return pane.Dismiss(ctx, draft)
	})
}

// act does something at a pane's keyboard, unless it is refused, and returns the session as that leaves it.
func (t *Typist) act(ctx context.Context, id, name string, refusal error, do func(context.Context, *keyboard, *drive.Pane) error) (_ service.Session, err error) {
	defer logAct(ctx, name, id, time.Now(), &err)
	if refusal != nil {
		return service.Session{}, refusal
	}
	ctx, cancel := t.sessions.UntilClosed(ctx)
	defer cancel()
	k, err := t.keyboardOf(ctx, id, 0)
	if err != nil {
		return service.Session{}, err
	}
	err = k.use(ctx, func(_ *hands, pane *drive.Pane) error { return do(ctx, k, pane) })
	// The session is still there to describe if the answer was to quit.
	return k.session.Status().Session, err
}

// keyboardOf waits up to wait for a session to exist, and returns the keyboard of its pane.
func (t *Typist) keyboardOf(ctx context.Context, id string, wait time.Duration) (*keyboard, error) {
	session, err := t.sessions.Find(ctx, id, wait)
	if err != nil {
		return nil, err
	}
	pane, err := t.watcher.Pane(session)
	if err != nil {
		return nil, err
	}
	source, can := pane.Source().(service.Typist)
	if !can {
		return nil, watch.ErrNotWatched
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.keyboards[session] == nil {
		maps.DeleteFunc(t.keyboards, func(old registry.Handle, _ *keyboard) bool { return old.IsClosed() })
		t.keyboards[session] = newKeyboard(t.abandoned, session, pane, source)
	}
	return t.keyboards[session], nil
}
