package registry

import (
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// need is why a pane needs a person. cause is the id of the dialog or turn behind it, so that one dialog or
// failure after another is a new need.
type need struct {
	reason service.AttentionReason
	cause  string
}

// noteAttention brings the state's attention up to date with the rest of it.
func (s *session) noteAttention() {
	now := s.currentNeed()
	if now == s.need {
		return
	}
	s.need = now
	s.state.Attention = nil
	if now.reason != "" {
		s.state.Attention = &service.Attention{Reason: now.reason, Since: s.state.ObservedAt}
	}
}

func (s *session) currentNeed() need {
	v, lastTurn := &s.state.Verdict, service.Turn{}
	if s.latest != nil {
		lastTurn = s.latest.Turn
	}
	isRunning := s.tracker.Running().ID != ""
	switch {
	case lastTurn.Result == service.ResultLost && !s.tracker.Present(), isRunning && s.state.Stale && s.feedState != FeedHeld:
		return need{service.AttentionLost, lastTurn.ID}
	case s.closed || !s.tracker.Present():
		return need{}
	case s.state.DialogID != "":
		return need{service.AttentionDialog, s.state.DialogID}
	case v.Turn.Question != "":
		return need{service.AttentionQuestion, v.Turn.Question}
	case s.tracker.NotSubmitted():
		return need{reason: service.AttentionDraft}
	case isRunning || s.tracker.Armed() || v.Turn.Phase == verdict.PhaseActive:
		return need{}
	case v.Turn.Phase == verdict.PhaseUnknown && s.need.reason != service.AttentionDialog && s.need.reason != service.AttentionLost:
		return s.need // a viewer or half a repaint hides its cause, and does not end it
	case v.LastTurn.Result == verdict.ResultFailure:
		return need{service.AttentionFailure, lastTurn.ID}
	case v.Input.Kind == verdict.InputDraft:
		return need{reason: service.AttentionDraft}
	case v.LastTurn.Result == verdict.ResultInterrupted:
		return need{service.AttentionInterrupted, lastTurn.ID}
	}
	return need{}
}
