package codex

import (
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
)

// reader reads one screen at a time, and keeps its buffers for the next.
type reader struct {
	glyphs  *glyphTable
	phrases *phraseTable
	// blocks is the latest turn's, and settled the same in the judge's terms.
	blocks  []block
	settled []judge.Block
	reading
}

// reading is what one pass over the rows finds.
type reading struct {
	page.Page
	view view
	// styled says that the capture has kept bold and faint, so that their absence means something.
	styled bool
	box    boxLayout
	footer footer
	dialog dialogLayout
	above  aboveBox
	turn   page.Span
}

func (r *reader) Find(p page.Page, words any) judge.Claim {
	table := words.(*Table)
	r.glyphs, r.phrases = &table.Glyphs, &table.Phrases
	r.reading = reading{Page: p}
	r.blocks = r.blocks[:0]
	certainty := r.findView()
	return judge.Claim{Certainty: certainty, WantsMore: r.RanOut && certainty != judge.NotShown}
}
