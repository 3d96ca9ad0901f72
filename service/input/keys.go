package input

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/registry"
)

// mostKeys is how many idempotency keys a session remembers.
const mostKeys = 1000

var errRepeated = errors.New("an earlier ask had this key")

// keyring remembers the asks that had a key.
type keyring struct {
	mu   sync.Mutex
	asks []*keyedAsk // oldest first
}

// keyedAsk holds hashes, so that its size is fixed and no text is kept.
type keyedAsk struct {
	key, prompt [sha256.Size]byte
	// done is closed once turnID and err are set.
	done   chan struct{}
	turnID string
	err    error
}

// once calls submit, unless an ask with the prompt's key has done so. It then gives that one's turn, with
// errRepeated. A repeat that comes early waits for the first, and takes its place if that submits nothing.
func (k *keyring) once(ctx context.Context, prompt Prompt, deadline time.Time, submit func() (string, error)) (string, error) {
	if prompt.Key == "" {
		return submit()
	}
	mine := &keyedAsk{key: sha256.Sum256([]byte(prompt.Key)), prompt: sha256.Sum256([]byte(prompt.Text)), done: make(chan struct{})}
	for {
		first := k.add(mine)
		if first == mine {
			defer k.finish(mine)
			mine.turnID, mine.err = submit()
			return mine.turnID, mine.err
		}
		if first.prompt != mine.prompt {
			return "", fmt.Errorf("the prompt %w: its idempotency key was used for another", ErrInvalid)
		}
		switch err := first.wait(ctx, deadline); {
		case err != nil:
			return "", err
		case first.err == nil:
			return first.turnID, errRepeated
		case first.wentOut():
			return "", first.err
		}
	}
}

// add returns the ask that has this one's key, which is itself if there was none.
func (k *keyring) add(ask *keyedAsk) *keyedAsk {
	k.mu.Lock()
	defer k.mu.Unlock()
	if at := slices.IndexFunc(k.asks, func(known *keyedAsk) bool { return known.key == ask.key }); at >= 0 {
		return k.asks[at]
	}
	if oldest := slices.IndexFunc(k.asks, (*keyedAsk).isDone); oldest >= 0 && len(k.asks) >= mostKeys {
		k.asks = slices.Delete(k.asks, oldest, oldest+1)
	}
	k.asks = append(k.asks, ask)
	return ask
}

// finish frees the key of an ask that has submitted nothing.
func (k *keyring) finish(ask *keyedAsk) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !ask.wentOut() {
		k.asks = slices.DeleteFunc(k.asks, func(known *keyedAsk) bool { return known == ask })
	}
	close(ask.done)
}

// wentOut reports whether the agent may have the prompt, alone or not.
func (a *keyedAsk) wentOut() bool {
	stopped, isStopped := errors.AsType[*Error](a.err)
	return a.err == nil || isStopped && (stopped.Reason == ReasonMixedPrompt || stopped.TextLeft)
}

func (a *keyedAsk) isDone() bool {
	select {
	case <-a.done:
		return true
	default:
		return false
	}
}

func (a *keyedAsk) wait(ctx context.Context, deadline time.Time) error {
	ctx, cancel := context.WithDeadlineCause(ctx, deadline, &registry.CannotSendError{Reason: verdict.ReasonArmed})
	defer cancel()
	select {
	case <-a.done:
	case <-ctx.Done():
	}
	if a.isDone() {
		return nil
	}
	return context.Cause(ctx)
}
