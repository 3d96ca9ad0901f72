package drive

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// isVisible is false for what a screen does not reliably show: white space, which wrapping changes, and the
// joiners and marks that agents and terminals drop.
func isVisible(char rune) bool {
	return char > ' ' && (char < utf8.RuneSelf || !unicode.IsSpace(char) && !unicode.In(char, unicode.Cf, unicode.Mn, unicode.Me))
}

func trimToVisible(text string) string {
	return strings.TrimFunc(text, func(char rune) bool { return !isVisible(char) })
}

// visible is what is the same in a text and in any drawing of it in a box. A run of emoji counts as one, whichever
// they are: where agent and terminal disagree on their widths, parts of them are drawn over.
func visible(text string) string {
	const firstEmoji, anyEmoji = '☀', '☺'
	var last rune
	return strings.Map(func(char rune) rune {
		if char >= firstEmoji && unicode.In(char, unicode.So, unicode.Sk) {
			char = anyEmoji
		}
		if !isVisible(char) || char == anyEmoji && last == anyEmoji {
			return -1
		}
		last = char
		return char
	}, norm.NFD.String(text))
}
