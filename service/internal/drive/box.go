package drive

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/agent"
)

// typed is what has been put into a box: a paste, and the keys that followed it.
type typed struct {
	paste string
	after string
	// seen is how many of the paste's bytes have been seen alone in the box.
	seen int
	// ink is the paste's, which for a long one is worth keeping.
	ink string
}

func newTyped(paste string) typed { return typed{paste: paste, ink: ink(paste)} }

// isAlone reports whether the box holds what was typed, and nothing else. Of a box that has scrolled, only
// the end can be checked.
func (p *Pane) isAlone(ours typed, view View) bool {
	box, after := ink(view.BoxText), ink(ours.after)
	if box == ours.ink+after || view.BoxCut && len(box) > len(after) && strings.HasSuffix(ours.ink+after, box) {
		return true
	}
	chip, folded := p.chipOf(ours, view.BoxText)
	return folded && box == ink(chip)+after
}

// opens reports whether a box starts with what was pasted.
func (p *Pane) opens(ours typed, box string) bool {
	chip, folded := p.chipOf(ours, box)
	return strings.HasPrefix(ink(box), ours.ink) || folded && strings.HasPrefix(box, chip)
}

// chipOf finds the fold that stands for the paste. It has only its counts to show for that, so it is ours
// only because the box was empty before.
func (p *Pane) chipOf(ours typed, box string) (string, bool) {
	for _, fold := range p.habits.Folds(box) {
		chip := box[fold.From:fold.To]
		isQuoted := len(ours.ink) <= len(box) && strings.Contains(ours.ink, ink(chip))
		if !isQuoted && (fits(fold, ours.paste) || fits(fold, strings.TrimSpace(ours.paste))) {
			return chip, true
		}
	}
	return "", false
}

func fits(fold agent.Fold, paste string) bool {
	return (fold.LineEnds < 0 || fold.LineEnds == strings.Count(paste, "\n")) &&
		(fold.Chars < 0 || fold.Chars == utf8.RuneCountInString(paste))
}

// endShowsIn reports whether a box that has scrolled has drawn the last input, with other text about it.
func (t typed) endShowsIn(box string) bool {
	const enough = 16 // bytes to know it by
	last := cmp.Or(ink(t.after), t.ink[max(len(t.ink)-enough, 0):])
	return strings.Contains(box, last) && !strings.HasSuffix(ink(t.paste[:t.seen]), box)
}

// holds reports whether all that was typed is in the box, whatever else is.
func (p *Pane) holds(ours typed, view View) bool {
	if p.isAlone(ours, view) {
		return true
	}
	if view.BoxCut {
		return ours.endShowsIn(ink(view.BoxText))
	}
	// A long paste is folded, or not there yet.
	if _, folded := p.chipOf(ours, view.BoxText); !folded && len(ours.ink) > len(ink(view.BoxText)) {
		return false
	}
	return holdsInOrder(slices.DeleteFunc(p.ownCells(ours, view.BoxText), func(c cell) bool { return c.ink == "" }), p.cells(view.BoxText))
}
