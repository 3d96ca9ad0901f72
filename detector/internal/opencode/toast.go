package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// liftToast takes a toast off the lines, and marks those of which it may hide something.
//
//	┃  say hello         ┃                     ┃
//	┃                    ┃  invalid x-api-key  ┃
//	                     ┃                     ┃
func (r *reader) liftToast(rows page.Span) {
	// It opens on the screen's third row, but one that has gone can leave any of its rows behind.
	const lowestStart = 8
	for row := rows.From; row < min(rows.To, r.top+lowestStart); row++ {
		column, found := r.toastColumn(row)
		for found && row < rows.To && r.cutToast(row, column) {
			r.transcript.toast = true
			row++
		}
	}
}

// toastColumn is that of the last bar but one, if a row ends in a bar at the session's right edge.
func (r *reader) toastColumn(row int) (column int, found bool) {
	l := &r.lines[row]
	text, last := lex.CutLastChar(l.text)
	if !r.glyphs.Bar.Open(last) || width(l.text) < r.edges.right-sessionMargin {
		// A scrollbar can be drawn over the right bar, and has been taken off.
		if !l.scrollbar {
			return 0, false
		}
		text = l.text
	}
	for len(text) > l.start {
		if text, last = lex.CutLastChar(trimEnd(text)); r.glyphs.Bar.Open(last) && len(text) >= l.start && (!l.scrollbar || !r.quotes(row, len(text))) {
			return width(text), true
		}
	}
	return 0, false
}

// quotes reports a bar that opens a reply's row.
func (r *reader) quotes(row, offset int) bool {
	return offset == r.lines[row].start && r.lines[row].indent == replyIndent
}

func (r *reader) cutToast(row, column int) bool {
	// Words that end this far from the toast do not go on under it, unless they are a table's.
	const clearance = 8
	text := r.lines[row].text
	at := offsetOf(text, column)
	if !r.glyphs.Bar.Open(text[at:]) {
		return false
	}
	left := trimEnd(text[:at])
	r.setLine(row, left)
	l := &r.lines[row]
	if l.blank() {
		l.hidden = column <= r.margin+clearance
	} else {
		l.hidden = at-len(left) < clearance || strings.Contains(left, "│")
	}
	return true
}

func (r *reader) anyHidden(rows page.Span) bool {
	for row := rows.From; row < rows.To; row++ {
		if r.lines[row].hidden {
			return true
		}
	}
	return false
}
