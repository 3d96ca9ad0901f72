package codex

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/screen"
)

// reader reads one screen at a time, and keeps its buffer for the next.
type reader struct {
	glyphs  *glyphTable
	phrases *phraseTable
	blocks  []block // the latest turn's
	reading
}

// reading is what one pass over the rows finds.
type reading struct {
	rows  []screen.Row
	title string
	// ranOut says that a search went past the first decoded row.
	ranOut bool

	view view
	// styled says that the capture has kept bold and faint, so that their absence means something.
	styled bool
	box    boxLayout
	footer footer
	dialog dialogLayout
	above  aboveBox
	turn   span
	// found is what the rules made of that layout. Verdict sets it.
	found findings
}

func (r *reader) Find(page agent.Page) agent.Claim {
	words := page.Words.(*Table)
	r.glyphs = &words.Glyphs
	r.phrases = &words.Phrases
	r.reading = reading{rows: page.Rows, title: page.Title}
	r.blocks = r.blocks[:0]
	certainty := r.findLayout()
	return agent.Claim{Certainty: certainty, WantsMore: r.ranOut && certainty != agent.NotShown}
}

// reaches is the condition of every search upwards: whether the row has been decoded.
func (r *reader) reaches(row int) bool {
	r.ranOut = r.ranOut || row < 0
	return row >= 0
}
