package codex

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// findings is what the rules found, before it is shaped into a verdict.
type findings struct {
	outcome  outcome
	activity activity
	box      boxReading
	// ambiguousEnd says that nothing tells a reply that is still streaming from a finished one.
	ambiguousEnd bool
	// otherDoubt says that something else forbids sending although no better reason names it.
	otherDoubt bool
	overlayRow int
}

func (r *reader) Verdict() verdict.Verdict {
	v, f := agent.Blank(verdict.AgentCodex), &r.found
	f.outcome = r.outcomeOf(r.blocks)
	switch r.view {
	case viewViewer:
		v.Surface.Overlay = r.footer.overlay
		f.overlayRow = r.footer.overlayRow
	case viewDialog:
		r.decideDialog(&v, f)
	case viewBox:
		r.decideBox(&v, f)
	case viewNone:
	}
	agent.Conclude(&v, agent.Doubts{ShellMode: r.box.shellMode, Uncertain: f.ambiguousEnd || f.otherDoubt})
	v.Warnings = r.warnings(f)
	return v
}

func (r *reader) decideBox(v *verdict.Verdict, f *findings) {
	out := &f.outcome
	if r.above.scrolledUp { // of the rows above, only the status row says anything of the present
		*out = outcome{status: out.status}
	}
	f.activity = r.activity(out)
	f.box = r.readBox()
	v.Input = f.box.Input
	v.Input.Queued = r.queued()
	v.Background = r.background(out.status)
	v.Surface = r.surface(f)
	v.Turn.Prompt = r.promptText(out)
	v.Turn.Response, v.Turn.ResponseTruncated = r.response(out)

	switch {
	case f.activity.running():
		v.Turn.Phase = verdict.PhaseActive
		v.Turn.Activity = r.activityKind(out.status)
		v.Surface.ReadyPosture = verdict.No
		if out.status != nil {
			v.Turn.StatusText = lex.Copy(out.status.text)
		}
	case r.above.scrolledUp:
		v.Surface.ReadyPosture = verdict.Unknown
	default:
		r.decideIdle(v, f)
	}
}

// decideIdle is for a box with no sign of a running turn.
func (r *reader) decideIdle(v *verdict.Verdict, f *findings) {
	out := &f.outcome
	v.Turn.Phase = verdict.PhaseReady
	// A draft is a newer turn, which clears a success but not a problem that still needs attention.
	if result := out.result(); result != verdict.ResultSuccessCandidate || v.Input.Kind != verdict.InputDraft {
		v.LastTurn.Result = result
		v.LastTurn.Failure = r.failure(out)
	}
	// Under a draft, a running turn would show in the footer, which offers to queue it.
	f.ambiguousEnd = v.Input.Kind != verdict.InputDraft && r.endIsAmbiguous(out)
	if f.ambiguousEnd && r.endsLikeEndRow(out) {
		v.Turn.Phase = verdict.PhaseUnknown
		v.Surface.ReadyPosture = verdict.Unknown
		v.LastTurn.Result = verdict.ResultNone
	}
	f.otherDoubt = f.box.unproven || f.box.disabled || v.Input.Kind == verdict.InputUnknown || len(v.Input.Queued) > 0 ||
		r.footer.rows.empty() || r.footer.vimNormal || r.footer.armed || out.unfamiliar != nil && out.end == nil
}

// endIsAmbiguous reports a turn that nothing closes, or only a row that a reply could quote.
func (r *reader) endIsAmbiguous(out *outcome) bool {
	// The releases that draw rules around the box also swap the idle hint for a busy one while text streams.
	if r.box.ruled && r.footer.idle && out.last == out.reply {
		return false
	}
	return out.open() || out.stray || !r.styled && out.end != nil && out.end.kind == blockEnd
}

// endsLikeEndRow reports a reply whose last row has the words of the end row, and not its style. Either the
// reply quotes that row or Codex has restyled it, so the reply's own end is not known.
func (r *reader) endsLikeEndRow(out *outcome) bool {
	if !out.open() || out.last != out.reply {
		return false
	}
	last := r.rows[out.reply.rows.to-1].Trimmed()
	return r.isEndText(last) && r.phrases.End.Open(last)
}

func (r *reader) surface(f *findings) verdict.Surface {
	surface := verdict.Surface{AcceptingInput: verdict.Yes, EditingInput: verdict.No, ReadyPosture: verdict.Yes, Mode: verdict.ModeUnknown}
	surface.Overlay, f.overlayRow = r.overlay(f.box.Draft)
	if r.footer.planMode {
		surface.Mode = verdict.ModePlan
	}
	switch {
	case f.box.disabled, f.box.Kind == verdict.InputAbsent, r.footer.vimNormal:
		surface.AcceptingInput = verdict.No
	case f.box.Kind == verdict.InputUnknown:
		surface.EditingInput = verdict.Unknown
	}
	if f.box.Kind == verdict.InputDraft {
		surface.EditingInput = verdict.Yes
	}
	return surface
}

func (r *reader) overlay(draft string) (overlay verdict.Overlay, row int) {
	switch {
	case r.above.popup != "":
		return r.above.popup, r.above.popupRow
	case r.footer.overlay != "":
		return r.footer.overlay, r.footer.overlayRow
	case r.above.scrolledUp:
		return verdict.OverlayOther, r.above.pillRow
	}
	return r.overlayUnder(draft), r.footer.rows.from
}

func (r *reader) decideDialog(v *verdict.Verdict, f *findings) {
	out := &f.outcome
	v.Dialog = r.readDialog()
	v.Turn.Phase = verdict.PhaseBlocked
	v.Turn.Prompt = r.promptText(out)
	v.Turn.Response, v.Turn.ResponseTruncated = r.response(out)
	v.Surface = agent.BlockedSurface(verdict.OverlayNone)
	if failure := r.failure(out); failure != nil && v.Dialog.Kind == verdict.DialogUsageLimit {
		v.LastTurn.Result = verdict.ResultFailure
		v.LastTurn.Failure = failure
	}
}

func (r *reader) warnings(f *findings) []verdict.Warning {
	warnings := []verdict.Warning{}
	warn := func(applies bool, code verdict.WarningCode) {
		if applies {
			warnings = append(warnings, agent.Warning(code))
		}
	}
	warn(f.outcome.unfamiliar != nil && r.view == viewBox, verdict.WarningUnrecognizedStatus)
	warn(f.ambiguousEnd, verdict.WarningAmbiguousEnd)
	warn(!r.styled && r.view != viewViewer, verdict.WarningUnstyledCapture)
	return warnings
}
