package input

import (
	"context"
	"errors"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/drive"
	"github.com/panesense/panesense/service/registry"
)

// Prompt is what [Typist.Ask] submits.
type Prompt struct {
	Text string
	// Command allows a text that the agent would run itself, such as "/compact" or "!make".
	Command bool
	// Key, if set, makes a repeat harmless: it gets the turn of the first ask with that key, and types nothing.
	Key string
}

// Ask submits a prompt to a watched pane, and then waits for its turn as [registry.Registry.WaitTurn] does. The
// wait covers both that and the time before, in which the session may not exist yet, or the pane is not free.
// Callers that wait for one pane are served in order. If the pane is never free, the error is a
// [*registry.CannotSendError], and nothing was typed.
//
// A caller that leaves before the prompt is submitted has it taken back. After that the turn runs on.
func (t *Typist) Ask(ctx context.Context, id string, prompt Prompt, wait time.Duration, through ...registry.Through) (service.Turn, service.WaitEnd, error) {
	deadline := time.Now().Add(wait)
	k, turnID, err := t.submitOnce(ctx, id, prompt, deadline)
	if err != nil && !errors.Is(err, errRepeated) {
		return service.Turn{}, "", err
	}
	return k.session.WaitTurn(ctx, turnID, time.Until(deadline), append(through, registry.ThroughContinuing)...)
}

// submitOnce returns the prompt's turn. With errRepeated, an earlier ask has submitted it.
func (t *Typist) submitOnce(ctx context.Context, id string, prompt Prompt, deadline time.Time) (k *keyboard, turnID string, err error) {
	defer logAct(ctx, "ask", id, time.Now(), &err)
	if err := drive.CheckPrompt(prompt.Text, prompt.Command); err != nil {
		return nil, "", err
	}
	ctx, cancel := t.sessions.UntilClosed(ctx)
	defer cancel()
	if k, err = t.keyboardOf(ctx, id, time.Until(deadline)); err != nil {
		return nil, "", err
	}
	turnID, err = k.keys.once(ctx, prompt, deadline, func() (string, error) { return k.submitInOrder(ctx, prompt, deadline) })
	return k, turnID, err
}
