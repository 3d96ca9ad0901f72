package detector

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
)

// bodyIndent is where text starts behind a glyph at the margin.
const bodyIndent = 2

// lines joins rows as shown, without the given indent. first stands in for the first row's text.
func (r *reader) lines(first string, rows span, indent int) string {
	size := len(first)
	for i := rows.from + 1; i < rows.to; i++ {
		size += len(r.rows[i].Text) + 1
	}
	var out strings.Builder
	out.Grow(size)
	out.WriteString(first)
	for i := rows.from + 1; i < rows.to; i++ {
		row := &r.rows[i]
		out.WriteByte('\n')
		out.WriteString(row.Text[min(indent, row.Indent):])
	}
	return valid(strings.Trim(out.String(), "\n"))
}

// sentence joins rows that are one wrapped line. first stands in for the first row's text.
func (r *reader) sentence(first string, rows span) string {
	var out strings.Builder
	out.WriteString(first)
	for i := rows.from + 1; i < rows.to; i++ {
		if text := r.rows[i].Trimmed(); text != "" {
			out.WriteByte(' ')
			out.WriteString(text)
		}
	}
	return valid(strings.TrimSpace(out.String()))
}

// own copies a piece of a row, so that a verdict does not keep the whole screen alive.
func own(text string) string { return valid(strings.Clone(text)) }

func valid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(text, "\ufffd")
}

func width(text string) int { return displaywidth.String(text) }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
