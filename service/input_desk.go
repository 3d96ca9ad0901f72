package service

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service/internal/drive"
)

// desk is what the callers who type into one pane share. Its zero value works.
type desk struct {
	// asks is held from the front of the queue until the prompt is in, and keyboard only while one types.
	asks, keyboard queue
	keys           keyring
	// asked is the last prompt that went in. The keyboard guards it.
	asked drive.Asked
	// draftAt is when a person's draft was last seen. The session's lock guards it.
	draftAt time.Time
}

// note is told each frame's verdict. A draft that shows while a caller has the keyboard is that one's.
func (d *desk) note(v *detector.Verdict) {
	if v.Input.Kind == detector.InputDraft && !d.keyboard.isHeld() {
		d.draftAt = time.Now()
	}
}

// drain waits until nobody is typing. At a shutdown, that is when a half-typed prompt has been taken back.
func (d *desk) drain() {
	_ = d.keyboard.enter(context.Background()) // it fails only with its context
	d.keyboard.leave()
}

// queue is a lock that serves its callers in order, and for which they can stop waiting.
type queue struct {
	mu sync.Mutex
	// line has a channel for each caller, which is closed when it comes to the front.
	line []chan struct{}
}

// enter succeeds at once if nobody is ahead, even with a context that has ended.
func (q *queue) enter(ctx context.Context) error {
	place := make(chan struct{})
	q.mu.Lock()
	q.line = append(q.line, place)
	isFirst := len(q.line) == 1
	q.mu.Unlock()
	if isFirst {
		return nil
	}
	select {
	case <-place:
		return nil
	case <-ctx.Done():
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.remove(slices.Index(q.line, place))
	return context.Cause(ctx)
}

func (q *queue) leave() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.remove(0)
}

func (q *queue) isHeld() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.line) > 0
}

func (q *queue) remove(at int) {
	if q.line = slices.Delete(q.line, at, at+1); at == 0 && len(q.line) > 0 {
		close(q.line[0])
	}
}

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
			return "", fmt.Errorf("the prompt %w: its idempotency key was used for another", ErrBadInput)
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
	stopped, isStopped := errors.AsType[*InputError](a.err)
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
	ctx, cancel := context.WithDeadlineCause(ctx, deadline, &CannotSendError{detector.ReasonArmed})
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
