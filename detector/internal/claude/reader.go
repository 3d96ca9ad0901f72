package claude

import (
	"slices"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// reader reads one screen at a time, and keeps its buffer for the next.
type reader struct {
	glyphs  *glyphTable
	phrases *phraseTable
	blocks  []judge.Block // the latest turn's
	reading
}

// reading is what one pass over the rows finds.
type reading struct {
	page.Page
	// ownsRows says that Rows is a copy of the screen's, which the other agents' readers share.
	ownsRows bool
	view     view
	// pointer is the glyphs that a dialog can point with.
	pointer lex.Glyphs
	// colored says that Claude Code's own rows have colours, so that their absence means something.
	colored bool
	box     boxLayout
	footer  footer
	dialog  dialogLayout
	turn    turnLayout
}

func (r *reader) Find(p page.Page, words any) judge.Claim {
	table := words.(*Table)
	r.glyphs, r.phrases = &table.Glyphs, &table.Phrases
	if r.read(p); r.stylesAreMangled() {
		p.Rows = withCursorOnly(p.Rows)
		r.read(p)
	}
	return judge.Claim{Certainty: r.certainty(), WantsMore: r.RanOut}
}

func (r *reader) read(p page.Page) {
	r.reading = reading{Page: p, pointer: r.glyphs.Prompt}
	r.blocks = r.blocks[:0]
	r.findView()
}

// replaceRow changes how a row reads, for this reader alone.
func (r *reader) replaceRow(i int, row screen.Row) {
	if !r.ownsRows {
		r.Rows = slices.Clone(r.Rows)
		r.ownsRows = true
	}
	r.Rows[i] = row
}

// painted reports any colour but that of ordinary text, which some themes spell out as white or black.
func painted(style screen.Style) bool { return style.Muted() || style.FG.Tinted() }

func hasColor(style screen.Style) bool {
	return style.FG != 0 || style.BG != 0 || style.Has(screen.Faint)
}
