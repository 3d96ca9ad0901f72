package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// aboveSidePanel skips the answer to a /btw, which takes the keys while the box stays under it:
//
//	/btw what is this
//
//	  A side answer.
//
//	c to copy · f to fork · esc to close
func (r *reader) aboveSidePanel(end int) int {
	last := r.textAbove(end)
	if last < 0 || r.rows[last].Indent != bodyIndent || r.colored && !muted(leadStyle(&r.rows[last])) {
		return end
	}
	const tallestHints = 3
	hints := r.paragraph(last, span{max(0, last+1-tallestHints), last + 1})
	if !r.phrases.SidePanelHint.In(lex.Lower(r.sentence(r.rows[hints.from].Text, hints))) {
		return end
	}
	for i := hints.from - 1; r.reaches(i); i-- {
		switch row := &r.rows[i]; {
		case atMargin(row): // those words are a reply's or a tool's
			return end
		case row.Indent == bodyIndent && strings.HasPrefix(row.Trimmed(), "/"):
			r.footer.overlay.note(verdict.OverlayOther, last)
			return i
		}
	}
	r.footer.overlay.note(verdict.OverlayOther, last)
	return 0 // it fills the pane
}
