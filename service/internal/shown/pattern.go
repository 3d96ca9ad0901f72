package shown

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// token is one step of a text on its way to the screen.
type token struct {
	char rune
	// optional says that rendering may drop the character.
	optional bool
	// slack, if set, stands in place of a character: up to this many of any kind can be drawn here.
	slack int
}

// pattern is every way in which a text can be drawn, less its white space.
type pattern []token

// literal is a text that is drawn as it is.
func literal(text string) pattern {
	return pattern{}.appendText(norm.NFC.String(text), isVisible, func(int) bool { return false })
}

// appendText also lets the later parts of an emoji go. Where a terminal and an agent disagree on its width,
// the next character is drawn over them.
func (p pattern) appendText(text string, keeps func(rune) bool, isOptional func(offset int) bool) pattern {
	const joiner, firstSkinTone, lastSkinTone = '\u200d', '\U0001f3fb', '\U0001f3ff'
	before := rune(0)
	for at, char := range text {
		if keeps(char) && IsNewToTerminals(char) { // its two cells can keep what stood there before
			p = append(p, token{slack: 2})
		} else if keeps(char) {
			isPart := before == joiner || char >= firstSkinTone && char <= lastSkinTone
			p = append(p, token{char: char, optional: isPart || isOptional(at)})
		}
		before = char
	}
	return p
}

func (p pattern) appendOptional(text string, keeps func(rune) bool) pattern {
	return p.appendText(text, keeps, func(int) bool { return true })
}

// isVisible leaves out what terminals and agents add, drop or move: white space, and characters with no width.
func isVisible(char rune) bool {
	return !unicode.IsSpace(char) && (char <= unicode.MaxASCII || !unicode.In(char, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point))
}

func squeeze(text string, keeps func(rune) bool) []rune {
	return []rune(only(norm.NFC.String(text), keeps))
}

// fits reports whether the drawn text is all of the pattern, and whether it is at least its start.
func (p pattern) fits(drawn []rune) (whole, start bool) {
	// The offsets that the pattern so far can have reached. Only text that repeats itself keeps many alive.
	const mostOffsets = 64
	offsets, next := []int{0}, []int(nil)
	for _, t := range p {
		start = start || offsets[len(offsets)-1] == len(drawn)
		if next = t.advance(next[:0], offsets, drawn); len(next) == 0 {
			return false, start
		}
		if t.slack == 0 && !t.optional {
			next = next[:min(len(next), mostOffsets)]
		}
		offsets, next = next, offsets
	}
	whole = offsets[len(offsets)-1] == len(drawn)
	return whole, start || whole
}

// advance appends the offsets that the token leads to, in order and once each.
func (t token) advance(next, offsets []int, drawn []rune) []int {
	for _, at := range offsets {
		from, to := at+1, at+t.slack
		if t.optional || t.slack > 0 {
			from = at
		}
		if t.slack == 0 && at < len(drawn) && drawn[at] == t.char {
			to = at + 1
		}
		if len(next) > 0 {
			from = max(from, next[len(next)-1]+1)
		}
		for ; from <= min(to, len(drawn)); from++ {
			next = append(next, from)
		}
	}
	return next
}

func (p pattern) is(drawn []rune) bool {
	whole, _ := p.fits(drawn)
	return whole
}

func (p pattern) startsWith(drawn []rune) bool {
	_, start := p.fits(drawn)
	return start
}

func (p pattern) endsWith(drawn []rune) bool { return reversed(p).startsWith(reversed(drawn)) }

func reversed[S ~[]E, E any](list S) S {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// Squeeze is a text without its white space, which follows the pane's width.
func Squeeze(text string) string { return only(text, isVisible) }

func only(text string, keeps func(rune) bool) string {
	return strings.Map(func(char rune) rune {
		if keeps(char) {
			return char
		}
		return -1
	}, text)
}

// IsNewToTerminals reports a character that an older C library gives no width: the emoji since Unicode 12, and
// whatever is newer than Go's own tables.
func IsNewToTerminals(char rune) bool {
	const firstEmoji, lastEmoji, firstSign, lastSign = '\U0001fa70', '\U0001faff', '\U0001f6d5', '\U0001f6df'
	return char >= firstEmoji && char <= lastEmoji || char >= firstSign && char <= lastSign ||
		char > unicode.MaxLatin1 && !unicode.IsGraphic(char) && !unicode.In(char, unicode.Cf, unicode.Co)
}
