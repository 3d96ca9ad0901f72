package claude

import (
	"slices"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) Layout(l *judge.Layout) {
	l.Failures = &r.phrases.FailureWords
	l.Overlay = r.footer.overlay
	l.Doubts.Unstyled = !r.colored && r.view != viewViewer && r.view != viewLoneRow && r.view != viewStale
	l.Doubts.Excerpt = r.view == viewExcerpt || r.view == viewLoneRow
	switch {
	case r.view == viewViewer:
	case r.view == viewStale:
		l.Overlay = judge.Overlay{}
		l.NoteUnsettled(true, verdict.SignalOutOfView, r.footer.rows.From-1)
	case r.view == viewDialog:
		r.layOutDialog(l)
	case r.view == viewLoneRow:
		l.Agent = verdict.AgentUnknown
		r.layOutBox(l)
	case isOtherConversation(l.Overlay.Kind):
		r.layOutBox(l)
	default:
		r.layOutTurn(l)
		r.layOutBox(l)
		l.Box.Own, l.Box.Mode = true, r.footer.mode
		l.Background = r.background(l)
		l.Overlay = r.overlay()
		r.noteDoubts(l)
	}
}

func (r *reader) layOutTurn(l *judge.Layout) {
	l.Doubts.UnfamiliarStatus = !r.turn.scrolledUp && slices.ContainsFunc(r.blocks, func(b judge.Block) bool { return b.Kind == judge.Unknown })
	if r.footer.busy {
		r.keepPrintedStops(r.blocks)
	}
	if l.Turn = r.turnOf(r.blocks); r.turn.scrolledUp { // only a spinner among older rows says anything of the present
		l.Turn = judge.Turn{Status: l.Turn.Status}
	}
	l.Turn.Continues = l.Turn.Continues || r.footer.continues
	for i := range r.turn.queued {
		b := &r.turn.queued[i]
		l.Queued = append(l.Queued, r.Text(b))
		l.NoteHint(b.Rows.From >= r.turn.rows.To, verdict.SignalQueued, b.Rows.From)
	}
	r.noteActivity(l)
}

func (r *reader) layOutBox(l *judge.Layout) {
	l.Box = judge.Box{
		Rows: r.box.rows, Footer: r.footer.rows, TextRow: r.box.textRow, Mode: verdict.ModeUnknown,
		ShellMode: r.box.shellMode, VimInsert: r.footer.vimInsert,
	}
	l.Box.Input, l.Doubts.StyleDrift = r.readBox(turnState{l.Running(), l.Turn.EndsIn(judge.Failure)})
}

func (r *reader) layOutDialog(l *judge.Layout) {
	l.Turn = r.turnOf(r.blocks)
	asks := r.readDialog(&l.Turn)
	// Claude Code opens its usage-limit menu with a command of its own, under the turn that has failed.
	if asks.Kind == verdict.DialogUsageLimit && r.openedByCommand(&l.Turn) {
		r.findTurn(r.turn.rows.From)
		l.Turn = r.turnOf(r.blocks)
	}
	l.Dialog = judge.Dialog{Asks: asks, Rows: r.dialog.rows, Anchor: r.dialog.anchor, Unfinished: r.awaitsContent(asks)}
	l.Overlay = judge.Overlay{Kind: r.dialogOverlay(asks)}
}

func (r *reader) noteDoubts(l *judge.Layout) {
	t := &l.Turn
	// Under a draft that is taller than the pane, the spinner and the marker are both off screen.
	l.NoteUnsettled(r.box.topCut, verdict.SignalOutOfView, r.box.textRow)
	l.Doubts.AmbiguousEnd = r.endIsAmbiguous(l)
	// The versions that name the default mode also end each turn with a row, which a menu can cover.
	if draftHidesHint(l) && r.footer.mode == verdict.ModeDefault && r.box.menu == "" {
		l.NoteUnsettled(true, verdict.SignalOpenTurn, t.Blocks[len(t.Blocks)-1].Rows.To-1)
	}
	// An unfamiliar row may be a new kind of spinner, unless a coloured marker shows that nothing runs.
	maybeSpinner := t.Unknown != nil && !t.Stopped() && (!r.colored || trailsOff(t.Unknown.Head))
	l.Doubts.Unsure = maybeSpinner || len(l.Queued) > 0 || l.Doubts.StyleDrift && !r.footer.idle || r.footer.busy && !r.colored ||
		r.addressesAnother(&l.Box.Input)
}

// endIsAmbiguous reports an open turn in a capture that has lost the grey marker and shows no other cue.
func (r *reader) endIsAmbiguous(l *judge.Layout) bool {
	t := &l.Turn
	if r.colored || r.footer.idle || t.End != nil || t.Stopped() || l.Box.Input.Provenance == verdict.ProvenanceGenerated {
		return false
	}
	return t.Last != nil || t.Prompt != nil && !isCommand(t.Prompt.Head)
}

// draftHidesHint reports an open turn whose only sign of running would be the footer's hint, which goes when
// someone types. It then looks the same for as long as its stream stalls.
func draftHidesHint(l *judge.Layout) bool {
	kind := l.Box.Input.Kind
	return l.Doubts.AmbiguousEnd && !l.Running() && (kind == verdict.InputDraft || kind == verdict.InputUnknown)
}

func (r *reader) Transcript(l *judge.Layout) judge.Transcript {
	found := judge.Transcript{
		ShowsEnd: r.view == viewBox && l.Box.Own && r.box.menu == "" && !r.turn.scrolledUp && !draftHidesHint(l),
		BoxCut:   r.view == viewBox && !r.box.marked,
	}
	rows, start, blocks := r.turn.rows, r.turn.start, r.blocks
	for range judge.MostTurns {
		found.Turns = slices.Insert(found.Turns, 0, r.turnsOf(blocks)...)
		if start == startBanner {
			found.Turns = slices.Insert(found.Turns, 0, judge.TurnOf([]judge.Block{{Kind: judge.Banner}}))
		}
		if start != startPrompt {
			break
		}
		rows, start = r.turnAbove(rows.From)
		blocks = r.appendBlocks(nil, rows, start)
	}
	if r.view == viewDialog {
		found.DialogPlace = judge.Place(r, &l.Turn)
	}
	return found
}

func (r *reader) Text(b *judge.Block) string {
	indent := bodyIndent
	if b.Kind == judge.Queued {
		indent += r.Rows[b.Rows.From].Indent
	}
	return r.Lines(b.Head, b.Rows, indent)
}
