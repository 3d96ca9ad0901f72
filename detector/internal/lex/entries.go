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
	phrase struct{ lower string }
)

func (g *glyph) UnmarshalText(text []byte) error {
	const variationSelectors = "\ufe0e\ufe0f"
	g.text = strings.TrimRight(string(text), variationSelectors)
	if char, _ := utf8.DecodeRuneInString(g.text); utf8.RuneCountInString(g.text) != 1 || unicode.IsSpace(char) {
		return fmt.Errorf("the glyph %q must be one character, and not a space", text)
	}
	return nil
}

func (p *phrase) UnmarshalText(text []byte) error {
	p.lower = Lower(strings.ReplaceAll(string(text), "\u00a0", " "))
	if strings.TrimSpace(p.lower) == "" || strings.ContainsFunc(p.lower, unicode.IsControl) {
		return fmt.Errorf("the phrase %q must be text on one line", text)
	}
	return nil
}
