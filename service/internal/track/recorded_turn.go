package track

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// How long the screen and the record wait for each other.
const (
	// screenLag is for the screen to show an end that the record has.
	screenLag = time.Second
	// haltLag is for the record to have an interrupt or a failure that the screen shows. Some leave no word there.
	haltLag = 500 * time.Millisecond
	// firstWordLag is for the record to have a turn that the screen has finished.
	firstWordLag = 2 * time.Second
)

// refreshRecorded takes the record's latest word on the open turn. If that has gone from it, the last one stands.
func (s *step) refreshRecorded() {
	s.turn.agentIsBusy = false
	if s.Record == nil {
		return
	}
	for _, talk := range s.Record.Conversations {
		if at := slices.IndexFunc(talk.Turns, func(turn RecordedTurn) bool { return turn.ID == s.ties.last.ID }); at >= 0 && talk.ID == s.ties.conversation {
			s.ties.last, s.turn.agentIsBusy = &talk.Turns[at], talk.IsBusy
			s.noteRecordedPrompts()
		}
	}
}

// followRecorded takes in a frame while the open turn is tied to the record.
func (s *step) followRecorded(e event, c change) {
	turn, told := &s.turn, s.ties.last
	if e == promptIsPutBack && turn.isOnScreen && !told.hasOutput() {
		s.finish(service.ResultInterrupted)
		s.adopt(c.frame)
		return
	}
	before := turn.view
	if e.showsTranscript() || e == endIsMissing {
		s.seeRecorded(c)
	}
	switch {
	case e == turnAsks || s.phase() == verdict.PhaseActive:
		turn.restsSince = time.Time{}
	case turn.restsSince.IsZero(), turn.view.Content != before.Content, turn.view.Ended != before.Ended:
		turn.restsSince = s.At
	}
	if !told.EndedAt.Equal(turn.toldEnd) {
		turn.toldEnd, turn.endToldAt = told.EndedAt, s.At
	}
	switch {
	case s.recordHasEnded(e):
		s.finishRecorded()
	case s.recordHasFallenSilent(e):
		result := turn.result(s.habits)
		s.ties.isSilent = result == service.ResultSuccess && !told.IsLeftToScreen
		s.finish(result)
	}
}

// seeRecorded keeps up with the screen, which has the kind of a failure, and must serve if the record falls silent.
func (s *step) seeRecorded(c change) {
	s.transcript = newTranscript(c.frame)
	if len(c.frame) == 0 {
		return
	}
	last := &c.frame[len(c.frame)-1]
	drawn, cut := promptOf(last)
	isOld := !s.turn.isOnScreen && !s.isAtWork() && len(c.added) == 0 && c.grown == nil && c.kind == carriedOn
	if isOld || last.Banner || last.Prompt != "" && last.Prompt != s.turn.drawn && !s.hasPromptDrawnAs(s.ties.last, drawn, cut) {
		s.turn.view = verdict.SeenTurn{}
		return
	}
	s.turn.isOnScreen = true
	s.turn.drawn = cmp.Or(last.Prompt, s.turn.drawn)
	s.turn.see(last)
}

func (s *step) recordHasEnded(e event) bool {
	turn, told := &s.turn, s.ties.last
	rests := !turn.restsSince.IsZero()
	if told.Result == "" {
		// More blocks can follow in a moment. A hook can still send the model back to work, and the screen would show that.
		return told.Answered && rests && s.At.Sub(turn.endToldAt) >= haltLag && (turn.view.Ended && e.showsTranscript() || !turn.agentIsBusy && s.At.Sub(turn.restsSince) >= s.Settle)
	}
	// A short turn can be over in the record before the screen has drawn any of it.
	isShown := rests && (turn.view.Content != 0 || !e.showsTranscript()) && (told.Result != service.ResultFailure || turn.view.Failure != nil)
	return isShown || s.At.Sub(turn.endToldAt) >= screenLag
}

func (s *step) recordHasFallenSilent(e event) bool {
	turn := &s.turn
	if !e.showsTranscript() || s.isAtWork() || turn.restsSince.IsZero() || s.ties.last.Result != "" {
		return false
	}
	rest := s.At.Sub(turn.restsSince)
	if turn.view.Result == verdict.ResultInterrupted || turn.view.Result == verdict.ResultFailure || s.ties.last.IsLeftToScreen {
		return rest >= haltLag
	}
	return rest >= recordLag && (turn.view.Ended || !turn.agentIsBusy)
}

// finishRecorded closes the open turn with the record's word. An armed prompt that has joined it ends with it.
func (s *step) finishRecorded() {
	told := s.ties.last
	turn := told.finish(s.turn.Turn, s.At)
	if turn.Result == service.ResultFailure {
		turn.Failure = s.datedFailure(cmp.Or(s.turn.view.Failure, turn.Failure), told.EndedAt)
	}
	if turn.Result == service.ResultInterrupted && turn.Response == "" && s.turn.view.Response != "" { // a part that only the screen has
		turn.Response, turn.ResponseTruncated = s.turn.response()
		turn.ResponseSource = service.ResponseFromScreen
	}
	turn.Continues = s.turn.view.Continues || slices.ContainsFunc(told.Jobs, func(job Job) bool { return !job.IsShell })
	s.ties.isSilent = false
	s.reports = reports{hooks: s.reports.hooks}
	s.followUps.drop(told.WokenBy)
	s.close(turn, told.Jobs)
	if s.claimHasJoined(told) {
		joined := told.finish(s.claim.Turn, s.At)
		joined.Prompt, joined.JoinedPrompts = told.promptsFor(s.claim.wanted)
		joined.StartedAt, joined.Failure = turn.StartedAt, turn.Failure
		s.changed, s.claim = append(s.changed, joined), claim{}
	}
	s.stillness = stillness{settled: true, isAssured: true}
}

func (t *Tracker) claimHasJoined(told *RecordedTurn) bool {
	return t.claim.wanted != "" && slices.ContainsFunc(told.Joined, func(prompt string) bool { return isSamePrompt(prompt, t.claim.wanted) })
}

// finish gives a turn this one's end and its replies.
func (t *RecordedTurn) finish(turn service.Turn, at time.Time) service.Turn {
	turn = finished(turn, cmp.Or(t.Result, service.ResultUnknown), at)
	if t.Answered && t.Result == "" {
		turn.Result = service.ResultSuccess
		if t.Failure != "" {
			turn.Result = service.ResultFailure
		}
	}
	if turn.Result == service.ResultFailure {
		turn.Failure = &verdict.Failure{Kind: verdict.FailureOther, Message: t.Failure}
	}
	if len(t.Blocks) > 0 && turn.Result != service.ResultUnknown {
		turn.Response, turn.ResponseTruncated, turn.ResponseSource = t.Blocks[len(t.Blocks)-1], t.Cut, service.ResponseFromAgent
		turn.FullResponse, turn.FullResponseTruncated = strings.Join(t.Blocks, "\n\n"), t.Cut || t.Gaps
		boundReplies(&turn)
	}
	return turn
}

// AsTurn is what the record alone says of a turn that has ended. It continues if it has jobs left.
func (t *RecordedTurn) AsTurn(wanted string) service.Turn {
	turn := t.finish(service.Turn{StartedAt: t.StartedAt, Continues: len(t.Jobs) > 0}, t.EndedAt)
	turn.Prompt, turn.JoinedPrompts = t.promptsFor(wanted)
	return turn
}

// LastWoken goes on from the first of some turns to each that its subagents wake, or withShells also its shells. The
// turn that it gives has as its Jobs those that are still awaited.
func LastWoken(turns []RecordedTurn, withShells bool) *RecordedTurn {
	var last RecordedTurn
	var awaited []Job
	for i, turn := range turns {
		left := slices.DeleteFunc(slices.Clone(awaited), func(job Job) bool { return slices.Contains(turn.WokenBy, job.ID) })
		if i == 0 || len(left) < len(awaited) && turn.Prompt == "" {
			last, left = turn, append(left, turn.Jobs...)
		}
		awaited = slices.DeleteFunc(left, func(job Job) bool { return job.IsShell && !withShells })
	}
	last.Jobs = awaited
	return &last
}
