package claude

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// bodyIndent is where text starts behind a glyph at the margin.
const bodyIndent = 2

// lines joins rows as shown, without the given indent. first stands in for the first row's text.
func (r *reader) lines(first string, rows span, indent int) string {
	return lex.Lines(first, r.below(rows), indent)
}

// sentence joins rows that are one wrapped line. first stands in for the first row's text.
func (r *reader) sentence(first string, rows span) string { return lex.Sentence(first, r.below(rows)) }

// unwrapped is a row's words, with those that a narrow pane has moved to the next rows, as far as a phrase
// that opens them can reach.
func (r *reader) unwrapped(i int, words string) string {
	const longestPhrase = 32
	for next := i + 1; len(words) < longestPhrase && next < len(r.rows) && r.rows[next].Indent >= bodyIndent; next++ {
		words += " " + r.rows[next].Trimmed()
	}
	return words
}

// below is the rows after the first.
func (r *reader) below(rows span) []screen.Row {
	if rows.to <= rows.from+1 {
		return nil
	}
	return r.rows[rows.from+1 : rows.to]
}

func isOneWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsMark(char) && char != '-' && char != '\''
	})
}

func trailsOff(words string) bool {
	return strings.Contains(words, ellipsis) || strings.Contains(words, "...")
}

// startsWithSymbol reports text that opens with one non-letter and a space, as a status row does.
func startsWithSymbol(text string) bool {
	char, size := utf8.DecodeRuneInString(text)
	return !unicode.IsLetter(char) && !unicode.IsDigit(char) && char != '-' && strings.HasPrefix(text[size:], " ")
}
