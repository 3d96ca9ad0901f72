package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/page"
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
	last := r.TextAbove(end)
	if last < 0 || r.Rows[last].Indent != bodyIndent || r.colored && !r.Rows[last].LeadStyle().Muted() {
		return end
	}
	const tallestHints = 3
	hints := r.Paragraph(last, page.Rows(max(0, last+1-tallestHints), last+1))
	if !r.phrases.SidePanelHint.In(r.Lowered(r.Rows[hints.From].Text, hints)) {
		return end
	}
	for i := hints.From - 1; r.Reaches(i); i-- {
		switch row := &r.Rows[i]; {
		case row.AtMargin():
			return end
		case row.Indent == bodyIndent && strings.HasPrefix(row.Trimmed(), "/"):
			r.footer.noteOverlay(verdict.OverlayOther, last)
			return i
		}
	}
	r.footer.noteOverlay(verdict.OverlayOther, last)
	return 0 // it fills the pane
}
