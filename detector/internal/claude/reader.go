package claude

import (
	"slices"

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
	rows []screen.Row
	// ownsRows says that rows is a copy of the page's, which the other agents' readers share.
	ownsRows bool
	// ranOut says that a search went past the first decoded row.
	ranOut bool

	view view
	// colored says that Claude Code's own rows have colours, so that their absence means something.
	colored bool
	box     boxLayout
	footer  footer
	dialog  dialogLayout
	turn    turnLayout
	// found is what the rules made of that layout. Verdict sets it.
	found findings
}

func (r *reader) Find(page agent.Page) agent.Claim {
	words := page.Words.(*Table)
	r.glyphs = &words.Glyphs
	r.phrases = &words.Phrases
	r.reading = reading{rows: page.Rows}
	r.blocks = r.blocks[:0]
	r.findLayout()
	return agent.Claim{Certainty: r.certainty(), WantsMore: r.ranOut}
}

// replaceRow changes how a row reads, for this reader alone.
func (r *reader) replaceRow(i int, row screen.Row) {
	if !r.ownsRows {
		r.rows = slices.Clone(r.rows)
		r.ownsRows = true
	}
	r.rows[i] = row
}

// reaches is the condition of every search upwards: whether the row has been decoded.
func (r *reader) reaches(row int) bool {
	r.ranOut = r.ranOut || row < 0
	return row >= 0
}

// span is the rows in [from, to).
type span struct{ from, to int }

func (s span) empty() bool { return s.from >= s.to }

// textAbove is the nearest row with text above the given one, or -1.
func (r *reader) textAbove(row int) int {
	for row--; r.reaches(row) && r.rows[row].Blank(); {
		row--
	}
	return row
}

// textBelow is the nearest row with text under the given one, or end.
func (r *reader) textBelow(row, end int) int {
	for row++; row < end && r.rows[row].Blank(); {
		row++
	}
	return row
}

// paragraph is the rows with text around the given one, within bounds.
func (r *reader) paragraph(row int, bounds span) span {
	found := span{row, row + 1}
	for found.from > bounds.from && !r.rows[found.from-1].Blank() {
		found.from--
	}
	for found.to < bounds.to && !r.rows[found.to].Blank() {
		found.to++
	}
	return found
}

func atMargin(row *screen.Row) bool { return row.Indent == 0 && !row.Blank() }

// styleOf is the style with which a tail of the row's text starts.
func styleOf(row *screen.Row, tail string) screen.Style {
	return row.StyleAt(len(row.Text) - len(tail))
}

func leadStyle(row *screen.Row) screen.Style { return row.StyleAt(row.Indent) }

// muted reports faint or grey text, which is how Claude Code draws what is not content.
func muted(style screen.Style) bool { return style.Has(screen.Faint) || style.FG.Grey() }

// painted reports any colour but that of ordinary text, which some themes spell out as white or black.
func painted(style screen.Style) bool { return muted(style) || style.FG.Tinted() }

func hasColor(style screen.Style) bool {
	return style.FG != 0 || style.BG != 0 || style.Has(screen.Faint)
}
