package claude

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
)

// bodyIndent is where text starts behind a glyph at the margin.
const bodyIndent = 2

// unwrapped is a row's words, with those that a narrow pane has moved to the next rows, as far as a phrase
// that opens them can reach.
func (r *reader) unwrapped(i int, words string) string {
	const longestPhrase = 32
	for next := i + 1; len(words) < longestPhrase && next < len(r.Rows) && r.Rows[next].Indent >= bodyIndent; next++ {
		words += " " + r.Rows[next].Trimmed()
	}
	return words
}

func isOneWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsMark(char) && char != '-' && char != '\''
	})
}

func trailsOff(words string) bool {
	return strings.Contains(words, lex.Ellipsis) || strings.Contains(words, "...")
}

// startsWithSymbol reports text that opens with one non-letter and a space, as a status row does.
func startsWithSymbol(text string) bool {
	char, size := utf8.DecodeRuneInString(text)
	return !unicode.IsLetter(char) && !unicode.IsDigit(char) && char != '-' && strings.HasPrefix(text[size:], " ")
}
