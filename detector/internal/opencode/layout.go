package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) Layout(l *judge.Layout) {
	l.Failures = &r.phrases.FailureWords
	switch r.view {
	case viewNone:
		return
	case viewBox:
		r.layOutTurn(l, r.box.popup.From)
		if asks := r.readInlinePermission(); asks != nil {
			r.layOutDialog(l, asks)
		} else {
			r.layOutBox(l)
			r.notePhase(l)
		}
	case viewPermission:
		r.learnDialogColors()
		r.layOutTurn(l, r.panel.From)
		r.layOutDialog(l, r.readPermission())
		l.Dialog.Unfinished = r.awaitsRequest(l.Dialog.Asks)
	case viewQuestion:
		r.learnDialogColors()
		r.layOutTurn(l, r.panel.From)
		r.layOutDialog(l, r.readQuestion())
	case viewPicker:
		l.Dialog = judge.Dialog{Asks: r.readPicker(), Rows: page.Row(r.picker.row), Anchor: r.picker.row}
	case viewTasks:
		l.Overlay = judge.Overlay{Kind: verdict.OverlaySubagent, Row: r.trimBlank(r.panel).From}
	case viewSubagent:
		l.Overlay = judge.Overlay{Kind: verdict.OverlayTranscript, Row: r.trimBlank(r.panel).From}
	}
	l.Doubts.Unstyled = !r.colors.known && r.leadStyle(len(r.Rows)-1).FG == 0
}

func (r *reader) layOutDialog(l *judge.Layout, asks *verdict.Dialog) {
	l.Dialog = judge.Dialog{Asks: asks, Rows: r.panel, Anchor: r.trimBlank(r.panel).From}
}

// layOutTurn reads the transcript that ends above the given row.
func (r *reader) layOutTurn(l *judge.Layout, bottom int) {
	r.cutTranscript(bottom)
	if r.view == viewBox && r.atHome() {
		r.blocks = r.blocks[:0] // the logo
		r.transcript.roomy = true
	}
	sent, waiting := r.cutWaiting()
	_, last := cutLastTurn(sent)
	r.latest = r.turnOf(r.settled[:0], last, !r.turnIsOpen())
	l.Turn, r.settled = r.latest.Turn, r.latest.Blocks
	for i := range waiting {
		l.Queued = append(l.Queued, r.waitingText(&waiting[i]))
		l.NoteHint(true, verdict.SignalQueued, waiting[i].text.From)
	}
}

func (r *reader) layOutBox(l *judge.Layout) {
	input, sure := r.readBox()
	l.Box = judge.Box{Rows: r.panel, Footer: r.footer.rows, TextRow: r.box.text.From, Input: input, Mode: r.mode(), Own: true, ShellMode: r.inShellMode()}
	l.NoteHint(l.Box.Mode != verdict.ModeUnknown, verdict.SignalMode, r.box.names.From)
	l.Overlay = judge.Overlay{Kind: r.popup(input.Draft), Row: r.box.popup.From}
	if r.edges.covers {
		l.Overlay = judge.Overlay{Kind: verdict.OverlayOther, Row: len(r.Rows) - 1}
	}
	if r.footer.state == footerIdle { // a running turn's own work is counted there too
		l.Background = r.background()
		l.Turn.Continues = l.Background.Agents > 0
	}
	l.Doubts = judge.Doubts{
		Unsure:       !sure || r.phrases.NoProvider.In(lex.Lower(r.lines[r.box.names.From].words())),
		EndOutOfView: !r.showsEnd(), UnfamiliarStatus: r.footer.state == footerStrange,
	}
}

// notePhase goes by the footer, which alone says whether a turn runs.
func (r *reader) notePhase(l *judge.Layout) {
	t, state, row := &r.latest, r.footer.state, r.footer.rows.From
	l.NoteRunning(state == footerBusy, verdict.SignalSpinner, row)
	l.NoteHint(state == footerIdle, verdict.SignalIdleHint, row)
	l.NoteUnsettled(state == footerStrange, verdict.SignalUnrecognized, row)
	l.NoteUnsettled(state == footerMissing || r.edges.covers, verdict.SignalOutOfView, r.panel.To-1)
	l.NoteUnsettled(r.turnIsStarting(), verdict.SignalOpenTurn, r.box.text.From)
	if r.runsShellCommand() {
		l.NoteRunning(true, verdict.SignalSpinner, t.work.text.From)
	}
	switch {
	case r.footer.retry != "":
		l.Activity, l.StatusText = verdict.ActivityRetrying, lex.Copy(r.footer.retry)
	case t.retry() != nil:
		l.Activity, l.StatusText = verdict.ActivityRetrying, lex.Copy(r.sentence(t.retry().rows))
	case t.end != nil && t.end.ending.summary, t.end == nil && t.endsIn(blockCompaction):
		l.Activity = verdict.ActivityCompacting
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
	return !command.cut && !command.text.Empty() && r.glyphs.OnlyTool.Open(r.lines[command.text.From].words()) && r.blocks[n-1].ending.last == ""
}

// turnIsStarting reports the moment after Enter in which the footer is still idle: a session that has
// nothing in it yet, or a last prompt with nothing under it.
func (r *reader) turnIsStarting() bool {
	if len(r.blocks) == 0 {
		return !r.atHome() && r.box.popup.Empty() && r.trimBlank(r.transcript.rows).Empty()
	}
	// In version 2, so it stays after Esc during a retry. Only a turn that starts has a spinner on its tab.
	if r.version2 && r.tabs >= 0 && !strings.ContainsFunc(r.Rows[r.tabs].Text, lex.IsBraille) {
		return false
	}
	return len(r.latest.blocks) == 1 && r.latest.Prompt != nil && r.box.popup.Empty()
}

// showsEnd reports whether the transcript's last row is in view. In version 1 nothing says that the view is
// scrolled up or half drawn, but the latest turn has its row under it, and that has no time while the turn runs.
func (r *reader) showsEnd() bool {
	switch t := &r.latest; {
	case !r.box.popup.Empty(), r.edges.covers, r.transcript.scrolledUp:
		return false
	case r.version2:
		return true
	case t.end == nil:
		return len(r.blocks) == 0
	default:
		return !r.turnIsOpen() || t.end.ending.last == "" || r.transcript.roomy || r.lastKind() == blockQueued
	}
}

func (r *reader) Text(b *judge.Block) string {
	if b.Kind == judge.Prompt {
		return r.asDrawn(b.Rows, panelIndent)
	}
	return r.asDrawn(b.Rows, replyIndent)
}
