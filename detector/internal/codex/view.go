package codex

import (
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// view is what stands at the bottom of the screen.
type view uint8

const (
	viewNone   view = iota
	viewBox         // the input box
	viewDialog      // a dialog or a panel in its place
	viewViewer      // something that covers the whole pane
)

// findView finds the regions, and says how surely they are Codex's.
func (r *reader) findView() judge.Certainty {
	last := r.textAbove(len(r.Rows))
	if last < 0 {
		return judge.NotShown
	}
	if certainty := r.findSplit(last); certainty != judge.NotShown {
		return certainty
	}
	anchor := r.marginAbove(last + 1)
	if bar := r.lastBar(anchor); bar >= 0 {
		return r.findBar(bar, last)
	}
	mayBeBox := anchor >= 0 && r.mayOpenBox(anchor)
	if !mayBeBox && !r.hasHint(page.Rows(max(last-1, 0), last+1), r.phrases.DialogHint) {
		return judge.NotShown
	}
	bottom := r.paragraph(last, page.Rows(min(anchor+1, last), last+1))
	hinted := r.isDialogHint(bottom)
	if hinted {
		if certainty := r.findWholeScreen(anchor, bottom); certainty != judge.NotShown {
			return certainty
		}
	}
	if certainty := r.findDialog(anchor, bottom, hinted); certainty != judge.NotShown || !mayBeBox {
		return certainty
	}
	if r.glyphs.SetupPointer.Open(r.Rows[anchor].Text) {
		// A list of files under the box has a pointer of its own.
		if anchor = r.marginAbove(anchor); anchor < 0 || !r.hasHint(bottom, r.phrases.HintMention) {
			return judge.NotShown
		}
	}
	return r.findBox(anchor, bottom)
}

// isDialogHint is false for a footer, although a popup's hints or a thread's name can have the same words.
func (r *reader) isDialogHint(rows page.Span) bool {
	p, found := r.phrases, false
	for i := rows.To - 1; i >= rows.From; i-- {
		for hint := range hints(&r.Rows[i]) {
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
		if r.Rows[row].AtMargin() && !lex.OpensWithBraille(r.Rows[row].Text) && !r.isRule(row) && !r.isScrollMark(row) {
			break
		}
	}
	return row
}

func (r *reader) isScrollMark(row int) bool {
	text := r.Rows[row].Trimmed()
	return text != "" && r.glyphs.Scroll.Size(text) == len(text)
}

func (r *reader) mayOpenBox(row int) bool {
	text, g := r.Rows[row].Text, r.glyphs
	return g.Prompt.Open(text) || g.ShellPrompt.Open(text) || g.SetupPointer.Open(text)
}
