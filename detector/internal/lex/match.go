// Package lex matches an agent's glyphs and phrases in the text of rows. It uses no regular expressions.
package lex

import (
	"strings"
)

// Glyphs is a list of single characters in a vocabulary.
type Glyphs []glyph

// Phrases is a list of words in a vocabulary. They ignore ASCII case.
type Phrases []phrase

// Open reports whether the text starts with one of the glyphs.
func (list Glyphs) Open(text string) bool { return list.Size(text) > 0 }

// Size is the length of the glyph that starts the text, or 0.
func (list Glyphs) Size(text string) int {
	for _, g := range list {
		// Most glyphs share their first byte, so the last one rules them out sooner.
		if size := len(g.text); size <= len(text) && text[size-1] == g.text[size-1] && text[:size] == g.text {
			return size
		}
	}
	return 0
}

// Cut returns the words after a glyph that stands alone at the start of the text.
func (list Glyphs) Cut(text string) (rest string, found bool) {
	size := list.Size(text)
	if size == 0 {
		return text, false
	}
	// Some terminals keep the selector that asks for a glyph's text or emoji form.
	rest = strings.TrimPrefix(strings.TrimPrefix(text[size:], "\ufe0e"), "\ufe0f")
	if rest != "" && rest[0] != ' ' {
		return text, false
	}
	return strings.TrimLeft(rest, " "), true
}

// Run counts how often one of the glyphs repeats at the start of the text, and returns what follows.
func (list Glyphs) Run(text string) (count int, rest string) {
	size := list.Size(text)
	if size == 0 {
		return 0, text
	}
	// Comparing the text with itself crosses a plain rule in one step. Doubling the length crosses any other in a few.
	if len(text)%size == 0 && text[size:] == text[:len(text)-size] {
		return len(text) / size, ""
	}
	end := size
	for step := size; step >= size; {
		if strings.HasPrefix(text[end:], text[:step]) {
			end += step
			step = end
		} else {
			step = step / size / 2 * size
		}
	}
	return end / size, text[end:]
}

// Open reports whether the text starts with one of the phrases.
func (list Phrases) Open(text string) bool { return list.Size(text) > 0 }

// Size is the length of the phrase that starts the text, or 0.
func (list Phrases) Size(text string) int {
	if text == "" {
		return 0
	}
	first := lowerByte(text[0])
	for _, p := range list {
		if p.first == first && p.opens(text) {
			return len(p.lower)
		}
	}
	return 0
}

// OpenAsWords is Open, where the phrase may not end inside a word.
func (list Phrases) OpenAsWords(text string) bool {
	for _, p := range list {
		if p.opens(text) && (len(text) == len(p.lower) || !IsLetter(text[len(p.lower)])) {
			return true
		}
	}
	return false
}

// Equal reports whether the text is one of the phrases, and no more.
func (list Phrases) Equal(text string) bool {
	for _, p := range list {
		if len(text) == len(p.lower) && p.opens(text) {
			return true
		}
	}
	return false
}

// Lowered is text in ASCII lower case, at the same offsets. A search lowers its text once for all phrases.
type Lowered = string

// In reports whether the text holds one of the phrases anywhere.
func (list Phrases) In(text Lowered) bool { return list.End(text) >= 0 }

// End is the offset past the first listed phrase that the text holds, or -1.
func (list Phrases) End(text Lowered) int {
	for _, p := range list {
		if at := strings.Index(text, p.lower); at >= 0 {
			return at + len(p.lower)
		}
	}
	return -1
}

func (p phrase) opens(text string) bool {
	if len(text) < len(p.lower) {
		return false
	}
	for i := range len(p.lower) {
		if lowerByte(text[i]) != p.lower[i] {
			return false
		}
	}
	return true
}

// Lower changes ASCII letters only, so offsets stay as they are.
func Lower(text string) Lowered {
	for i := range len(text) {
		if IsUpper(text[i]) {
			var short [128]byte // keeps the working copy of most rows off the heap
			out := append(short[:0], text...)
			for ; i < len(out); i++ {
				out[i] = lowerByte(out[i])
			}
			return string(out)
		}
	}
	return text
}

func lowerByte(b byte) byte {
	if IsUpper(b) {
		return b + 'a' - 'A'
	}
	return b
}

// IsUpper reports an ASCII capital.
func IsUpper(b byte) bool { return b-'A' <= 'Z'-'A' }

// IsLetter reports an ASCII letter.
func IsLetter(b byte) bool { return lowerByte(b)-'a' <= 'z'-'a' }

// IsDigit reports an ASCII digit.
func IsDigit(b byte) bool { return b-'0' <= 9 }

// CutNumber reads the count that starts the text.
func CutNumber(text string) (value int, rest string, found bool) {
	const maxDigits = 6
	end := 0
	for ; end < min(len(text), maxDigits) && IsDigit(text[end]); end++ {
		value = value*10 + int(text[end]-'0')
	}
	return value, text[end:], end > 0
}
