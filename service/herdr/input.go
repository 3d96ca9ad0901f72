package herdr

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/panesense/panesense/service/internal/keys"
)

// spellings has herdr's name for a key, where that is not tmux's, and the bytes that a terminal sends for it.
var spellings = map[string]struct{ name, bytes string }{
	"Enter": {"enter", "\r"}, "Escape": {"esc", "\x1b"}, "Tab": {"tab", "\t"}, "BTab": {"shift+tab", "\x1b[Z"},
	"Space": {"space", " "}, " ": {"space", " "}, "+": {"plus", "+"}, "BSpace": {"backspace", "\x7f"},
	"Up": {"up", "\x1b[A"}, "Down": {"down", "\x1b[B"}, "Right": {"right", "\x1b[C"}, "Left": {"left", "\x1b[D"},
	// herdr has no name for these.
	"DC": {"", "\x1b[3~"}, "Home": {"", "\x1b[H"}, "End": {"", "\x1b[F"}, "PageUp": {"", "\x1b[5~"}, "PageDown": {"", "\x1b[6~"},
}

// Paste writes text as one bracketed paste.
func (s *Source) Paste(ctx context.Context, id, text string) error {
	if err := keys.CheckPaste(text); err != nil || text == "" {
		return err
	}
	pasted := keys.PasteStart + strings.ReplaceAll(text, "\n", "\r") + keys.PasteEnd
	_, err := s.call(ctx, "pane.send_text", inputParams{PaneID: id, Text: pasted}, "ok")
	return err
}

// Press writes keys in one go. It names them if it can, as herdr then encodes them the way that the pane's
// program has asked for, and otherwise sends their plain bytes.
func (s *Source) Press(ctx context.Context, id string, names ...string) error {
	if len(names) == 0 {
		return nil
	}
	var named []string
	var plain strings.Builder
	allNamed, allPlain := true, true
	for _, name := range names {
		key, err := keys.Parse(name)
		if err != nil {
			return err
		}
		name, bytes := spell(key)
		named = append(named, name)
		plain.WriteString(bytes)
		allNamed = allNamed && name != ""
		allPlain = allPlain && bytes != ""
	}
	var err error
	switch {
	case allNamed:
		_, err = s.call(ctx, "pane.send_input", inputParams{PaneID: id, Keys: named}, "ok")
	case allPlain:
		_, err = s.call(ctx, "pane.send_text", inputParams{PaneID: id, Text: plain.String()}, "ok")
	default:
		err = errors.New("herdr: these keys cannot be sent in one go")
	}
	return err
}

// spell returns herdr's name for a key, and its plain bytes. Either is empty if there is none.
func spell(key keys.Key) (name, bytes string) {
	spelling, isWord := spellings[key.Name]
	name, bytes = spelling.name, cmp.Or(spelling.bytes, key.Name)
	if !isWord {
		name = key.Name
	}
	var modifiers string
	if key.Shift {
		modifiers, bytes = "shift+", ""
	}
	if key.Ctrl {
		modifiers = "ctrl+" + modifiers
		switch {
		case len(bytes) == 1 && bytes >= "a" && bytes <= "z":
			bytes = string(rune(bytes[0] & 0x1f))
		case key.Name == "End":
			bytes = "\x1b[1;5F"
		default:
			bytes = ""
		}
	}
	if key.Alt {
		modifiers, bytes = "alt+"+modifiers, ""
	}
	if name == "" {
		return "", bytes
	}
	return modifiers + name, bytes
}
