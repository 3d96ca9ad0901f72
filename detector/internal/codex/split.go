package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// divider parts the main thread from a side conversation, in a pane that is wide enough for both.
const divider = "│"

// findSplit reads the main thread's half as if it were the screen. Only the half that has the keys draws hints in
// the last row, and in some themes rules round its box:
//
//	─────────────────────────────│ Side chat  ×
//	› Ask Codex to do anything   │
//	─────────────────────────────│›
//	  ? for shortcuts            │
func (r *reader) findSplit(last int) judge.Certainty {
	const fewestRows, narrowestHalf = 8, 30
	before, _, found := strings.Cut(r.Rows[last].Text, divider)
	if !found || len(before) < narrowestHalf || last < fewestRows {
		return judge.NotShown
	}
	column, halves := lex.Width(before), make([]screen.Row, len(r.Rows))
	mainHasKeys, sideHasKeys, boxes := strings.TrimSpace(before) != "", false, 0
	top := last
	for ; top >= 0; top-- {
		at := dividerAt(r.Rows[top].Text, column)
		if at < 0 {
			break
		}
		halves[top] = r.Rows[top].Slice(0, at)
		side := r.Rows[top].Text[at+len(divider):]
		if r.glyphs.Prompt.Open(side) {
			boxes++
		}
		mainHasKeys = mainHasKeys || last-top < fewestRows && r.glyphs.Rule.Open(halves[top].Text)
		sideHasKeys = sideHasKeys || top == last && strings.TrimSpace(side) != "" || boxes == 0 && r.glyphs.Rule.Open(side)
	}
	if last-top < fewestRows || boxes == 0 {
		return judge.NotShown
	}
	whole := r.reading
	if !sideHasKeys {
		r.Rows = halves
		if certainty := r.findView(); certainty != judge.NotShown && (mainHasKeys || r.view == viewDialog || r.view == viewViewer) {
			return certainty
		}
	}
	if r.reading = whole; mainHasKeys && !sideHasKeys {
		return judge.NotShown
	}
	r.openViewer(verdict.OverlaySubagent, last)
	return judge.Likely
}

// dividerAt is the offset of the divider that stands in a column, or -1.
func dividerAt(text string, column int) int {
	for from := 0; ; {
		at := strings.Index(text[from:], divider)
		if at < 0 {
			return -1
		}
		if lex.Width(text[:from+at]) == column {
			return from + at
		}
		from += at + len(divider)
	}
}
