package detector

import (
	"sync"

	"github.com/panesense/panesense/detector/screen"
)

// A reading decodes the capture's last firstWindow bytes, and goes further up only while it has not
// found the start of the latest turn. Scrollback above that costs nothing.
const (
	firstWindow = 16 << 10
	lastWindow  = 1 << 20
)

// reader holds one reading. Readers are pooled for their buffers.
type reader struct {
	glyphs  *glyphTable
	phrases *phraseTable
	screen  screen.Screen
	blocks  []block // the latest turn's
	reading
}

// reading is what one pass over the rows finds.
type reading struct {
	capture  []byte
	rows     []screen.Row
	repaired bool
	// ranOut says that a search went past the first decoded row.
	ranOut bool

	view view
	// colored says that Claude Code's own rows have colours, so that their absence means something.
	colored bool
	box     boxLayout
	footer  footer
	dialog  dialogLayout
	turn    turnLayout
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func newReader(vocabulary *Vocabulary) *reader {
	r, words := readers.Get().(*reader), vocabulary.table()
	r.glyphs, r.phrases = &words.Glyphs, &words.Phrases
	return r
}

func (r *reader) release() {
	// The buffers of a rare large reading are not worth keeping.
	if len(r.capture)-r.screen.Skipped <= 4*firstWindow {
		r.reading = reading{}
		readers.Put(r)
	}
}

func (r *reader) read(capture []byte) {
	for window := firstWindow; ; window *= 8 {
		r.screen.Read(capture, window)
		r.reading, r.blocks = reading{capture: capture, rows: r.screen.Rows}, r.blocks[:0]
		r.findLayout()
		if !r.ranOut || r.screen.Skipped == 0 || window >= lastWindow {
			return
		}
	}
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
