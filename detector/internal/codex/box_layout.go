package codex

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// boxLayout is where the input box is.
type boxLayout struct {
	// rows includes its rules, and text does not.
	rows, text page.Span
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
func (r *reader) findBox(marker int, bottom page.Span) judge.Certainty {
	row := &r.Rows[marker]
	size := max(r.glyphs.Prompt.Size(row.Text), r.glyphs.ShellPrompt.Size(row.Text))
	first, spaced := afterMarker(row.Text[size:])
	// A faint marker is a submitted prompt's.
	if size == 0 || !spaced || row.LeadStyle().Has(screen.Faint) {
		return judge.NotShown
	}
	words := strings.TrimLeftFunc(first, func(char rune) bool { return char == ' ' || lex.IsBraille(char) }) // the dots are grey too
	faint := len(words) > r.glyphs.Scroll.Size(words) && row.StyleOf(words).Muted()                          // and so is an arrow beside a blank row
	r.styled = row.LeadStyle().Has(screen.Bold) || faint
	r.box = boxLayout{first: first, faint: faint, shellMode: r.glyphs.ShellPrompt.Open(row.Text)}
	if !r.findBoxRows(marker, bottom) {
		return judge.NotShown
	}
	r.readFooter(page.Rows(r.textFrom(page.Rows(r.box.rows.To, bottom.To)), bottom.To))
	if r.box.shellMode && !r.footer.shellMode {
		return judge.NotShown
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
	case lex.OpensWithBraille(text):
		return text[len("⠁"):], true
	}
	return text, false
}

// findBoxRows parts the box from the footer. It is false if a rule stands where Codex draws none.
func (r *reader) findBoxRows(marker int, bottom page.Span) bool {
	ruled, closing := marker > 0 && r.isRule(marker-1), -1
	for i := marker + 1; i < bottom.To; i++ {
		if r.Rows[i].AtMargin() && r.isRule(i) {
			if !ruled || closing >= 0 {
				return false
			}
			closing = i
		}
	}
	row, end := &r.Rows[marker], bottom.From
	own := r.paragraph(marker, page.Rows(marker, bottom.To))
	switch {
	case closing >= 0:
		r.box.ruled = true
		r.box.text = page.Rows(marker, closing)
		r.box.rows = page.Rows(marker-1, closing+1)
		return true
	case r.box.faint, r.isPlaceholder(r.box.first), r.popupUnder(own, bottom):
		end = own.To
	case shaded(row):
		for end = marker + 1; end < bottom.To && (r.vacant(end) || shaded(&r.Rows[end])); {
			end++
		}
	case own.To == bottom.To:
		end = own.To
	}
	r.box.text = page.Rows(marker, max(marker, r.textAbove(end))+1)
	r.box.rows = r.box.text
	return true
}

// popupUnder reports a list of files that has paragraphs of its own, which are no part of the draft.
func (r *reader) popupUnder(box, bottom page.Span) bool {
	return box.To < bottom.From && r.hasHint(bottom, r.phrases.HintMention)
}

// boxCertainty weighs what else shows Codex, since a shell's prompt can be the same glyph.
func (r *reader) boxCertainty() judge.Certainty {
	const tallDraft = 8
	known, height := r.isPlaceholder(r.box.first), r.box.text.Size()
	transcript := slices.ContainsFunc(r.blocks, func(b block) bool {
		return b.kind == blockBanner || b.kind == blockReply || b.kind == blockStatus || b.kind == blockEnd
	})
	switch {
	case !r.footer.rows.Empty() && (known || transcript || r.footer.familiar):
		return judge.Certain
	case known, (height >= tallDraft || r.box.ruled && height > 1) && (r.styled || transcript):
		// A tall draft pushes the footer out of the pane, and in a short pane a few rows do.
		return judge.Likely
	}
	return judge.NotShown
}
