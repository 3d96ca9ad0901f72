package input

import (
	"context"
	"errors"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/journal"
	"github.com/panesense/panesense/service/registry"
)

// startUp is how long a server may take to find its panes and their records.
const startUp = 3 * time.Second

func (t *Typist) untilPanesAreKnown() time.Duration { return time.Until(t.startedAt.Add(startUp)) }

// WaitTurn is [registry.Registry.WaitTurn], and also knows the turns that were asked for before a restart.
func (t *Typist) WaitTurn(ctx context.Context, id, turnID string, wait time.Duration, through ...registry.Through) (service.Turn, service.WaitEnd, error) {
	return t.waitTurn(ctx, id, turnID, wait, through, t.startedAt)
}

// waitTurn turns to the journal for a turn that no session has, if that was asked for before a given time.
func (t *Typist) waitTurn(ctx context.Context, id, turnID string, wait time.Duration, through []registry.Through, before time.Time) (service.Turn, service.WaitEnd, error) {
	turn, end, err := t.sessions.WaitTurn(ctx, id, turnID, wait, through...)
	if !errors.Is(err, registry.ErrNoTurn) && !errors.Is(err, registry.ErrNoSession) {
		return turn, end, err
	}
	ask, isKnown := t.journal.Find(func(ask *journal.Ask) bool { return ask.Turn == turnID && !ask.At.After(before) })
	if !isKnown {
		return turn, end, err
	}
	return service.Turn{ID: ask.Turn, State: service.TurnFinished, Source: verdict.SourceExplicitInput, Result: service.ResultUnknown}, service.WaitMatched, nil
}
