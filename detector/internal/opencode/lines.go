package opencode

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// Columns of a session's screen.
const (
	sessionMargin = 2 // left of every bar
	panelIndent   = 2 // from a bar to its text
	replyIndent   = 3 // from the margin to a reply
	sidebarWidth  = 42
	sidebarIndent = 2
	// narrowest is the widest pane in which the sidebar is laid over the session, and not beside it.
	narrowest = 120
)

// line is a row less what is drawn beside the session or over it. Its offsets are those of the row.
type line struct {
	text string
	// start is the offset of its words, and indent their distance from the bar, or else from the margin.
	start, indent int
	barred        bool
	scrollbar     bool
	// hidden says that a toast may cover some of its words.
	hidden bool
}

func (l *line) words() string { return l.text[l.start:] }

// blank reports a line with no words. It may still have a bar.
func (l *line) blank() bool { return l.start == len(l.text) }

// cutLines makes a line of each row. lowest is the last row with a bar, if there is one.
func (r *reader) cutLines(lowest int, found bool) {
	r.margin = sessionMargin
	if found {
		r.margin = r.Rows[lowest].Indent
	}
	r.findEdges(lowest)
	r.lines = slices.Grow(r.lines[:0], len(r.Rows))[:len(r.Rows)]
	clear(r.lines[:r.top])
	for row := r.top; row < len(r.Rows); row++ {
		text := r.Rows[row].Text
		if r.edges.sidebar > 0 {
			text = leftOf(&r.Rows[row], r.edges.sidebar)
		}
		bare := r.withoutScrollbar(text)
		r.setLine(row, bare)
		r.lines[row].scrollbar = len(bare) < len(text)
	}
}

func (r *reader) setLine(row int, text string) {
	l := line{text: text, start: min(r.Rows[row].Indent, len(text))}
	l.indent = l.start - r.margin
	if size := r.glyphs.Bar.Size(text[l.start:]); size > 0 && l.indent == 0 {
		l.barred = true
		l.indent = spaces(text[l.start+size:])
		l.start += size + l.indent
	}
	r.lines[row] = l
}

// leftOf is the row's text before a column.
func leftOf(row *screen.Row, column int) string {
	switch {
	case len(row.Text) <= column:
		return row.Text
	case row.Indent >= column:
		return ""
	}
	return trimEnd(row.Text[:row.Indent+offsetOf(row.Trimmed(), column-row.Indent)])
}

// trimBlank drops the lines with no words from both ends.
func (r *reader) trimBlank(rows page.Span) page.Span {
	for !rows.Empty() && r.lines[rows.From].blank() {
		rows.From++
	}
	for !rows.Empty() && r.lines[rows.To-1].blank() {
		rows.To--
	}
	return rows
}

// firstParagraph is the lines with words at the start of the rows.
func (r *reader) firstParagraph(rows page.Span) page.Span {
	end := rows.From
	for end < rows.To && !r.lines[end].blank() {
		end++
	}
	return page.Rows(rows.From, end)
}

// lastParagraph is the lines with words at the end of the rows.
func (r *reader) lastParagraph(rows page.Span) page.Span {
	start := rows.To
	for start > rows.From && !r.lines[start-1].blank() {
		start--
	}
	return page.Rows(start, rows.To)
}

// asDrawn is the lines' words, with whatever indent they have beyond the given one.
func (r *reader) asDrawn(rows page.Span, indent int) string {
	size := 0
	for row := rows.From; row < rows.To; row++ {
		size += len(r.lines[row].text) + 1
	}
	var out strings.Builder
	out.Grow(size)
	for row := rows.From; row < rows.To; row++ {
		if row > rows.From {
			out.WriteByte('\n')
		}
		if l := &r.lines[row]; !l.blank() {
			out.WriteString(l.text[l.start-max(0, l.indent-indent):])
		}
	}
	return lex.Valid(out.String())
}

// sentence joins lines that have wrapped. It can share memory with the page.
func (r *reader) sentence(rows page.Span) string {
	if rows.Size() == 1 {
		return r.lines[rows.From].words()
	}
	var out strings.Builder
	for row := rows.From; row < rows.To; row++ {
		if l := &r.lines[row]; !l.blank() {
			if out.Len() > 0 {
				out.WriteByte(' ')
			}
			out.WriteString(l.words())
		}
	}
	return out.String()
}
