package codex

import (
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// findPanel knows what takes the box's place with no numbered options: /status, a list to tick, a text field.
//
//	  Rename thread
//
//	› Fix the sign
//
//	  enter submit · esc back
func (r *reader) findPanel(margin int, bottom page.Span) judge.Certainty {
	d := &r.dialog
	d.anchor = bottom.From
	r.styled = r.anyStyle(bottom)
	r.findHead(bottom.From)
	if !r.isKnownTitle(r.Rows[d.head.From].Trimmed()) && r.isPanelPointer(margin) {
		r.findHead(margin)
	}
	for i := d.head.From; i < d.head.To; i++ {
		if r.isRule(i) || r.glyphs.Prompt.Open(r.Rows[i].Trimmed()) {
			d.head.To = i // a form's text field
		}
	}
	r.openDialog(bottom.To)
	if r.hasHint(bottom, r.phrases.PanelHint) {
		return judge.Certain
	}
	return r.panelCertainty(margin, bottom.From)
}

// isPanelPointer is false for a submitted prompt.
func (r *reader) isPanelPointer(row int) bool {
	return row >= 0 && r.glyphs.Prompt.Open(r.Rows[row].Text) && !r.Rows[row].LeadStyle().Has(screen.Faint)
}

// panelCertainty looks above a panel for Codex's transcript or banner, as many programs have such hints.
func (r *reader) panelCertainty(margin, end int) judge.Certainty {
	const bannerHeight = 6 // the most rows that the framed banner has under its name
	text := ""
	if margin >= 0 {
		text = r.Rows[margin].Text
	}
	switch g := r.glyphs; {
	case g.Prompt.Open(text) && r.dialog.titled:
		return judge.Certain
	case g.Prompt.Open(text), g.Bullet.Open(text), g.Stop.Open(text):
		return judge.Likely
	}
	top := margin + 1
	if r.glyphs.Frame.Open(text) {
		top = max(margin-bannerHeight, 0)
	}
	for row := top; row < end; row++ {
		if r.isBanner(row) {
			return judge.Likely
		}
	}
	return judge.NotShown
}
