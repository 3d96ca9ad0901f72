package opencode

import (
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
)

// reader reads one screen at a time, and keeps its buffers for the next.
type reader struct {
	glyphs  *glyphTable
	phrases *phraseTable
	lines   []line        // one for each row
	blocks  []block       // the whole transcript's
	settled []judge.Block // the latest turn's, in the judge's terms
	reading
}

// reading is what one pass over the rows finds.
type reading struct {
	page.Page
	// top is OpenCode's first row. Whatever is above it is the terminal's history.
	top int
	// margin is the column of the live panel's bar, and so of every other.
	margin int
	edges  edges
	// tabs is the row of the tabs, or -1. They, or a row of another shape, show version 2.
	tabs     int
	version2 bool
	view     view
	// panel is the live one: the box, or what stands in its place.
	panel  page.Span
	box    boxLayout
	footer footer
	picker picker
	colors palette

	// Layout sets these.
	transcript transcript
	latest     turn
}

// view is what takes the keys.
type view uint8

const (
	viewNone view = iota
	viewBox
	viewPermission
	viewQuestion
	viewPicker
	viewSubagent
	viewTasks // the list of subagents and shells, which stays under a subagent's transcript
)

func (r *reader) Find(p page.Page, words any) judge.Claim {
	table := words.(*Table)
	r.glyphs, r.phrases = &table.Glyphs, &table.Phrases
	r.reading = reading{Page: p}
	r.blocks = r.blocks[:0]
	if len(p.Rows) == 0 && r.phrases.Title.Open(p.Title) {
		// Its screen is blank between the home screen and a session, for seconds on a slow machine.
		return judge.Claim{Certainty: judge.Likely}
	}
	if !r.findView() {
		return judge.Claim{}
	}
	// A picker or a toast can be anywhere, so all of the screen is needed.
	claim := judge.Claim{WantsMore: r.top == 0}
	if r.view != viewNone {
		claim.Certainty = judge.Certain
	}
	return claim
}
