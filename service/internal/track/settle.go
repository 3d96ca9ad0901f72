package track

import (
	"cmp"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// The parts of the settling window that are enough once the agent has drawn its end-of-turn row.
const (
	endedShare = 4
	// closeShare is for frames that are close enough together to catch a repaint.
	closeShare = 16
)

// stillness times how long the frames have shown the same finished turn.
type stillness struct {
	content uint64
	ended   bool
	since   time.Time // zero while no candidate stands
	// settled says that content has stood for the window, and pending that the last frame waits for that.
	settled, pending bool
	// isAssured says that the agent's record has ended the turn, so that whatever is drawn of it needs no wait.
	isAssured bool
}

func (s *stillness) interrupt() { s.since = time.Time{} }

// hasStood notes a frame that shows a finished turn, and reports whether the window has passed.
func (s *stillness) hasStood(view *verdict.SeenTurn, at time.Time, window time.Duration) bool {
	switch {
	case s.isAssured:
	case view.Content != s.content || view.Ended != s.ended:
		*s = stillness{content: view.Content, ended: view.Ended, since: at}
	case s.since.IsZero():
		s.since = at
	case at.Sub(s.since) >= window:
		s.settled = true
	}
	return s.settled
}

// conclude finishes the open turn if this frame decides it.
func (s *step) conclude(e event, frame []verdict.SeenTurn) {
	if s.turn.view.Content != 0 || e == turnAsks {
		s.turn.outputAt = cmp.Or(s.turn.outputAt, s.At)
	}
	s.turn.hasCompacted = s.turn.hasCompacted || s.state != idle && s.Seen.Verdict.Turn.Activity == verdict.ActivityCompacting
	if !e.showsTranscript() {
		if s.stillness.interrupt(); e == endIsMissing && s.isAtWork() {
			s.beginIfSent()
		}
		return
	}
	s.catchUp()
	s.beginIfSent()
	s.stillness.pending = false
	if showsStart(&s.turn.view) || s.state != idle && !s.Armed() {
		s.reconsider(&s.turn.view)
		s.announce()
	}
	switch {
	case s.state == recorded:
	case s.isAtWork():
		s.stillness.interrupt()
		if s.state == settling {
			s.state = running
		}
	case s.state == idle:
		s.rest(frame, e)
	default:
		s.settle()
	}
}

// settle takes in a frame in which the open turn is not at work, and finishes it if it is over for sure.
func (s *step) settle() {
	result, view := s.turn.result(s.habits), &s.turn.view
	window := s.window(view)
	switch {
	case s.ties.isExpected() && !s.turn.hasRivals && result != service.ResultCommand:
		window = max(window, firstWordLag)
	// Some agents report a reply a moment after they have drawn it.
	case s.reports.areExpected(s.habits, s.Frequent) && s.reports.about(&s.turn, s.habits).response == "":
		window = s.Settle
	}
	hasStood := s.stillness.hasStood(view, s.At, window)
	if hasStood || result == service.ResultInterrupted || result == service.ResultFailure || result == service.ResultCommand && view.Ended {
		s.finish(result)
		return
	}
	if s.stillness.pending = true; s.state == running {
		s.state = settling
	}
}

func (s *step) window(view *verdict.SeenTurn) time.Duration {
	switch {
	case !view.Ended:
		return s.Settle
	case s.Frequent:
		return s.Settle / closeShare
	}
	return s.Settle / endedShare
}

// rest takes in a frame with no turn under way. Its last turn may have had no record, as on a first frame.
func (s *step) rest(frame []verdict.SeenTurn, e event) {
	if old := s.At.Add(-recordLag); e == transcriptIsNew {
		s.ties.since = s.At
	} else if old.After(s.ties.since) {
		s.ties.since = old
	}
	s.followUps.lapse(&s.Seen.Verdict, s.At)
	s.reports = s.reports.since(s.At.Add(-blindAfter))
	if len(frame) == 0 {
		return
	}
	switch last := &frame[len(frame)-1]; last.Result {
	case verdict.ResultSuccessCandidate:
		s.stillness.pending = !s.stillness.hasStood(last, s.At, s.window(last))
	case verdict.ResultFailure:
		writtenAt := s.recordedFailureAt()
		if e != transcriptIsNew && s.lastFailure != nil && last.Failure != nil && s.lastFailure.Resets != last.Failure.Resets {
			writtenAt = s.At // it has changed under our eyes
		}
		s.datedFailure(last.Failure, writtenAt)
	default:
	}
}

// recordedFailureAt is when the pane's own record has its last turn fail, or zero.
func (s *step) recordedFailureAt() (at time.Time) {
	if s.Record == nil {
		return at
	}
	for _, talk := range s.Record.Conversations {
		if last := len(talk.Turns) - 1; talk.IsOwn && last >= 0 && talk.Turns[last].Result == service.ResultFailure {
			at = talk.Turns[last].EndedAt
		}
	}
	return at
}

// Verdict is a frame's verdict with what the tracker knows besides. The tracker has taken that frame in.
func (t *Tracker) Verdict(seen *verdict.Observation) verdict.Verdict {
	v := seen.Verdict
	atRest := t.state == idle && !t.stillness.pending && t.goneSince.IsZero() && len(t.held) == 0
	settled := atRest && seen.Readable && t.stillness.settled
	if settled && v.LastTurn.Result == verdict.ResultSuccessCandidate {
		v.LastTurn.Result = verdict.ResultSuccess
	}
	if v.LastTurn.Result != verdict.ResultNone && t.lastSource == verdict.SourceExplicitInput {
		v.LastTurn.Source = t.lastSource
	}
	if v.LastTurn.Failure != nil && seen.Readable && t.lastFailure != nil {
		v.LastTurn.Failure = t.lastFailure
	}
	if settled && seen.OnlyEndInDoubt {
		v.CanSend = true
		v.CannotSendReason = verdict.ReasonNone
	}
	t.describeDialog(&v)
	Forbid(&v, t.InNormalMode(), verdict.ReasonUncertain)
	Forbid(&v, !atRest, verdict.ReasonSettling)
	return v
}

// Forbid gives a reason not to send, unless an earlier one applies.
func Forbid(v *verdict.Verdict, applies bool, reason verdict.Reason) {
	if applies && v.CanSend {
		v.CanSend = false
		v.CannotSendReason = reason
	}
}
