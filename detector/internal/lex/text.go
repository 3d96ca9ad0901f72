package lex

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	"github.com/panesense/panesense/detector/screen"
)

// Lines joins a first line and the rows under it as shown, without the given indent.
func Lines(first string, rest []screen.Row, indent int) string {
	var out strings.Builder
	out.Grow(joinedSize(first, rest))
	out.WriteString(first)
	for i := range rest {
		out.WriteByte('\n')
		out.WriteString(rest[i].Text[min(indent, rest[i].Indent):])
	}
	return Valid(strings.Trim(out.String(), "\n"))
}

// Sentence joins a first line and the rows onto which it has wrapped.
func Sentence(first string, rest []screen.Row) string {
	var out strings.Builder
	out.Grow(joinedSize(first, rest))
	out.WriteString(first)
	for i := range rest {
		if text := rest[i].Trimmed(); text != "" {
			out.WriteByte(' ')
			out.WriteString(text)
		}
	}
	return Valid(strings.TrimSpace(out.String()))
}

// joinedSize is the most that the rows can take when they are joined.
func joinedSize(first string, rest []screen.Row) int {
	size := len(first)
	for i := range rest {
		size += len(rest[i].Text) + 1
	}
	return size
}

// Copy gives a piece of a row memory of its own, so that a verdict does not keep the whole screen alive.
func Copy(text string) string { return Valid(strings.Clone(text)) }

// Valid replaces whatever is not UTF-8.
func Valid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(text, "\ufffd")
}

// Width is how many columns the text takes.
func Width(text string) int { return displaywidth.String(text) }

// OneLine turns each run of white space into one space.
func OneLine(text string) string {
	if isOneLine(text) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// isOneLine reports ASCII words with single spaces between them.
func isOneLine(text string) bool {
	previous := byte(' ')
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf || text[i] == ' ' && previous == ' ' {
			return false
		}
		previous = text[i]
	}
	return previous != ' '
}
