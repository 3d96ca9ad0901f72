package codex

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

// findWholeScreen knows what covers the box and the transcript alike. A viewer has hints of its own, and a
// list has a title:
//
//	──────────────────────────── 100% ─           Resume a previous session
//	 ↑/↓ to scroll   pgup/pgdn to page            › 7s ago   Fix the sign
func (r *reader) findWholeScreen(margin int, bottom span) agent.Certainty {
	top := r.textFrom(span{0, bottom.to})
	switch title := r.rows[top].Trimmed(); {
	case r.hasHint(bottom, r.phrases.Viewer):
		r.openViewer(verdict.OverlayTranscript, bottom.from)
	case margin > top && !r.mayOpenBox(margin) && !r.glyphs.Rule.Open(r.rows[margin].Text): // the title is left in the history, above another program
		return agent.NotShown
	case r.phrases.AgentsList.Open(title):
		r.openViewer(verdict.OverlayAgents, top)
	case r.phrases.SessionList.Open(title):
		r.view = viewDialog
		r.styled = r.anyStyle(span{top, bottom.to})
		r.dialog = dialogLayout{rows: span{top, bottom.to}, head: span{top, top + 1}, anchor: top, titled: true}
	default:
		return agent.NotShown
	}
	return agent.Likely
}

func (r *reader) openViewer(overlay verdict.Overlay, row int) {
	r.view = viewViewer
	r.footer.overlay = overlay
	r.footer.overlayRow = row
}
