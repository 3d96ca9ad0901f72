package codex

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// bodyIndent is where text starts behind a glyph at the margin.
const bodyIndent = 2

// lines joins rows as shown, without their indent. first stands in for the first row's text.
func (r *reader) lines(first string, rows page.Span) string {
	return r.Lines(first, rows, bodyIndent)
}

// body is lines for rows whose first has no glyph.
func (r *reader) body(rows page.Span) string {
	if rows.Empty() {
		return ""
	}
	return r.lines(unindented(&r.Rows[rows.From]), rows)
}

// vacant reports a row with nothing on it but the dots that twinkle around a fresh box.
func (r *reader) vacant(row int) bool {
	text := r.Rows[row].Trimmed()
	if text != "" && text[0] < utf8.RuneSelf {
		return false
	}
	for _, char := range text {
		if char != ' ' && !lex.IsBraille(char) {
			return false
		}
	}
	return true
}

// textAbove is the nearest row with text above the given one, or -1.
func (r *reader) textAbove(row int) int {
	for row--; row >= 0 && r.vacant(row); {
		row--
	}
	return row
}

// textFrom is the first row with text in the span, or its end.
func (r *reader) textFrom(rows page.Span) int {
	for !rows.Empty() && r.vacant(rows.From) {
		rows.From++
	}
	return rows.From
}

// paragraph is the rows with text around the given one, within bounds. A rule parts paragraphs too.
func (r *reader) paragraph(row int, bounds page.Span) page.Span {
	found := page.Row(row)
	for found.From > bounds.From && !r.vacant(found.From-1) && !r.isRule(found.From-1) {
		found.From--
	}
	for found.To < bounds.To && !r.vacant(found.To) && !r.isRule(found.To) {
		found.To++
	}
	return found
}

func (r *reader) isRule(row int) bool {
	const shortest = 8
	text := r.Rows[row].Trimmed()
	if len(text) < shortest {
		return false
	}
	count, rest := r.glyphs.Rule.Run(text)
	return count >= shortest && rest == ""
}

// hints yields the parts of a row of hints, with the offset of each:
//
//	← for agents · ? for shortcuts          Plan mode | Vim: Normal
func hints(row *screen.Row) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		text := row.Text
		for start := row.Indent; start < len(text); {
			end, next := hintEnd(text, start)
			if !yield(text[start:end], start) {
				return
			}
			for start = next; start < len(text) && text[start] == ' '; {
				start++
			}
		}
	}
}

// hintEnd finds the next gap: two spaces, a dot or a bar between spaces, a semicolon, or the end of a cut status line.
func hintEnd(text string, from int) (end, next int) {
	for at := from; at < len(text)-1; at++ {
		if text[at] != ' ' {
			continue
		}
		switch rest := text[at+1:]; {
		case rest[0] == ' ':
			return at, at + len("  ")
		case text[at-1] == lex.Ellipsis[len(lex.Ellipsis)-1] && strings.HasSuffix(text[:at], lex.Ellipsis):
			return at, at + len(" ")
		case text[at-1] == ';':
			return at - 1, at + len(" ")
		case rest[0] == '|' && strings.HasPrefix(rest, "| "):
			return at, at + len(" | ")
		case rest[0] == "·"[0] && strings.HasPrefix(rest, "· "):
			return at, at + len(" · ")
		}
	}
	return len(text), len(text)
}

// hasHint reports whether one of the phrases opens a hint on the rows.
func (r *reader) hasHint(rows page.Span, phrases lex.Phrases) bool {
	for i := rows.From; i < rows.To; i++ {
		for hint := range hints(&r.Rows[i]) {
			if phrases.Open(hint) {
				return true
			}
		}
	}
	return false
}

func unindented(row *screen.Row) string { return row.Text[min(bodyIndent, row.Indent):] }

// shaded reports a row in the band that lies behind a prompt, the box and a dialog, in most terminals.
func shaded(row *screen.Row) bool { return row.LeadStyle().BG != 0 }
