package input

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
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
	return t.followRecord(ctx, &ask, time.Now().Add(wait), through)
}

// followRecord follows a turn in the agent's record alone. Its result is unknown if that does not have it.
func (t *Typist) followRecord(ctx context.Context, ask *journal.Ask, deadline time.Time, through []registry.Through) (service.Turn, service.WaitEnd, error) {
	const pause, writtenWithin = 100 * time.Millisecond, 5 * time.Second
	asked := func(turn service.Turn) service.Turn {
		turn.ID, turn.Source = ask.Turn, verdict.SourceExplicitInput
		return turn
	}
	unknown := asked(service.Turn{State: service.TurnFinished, Result: service.ResultUnknown})
	session, err := t.sessions.Find(ctx, ask.Session, t.untilPanesAreKnown())
	if err != nil {
		return unknown, service.WaitMatched, ctx.Err()
	}
	pane, err := t.watcher.Pane(session)
	if err != nil || pane.Identity() != ask.Pane {
		return unknown, service.WaitMatched, nil //nolint:nilerr // That pane has gone, and its record with it.
	}
	running := asked(service.Turn{State: service.TurnRunning, Result: service.ResultNone, StartedAt: ask.At})
	for ; ; session.Await(ctx, pause, never) {
		// The screen is looked at first, so that the record is no older than it.
		status := session.Status()
		isAtRest := status.Verdict.Turn.Phase != verdict.PhaseActive && status.Verdict.Dialog == nil && status.LastStarted.State != service.TurnRunning
		told, prompt := t.findInRecord(pane.Recorded(ctx, ask.At), ask, slices.Contains(through, registry.ThroughBackground))
		switch {
		case told != nil && (told.Result != "" || told.Answered && isAtRest):
			if turn := told.AsTurn(prompt); !turn.Continues || isAtRest && !status.Verdict.Background.Running {
				return asked(turn), service.WaitMatched, nil
			}
		case isAtRest && time.Since(ask.At) > writtenWithin, status.ReplySource != service.ResponseFromAgent,
			told == nil && time.Since(ask.At) > takenWithin:
			return unknown, service.WaitMatched, nil
		}
		switch {
		case status.Verdict.Dialog != nil && !slices.Contains(through, registry.ThroughDialogs):
			return running, service.WaitDialog, nil
		case t.abandoned.Err() != nil:
			return running, service.WaitShutdown, nil //nolint:nilerr // A wait says so by its end.
		case session.IsClosed():
			// A closed session wakes every wait at once, and has no more to tell.
			return unknown, service.WaitMatched, nil
		case ctx.Err() != nil || !time.Now().Before(deadline):
			return running, service.WaitTimeout, ctx.Err()
		}
	}
}

// takenWithin is how long after its first key a prompt can start a turn.
const takenWithin = 30 * time.Second

// findInRecord gives the turn of an ask and its prompt, or the last of the turns that its background work has woken.
func (t *Typist) findInRecord(record *track.Record, ask *journal.Ask, withShells bool) (found *track.RecordedTurn, prompt string) {
	if record == nil {
		return nil, ""
	}
	// The ask may have been cut off before its Enter, and then an equal one must not stand in for it.
	from, to, hasTwin := ask.At.Truncate(time.Millisecond), ask.At.Add(takenWithin), false
	t.journal.Find(func(other *journal.Ask) bool {
		if other.Pane == ask.Pane && other.At.After(ask.At) && other.At.Before(to) {
			to = other.At
		}
		hasTwin = hasTwin || other.Pane != ask.Pane && other.Words == ask.Words && other.At.Sub(ask.At).Abs() < takenWithin
		return false
	})
	for _, talk := range record.Conversations {
		at := slices.IndexFunc(talk.Turns, func(turn track.RecordedTurn) bool {
			return !turn.StartedAt.Before(from) && turn.StartedAt.Before(to) && journal.HashOfWords(turn.Prompt) == ask.Words
		})
		switch {
		case at < 0:
		case found != nil, hasTwin && !talk.IsOwn:
			return nil, ""
		default:
			found, prompt = track.LastWoken(talk.Turns[at:], withShells), talk.Turns[at].Prompt
		}
	}
	return found, prompt
}
