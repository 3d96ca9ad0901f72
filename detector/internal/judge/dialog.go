package judge

import (
	"slices"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// Dialog is what has taken the box's place, and waits for an answer.
type Dialog struct {
	// Asks is nil if there is none. It needs a fingerprint only if it shows something that follows the pointer.
	Asks *verdict.Dialog
	Rows page.Span
	// Anchor is the row that shows it to be a dialog.
	Anchor int
	// Unfinished says that what it asks about has yet to be drawn.
	Unfinished bool
}

// complete makes the dialog fit for a verdict.
func (d *Dialog) complete() *verdict.Dialog {
	asks := d.Asks
	if asks.Options == nil {
		asks.Options = []verdict.Option{}
	}
	if d.Unfinished {
		asks.SubjectTruncated = asks.SubjectTruncated || asks.Subject == ""
		asks.DetailTruncated = true
	}
	for i := range asks.Options {
		// Nobody can know what the options of an unfinished dialog would grant.
		if option := &asks.Options[i]; option.Keys == nil || d.Unfinished && option.Role != verdict.RoleDeny {
			option.Keys = []string{}
		}
	}
	if asks.Fingerprint == "" {
		asks.Fingerprint = agent.Fingerprint(asks)
	}
	return asks
}

// RoleWords is the part of a vocabulary that says what choosing an option does.
type RoleWords struct {
	OptionAllowOnce   lex.Phrases `toml:"option_allow_once"`
	OptionAllowAlways lex.Phrases `toml:"option_allow_always"`
	OptionDeny        lex.Phrases `toml:"option_deny"`
}

// RoleOf goes by the label alone. An unfamiliar "Yes, …" is taken to grant more than once.
func (w *RoleWords) RoleOf(label string) verdict.Role {
	switch {
	case w.OptionAllowOnce.Equal(label):
		return verdict.RoleAllowOnce
	case w.OptionAllowAlways.OpenAsWords(label):
		return verdict.RoleAllowAlways
	case w.OptionDeny.OpenAsWords(label):
		return verdict.RoleDeny
	}
	return verdict.RoleOther
}

// MoveAndPress is the keys that move a pointer by some steps, back if they are negative, and then a last key.
func MoveAndPress(steps int, back, forth, last string) []string {
	if steps < 0 {
		steps, forth = -steps, back
	}
	return append(slices.Repeat([]string{forth}, steps), last)
}
