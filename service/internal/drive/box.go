package drive

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/service/internal/shown"
)

// typed is what has been put into a box: a paste, and the keys that followed it.
type typed struct {
	paste string
	after string
	// seen is how many of the paste's bytes have been seen alone in the box.
	seen int
	// visible is the paste's, which for a long one is worth keeping.
	visible string
	// wasDrawn says that the box has shown all of the paste, so that the agent has read it.
	wasDrawn bool
}

func newTyped(paste string) typed { return typed{paste: paste, visible: visible(paste)} }

// isUnconfirmed reports a paste that may still be on its way.
func (t typed) isUnconfirmed() bool { return t.paste != "" && !t.wasDrawn }

// isAlone reports whether the box holds what was typed, and nothing else. Of a box that has scrolled, only
// the end can be checked.
func (p *Pane) isAlone(ours typed, view View) bool {
	box, after := visible(view.BoxText), visible(ours.after)
	reads := func(wanted string) bool {
		return box == wanted || view.BoxCut && len(box) > len(after) && strings.HasSuffix(wanted, box)
	}
	if reads(ours.visible+after) || isDrawnWithHoles(ours.paste+ours.after, box) {
		return true
	}
	chip, folded := p.chipOf(ours, view.BoxText)
	return folded && reads(visible(ours.paste[:ours.seen]+chip)+after)
}

// isDrawnWithHoles allows for characters that the terminal may not know. It draws nothing for one, and the two
// cells that the agent has left for it can keep what stood there before.
func isDrawnWithHoles(text, visibleInBox string) bool {
	known := strings.Join(strings.FieldsFunc(text, shown.IsNewToTerminals), "")
	holes := utf8.RuneCountInString(text) - utf8.RuneCountInString(known)
	if holes == 0 {
		return false
	}
	wanted, surplus := visible(known), 0
	for _, char := range visibleInBox {
		if rest, found := strings.CutPrefix(wanted, string(char)); found {
			wanted = rest
		} else {
			surplus++
		}
	}
	return wanted == "" && surplus <= 2*holes
}

// confirmed is what was typed, once a look has shown it alone in this box. A piece that was folded is its chip from then on.
func (p *Pane) confirmed(ours typed, box string) typed {
	if chip, folded := p.chipOf(ours, box); folded {
		ours = newTyped(ours.paste[:ours.seen] + chip + p.keyboard().AfterFold)
	}
	ours.seen, ours.wasDrawn = len(ours.paste), true
	return ours
}

// chipOf finds the fold that stands for the piece that was pasted last. It has only its counts to show for that,
// so it is ours only because it was not there before.
func (p *Pane) chipOf(ours typed, box string) (string, bool) {
	piece := ours.paste[ours.seen:]
	for _, fold := range p.habits.Folds(box) {
		chip := box[fold.From:fold.To]
		isKnown := strings.Contains(ours.paste[:ours.seen], chip) || len(ours.visible) <= len(box) && strings.Contains(ours.visible, visible(chip))
		if piece != "" && !isKnown && (fits(fold, piece) || fits(fold, strings.TrimSpace(piece))) {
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
	last := cmp.Or(visible(t.after), t.visible[max(len(t.visible)-enough, 0):])
	return strings.Contains(box, last) && !strings.HasSuffix(visible(t.paste[:t.seen]), box)
}

// holds reports whether all that was typed is in the box, whatever else is.
func (p *Pane) holds(ours typed, view View) bool {
	if p.isAlone(ours, view) {
		return true
	}
	if view.BoxCut {
		return ours.endShowsIn(visible(view.BoxText))
	}
	// A long paste is folded, or not there yet.
	if _, folded := p.chipOf(ours, view.BoxText); !folded && len(ours.visible) > len(visible(view.BoxText)) {
		return false
	}
	return holdsInOrder(slices.DeleteFunc(p.ownCells(ours, view.BoxText), func(c cell) bool { return c.visible == "" }), p.cells(view.BoxText))
}
