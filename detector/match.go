package detector

import "strings"

type (
	glyphs  []glyph
	phrases []phrase
)

// open reports whether the text starts with one of the glyphs.
func (list glyphs) open(text string) bool { return list.size(text) > 0 }

// size is the length of the glyph that starts the text, or 0.
func (list glyphs) size(text string) int {
	for _, g := range list {
		if strings.HasPrefix(text, g.text) {
			return len(g.text)
		}
	}
	return 0
}

// cut returns the words after a glyph that stands alone at the start of the text.
func (list glyphs) cut(text string) (rest string, found bool) {
	size := list.size(text)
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

// run counts how often one of the glyphs repeats at the start of the text, and returns what follows.
func (list glyphs) run(text string) (count int, rest string) {
	size := list.size(text)
	if size == 0 {
		return 0, text
	}
	// Comparing the text with itself, doubling the length, crosses a full-width rule in a few steps.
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

// open reports whether the text starts with one of the phrases.
func (list phrases) open(text string) bool { return list.size(text) > 0 }

// size is the length of the phrase that starts the text, or 0.
func (list phrases) size(text string) int {
	for _, p := range list {
		if p.opens(text) {
			return len(p.lower)
		}
	}
	return 0
}

// openAsWords is open, where the phrase may not end inside a word.
func (list phrases) openAsWords(text string) bool {
	for _, p := range list {
		if p.opens(text) && (len(text) == len(p.lower) || !isLetter(text[len(p.lower)])) {
			return true
		}
	}
	return false
}

func (list phrases) equal(text string) bool {
	for _, p := range list {
		if len(text) == len(p.lower) && p.opens(text) {
			return true
		}
	}
	return false
}

// lowered is text in ASCII lower case, at the same offsets. A search lowers its text once for all phrases.
type lowered = string

func (list phrases) in(text lowered) bool { return list.end(text) >= 0 }

// end is the offset past the first listed phrase that the text holds, or -1.
func (list phrases) end(text lowered) int {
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

func lower(text string) lowered {
	for i := range len(text) {
		if isUpper(text[i]) {
			out := []byte(text)
			for ; i < len(out); i++ {
				out[i] = lowerByte(out[i])
			}
			return string(out)
		}
	}
	return text
}

func lowerByte(b byte) byte {
	if isUpper(b) {
		return b + 'a' - 'A'
	}
	return b
}

func isUpper(b byte) bool  { return b-'A' <= 'Z'-'A' }
func isLetter(b byte) bool { return lowerByte(b)-'a' <= 'z'-'a' }
func isDigit(b byte) bool  { return b-'0' <= 9 }

// cutNumber reads the count that starts the text.
func cutNumber(text string) (value int, rest string, found bool) {
	const maxDigits = 6
	end := 0
	for ; end < min(len(text), maxDigits) && isDigit(text[end]); end++ {
		value = value*10 + int(text[end]-'0')
	}
	return value, text[end:], end > 0
}
