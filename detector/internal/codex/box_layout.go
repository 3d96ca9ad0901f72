package codex

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/screen"
)

// boxLayout is where the input box is.
type boxLayout struct {
	// rows includes its rules, and text does not.
	rows, text span
	// first is the first row's text, after the marker.
	first string
	// faint says that those words have a placeholder's style.
	faint bool
	// bar says that it is the box of the first releases.
	bar       bool
	ruled     bool
	shellMode bool
}

// findBox reads the box that opens at the given row. It has rules, a shaded band or neither:
//
//	─────────────────────
//	› Ask Codex to do anything          › Explain this codebase
//	─────────────────────
//	  gpt-6 default · ~/demo              gpt-5.5 default · ~/demo
//	  ← for agents · ? for shortcuts
func (r *reader) findBox(marker int, bottom span) agent.Certainty {
	row := &r.rows[marker]
	size := max(r.glyphs.Prompt.Size(row.Text), r.glyphs.ShellPrompt.Size(row.Text))
	first, spaced := afterMarker(row.Text[size:])
	// A faint marker is a submitted prompt's.
	if size == 0 || !spaced || leadStyle(row).Has(screen.Faint) {
		return agent.NotShown
	}
	words := strings.TrimLeftFunc(first, func(char rune) bool { return char == ' ' || isBraille(char) }) // the dots are grey too
	faint := len(words) > r.glyphs.Scroll.Size(words) && muted(styleOf(row, words))                      // and so is an arrow beside a blank row
	r.styled = leadStyle(row).Has(screen.Bold) || faint
	r.box = boxLayout{first: first, faint: faint, shellMode: r.glyphs.ShellPrompt.Open(row.Text)}
	if !r.findBoxRows(marker, bottom) {
		return agent.NotShown
	}
	r.readFooter(span{r.textFrom(span{r.box.rows.to, bottom.to}), bottom.to})
	if r.box.shellMode && !r.footer.shellMode {
		return agent.NotShown
	}
	r.view = viewBox
	r.findTurn(r.readAboveBox())
	return r.boxCertainty()
}

// afterMarker cuts the cell that follows the marker, which is a space or a twinkling dot.
func afterMarker(text string) (rest string, spaced bool) {
	switch {
	case text == "":
		return "", true
	case text[0] == ' ':
		return text[1:], true
	case opensWithBraille(text):
		return text[len("⠁"):], true
	}
	return text, false
}

// findBoxRows parts the box from the footer. It is false if a rule stands where Codex draws none.
func (r *reader) findBoxRows(marker int, bottom span) bool {
	ruled, closing := marker > 0 && r.isRule(marker-1), -1
	for i := marker + 1; i < bottom.to; i++ {
		if atMargin(&r.rows[i]) && r.isRule(i) {
			if !ruled || closing >= 0 {
				return false
			}
			closing = i
		}
	}
	row, end := &r.rows[marker], bottom.from
	own := r.paragraph(marker, span{marker, bottom.to})
	switch {
	case closing >= 0:
		r.box.ruled = true
		r.box.text = span{marker, closing}
		r.box.rows = span{marker - 1, closing + 1}
		return true
	case r.box.faint, r.isPlaceholder(r.box.first), r.popupUnder(own, bottom):
		end = own.to
	case shaded(row):
		for end = marker + 1; end < bottom.to && (r.vacant(end) || shaded(&r.rows[end])); {
			end++
		}
	case own.to == bottom.to:
		end = own.to
	}
	r.box.text = span{marker, max(marker, r.textAbove(end)) + 1}
	r.box.rows = r.box.text
	return true
}

// popupUnder reports a list of files that has paragraphs of its own, which are no part of the draft.
func (r *reader) popupUnder(box, bottom span) bool {
	return box.to < bottom.from && r.hasHint(bottom, r.phrases.HintMention)
}

// boxCertainty weighs what else shows Codex, since a shell's prompt can be the same glyph.
func (r *reader) boxCertainty() agent.Certainty {
	const tallDraft = 8
	known := r.isPlaceholder(r.box.first)
	transcript := slices.ContainsFunc(r.blocks, func(b block) bool {
		return b.kind == blockBanner || b.kind == blockReply || b.kind == blockStatus || b.kind == blockEnd
	})
	switch {
	case !r.footer.rows.empty() && (known || transcript || r.footer.familiar):
		return agent.Certain
	case known, r.box.text.to-r.box.text.from >= tallDraft && (r.styled || transcript):
		// A tall draft pushes the footer out of the pane.
		return agent.Likely
	}
	return agent.NotShown
}
