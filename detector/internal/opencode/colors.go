package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/screen"
)

// palette is the theme's two colours of text, read off rows whose make-up is fixed.
type palette struct {
	// known is false if the capture has no colour.
	known       bool
	text, muted screen.Color
}

func (p *palette) isText(style screen.Style) bool { return p.known && style.FG == p.text }

func (p *palette) isMuted(style screen.Style) bool { return p.known && style.FG == p.muted }

// learn takes the colours at two offsets of a row, unless it has better ones.
func (p *palette) learn(row *screen.Row, text, muted int) {
	if p.known {
		return
	}
	p.text = row.StyleAt(text).FG
	p.muted = row.StyleAt(muted).FG
	p.known = p.text != p.muted
}

// learnHint takes them from a key and the word at the given offset, as in "ctrl+p commands".
func (r *reader) learnHint(row, word int) {
	before := strings.TrimRight(r.lines[row].text[:word], " ")
	if len(before) > r.lines[row].start {
		r.colors.learn(&r.Rows[row], len(before)-1, word)
	}
}

// leadStyle is the style in which a line's words start.
func (r *reader) leadStyle(row int) screen.Style { return r.Rows[row].StyleAt(r.lines[row].start) }

// styleOf is the style with which a tail of a line starts.
func (r *reader) styleOf(row int, tail string) screen.Style {
	return r.Rows[row].StyleAt(len(r.lines[row].text) - len(tail))
}

func (r *reader) barStyle(row int) screen.Style { return r.Rows[row].StyleAt(r.margin) }

// distance is the largest difference between two colours in any channel.
func distance(a, b screen.Color) int {
	most := 0
	for shift := 0; shift <= 16; shift += 8 {
		gap := int(a.RGB()>>shift&0xff) - int(b.RGB()>>shift&0xff)
		most = max(most, gap, -gap)
	}
	return most
}

// unseen reports a glyph that is drawn in one of the backgrounds, as a tool's bar is.
func unseen(style screen.Style) bool {
	const near = 32
	return style.BG != 0 && style.FG != 0 && distance(style.FG, style.BG) <= near
}

// shaded reports text under a picker's backdrop, which leaves two fifths of every colour. In any theme,
// either the text or its background is brighter than that.
func shaded(style screen.Style) bool {
	const brightest, black = 0x70, screen.Color(0)
	return style.FG != 0 && style.BG != 0 && max(distance(style.FG, black), distance(style.BG, black)) <= brightest
}

// faded reports text that stands out much less than the theme's own.
func (p *palette) faded(style screen.Style) bool {
	return p.known && 4*distance(style.FG, style.BG) < 3*distance(p.text, style.BG)
}
