package codex

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/screen"
)

// findPanel knows what takes the box's place with no numbered options: /status, a list to tick, a text field.
//
//	  Rename thread
//
//	› Fix the sign
//
//	  enter submit · esc back
func (r *reader) findPanel(margin int, bottom span) agent.Certainty {
	d := &r.dialog
	d.anchor = bottom.from
	r.styled = r.anyStyle(bottom)
	r.findHead(bottom.from)
	if !r.isKnownTitle(r.rows[d.head.from].Trimmed()) && r.isPanelPointer(margin) {
		r.findHead(margin)
	}
	for i := d.head.from; i < d.head.to; i++ {
		if r.isRule(i) || r.glyphs.Prompt.Open(r.rows[i].Trimmed()) {
			d.head.to = i // a form's text field
		}
	}
	r.openDialog(bottom.to)
	return r.panelCertainty(margin, bottom.from)
}

// isPanelPointer is false for a submitted prompt.
func (r *reader) isPanelPointer(row int) bool {
	return row >= 0 && r.glyphs.Prompt.Open(r.rows[row].Text) && !leadStyle(&r.rows[row]).Has(screen.Faint)
}

// panelCertainty looks above a panel for Codex's transcript or banner, as many programs have such hints.
func (r *reader) panelCertainty(margin, end int) agent.Certainty {
	const bannerHeight = 6 // the most rows that the framed banner has under its name
	text := ""
	if margin >= 0 {
		text = r.rows[margin].Text
	}
	switch g := r.glyphs; {
	case g.Prompt.Open(text) && r.dialog.titled:
		return agent.Certain
	case g.Prompt.Open(text), g.Bullet.Open(text), g.Stop.Open(text):
		return agent.Likely
	}
	top := margin + 1
	if r.glyphs.Frame.Open(text) {
		top = max(margin-bannerHeight, 0)
	}
	for row := top; row < end; row++ {
		if r.isBanner(row) {
			return agent.Likely
		}
	}
	return agent.NotShown
}
