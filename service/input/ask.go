package input

import (
	"context"
	"errors"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
	"github.com/panesense/panesense/service/journal"
	"github.com/panesense/panesense/service/registry"
)

// Prompt is what [Typist.Ask] submits.
type Prompt struct {
	Text string
	// Command allows a text that the agent would run itself, such as "/compact" or "!make".
	Command bool
	// Key, if set, makes a repeat harmless, even after a restart: it gets the turn of the first ask with that
	// key, and types nothing.
	Key string

	// beforeKeys is called once its turn is armed, and before any of it is typed. An error stops the ask.
	beforeKeys func(turnID string) error
}

// Ask submits a prompt to a watched pane, and then waits for its turn and any that carry it on. The wait covers
// both that and the time before, in which the session may not exist yet, or the pane is not free. Callers that
// wait for one pane are served in order. If the pane is never free, the error is a [*registry.CannotSendError],
// and nothing was typed.
//
// A caller that leaves before the prompt is submitted has it taken back. After that the turn runs on.
func (t *Typist) Ask(ctx context.Context, id string, prompt Prompt, wait time.Duration, through ...registry.Through) (service.Turn, service.WaitEnd, error) {
	deadline := time.Now().Add(wait)
	through = append(through, registry.ThroughContinuing)
	k, turnID, err := t.submitTo(ctx, id, prompt, deadline)
	switch {
	case err == nil:
		return k.session.WaitTurn(ctx, turnID, time.Until(deadline), through...)
	case errors.Is(err, errRepeated):
		return t.waitTurn(ctx, id, turnID, time.Until(deadline), through, time.Now())
	}
	return service.Turn{}, "", err
}

// submitTo returns the prompt's turn. With errRepeated, an earlier ask has submitted it.
func (t *Typist) submitTo(ctx context.Context, id string, prompt Prompt, deadline time.Time) (k *keyboard, turnID string, err error) {
	defer logAct(ctx, "ask", id, time.Now(), &err)
	if prompt.Text, err = drive.CleanPrompt(prompt.Text, prompt.Command); err != nil {
		return nil, "", err
	}
	ctx, cancel := t.sessions.UntilClosed(ctx)
	defer cancel()
	wait := time.Until(deadline)
	key, text := journal.Hash(prompt.Key), journal.Hash(prompt.Text)
	first, mayRepeat := t.journal.Find(func(ask *journal.Ask) bool { return ask.Key == key && ask.Session == id && ask.Prompt == text })
	if mayRepeat {
		wait = max(wait, t.untilPanesAreKnown())
		if _, _, err := t.sessions.WaitTurn(ctx, id, first.Turn, 0); err == nil {
			wait = 0 // its pane is there, or has closed and will not be back
		}
	}
	k, err = t.keyboardOf(ctx, id, wait)
	if mayRepeat && errors.Is(err, registry.ErrNoSession) {
		return nil, first.Turn, errRepeated
	}
	if err != nil {
		return nil, "", err
	}
	turnID, err = t.submitOnce(ctx, k, id, prompt, deadline)
	return k, turnID, err
}
