package input

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/drive"
	"github.com/panesense/panesense/service/journal"
	"github.com/panesense/panesense/service/registry"
)

var (
	errRepeated = errors.New("an earlier ask had this key")
	errKeyTaken = fmt.Errorf("the prompt %w: its idempotency key was used for another", ErrInvalid)
)

// keyring is what the journal does not say of one pane's idempotency keys.
type keyring struct {
	// open has an *openAsk for each key whose ask is under way.
	open sync.Map
	// failed has an *Error for each key whose ask failed when its prompt may have gone out.
	failed sync.Map
}

type openAsk struct {
	prompt string
	done   chan struct{}
}

// submitOnce submits a prompt and writes that in the journal. If an ask with its key is there already, it gives
// that one's turn with errRepeated.
func (t *Typist) submitOnce(ctx context.Context, k *keyboard, id string, prompt Prompt, deadline time.Time) (string, error) {
	mine := journal.Ask{Session: id, Pane: k.pane.Identity(), Prompt: journal.Hash(prompt.Text), Words: journal.HashOfWords(prompt.Text)}
	var doubtful journal.Ask
	if prompt.Key != "" {
		mine.Key = journal.Hash(prompt.Key)
		release, err := k.keys.hold(ctx, &mine, deadline)
		if err != nil {
			return "", err
		}
		defer release()
		first, isRepeat := t.journal.Find(func(ask *journal.Ask) bool { return ask.Key == mine.Key && ask.Pane == mine.Pane })
		if isRepeat {
			if err := k.keys.checkRepeat(&first, &mine); err != nil {
				return first.Turn, err
			}
			doubtful = first
		}
	}
	prompt.beforeKeys = func(turnID string) error {
		if doubtful.Turn != "" && t.mayHaveRun(k, &doubtful) {
			return errRepeated
		}
		t.journal.Withdraw(doubtful.Turn, mine.Turn)
		doubtful, mine.Turn, mine.At = journal.Ask{}, turnID, time.Now()
		k.keys.failed.Delete(mine.Key)
		t.journal.Add(mine)
		return nil
	}
	turnID, err := k.submitInOrder(ctx, prompt, deadline)
	switch stopped, isStopped := errors.AsType[*Error](err); {
	case err == nil:
	case errors.Is(err, errRepeated):
		return doubtful.Turn, err
	case !isStopped || !stopped.TextLeft && stopped.Step != drive.StepSubmit:
		t.journal.Withdraw(mine.Turn)
	case mine.Key != "" && mine.Turn != "":
		k.keys.failed.Store(mine.Key, stopped)
	}
	return turnID, err
}

// hold waits until no other ask with this one's key is under way, and keeps later ones waiting until the release.
func (r *keyring) hold(ctx context.Context, ask *journal.Ask, deadline time.Time) (release func(), err error) {
	ctx, cancel := context.WithDeadlineCause(ctx, deadline, &registry.CannotSendError{Reason: verdict.ReasonArmed})
	defer cancel()
	mine := &openAsk{prompt: ask.Prompt, done: make(chan struct{})}
	for {
		held, isTaken := r.open.LoadOrStore(ask.Key, mine)
		if !isTaken {
			return func() {
				r.open.Delete(ask.Key)
				close(mine.done)
			}, nil
		}
		first := held.(*openAsk)
		if first.prompt != mine.prompt {
			return nil, errKeyTaken
		}
		select {
		case <-first.done:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// checkRepeat is nil if a repeat may try again, because the first ask failed without being seen to start a turn.
func (r *keyring) checkRepeat(first, repeat *journal.Ask) error {
	switch failure, hasFailed := r.failed.Load(first.Key); {
	case first.Prompt != repeat.Prompt:
		return errKeyTaken
	case !hasFailed:
		return errRepeated
	case failure.(*Error).Reason == ReasonMixedPrompt:
		return failure.(*Error)
	}
	return nil
}

// mayHaveRun reports whether the pane has had a turn since a failed ask that no other ask accounts for. Its
// Enter may have arrived late, or a person may have submitted what it left.
func (t *Typist) mayHaveRun(k *keyboard, failed *journal.Ask) bool {
	status := k.session.Status()
	turns, _ := t.sessions.Turns(status.ID)
	for _, turn := range turns {
		if turn.StartedAt.Before(failed.At) {
			continue
		}
		if _, wasAsked := t.journal.Find(func(ask *journal.Ask) bool { return ask.Turn == turn.ID }); !wasAsked {
			return true
		}
	}
	// The turns between may have been dropped.
	return status.TurnsDropped > 0 && (len(turns) == 0 || turns[0].StartedAt.After(failed.At))
}
