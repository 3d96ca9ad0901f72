package lex

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The entries of a list are structs so that the decoder hands each to UnmarshalText, and knows its line.
type (
	glyph  struct{ text string }
	phrase struct {
		lower string
		first byte // rules most phrases out without a look at their text
	}
)

func (g *glyph) UnmarshalText(text []byte) error {
	const variationSelectors = "\ufe0e\ufe0f"
	bare := strings.TrimRight(string(text), variationSelectors)
	if g.text = bare; utf8.RuneCountInString(bare) != 1 || strings.TrimSpace(bare) == "" {
		return fmt.Errorf("the glyph %q must be one character, and not a space", text)
	}
	return nil
}

func (p *phrase) UnmarshalText(text []byte) error {
	p.lower = Lower(strings.ReplaceAll(string(text), "\u00a0", " "))
	if strings.TrimSpace(p.lower) == "" || strings.ContainsFunc(p.lower, unicode.IsControl) {
		return fmt.Errorf("the phrase %q must be text on one line", text)
	}
	p.first = p.lower[0]
	return nil
}
