package claude

import (
	"github.com/panesense/panesense/detector/internal/agent"
	"github.com/panesense/panesense/detector/internal/verdict"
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
	v, f := agent.Blank(verdict.AgentClaude), &r.found
	switch r.view {
	case viewNone:
		v.Agent = verdict.AgentUnknown
	case viewLoneRow:
		v.Agent = verdict.AgentUnknown
		v.Input = r.readBox(turnState{}).Input
	case viewViewer:
		v.Surface.Overlay = r.footer.overlay
		f.overlayRow = min(r.footer.overlayRow, len(r.rows)-1)
	case viewDialog:
		r.decideDialog(&v, f)
	case viewBox, viewExcerpt:
		if r.footer.showsOtherConversation() {
			r.decideOtherConversation(&v, f)
		} else {
			r.decideBox(&v, f)
		}
	}
	agent.Conclude(&v, agent.Doubts{ShellMode: r.box.shellMode, Uncertain: f.ambiguousEnd || f.otherDoubt})
	v.Warnings = r.warnings(f)
	return v
}

func (r *reader) decideBox(v *verdict.Verdict, f *findings) {
	f.outcome = r.outcomeOf(r.blocks)
	if r.turn.scrolledUp { // only a spinner among older rows says anything of the present
		f.outcome = outcome{result: verdict.ResultNone, spinner: f.outcome.spinner}
	}
	out := &f.outcome
	f.activity = r.activity(out)
	running := f.activity.running()
	f.box = r.readBox(turnState{running, out.result == verdict.ResultFailure})

	v.Input = f.box.Input
	v.Background = r.background(out, running)
	v.Turn = verdict.Turn{Phase: verdict.PhaseReady, Activity: f.activity.kind, StatusText: f.activity.statusText, Prompt: r.promptText(out)}
	v.Turn.Response, v.Turn.ResponseTruncated = r.response(out, running)
	v.Surface = verdict.Surface{AcceptingInput: verdict.Yes, EditingInput: verdict.No, ReadyPosture: verdict.Yes, Mode: r.footer.mode}
	v.Surface.Overlay, f.overlayRow = r.overlay(out)
	switch v.Input.Kind {
	case verdict.InputDraft:
		v.Surface.EditingInput = verdict.Yes
	case verdict.InputUnknown:
		v.Surface.EditingInput = verdict.Unknown
	default:
	}
	if running {
		v.Turn.Phase = verdict.PhaseActive
		v.Surface.ReadyPosture = verdict.No
		return
	}
	out.continues = out.continues || r.footer.continues
	v.Turn.Continues = out.continues
	// A draft is a newer turn, which clears a success but not a problem that still needs attention.
	if out.result != verdict.ResultSuccessCandidate || v.Input.Kind != verdict.InputDraft {
		v.LastTurn.Result, v.LastTurn.Failure = out.result, r.failure(out)
	}
	f.ambiguousEnd, f.otherDoubt = r.endIsAmbiguous(f), r.hasOtherDoubt(f)
}

// decideOtherConversation leaves the phase unknown, since the pane's own turn is not on screen.
func (r *reader) decideOtherConversation(v *verdict.Verdict, f *findings) {
	f.box = r.readBox(turnState{})
	f.overlayRow = r.footer.overlayRow
	v.Input = f.box.Input
	v.Surface.Overlay = r.footer.overlay
}

func (r *reader) decideDialog(v *verdict.Verdict, f *findings) {
	f.outcome = r.outcomeOf(r.blocks)
	v.Dialog = r.readDialog(&f.outcome)
	if v.Dialog.Kind == verdict.DialogUsageLimit {
		r.backToFailure(&f.outcome)
		if failure := r.failure(&f.outcome); failure != nil {
			v.LastTurn = verdict.LastTurn{Result: verdict.ResultFailure, Failure: failure}
			v.Turn.Continues = f.outcome.continues
		}
	}
	v.Turn.Phase, v.Turn.Prompt = verdict.PhaseBlocked, r.promptText(&f.outcome)
	v.Turn.Response, v.Turn.ResponseTruncated = r.response(&f.outcome, true)
	v.Surface = agent.BlockedSurface(r.dialogOverlay(v.Dialog))
}

// backToFailure steps over the command with which Claude Code itself opens its usage-limit menu.
func (r *reader) backToFailure(out *outcome) {
	if r.openedByCommand(out) {
		r.findTurn(r.turn.rows.from)
		*out = r.outcomeOf(r.blocks)
	}
}

func (r *reader) overlay(out *outcome) (overlay verdict.Overlay, row int) {
	switch {
	case r.box.menu != "":
		return r.box.menu, r.box.menuRow
	case r.footer.overlay != "":
		return r.footer.overlay, r.footer.overlayRow
	case r.turn.scrolledUp:
		return verdict.OverlayOther, r.turn.pillRow
	case out.survey != nil:
		return verdict.OverlaySurvey, out.survey.rows.from
	}
	return verdict.OverlayNone, 0
}

// endIsAmbiguous reports an open turn in a capture that has lost the grey marker and shows no other cue.
func (r *reader) endIsAmbiguous(f *findings) bool {
	out := &f.outcome
	if r.colored || r.footer.idle || out.end != nil || f.box.Provenance == verdict.ProvenanceGenerated {
		return false
	}
	stopped := out.result == verdict.ResultInterrupted || out.result == verdict.ResultFailure
	return !stopped && (out.reply != nil || out.endsOnTool || out.prompt != nil && !isCommand(out.prompt.text))
}

func (r *reader) hasOtherDoubt(f *findings) bool {
	out := &f.outcome
	// An unfamiliar row may be a new kind of spinner, unless a coloured marker shows that nothing runs.
	maybeSpinner := out.unfamiliarOpen && out.result == verdict.ResultNone && (!r.colored || trailsOff(out.unfamiliar.text))
	return r.view == viewExcerpt || f.box.Kind == verdict.InputUnknown || f.box.drift && !f.box.confirmed ||
		maybeSpinner || len(f.box.Queued) > 0 || r.footer.busy && !r.colored || r.addressesAnother(&f.box.Input)
}

func (r *reader) warnings(f *findings) []verdict.Warning {
	warnings := []verdict.Warning{}
	warn := func(applies bool, code verdict.WarningCode) {
		if applies {
			warnings = append(warnings, agent.Warning(code))
		}
	}
	warn(f.box.drift, verdict.WarningStyleDrift)
	warn(f.outcome.unfamiliar != nil && r.view != viewDialog, verdict.WarningUnrecognizedStatus)
	warn(f.ambiguousEnd, verdict.WarningAmbiguousEnd)
	warn(r.view == viewExcerpt || r.view == viewLoneRow, verdict.WarningExcerpt)
	warn(!r.colored && (r.view == viewBox || r.view == viewDialog || r.view == viewExcerpt), verdict.WarningUnstyledCapture)
	return warnings
}
