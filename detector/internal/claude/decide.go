package claude

import (
	"github.com/panesense/panesense/detector/agent"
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
	overlay    overlay
}

func (r *reader) Verdict() verdict.Verdict {
	v, found := agent.Blank(verdict.AgentClaude), &r.found
	switch r.view {
	case viewNone:
		v.Agent = verdict.AgentUnknown
	case viewLoneRow:
		v.Agent = verdict.AgentUnknown
		v.Input = r.readBox(turnState{}).Input
	case viewViewer:
		found.overlay = r.footer.overlay
		v.Surface.Overlay = found.overlay.kind
	case viewDialog:
		r.decideDialog(&v, found)
	case viewBox, viewExcerpt:
		if r.footer.overlay.isOtherConversation() {
			r.decideOtherConversation(&v, found)
		} else {
			r.decideBox(&v, found)
		}
	}
	agent.Conclude(&v, agent.Doubts{ShellMode: r.box.shellMode, Uncertain: found.ambiguousEnd || found.otherDoubt})
	v.Warnings = r.warnings(found)
	return v
}

func (r *reader) decideBox(v *verdict.Verdict, found *findings) {
	found.outcome = r.outcomeOf(r.blocks)
	if r.turn.scrolledUp { // only a spinner among older rows says anything of the present
		found.outcome = outcome{result: verdict.ResultNone, spinner: found.outcome.spinner}
	}
	out := &found.outcome
	found.activity = r.activity(out)
	running := found.activity.running()
	found.box = r.readBox(turnState{running, out.result == verdict.ResultFailure})

	v.Input = found.box.Input
	v.Background = r.background(out, running)
	v.Turn = r.readTurn(verdict.PhaseReady, out, running)
	v.Turn.Activity = found.activity.kind
	v.Turn.StatusText = found.activity.statusText
	v.Surface = verdict.Surface{AcceptingInput: verdict.Yes, EditingInput: verdict.No, ReadyPosture: verdict.Yes, Mode: r.footer.mode}
	found.overlay = r.overlay(out)
	v.Surface.Overlay = found.overlay.kind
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
	if r.box.topCut { // the spinner and the marker are both off screen
		v.Turn.Phase = verdict.PhaseUnknown
		v.Surface.ReadyPosture = verdict.Unknown
	}
	out.continues = out.continues || r.footer.continues
	v.Turn.Continues = out.continues
	// A draft is a newer turn, which clears a success but not a problem that still needs attention.
	if out.result != verdict.ResultSuccessCandidate || v.Input.Kind != verdict.InputDraft {
		v.LastTurn.Result = out.result
		v.LastTurn.Failure = r.failure(out)
	}
	found.ambiguousEnd = r.endIsAmbiguous(found)
	found.otherDoubt = r.hasOtherDoubt(found)
}

// decideOtherConversation leaves the phase unknown, since the pane's own turn is not on screen.
func (r *reader) decideOtherConversation(v *verdict.Verdict, found *findings) {
	found.box = r.readBox(turnState{})
	found.overlay = r.footer.overlay
	v.Input = found.box.Input
	v.Surface.Overlay = found.overlay.kind
}

func (r *reader) decideDialog(v *verdict.Verdict, found *findings) {
	found.outcome = r.outcomeOf(r.blocks)
	v.Dialog = r.readDialog(&found.outcome)
	if v.Dialog.Kind == verdict.DialogUsageLimit {
		r.backToFailure(&found.outcome)
		if failure := r.failure(&found.outcome); failure != nil {
			v.LastTurn = verdict.LastTurn{Result: verdict.ResultFailure, Failure: failure}
		}
	}
	v.Turn = r.readTurn(verdict.PhaseBlocked, &found.outcome, true)
	v.Turn.Continues = v.LastTurn.Failure != nil && found.outcome.continues
	v.Surface = agent.BlockedSurface(r.dialogOverlay(v.Dialog))
}

func (r *reader) readTurn(phase verdict.Phase, out *outcome, running bool) verdict.Turn {
	response, truncated := r.response(out, running)
	return verdict.Turn{
		Phase: phase, Activity: verdict.ActivityNone,
		Prompt: r.promptText(out), Response: response, ResponseTruncated: truncated,
	}
}

// backToFailure steps over the command with which Claude Code itself opens its usage-limit menu.
func (r *reader) backToFailure(out *outcome) {
	if r.openedByCommand(out) {
		r.findTurn(r.turn.rows.from)
		*out = r.outcomeOf(r.blocks)
	}
}

// endIsAmbiguous reports an open turn in a capture that has lost the grey marker and shows no other cue.
func (r *reader) endIsAmbiguous(found *findings) bool {
	out := &found.outcome
	if r.colored || r.footer.idle || out.end != nil || found.box.Provenance == verdict.ProvenanceGenerated {
		return false
	}
	stopped := out.result == verdict.ResultInterrupted || out.result == verdict.ResultFailure
	return !stopped && (out.reply != nil || out.endsOnTool || out.prompt != nil && !isCommand(out.prompt.text))
}

func (r *reader) hasOtherDoubt(found *findings) bool {
	out := &found.outcome
	// An unfamiliar row may be a new kind of spinner, unless a coloured marker shows that nothing runs.
	maybeSpinner := out.unfamiliarOpen && out.result == verdict.ResultNone && (!r.colored || trailsOff(out.unfamiliar.text))
	return r.view == viewExcerpt || found.box.Kind == verdict.InputUnknown || found.box.drift && !found.box.confirmed ||
		maybeSpinner || len(found.box.Queued) > 0 || r.footer.busy && !r.colored || r.addressesAnother(&found.box.Input)
}

func (r *reader) warnings(found *findings) []verdict.Warning {
	warnings := []verdict.Warning{}
	warn := func(applies bool, code verdict.WarningCode) {
		if applies {
			warnings = append(warnings, agent.Warning(code))
		}
	}
	warn(found.box.drift, verdict.WarningStyleDrift)
	warn(found.outcome.unfamiliar != nil && r.view != viewDialog, verdict.WarningUnrecognizedStatus)
	warn(found.ambiguousEnd, verdict.WarningAmbiguousEnd)
	warn(r.view == viewExcerpt || r.view == viewLoneRow, verdict.WarningExcerpt)
	warn(!r.colored && (r.view == viewBox || r.view == viewDialog || r.view == viewExcerpt), verdict.WarningUnstyledCapture)
	return warnings
}
