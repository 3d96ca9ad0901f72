package judge

import (
	"cmp"

	"github.com/panesense/panesense/detector/verdict"
)

// Verdict is what a layout comes to. The reader is asked only for the text of its turn.
func Verdict(r Reader, l *Layout) verdict.Verdict {
	v := verdict.Verdict{
		Agent:      l.Agent,
		Turn:       l.turn(r),
		Surface:    l.surface(),
		Input:      l.Box.Input,
		Background: l.Background,
		Warnings:   l.warnings(),
	}
	if len(l.Queued) > 0 {
		v.Input.Queued = l.Queued
	}
	if l.Dialog.Asks != nil {
		v.Dialog = l.Dialog.complete()
	}
	v.LastTurn = verdict.LastTurn{Result: l.result(), Source: verdict.SourceNone}
	if v.LastTurn.Result != verdict.ResultNone {
		v.LastTurn.Source = verdict.SourceSurfaceInference
		v.LastTurn.Failure = l.Turn.failure(r, l.Failures)
	}
	v.CannotSendReason = l.cannotSend()
	v.CanSend = v.CannotSendReason == verdict.ReasonNone
	return v
}

func (l *Layout) phase() verdict.Phase {
	switch {
	case l.Dialog.Asks != nil:
		return verdict.PhaseBlocked
	case !l.Box.Own:
		return verdict.PhaseUnknown
	case l.Running():
		return verdict.PhaseActive
	case l.shows(verdict.PhaseUnknown):
		return verdict.PhaseUnknown
	}
	return verdict.PhaseReady
}

// isOver reports that the turn has ended. Of the dialogs, only that of a usage limit opens after its turn.
func (l *Layout) isOver() bool {
	if asks := l.Dialog.Asks; asks != nil {
		return asks.Kind == verdict.DialogUsageLimit && l.Turn.EndsIn(Failure)
	}
	return l.phase() == verdict.PhaseReady
}

func (l *Layout) turn(r Reader) verdict.Turn {
	turn := verdict.Turn{Phase: l.phase(), Activity: verdict.ActivityNone, Continues: l.Turn.Continues && l.isOver()}
	if turn.Phase == verdict.PhaseActive {
		turn.Activity, turn.StatusText, turn.Question = l.Activity, l.StatusText, l.Question
	}
	if l.Turn.Prompt != nil {
		turn.Prompt = r.Text(l.Turn.Prompt)
	}
	turn.Response, turn.ResponseTruncated = l.Turn.response(r, turn.Phase == verdict.PhaseActive || turn.Phase == verdict.PhaseBlocked)
	if l.Doubts.EndOutOfView && turn.Phase == verdict.PhaseReady {
		turn.ResponseTruncated = turn.Response != ""
	}
	return turn
}

func (l *Layout) result() verdict.Result {
	result := l.Turn.Result()
	// A draft is a newer turn, which clears a success but not a problem that still needs attention.
	cleared := result == verdict.ResultSuccessCandidate && l.Box.Input.Kind == verdict.InputDraft
	if cleared || !l.isOver() || l.Doubts.EndOutOfView {
		return verdict.ResultNone
	}
	return result
}

func (l *Layout) overlay() Overlay {
	if survey := l.Turn.Survey; l.Overlay.Kind == "" && survey != nil && l.Dialog.Asks == nil {
		return Overlay{verdict.OverlaySurvey, survey.Rows.From}
	}
	return Overlay{cmp.Or(l.Overlay.Kind, verdict.OverlayNone), l.Overlay.Row}
}

func (l *Layout) surface() verdict.Surface {
	s := verdict.Surface{Overlay: l.overlay().Kind, Mode: l.Box.Mode}
	switch phase, input := l.phase(), l.Box.Input.Kind; {
	case phase == verdict.PhaseBlocked:
		s.AcceptingInput, s.EditingInput, s.ReadyPosture = verdict.No, verdict.No, verdict.No
	case !l.Box.Own:
		s.AcceptingInput, s.EditingInput, s.ReadyPosture = verdict.Unknown, verdict.Unknown, verdict.Unknown
	default:
		s.AcceptingInput = answer(!l.Box.Disabled, true)
		s.EditingInput = answer(input == verdict.InputDraft, input != verdict.InputUnknown)
		s.ReadyPosture = answer(phase == verdict.PhaseReady, phase != verdict.PhaseUnknown)
	}
	return s
}

func answer(yes, known bool) verdict.Answer {
	switch {
	case !known:
		return verdict.Unknown
	case yes:
		return verdict.Yes
	}
	return verdict.No
}

func (l *Layout) cannotSend() verdict.Reason {
	switch phase := l.phase(); {
	case l.Agent == verdict.AgentUnknown:
		return verdict.ReasonNoAgent
	case phase == verdict.PhaseBlocked:
		return verdict.ReasonDialog
	case phase == verdict.PhaseActive:
		return verdict.ReasonActive
	case l.overlay().Kind != verdict.OverlayNone:
		return verdict.ReasonOverlay
	case l.Box.ShellMode:
		return verdict.ReasonShellMode
	case l.Box.Input.Kind == verdict.InputDraft:
		return verdict.ReasonDraft
	case phase == verdict.PhaseUnknown, l.Doubts.AmbiguousEnd, l.isUnsure():
		return verdict.ReasonUncertain
	}
	return verdict.ReasonNone
}

// isUnsure reports a doubt that waiting would not lift.
func (l *Layout) isUnsure() bool {
	return l.Doubts.Unsure || l.Doubts.Excerpt || l.Box.Disabled || l.Box.Input.Kind == verdict.InputUnknown
}
