package lex

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The entries of a list are structs so that the decoder hands each to UnmarshalText, and knows its line.
type (
	glyph struct {
		text string
		last byte // most glyphs share their first byte, so the last one tells them apart soonest
	}
	phrase struct {
		lower string
		first byte // rules most phrases out without a look at their text
	}
)

func (g *glyph) UnmarshalText(text []byte) error {
	const variationSelectors = "\ufe0e\ufe0f"
	g.text = strings.TrimRight(string(text), variationSelectors)
	if char, _ := utf8.DecodeRuneInString(g.text); utf8.RuneCountInString(g.text) != 1 || unicode.IsSpace(char) {
		return fmt.Errorf("the glyph %q must be one character, and not a space", text)
	}
	g.last = g.text[len(g.text)-1]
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
