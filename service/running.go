package service

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/panesense/panesense/detector"
)

// The most text that a turn's record keeps.
const (
	longestPrompt   = 16 << 10
	longestResponse = 64 << 10
	longestFailure  = 4 << 10
)

// start makes the armed turn, or a new one, the running turn.
func (a *advance) start(source detector.Source) {
	turn := a.armed.Turn
	if source == detector.SourceExplicitInput {
		a.armed = armedTurn{}
	} else {
		turn = a.newTurn(source)
	}
	turn.State, turn.StartedAt = TurnRunning, a.at
	a.running, a.settling = runningTurn{Turn: turn}, settling{}
	a.lastSource, a.lastFailure, a.typed = source, nil, ""
}

// startUnplaced starts a turn that the transcript does not show yet.
func (a *advance) startUnplaced(source detector.Source, prompt string) {
	a.start(source)
	if prompt != "" {
		a.running.Prompt = head(prompt, longestPrompt)
	}
	a.announce()
}

func (a *advance) announce() { a.changed = append(a.changed, a.running.Turn) }

// place ties the running turn to the last known turn on screen.
func (a *advance) place(seen *detector.SeenTurn) {
	last := &a.known[len(a.known)-1]
	if seen.Prompt != "" && !last.counted {
		a.running.Prompt = head(seen.Prompt, longestPrompt)
	}
	a.running.view, a.running.placed, last.counted = *seen, true, true
}

// see updates the view. A reply that was seen whole stays whole when a growing draft pushes its top off.
func (r *runningTurn) see(seen *detector.SeenTurn) {
	before := r.view
	r.view = *seen
	if seen.ResponseTruncated && seen.Content == before.Content && strings.HasSuffix(before.Response, seen.Response) {
		r.view.Response, r.view.ResponseTruncated = before.Response, before.ResponseTruncated
	}
}

// isOver reports whether a prompt that follows the turn starts another.
func (r *runningTurn) isOver() bool {
	return r.wasReady || r.view.Ended || r.view.Result != detector.ResultNone || detector.IsCommand(r.Prompt) && r.view.Content == 0
}

// result is how the turn ended, given that it has.
func (r *runningTurn) result() TurnResult {
	switch {
	case r.view.Result == detector.ResultInterrupted:
		return ResultInterrupted
	case r.view.Result == detector.ResultFailure:
		return ResultFailure
	// A slash command that made the agent work is a turn like any other.
	case detector.IsCommand(r.Prompt) && (r.view.Content == 0 || r.Prompt[0] == '!'):
		return ResultCommand
	case r.view.Result == detector.ResultSuccessCandidate:
		return ResultSuccess
	}
	return ResultUnknown
}

func (a *advance) finish(result TurnResult) {
	turn, view := a.running.finished(result, a.at), &a.running.view
	turn.Response, turn.ResponseTruncated = view.Response, view.ResponseTruncated
	if len(turn.Response) > longestResponse {
		turn.Response, turn.ResponseTruncated = tail(turn.Response, longestResponse), true
	}
	if result == ResultFailure {
		turn.Failure = a.datedFailure(view.Failure)
	}
	a.changed, a.running = append(a.changed, turn), runningTurn{}
}

func (t Turn) finished(result TurnResult, at time.Time) Turn {
	t.State, t.Result, t.FinishedAt = TurnFinished, result, at
	return t
}

// datedFailure adds resets_at. It is worked out at first sight only: later, "5am" would mean tomorrow.
func (a *advance) datedFailure(seen *detector.Failure) *detector.Failure {
	failure := detector.Failure{Kind: seen.Kind, Message: head(seen.Message, longestFailure), Resets: head(seen.Resets, longestFailure)}
	if a.lastFailure != nil && a.lastFailure.Resets == failure.Resets {
		failure.ResetsAt = a.lastFailure.ResetsAt
	} else {
		failure.ResetsAt = resetTime(failure.Resets, a.at)
	}
	a.lastFailure = &failure
	return a.lastFailure
}

// head and tail cut text to a size, at a character's edge, into memory of its own.
func head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for !utf8.RuneStart(text[size]) {
		size--
	}
	return strings.Clone(text[:size])
}

func tail(text string, size int) string {
	from := len(text) - size
	for !utf8.RuneStart(text[from]) {
		from++
	}
	return strings.Clone(text[from:])
}
