package claude

import (
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// stylesAreMangled reports a screen under GNU screen 4. That takes the 2 in each 24-bit colour for "faint", which
// then stays on, and the colour's values for other styles. Claude Code itself gives its rules a colour.
func (r *reader) stylesAreMangled() bool {
	rule, last := r.box.rows.To-1, len(r.Rows)-1
	if r.view == viewDialog {
		rule = r.dialog.edge
	}
	if r.view != viewBox && r.view != viewDialog || rule < 0 {
		return false
	}
	if style := r.Rows[rule].LeadStyle(); !style.Has(screen.Faint) || style.FG.Grey() || !r.Rows[last].LeadStyle().Has(screen.Faint) {
		return false
	}
	// Some versions draw faint rules, but then other rows have colours that no such value selects.
	for i := r.turn.rows.From; i <= last; i++ {
		if r.Rows[i].LeadStyle().FG.Extended() {
			return false
		}
	}
	return true
}

// withCursorOnly is the rows without their other styles.
func withCursorOnly(rows []screen.Row) []screen.Row {
	bare := make([]screen.Row, len(rows))
	for i := range rows {
		bare[i] = rows[i].Keeping(screen.Reverse)
	}
	return bare
}

// findWrappedRule reports a pane that has just been narrowed, and that Claude Code has yet to redraw. The
// terminal has wrapped its lowest rule, and whatever else was as wide.
func (r *reader) findWrappedRule() bool {
	const tallestEnd = 60
	for i := len(r.Rows) - 1; i >= max(1, len(r.Rows)-tallestEnd) && !r.opensTranscriptBlock(i); i-- {
		if count, rest := r.glyphs.Rule.Run(r.Rows[i].Text); count > 0 {
			above, label := r.glyphs.Rule.Run(r.Rows[i-1].Text)
			if above < max(count, shortestRule) || rest+label != "" {
				return false
			}
			r.readFooter(page.Rows(i+1, len(r.Rows)))
			return r.footer.familiar || !r.findHints(r.footer.rows).Empty() && r.Rows[len(r.Rows)-1].Indent > 0
		}
	}
	return false
}

// findOptionsInASCII is findOptions for a terminal such as TERM=linux, where the pointer and each prompt's marker is ">".
func (r *reader) findOptionsInASCII(rows page.Span) page.Span {
	d, anchor := &r.dialog, r.dialog.anchor
	r.pointer = r.glyphs.OldPrompt
	found := r.findOptions(rows)
	if r.box.oldMarker = len(d.options) > 1 && r.Rows[d.anchor].Indent > 0; !r.box.oldMarker { // a search field, or a quotation
		r.pointer, d.options, d.selected, d.anchor = r.glyphs.Prompt, nil, 0, anchor
	}
	return found
}
