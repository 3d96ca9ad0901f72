package detector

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

func (r *reader) verdict(explain bool) Verdict {
	v, _ := r.decide(explain)
	return v
}

func (r *reader) decide(explain bool) (Verdict, findings) {
	v := Verdict{
		Agent:    AgentClaude,
		Turn:     Turn{Phase: PhaseUnknown, Activity: ActivityNone},
		LastTurn: LastTurn{Result: ResultNone, Source: SourceNone},
		Surface:  Surface{Unknown, Unknown, Unknown, OverlayNone, ModeUnknown},
		Input:    noInput(InputAbsent),
	}
	var f findings
	switch r.view {
	case viewNone:
		v.Agent = AgentUnknown
	case viewLoneRow:
		v.Agent, v.Input = AgentUnknown, r.readBox(turnState{}).Input
	case viewViewer:
		v.Surface.Overlay, f.overlayRow = OverlayTranscript, r.footer.rows.from
	case viewDialog:
		r.decideDialog(&v, &f)
	case viewBox, viewExcerpt:
		r.decideBox(&v, &f)
	}
	if v.LastTurn.Result != ResultNone {
		v.LastTurn.Source = SourceSurfaceInference
	}
	v.CannotSendReason = r.cannotSend(&v, &f)
	v.CanSend = v.CannotSendReason == ReasonNone
	v.Warnings = r.warnings(&f)
	if explain {
		r.explain(&v, &f)
	}
	return v, f
}

func (r *reader) decideBox(v *Verdict, f *findings) {
	f.outcome = r.outcomeOf(r.blocks)
	if r.turn.scrolledUp { // only a spinner among older rows says anything of the present
		f.outcome = outcome{result: ResultNone, spinner: f.outcome.spinner}
	}
	out := &f.outcome
	f.activity = r.activity(out)
	running := f.activity.running()
	f.box = r.readBox(turnState{running, out.result == ResultFailure})

	v.Input, v.Background = f.box.Input, r.background(out, running)
	v.Turn = Turn{Phase: PhaseReady, Activity: f.activity.kind, StatusText: f.activity.statusText, Prompt: r.promptText(out)}
	v.Turn.Response, v.Turn.ResponseTruncated = r.response(out, running)
	v.Surface = Surface{AcceptingInput: Yes, EditingInput: No, ReadyPosture: Yes, Mode: r.footer.mode}
	v.Surface.Overlay, f.overlayRow = r.overlay(out)
	switch v.Input.Kind {
	case InputDraft:
		v.Surface.EditingInput = Yes
	case InputUnknown:
		v.Surface.EditingInput = Unknown
	default:
	}
	if running {
		v.Turn.Phase, v.Surface.ReadyPosture = PhaseActive, No
		return
	}
	// A draft is a newer turn, which clears a success but not a problem that still needs attention.
	if out.result != ResultSuccessCandidate || v.Input.Kind != InputDraft {
		v.LastTurn.Result, v.LastTurn.Failure = out.result, r.failure(out)
	}
	f.ambiguousEnd, f.otherDoubt = r.endIsAmbiguous(f), r.hasOtherDoubt(f)
}

func (r *reader) decideDialog(v *Verdict, f *findings) {
	f.outcome = r.outcomeOf(r.blocks)
	v.Dialog = r.readDialog(&f.outcome)
	if v.Dialog.Kind == DialogUsageLimit {
		r.backToFailure(&f.outcome)
		if failure := r.failure(&f.outcome); failure != nil {
			v.LastTurn.Result, v.LastTurn.Failure = ResultFailure, failure
		}
	}
	v.Turn.Phase, v.Turn.Prompt = PhaseBlocked, r.promptText(&f.outcome)
	v.Turn.Response, v.Turn.ResponseTruncated = r.response(&f.outcome, true)
	v.Surface = Surface{No, No, No, r.dialogOverlay(v.Dialog), ModeUnknown}
}

// backToFailure steps over the command with which Claude Code itself opens its usage-limit menu.
func (r *reader) backToFailure(out *outcome) {
	if r.openedByCommand(out) {
		r.findTurn(r.turn.rows.from)
		*out = r.outcomeOf(r.blocks)
	}
}

func (r *reader) overlay(out *outcome) (overlay Overlay, row int) {
	switch {
	case r.box.menu != "":
		return r.box.menu, r.box.menuRow
	case r.footer.overlay != "":
		return r.footer.overlay, r.footer.overlayRow
	case r.turn.scrolledUp:
		return OverlayOther, r.turn.pillRow
	case out.survey != nil:
		return OverlaySurvey, out.survey.rows.from
	}
	return OverlayNone, 0
}

// endIsAmbiguous reports an open turn in a capture that has lost the grey marker and shows no other cue.
func (r *reader) endIsAmbiguous(f *findings) bool {
	out := &f.outcome
	if r.colored || r.footer.idle || out.end != nil || f.box.Provenance == ProvenanceGenerated {
		return false
	}
	stopped := out.result == ResultInterrupted || out.result == ResultFailure
	return !stopped && (out.reply != nil || out.endsOnTool || out.prompt != nil && !IsCommand(out.prompt.text))
}

func (r *reader) hasOtherDoubt(f *findings) bool {
	out := &f.outcome
	// An unfamiliar row may be a new kind of spinner, unless a coloured marker shows that nothing runs.
	maybeSpinner := out.unfamiliarOpen && out.result == ResultNone && (!r.colored || trailsOff(out.unfamiliar.text))
	return r.view == viewExcerpt || f.box.Kind == InputUnknown || f.box.drift && !f.box.confirmed ||
		maybeSpinner || len(f.box.Queued) > 0 || r.footer.busy && !r.colored
}

func (r *reader) cannotSend(v *Verdict, f *findings) Reason {
	switch {
	case v.Agent != AgentClaude:
		return ReasonNotClaude
	case v.Turn.Phase == PhaseBlocked:
		return ReasonDialog
	case v.Turn.Phase == PhaseActive:
		return ReasonActive
	case v.Surface.Overlay != OverlayNone:
		return ReasonOverlay
	case r.box.shellMode:
		return ReasonShellMode
	case v.Input.Kind == InputDraft:
		return ReasonDraft
	case f.ambiguousEnd || f.otherDoubt:
		return ReasonUncertain
	}
	return ReasonNone
}

func (r *reader) warnings(f *findings) []Warning {
	warnings := []Warning{}
	warn := func(applies bool, code WarningCode, message string) {
		if applies {
			warnings = append(warnings, Warning{code, message})
		}
	}
	warn(f.box.drift, WarningStyleDrift,
		"The box's text has an unfamiliar style and was read as generated. Claude Code may have changed.")
	warn(f.outcome.unfamiliar != nil && r.view != viewDialog, WarningUnrecognizedStatus,
		"The latest turn has an unfamiliar status row. Find it with explain, and add it with --vocabulary.")
	warn(f.ambiguousEnd, WarningAmbiguousEnd,
		"Without colour, nothing here tells a streaming reply from a finished one. Capture with styles.")
	warn(r.view == viewExcerpt || r.view == viewLoneRow, WarningExcerpt,
		"These rows have no box rules, and were read from their last marker. Send the whole pane.")
	warn(!r.colored && (r.view == viewBox || r.view == viewDialog || r.view == viewExcerpt), WarningUnstyledCapture,
		"The capture has no colour, so some cues are missing. Use tmux capture-pane -e, or herdr's --format ansi.")
	warn(r.repaired, WarningRepairedInput,
		"The capture was cut or re-encoded on its way here, and was repaired before it was read.")
	return warnings
}
