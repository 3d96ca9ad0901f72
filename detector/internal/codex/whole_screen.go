package codex

import (
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// findWholeScreen knows what covers the box and the transcript alike. A viewer has hints of its own, and a
// list has a title:
//
//	──────────────────────────── 100% ─           Resume a previous session
//	 ↑/↓ to scroll   pgup/pgdn to page            › 7s ago   Fix the sign
func (r *reader) findWholeScreen(margin int, bottom page.Span) judge.Certainty {
	top := r.textFrom(page.Rows(0, bottom.To))
	switch title := r.Rows[top].Trimmed(); {
	case r.hasHint(bottom, r.phrases.Viewer):
		r.openViewer(verdict.OverlayTranscript, bottom.From)
	case margin > top && !r.mayOpenBox(margin) && !r.glyphs.Rule.Open(r.Rows[margin].Text): // the title is left in the history, above another program
		return judge.NotShown
	case r.phrases.AgentsList.Open(title):
		r.openViewer(verdict.OverlayAgents, top)
	case r.phrases.SessionList.Open(title):
		r.view = viewDialog
		r.styled = r.anyStyle(page.Rows(top, bottom.To))
		r.dialog = dialogLayout{rows: page.Rows(top, bottom.To), head: page.Row(top), anchor: top, titled: true}
	default:
		return judge.NotShown
	}
	return judge.Likely
}

func (r *reader) openViewer(overlay verdict.Overlay, row int) {
	r.view = viewViewer
	r.footer.overlay = judge.Overlay{Kind: overlay, Row: row}
}
