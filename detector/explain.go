package detector

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/panesense/panesense/detector/screen"
)

// Bounds on an explanation, so that its size does not follow that of the capture.
const (
	mostEvidence    = 200
	mostScreenRows  = 1200
	mostScreenSpans = 20_000
)

var blockSignals = map[blockKind]Signal{
	blockPrompt: SignalPrompt, blockReply: SignalReply, blockCutReply: SignalReply, blockTool: SignalTool,
	blockSpinner: SignalSpinner, blockEnd: SignalEndOfTurn, blockWaiting: SignalEndOfTurn,
	blockInterrupt: SignalInterrupt, blockFailure: SignalFailure, blockUnfamiliar: SignalUnrecognized,
}

func (r *reader) explain(v *Verdict, f *findings) {
	firstRow := 1 + bytes.Count(r.capture[:r.screen.Skipped], []byte{'\n'})
	v.Evidence = r.evidence(v, f)
	for i := range v.Evidence {
		e := &v.Evidence[i]
		e.Text = own(r.rows[e.Row].Trimmed())
		e.Row += firstRow
	}
	region := func(rows span) *Region {
		for !rows.empty() && r.rows[rows.from].Blank() {
			rows.from++
		}
		if rows.empty() {
			return nil
		}
		return &Region{firstRow + rows.from, firstRow + rows.to - 1}
	}
	v.Regions = &Regions{}
	switch r.view {
	case viewBox, viewExcerpt, viewLoneRow:
		v.Regions.Box, v.Regions.Footer = region(r.box.rows), region(r.footer.rows)
	case viewDialog:
		v.Regions.Dialog = region(r.dialog.rows)
	case viewNone, viewViewer:
	}
	if (v.Regions.Box != nil || v.Regions.Dialog != nil) && len(r.blocks) > 0 && !r.turn.scrolledUp {
		v.Regions.LatestTurn = region(span{r.blocks[0].rows.from, r.turn.rows.to})
	}
	v.Screen = r.styledRows(firstRow)
}

// evidence has indexes into r.rows for its rows, and no text yet.
func (r *reader) evidence(v *Verdict, f *findings) []Evidence {
	found := []Evidence{}
	note := func(applies bool, signal Signal, role Weight, row int) {
		if applies {
			found = append(found, Evidence{Signal: signal, Role: role, Row: row})
		}
	}
	note(v.Surface.Overlay != OverlayNone && r.view != viewDialog, SignalOverlay, Authoritative, f.overlayRow)
	switch r.view {
	case viewNone, viewViewer:
		return found
	case viewDialog:
		note(true, SignalDialog, Authoritative, r.dialog.anchor)
	case viewBox, viewExcerpt, viewLoneRow:
		row, hintWeight := r.box.rows.from, Supporting
		if r.view == viewBox {
			row++
		}
		if f.activity.byHint {
			hintWeight = Authoritative
		}
		note(true, SignalBox, Authoritative, row)
		note(v.Input.Kind != InputEmpty, SignalBoxText, Authoritative, row)
		note(f.activity.greyMarker, SignalGreyMarker, Authoritative, row)
		note(r.footer.busy, SignalBusyHint, hintWeight, r.footer.hintRow)
		note(r.footer.idle, SignalIdleHint, Supporting, r.footer.hintRow)
		note(r.footer.mode != ModeUnknown, SignalMode, Supporting, r.footer.hintRow)
	}
	for _, b := range r.turn.queued {
		note(true, SignalQueued, Supporting, b.rows.from)
	}
	for i := range r.blocks {
		b := &r.blocks[i]
		signal, named := blockSignals[b.kind]
		note(named, signal, f.weigh(b), b.rows.from)
	}
	for _, turn := range r.earlierTurns() {
		for _, b := range turn.blocks {
			misleading := b.kind == blockSpinner || b.kind == blockInterrupt || b.kind == blockFailure
			note(misleading, blockSignals[b.kind], Stale, b.rows.from)
		}
	}
	slices.SortStableFunc(found, func(a, b Evidence) int { return cmp.Compare(a.Row, b.Row) })
	return found[max(0, len(found)-mostEvidence):]
}

func (f *findings) weigh(b *block) Weight {
	out := &f.outcome
	switch {
	case b == out.spinner, b == out.unfamiliar && out.unfamiliarOpen, b == out.decider && !f.activity.running():
		return Authoritative
	case b == out.prompt, b == out.reply, b == out.end, b.kind == blockTool:
		return Supporting
	}
	return Stale
}

func (r *reader) styledRows(firstRow int) *Screen {
	var rows [][]Span
	for i, count := len(r.rows)-1, 0; i >= 0 && len(rows) < mostScreenRows && count < mostScreenSpans; i-- {
		spans := []Span{}
		for text, style := range r.rows[i].Spans(0) {
			if count++; count <= mostScreenSpans {
				spans = append(spans, spanOf(own(text), style))
			}
		}
		if r.rows[i].ReverseFrom(len(r.rows[i].Text)) >= 0 && len(spans) > 0 && !spans[len(spans)-1].Reverse {
			spans = append(spans, Span{Text: " ", Reverse: true}) // the drawn cursor
		}
		rows = append(rows, spans)
	}
	slices.Reverse(rows)
	return &Screen{FirstRow: firstRow + len(r.rows) - len(rows), Rows: append([][]Span{}, rows...)}
}

func spanOf(text string, style screen.Style) Span {
	hex := func(color screen.Color) string {
		if color == 0 {
			return ""
		}
		return fmt.Sprintf("#%06x", color.RGB())
	}
	return Span{
		Text: text, FG: hex(style.FG), BG: hex(style.BG),
		Bold: style.Has(screen.Bold), Faint: style.Has(screen.Faint), Italic: style.Has(screen.Italic),
		Underline: style.Has(screen.Underline), Reverse: style.Has(screen.Reverse), Strike: style.Has(screen.Strike),
	}
}
