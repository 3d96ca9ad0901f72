package codex

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// bodyIndent is where text starts behind a glyph at the margin.
const bodyIndent = 2

const ellipsis = "…"

// span is the rows in [from, to).
type span struct{ from, to int }

func (s span) empty() bool { return s.from >= s.to }

// lines joins rows as shown, without their indent. first stands in for the first row's text.
func (r *reader) lines(first string, rows span) string {
	return lex.Lines(first, r.below(rows), bodyIndent)
}

// body is lines for rows whose first has no glyph.
func (r *reader) body(rows span) string {
	if rows.empty() {
		return ""
	}
	return r.lines(unindented(&r.rows[rows.from]), rows)
}

// sentence joins rows that are one wrapped line. first stands in for the first row's text.
func (r *reader) sentence(first string, rows span) string { return lex.Sentence(first, r.below(rows)) }

// below is the rows after the first.
func (r *reader) below(rows span) []screen.Row {
	if rows.to <= rows.from+1 {
		return nil
	}
	return r.rows[rows.from+1 : rows.to]
}

// vacant reports a row with nothing on it but the dots that twinkle around a fresh box.
func (r *reader) vacant(row int) bool {
	text := r.rows[row].Trimmed()
	if text != "" && text[0] < utf8.RuneSelf {
		return false
	}
	for _, char := range text {
		if char != ' ' && !isBraille(char) {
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
func (r *reader) textFrom(rows span) int {
	for !rows.empty() && r.vacant(rows.from) {
		rows.from++
	}
	return rows.from
}

// paragraph is the rows with text around the given one, within bounds. A rule parts paragraphs too.
func (r *reader) paragraph(row int, bounds span) span {
	found := span{row, row + 1}
	for found.from > bounds.from && !r.vacant(found.from-1) && !r.isRule(found.from-1) {
		found.from--
	}
	for found.to < bounds.to && !r.vacant(found.to) && !r.isRule(found.to) {
		found.to++
	}
	return found
}

func (r *reader) isRule(row int) bool {
	const shortest = 8
	text := r.rows[row].Trimmed()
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

// hintEnd finds the next gap: two spaces, a dot or a bar between spaces, or the end of a cut status line.
func hintEnd(text string, from int) (end, next int) {
	for at := from; at < len(text)-1; at++ {
		if text[at] != ' ' {
			continue
		}
		switch rest := text[at+1:]; {
		case rest[0] == ' ':
			return at, at + len("  ")
		case text[at-1] == ellipsis[len(ellipsis)-1] && strings.HasSuffix(text[:at], ellipsis):
			return at, at + len(" ")
		case rest[0] == '|' && strings.HasPrefix(rest, "| "):
			return at, at + len(" | ")
		case rest[0] == "·"[0] && strings.HasPrefix(rest, "· "):
			return at, at + len(" · ")
		}
	}
	return len(text), len(text)
}

// hasHint reports whether one of the phrases opens a hint on the rows.
func (r *reader) hasHint(rows span, phrases lex.Phrases) bool {
	for i := rows.from; i < rows.to; i++ {
		for hint := range hints(&r.rows[i]) {
			if phrases.Open(hint) {
				return true
			}
		}
	}
	return false
}

func isBraille(char rune) bool { return char >= '\u2800' && char <= '\u28ff' }

func opensWithBraille(text string) bool {
	char, _ := utf8.DecodeRuneInString(text)
	return isBraille(char)
}

func atMargin(row *screen.Row) bool { return row.Indent == 0 && !row.Blank() }

func unindented(row *screen.Row) string { return row.Text[min(bodyIndent, row.Indent):] }

// styleOf is the style with which a tail of the row's text starts.
func styleOf(row *screen.Row, tail string) screen.Style {
	return row.StyleAt(len(row.Text) - len(tail))
}

func leadStyle(row *screen.Row) screen.Style { return row.StyleAt(row.Indent) }

// muted reports faint or grey text, which is how Codex draws what is not content.
func muted(style screen.Style) bool { return style.Has(screen.Faint) || style.FG.Grey() }

// shaded reports a row in the band that lies behind a prompt, the box and a dialog, in most terminals.
func shaded(row *screen.Row) bool { return leadStyle(row).BG != 0 }
