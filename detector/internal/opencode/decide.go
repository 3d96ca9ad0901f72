package opencode

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) Verdict() verdict.Verdict {
	v := agent.Blank(verdict.AgentOpenCode)
	var doubts agent.Doubts
	switch r.view {
	case viewBox:
		doubts = r.decideBox(&v)
	case viewPermission, viewQuestion:
		r.learnDialogColors()
		r.decideTurn(&v, r.panel.from)
		if r.view == viewPermission {
			decideDialog(&v, r.readPermission())
		} else {
			decideDialog(&v, r.readQuestion())
		}
	case viewPicker:
		decideDialog(&v, r.readPicker())
	case viewSubagent:
		v.Surface.Overlay = verdict.OverlayTranscript
	case viewNone, viewInlinePermission:
	}
	agent.Conclude(&v, doubts)
	if r.view == viewBox && r.footer.state == footerStrange {
		v.Warnings = append(v.Warnings, agent.Warning(verdict.WarningUnrecognizedStatus))
	}
	if r.view != viewNone && !r.colors.known && r.leadStyle(len(r.rows)-1).FG == 0 {
		v.Warnings = append(v.Warnings, agent.Warning(verdict.WarningUnstyledCapture))
	}
	return v
}

func decideDialog(v *verdict.Verdict, dialog *verdict.Dialog) {
	dialog.Fingerprint = agent.Fingerprint(dialog)
	v.Dialog = dialog
	v.Turn.Phase = verdict.PhaseBlocked
	v.Surface = agent.BlockedSurface(verdict.OverlayNone)
}

// decideTurn reads the transcript that ends above the given row.
func (r *reader) decideTurn(v *verdict.Verdict, bottom int) {
	r.cutTranscript(bottom)
	if r.view == viewBox && r.atHome() {
		r.blocks = r.blocks[:0] // the logo
		r.transcript.roomy = true
	}
	sent, waiting := r.cutWaiting()
	_, last := cutLastTurn(sent)
	r.latest = r.readTurn(last, !r.turnIsOpen())
	v.Turn.Prompt = r.promptText(&r.latest)
	v.Turn.Response, v.Turn.ResponseTruncated = r.response(&r.latest, r.turnIsOpen())
	for i := range waiting {
		v.Input.Queued = append(v.Input.Queued, r.asDrawn(waiting[i].text, panelIndent))
	}
}

func (r *reader) decideBox(v *verdict.Verdict) agent.Doubts {
	r.decideTurn(v, r.box.popup.from)
	if dialog := r.readInlinePermission(); dialog != nil {
		r.view = viewInlinePermission
		decideDialog(v, dialog)
		return agent.Doubts{}
	}
	input, sure := r.readBox()
	input.Queued = v.Input.Queued
	v.Input = input
	v.Surface = verdict.Surface{
		AcceptingInput: verdict.Yes, EditingInput: verdict.No, ReadyPosture: verdict.Unknown,
		Overlay: r.popup(input.Draft), Mode: r.mode(),
	}
	switch input.Kind {
	case verdict.InputDraft:
		v.Surface.EditingInput = verdict.Yes
	case verdict.InputUnknown:
		v.Surface.EditingInput = verdict.Unknown
	default:
	}
	if r.edges.covers {
		v.Surface.Overlay = verdict.OverlayOther
	}
	switch {
	case r.footer.state == footerBusy, r.runsShellCommand():
		r.decideActive(v)
	case r.footer.state == footerIdle && !r.edges.covers && !r.turnIsStarting():
		r.decideReady(v)
	}
	names := lex.Lower(r.lines[r.box.names.from].words())
	return agent.Doubts{ShellMode: r.inShellMode(), Uncertain: !sure || r.phrases.NoProvider.In(names)}
}

func (r *reader) decideActive(v *verdict.Verdict) {
	v.Turn.Phase = verdict.PhaseActive
	v.Surface.ReadyPosture = verdict.No
	switch t := &r.latest; {
	case r.footer.retry != "":
		v.Turn.Activity = verdict.ActivityRetrying
		v.Turn.StatusText = lex.Copy(r.footer.retry)
	case t.end != nil && t.end.ending.summary, t.end == nil && t.work != nil && t.work.kind == blockCompaction:
		v.Turn.Activity = verdict.ActivityCompacting
	default:
		v.Turn.Activity = verdict.ActivityWorking
	}
}

func (r *reader) decideReady(v *verdict.Verdict) {
	v.Turn.Phase = verdict.PhaseReady
	v.Surface.ReadyPosture = verdict.Yes
	if !r.showsEnd() {
		v.Turn.ResponseTruncated = v.Turn.Response != "" // the rest of it is below the view
		return
	}
	// A draft is a newer turn, which clears a success but not a problem that still needs attention.
	if r.latest.result != verdict.ResultSuccessCandidate || v.Input.Kind != verdict.InputDraft {
		v.LastTurn.Result = r.latest.result
		v.LastTurn.Failure = r.failure(&r.latest)
	}
}

// runsShellCommand reports a spinner on a command that was typed in shell mode. In 1.1 the footer
// stays idle while one runs.
func (r *reader) runsShellCommand() bool {
	n := len(r.blocks)
	if n < 2 || r.blocks[n-1].kind != blockEnd || r.blocks[n-2].kind != blockTool || n > 2 && r.blocks[n-3].kind != blockEnd {
		return false
	}
	command := &r.blocks[n-2]
	return !command.cut && !command.text.empty() && r.glyphs.OnlyTool.Open(r.lines[command.text.from].words()) && r.blocks[n-1].ending.last == ""
}

// turnIsStarting reports the moment after Enter in which the footer is still idle: a session that has
// nothing in it yet, or a last prompt with nothing under it.
func (r *reader) turnIsStarting() bool {
	if len(r.blocks) == 0 {
		return !r.atHome() && r.box.popup.empty() && r.trimBlank(r.transcript.rows).empty()
	}
	return len(r.latest.blocks) == 1 && r.latest.prompt != nil && r.box.popup.empty()
}

// showsEnd reports whether the transcript's last row is in view. Nothing says that the view is scrolled
// up or half drawn, but the latest turn has its row under it, and that has no time while the turn runs.
func (r *reader) showsEnd() bool {
	switch t := &r.latest; {
	case !r.box.popup.empty(), r.edges.covers:
		return false
	case t.end == nil:
		return len(r.blocks) == 0
	default:
		return !r.turnIsOpen() || t.end.ending.last == "" || r.transcript.roomy || r.lastKind() == blockQueued
	}
}
