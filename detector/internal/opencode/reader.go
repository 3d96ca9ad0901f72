package opencode

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/screen"
)

// reader reads one screen at a time, and keeps its buffers for the next.
type reader struct {
	glyphs  *glyphTable
	phrases *phraseTable
	lines   []line  // one for each row
	blocks  []block // the whole transcript's
	reading
}

// reading is what one pass over the rows finds.
type reading struct {
	rows []screen.Row
	// top is OpenCode's first row. Whatever is above it is the terminal's history.
	top int
	// margin is the column of the live panel's bar, and so of every other.
	margin int
	edges  edges
	view   view
	// panel is the live one: the box, or what stands in its place.
	panel  span
	box    boxLayout
	footer footer
	picker picker
	colors palette

	// Verdict sets the rest.
	transcript transcript
	latest     turn
	// unfinished says that what a permission asks about has yet to be drawn.
	unfinished bool
}

// view is what takes the keys.
type view uint8

const (
	viewNone view = iota
	viewBox
	viewPermission
	viewInlinePermission // found only once the transcript is read
	viewQuestion
	viewPicker
	viewSubagent
)

func (r *reader) Find(page agent.Page) agent.Claim {
	words := page.Words.(*Table)
	r.glyphs = &words.Glyphs
	r.phrases = &words.Phrases
	r.reading = reading{rows: page.Rows}
	r.blocks = r.blocks[:0]
	if len(page.Rows) == 0 && r.phrases.Title.Open(page.Title) {
		// Its screen is blank between the home screen and a session, for seconds on a slow machine.
		return agent.Claim{Certainty: agent.Likely}
	}
	if !r.findLayout() {
		return agent.Claim{}
	}
	// A picker or a toast can be anywhere, so all of the screen is needed.
	claim := agent.Claim{WantsMore: r.top == 0}
	if r.view != viewNone {
		claim.Certainty = agent.Certain
	}
	return claim
}

// span is the rows in [from, to).
type span struct{ from, to int }

func (s span) size() int { return s.to - s.from }

func (s span) empty() bool { return s.from >= s.to }
