// Package keys checks what a source is asked to type. Keys go by tmux's names in every source.
package keys

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Key is one press.
type Key struct {
	Ctrl, Alt, Shift bool
	// Name is a single character, or a word such as "Enter".
	Name string
}

var words = []string{
	"Enter", "Escape", "Tab", "BTab", "Space", "BSpace", "DC", "Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown",
}

// Parse reads a name such as "Enter", "C-u" or "1".
func Parse(name string) (key Key, err error) {
	key.Name, key.Ctrl = strings.CutPrefix(name, "C-")
	key.Name, key.Alt = strings.CutPrefix(key.Name, "M-")
	key.Name, key.Shift = strings.CutPrefix(key.Name, "S-")
	char, size := utf8.DecodeRuneInString(key.Name)
	isChar := size == len(key.Name) && char != utf8.RuneError && unicode.IsPrint(char)
	if !isChar && !slices.Contains(words, key.Name) {
		// The name is left out, as it may be text that was passed by mistake.
		return Key{}, fmt.Errorf("a key is one character or one of %s, after any of C-, M- and S-", strings.Join(words, ", "))
	}
	return key, nil
}

// The brackets of a paste.
const (
	PasteStart = "\x1b[200~"
	PasteEnd   = "\x1b[201~"
)

// CheckPaste refuses text that could end its own paste, and go on as keys.
func CheckPaste(text string) error {
	if strings.ContainsFunc(text, func(char rune) bool { return unicode.IsControl(char) && char != '\n' && char != '\t' }) {
		return errors.New("a paste can hold no control character but newline and tab")
	}
	return nil
}
