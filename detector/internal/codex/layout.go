package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) Layout(l *judge.Layout) {
	l.Failures = &r.phrases.FailureWords
	l.Doubts.Unstyled = !r.styled && r.view != viewViewer
	t := r.turnOf(r.settled[:0], r.blocks)
	r.settled, l.Turn = t.Blocks, t.Turn
	switch r.view {
	case viewDialog:
		l.Dialog = judge.Dialog{Asks: r.readDialog(&t), Rows: r.dialog.rows, Anchor: r.dialog.anchor}
		l.Dialog.Unfinished = r.dialog.titled && awaitsRequest(l.Dialog.Asks)
	case viewBox:
		if r.isSideConversation() {
			r.layOutBox(l)
			l.Turn, l.Box.Own = judge.Turn{}, false
			l.Overlay = judge.Overlay{Kind: verdict.OverlaySubagent, Row: r.box.text.From}
			return
		}
		l.Turn.Continues = r.footer.pursuesGoal
		if r.above.scrolledUp { // of the rows above, only the status row says anything of the present
			t = turn{Turn: judge.Turn{Status: t.Status}}
			l.Turn = t.Turn
		}
		r.layOutBox(l)
		r.noteActivity(l, &t)
		r.noteDoubts(l, &t)
	default:
		l.Overlay = r.footer.overlay
	}
}

// isSideConversation reports a box that belongs to another thread, as after /side. A narrow pane cuts the footer's hint off.
func (r *reader) isSideConversation() bool {
	return r.footer.side || (r.box.faint || !r.styled) && r.phrases.PlaceholderSide.Open(r.box.first)
}

func (r *reader) layOutBox(l *judge.Layout) {
	box := r.readBox()
	l.Box = judge.Box{
		Rows: r.box.rows, Footer: r.footer.rows, TextRow: r.box.text.From, Input: box.Input, Mode: verdict.ModeUnknown, Own: true,
		Disabled: box.disabled || r.footer.vimNormal, ShellMode: r.box.shellMode, VimInsert: r.footer.vimInsert,
	}
	if r.footer.planMode {
		l.Box.Mode = verdict.ModePlan
		l.NoteHint(true, verdict.SignalMode, r.footer.hintRow)
	}
	l.Doubts.Unsure = box.unproven
	l.Queued, l.Question = r.queued(), r.waitingQuestion()
	l.Background = r.background(l.Turn.Status)
	l.Overlay = cmp.Or(r.above.popup, r.footer.overlay, r.above.banner)
	if l.Overlay.Kind == "" && r.above.scrolledUp {
		l.Overlay = judge.Overlay{Kind: verdict.OverlayOther, Row: r.above.pillRow}
	} else if l.Overlay.Kind == "" {
		l.Overlay = judge.Overlay{Kind: r.overlayUnder(box.Draft), Row: r.footer.rows.From}
	}
}

func (r *reader) noteDoubts(l *judge.Layout, t *turn) {
	l.NoteUnsettled(r.above.scrolledUp, verdict.SignalOutOfView, r.above.pillRow)
	// Under a draft, a running turn would show in the footer, which offers to queue it.
	l.Doubts.AmbiguousEnd = l.Box.Input.Kind != verdict.InputDraft && r.endIsAmbiguous(t)
	if l.Doubts.AmbiguousEnd && r.endsLikeEndRow(t) {
		l.NoteUnsettled(true, verdict.SignalUnrecognized, t.Reply.Rows.To-1)
	}
	l.Doubts.Unsure = l.Doubts.Unsure || len(l.Queued) > 0 || r.footer.rows.Empty() || r.footer.armed || t.Unknown != nil && !t.Ended
}

// endIsAmbiguous reports a turn that nothing closes, or only a row that a reply could quote.
func (r *reader) endIsAmbiguous(t *turn) bool {
	// The releases that draw rules around the box also swap the idle hint for a busy one while text streams.
	if r.box.ruled && r.footer.idle && (t.last == blockNone || t.EndsIn(judge.Reply)) {
		return false
	}
	return t.open() || t.stray || !r.styled && t.end == blockEnd
}

// endsLikeEndRow reports a reply whose last row has the words of the end row, and not its style. Either the
// reply quotes that row or Codex has restyled it, so the reply's own end is not known.
func (r *reader) endsLikeEndRow(t *turn) bool {
	if !t.open() || !t.EndsIn(judge.Reply) {
		return false
	}
	last := r.Rows[t.Reply.Rows.To-1].Trimmed()
	return r.isEndText(last) && r.phrases.End.Open(last)
}

func (r *reader) Transcript(l *judge.Layout) judge.Transcript {
	found := judge.Transcript{
		ShowsEnd: l.Box.Own && !r.isCovered() && !r.above.scrolledUp && !r.footer.rows.Empty(),
		BoxCut:   l.Box.Input.Draft+l.Box.Input.Unattributed != "" && r.boxIsCut(),
	}
	if r.view == viewDialog {
		// These two open once the turn has ended.
		found.ShowsEnd = l.Dialog.Asks.Kind == verdict.DialogPlanApproval || l.Dialog.Asks.Kind == verdict.DialogUsageLimit
		found.DialogPlace = r.dialogPlace()
	}
	closes := r.closesTurns()
	for rows, blocks := r.turn, r.blocks; len(found.Turns) < judge.MostTurns; {
		t := r.turnOf(nil, blocks)
		if below := len(found.Turns) - 1; below >= 0 {
			found.Turns[below].Joined = r.goesOn(&t, closes)
		}
		found.Turns = append(found.Turns, t.Turn)
		if rows.From == 0 || blocks[0].kind == blockBanner {
			break
		}
		rows = r.turnAbove(rows.From)
		blocks = r.appendBlocks(nil, rows)
	}
	slices.Reverse(found.Turns)
	return found
}

// dialogPlace fingerprints the turn's blocks above a dialog, without their bullets, which blink. Each
// approval leaves a row there, so the next has another place.
func (r *reader) dialogPlace() uint64 {
	var heads strings.Builder
	for _, b := range r.blocks {
		if b.kind != blockStatus && b.kind != blockPending {
			heads.WriteString(b.text + "\n")
		}
	}
	return agent.Hash(heads.String())
}

func (r *reader) Text(b *judge.Block) string {
	switch {
	case r.box.bar && r.glyphs.Bar.Open(r.Rows[b.Rows.From].Text):
		return r.barLines(b.Rows)
	case r.box.bar && b.Head == "": // under a heading, nothing is indented
		return r.Lines("", b.Rows, 0)
	}
	return r.lines(b.Head, b.Rows)
}
