// Package page has the ways in which every reader moves over a screen's rows, and joins them into text.
package page

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// Page is the bottom of a screen.
type Page struct {
	Rows []screen.Row
	// Title is the pane's, if it is known. It can show that a turn runs, and never that a pane is ready.
	Title string
	// RanOut says that a search has gone past the first row.
	RanOut bool
}

// Span is the rows in [From, To). The zero value has none.
type Span struct{ From, To int }

// Rows is the span from one row up to another, which it leaves out.
func Rows(from, to int) Span { return Span{from, to} }

// Row is the span of one row.
func Row(at int) Span { return Span{at, at + 1} }

// Empty reports a span with no rows.
func (s Span) Empty() bool { return s.From >= s.To }

// Size counts the rows.
func (s Span) Size() int { return s.To - s.From }

// Reaches is the condition of every search upwards: whether the row has been decoded.
func (p *Page) Reaches(row int) bool {
	p.RanOut = p.RanOut || row < 0
	return row >= 0
}

// TextAbove is the nearest row with text above the given one, or -1.
func (p *Page) TextAbove(row int) int {
	for row--; p.Reaches(row) && p.Rows[row].Blank(); {
		row--
	}
	return row
}

// TextBelow is the nearest row with text under the given one, or end.
func (p *Page) TextBelow(row, end int) int {
	for row++; row < end && p.Rows[row].Blank(); {
		row++
	}
	return row
}

// Paragraph is the rows with text around the given one, within bounds.
func (p *Page) Paragraph(row int, bounds Span) Span {
	found := Row(row)
	for found.From > bounds.From && !p.Rows[found.From-1].Blank() {
		found.From--
	}
	for found.To < bounds.To && !p.Rows[found.To].Blank() {
		found.To++
	}
	return found
}

// Below is the rows of a span after its first.
func (p *Page) Below(rows Span) []screen.Row {
	if rows.Size() <= 1 {
		return nil
	}
	return p.Rows[rows.From+1 : rows.To]
}

// Lines joins rows as shown, without the given indent. first stands in for the first row's text.
func (p *Page) Lines(first string, rows Span, indent int) string {
	return lex.Lines(first, p.Below(rows), indent)
}

// Sentence joins rows that are one wrapped line. first stands in for the first row's text.
func (p *Page) Sentence(first string, rows Span) string { return lex.Sentence(first, p.Below(rows)) }

// Unwrapped joins rows that are one wrapped line, all as they are drawn.
func (p *Page) Unwrapped(rows Span) string {
	return lex.Sentence("", p.Rows[rows.From:max(rows.From, rows.To)])
}

// Lowered is Sentence, to look for phrases in. It can share memory with the page.
func (p *Page) Lowered(first string, rows Span) lex.Lowered {
	if rows.Size() <= 1 {
		return lex.Lower(strings.TrimSpace(first))
	}
	return lex.Lower(p.Sentence(first, rows))
}
