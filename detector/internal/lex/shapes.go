package lex

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Ellipsis ends words that trail off, and stands for text that is left out.
const Ellipsis = "…"

// CutDuration reads the "287ms", "3.3s" or "1h 02m 03s" that starts the text.
func CutDuration(text string) (rest string, found bool) {
	for rest = text; ; text = strings.TrimPrefix(rest, " ") {
		_, unit, counted := CutNumber(text)
		unit = strings.TrimLeft(unit, ".0123456789")
		size := 1
		if strings.HasPrefix(unit, "ms") {
			size = len("ms")
		}
		if !counted || unit == "" || !strings.ContainsAny(unit[:1], "dhms") || len(unit) > size && IsLetter(unit[size]) {
			return rest, found
		}
		rest, found = unit[size:], true
	}
}

// IsDuration reports a text that is a duration and no more.
func IsDuration(text string) bool {
	rest, found := CutDuration(text)
	return found && rest == ""
}

// IsBraille reports one of the dot patterns of which most spinners are made.
func IsBraille(char rune) bool { return char >= '\u2800' && char <= '\u28ff' }

// OpensWithBraille reports a text that starts with such a pattern.
func OpensWithBraille(text string) bool {
	char, _ := utf8.DecodeRuneInString(text)
	return IsBraille(char)
}

// CutLastChar parts a text from its last character.
func CutLastChar(text string) (rest, last string) {
	_, size := utf8.DecodeLastRuneInString(text)
	return text[:len(text)-size], text[len(text)-size:]
}

// Chips yields each short "[text]", which may have wrapped, with its offset.
func Chips(text string) iter.Seq2[int, string] {
	const longest = 64
	return func(yield func(int, string) bool) {
		for at := range len(text) {
			if text[at] != '[' {
				continue
			}
			rest := text[at+1 : min(len(text), at+longest)]
			if end := strings.IndexAny(rest, "[]"); end >= 0 && rest[end] == ']' && !yield(at, text[at:at+end+len("[]")]) {
				return
			}
		}
	}
}

// CutCheckbox reads the "[ ]" before a label, or the "[x]" with one of the glyphs. checked is nil if there is neither.
func (list Glyphs) CutCheckbox(label string) (checked *bool, rest string) {
	inside, opened := strings.CutPrefix(label, "[")
	size := list.Size(inside)
	rest, closed := strings.CutPrefix(strings.TrimPrefix(inside[size:], " "), "]")
	if !opened || !closed {
		return nil, label
	}
	return new(size > 0), strings.TrimLeft(rest, " ")
}
