package service

import (
	"time"

	"github.com/panesense/panesense/detector"
)

// settling times how long the frames have shown the same finished turn.
type settling struct {
	content uint64
	ended   bool
	since   time.Time // zero while no candidate stands
	// settled says that content has stood for the window, and pending that the last frame waits for that.
	settled, pending bool
}

func (s *settling) interrupt() { s.since = time.Time{} }

// hasStood notes a frame that shows a finished turn, and reports whether the window has passed.
func (s *settling) hasStood(view *detector.SeenTurn, at time.Time, window time.Duration) bool {
	if view.Content != s.content {
		s.settled = false
	}
	if s.since.IsZero() || view.Content != s.content || view.Ended != s.ended {
		s.content, s.ended, s.since = view.Content, view.Ended, at
		return s.settled
	}
	if view.Ended {
		window /= 4
	}
	s.settled = s.settled || at.After(s.since) && at.Sub(s.since) >= window
	return s.settled
}

// conclude finishes the running turn if this frame decides it.
func (a *advance) conclude(frame []detector.SeenTurn) {
	a.settling.pending = false
	if a.phase() == detector.PhaseActive {
		a.settling.interrupt()
		a.running.wasReady = false
		return
	}
	if a.running.ID == "" {
		if len(frame) > 0 {
			a.settleUnrecorded(&frame[len(frame)-1])
		}
		return
	}
	result := a.running.result()
	atFirstSight := result == ResultInterrupted || result == ResultFailure || result == ResultCommand && a.running.view.Ended
	if stood := a.settling.hasStood(&a.running.view, a.at, a.settle); stood || atFirstSight {
		a.finish(result)
	} else {
		a.running.wasReady, a.settling.pending = true, true
	}
}

// settleUnrecorded judges a finished turn that has no running record, such as one on the first frame.
func (a *advance) settleUnrecorded(view *detector.SeenTurn) {
	switch view.Result {
	case detector.ResultSuccessCandidate:
		a.settling.pending = !a.settling.hasStood(view, a.at, a.settle)
	case detector.ResultFailure:
		a.datedFailure(view.Failure)
	default:
	}
}

// verdict is a frame's verdict with what the tracker knows besides. The tracker has taken that frame in.
func (t *tracker) verdict(seen *detector.Observation) detector.Verdict {
	v := seen.Verdict
	v.Evidence, v.Regions, v.Screen = nil, nil, nil
	settled := seen.Readable && t.settling.settled && !t.settling.pending && t.running.ID == "" && t.rolledBackSince.IsZero()
	if settled && v.LastTurn.Result == detector.ResultSuccessCandidate {
		v.LastTurn.Result = detector.ResultSuccess
	}
	if v.LastTurn.Result != detector.ResultNone && t.lastSource == detector.SourceExplicitInput {
		v.LastTurn.Source = t.lastSource
	}
	if v.LastTurn.Failure != nil && seen.Readable && t.lastFailure != nil {
		v.LastTurn.Failure = t.lastFailure
	}
	if settled && seen.OnlyEndInDoubt {
		v.CanSend, v.CannotSendReason = true, detector.ReasonNone
	}
	// In vim's NORMAL mode the screen looks ordinary, and keys are commands.
	forbid(&v, t.usesVim && !seen.VimInsert, detector.ReasonUncertain)
	forbid(&v, t.settling.pending || t.running.ID != "" || !t.rolledBackSince.IsZero(), detector.ReasonSettling)
	return v
}

// forbid gives a reason not to send, unless an earlier one applies.
func forbid(v *detector.Verdict, applies bool, reason detector.Reason) {
	if applies && v.CanSend {
		v.CanSend, v.CannotSendReason = false, reason
	}
}
