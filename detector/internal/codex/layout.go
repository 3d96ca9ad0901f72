package codex

import (
	"github.com/panesense/panesense/detector/agent"
)

// view is what stands at the bottom of the screen.
type view uint8

const (
	viewNone   view = iota
	viewBox         // the input box
	viewDialog      // a dialog or a panel in its place
	viewViewer      // something that covers the whole pane
)

// findLayout finds the regions, and says how surely they are Codex's.
func (r *reader) findLayout() agent.Certainty {
	last := r.textAbove(len(r.rows))
	if last < 0 {
		return agent.NotShown
	}
	anchor := r.marginAbove(last + 1)
	if bar := r.lastBar(anchor); bar >= 0 {
		return r.findBar(bar, last)
	}
	mayBeBox := anchor >= 0 && r.mayOpenBox(anchor)
	if !mayBeBox && !r.hasHint(span{max(last-1, 0), last + 1}, r.phrases.DialogHint) {
		return agent.NotShown
	}
	bottom := r.paragraph(last, span{min(anchor+1, last), last + 1})
	hinted := r.isDialogHint(bottom)
	if hinted {
		if certainty := r.findWholeScreen(anchor, bottom); certainty != agent.NotShown {
			return certainty
		}
	}
	if certainty := r.findDialog(anchor, bottom, hinted); certainty != agent.NotShown || !mayBeBox {
		return certainty
	}
	if r.glyphs.SetupPointer.Open(r.rows[anchor].Text) {
		// A list of files under the box has a pointer of its own.
		if anchor = r.marginAbove(anchor); anchor < 0 || !r.hasHint(bottom, r.phrases.HintMention) {
			return agent.NotShown
		}
	}
	return r.findBox(anchor, bottom)
}

// isDialogHint is false for a footer, although a popup's hints or a thread's name can have the same words.
func (r *reader) isDialogHint(rows span) bool {
	p, found := r.phrases, false
	for i := rows.to - 1; i >= rows.from; i-- {
		for hint := range hints(&r.rows[i]) {
			if p.HintEmpty.Open(hint) || p.HintMention.Open(hint) || p.HintSearch.Open(hint) {
				return false
			}
			found = found || p.DialogHint.Open(hint)
		}
	}
	return found
}

// marginAbove is the nearest row above the given one that opens something at the margin, or -1. A shell's
// prompt is such a row, so it hides whatever a dead Codex has left above it.
func (r *reader) marginAbove(row int) int {
	for row--; row >= 0; row-- {
		if atMargin(&r.rows[row]) && !opensWithBraille(r.rows[row].Text) && !r.isRule(row) && !r.isScrollMark(row) {
			break
		}
	}
	return row
}

func (r *reader) isScrollMark(row int) bool {
	text := r.rows[row].Trimmed()
	return text != "" && r.glyphs.Scroll.Size(text) == len(text)
}

func (r *reader) mayOpenBox(row int) bool {
	text, g := r.rows[row].Text, r.glyphs
	return g.Prompt.Open(text) || g.ShellPrompt.Open(text) || g.SetupPointer.Open(text)
}
