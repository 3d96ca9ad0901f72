package drive

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"github.com/panesense/panesense/detector"
)

// typed is what has been put into a box: a paste, and the keys that followed it.
type typed struct {
	paste string
	after string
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

func fits(fold detector.Fold, paste string) bool {
	return (fold.LineEnds < 0 || fold.LineEnds == strings.Count(paste, "\n")) &&
		(fold.Chars < 0 || fold.Chars == utf8.RuneCountInString(paste))
}

// cell is what the cursor passes in one step, and the white space before it.
type cell struct {
	ink string
	gap gap
}

// gap is a run of white space.
type gap struct {
	size int
	// breaks says that it has a line end. On screen that may be a newline, a space, or a wrap within a word.
	breaks bool
	// trails is how much of it came with the text before it, and so stands before anything typed in between.
	trails int
}

// cells parts a text. The last cell has no ink, and holds the white space at the end.
func (p *Pane) cells(text string) []cell {
	var found []cell
	var space gap
	add := func(piece string) {
		if drawn := ink(piece); drawn != "" {
			found = append(found, cell{drawn, space})
			space = gap{}
		} else if strings.TrimSpace(piece) == "" {
			space = gap{size: space.size + 1, breaks: space.breaks || piece == "\n"}
		}
	}
	from := 0
	for _, fold := range append(p.habits.Folds(text), detector.Fold{From: len(text), To: len(text)}) {
		for pieces := graphemes.FromString(text[from:fold.From]); pieces.Next(); {
			add(pieces.Value())
		}
		if fold.From < fold.To {
			add(text[fold.From:fold.To])
		}
		from = fold.To
	}
	return append(found, cell{gap: space})
}

// ownCells is the cells that what was typed has become in this box.
func (p *Pane) ownCells(ours typed, box string) []cell {
	text := ours.paste
	if chip, folded := p.chipOf(ours, box); folded {
		text = chip + p.keyboard().AfterFold
	} else if tab := p.keyboard().TabAs; tab != "" {
		text = strings.ReplaceAll(text, "\t", tab)
	}
	own, after := p.cells(text), p.cells(ours.after)
	end, seam := own[len(own)-1].gap, &after[0].gap
	*seam = gap{size: end.size + seam.size, breaks: end.breaks || seam.breaks, trails: end.size}
	last := &after[len(after)-1].gap
	last.trails = last.size
	return append(own[:len(own)-1], after...)
}

// locate says where in the box each of our cells with ink is. It is false unless all of them are there, in
// order. A paste arrives in one piece, so the longest runs are tried first.
func locate(own, box []cell) (places []int, found bool) {
	own, box = own[:len(own)-1], box[:len(box)-1]
	for from := 0; len(own) > 0; {
		best, longest := 0, 0
		for at := from; at < len(box); at++ {
			if run := commonRun(own, box[at:]); run > longest && holdsInOrder(own[run:], box[at+run:]) {
				best, longest = at, run
			}
		}
		if longest == 0 {
			return nil, false
		}
		for i := range longest {
			places = append(places, best+i)
		}
		own, from = own[longest:], best+longest
	}
	return places, true
}

func commonRun(a, b []cell) int {
	run := 0
	for run < len(a) && run < len(b) && a[run].ink == b[run].ink {
		run++
	}
	return run
}

func holdsInOrder(own, box []cell) bool {
	for _, each := range box {
		if len(own) > 0 && own[0].ink == each.ink {
			own = own[1:]
		}
	}
	return len(own) == 0
}

// holds reports whether all that was typed is in the box, whatever else is.
func (p *Pane) holds(ours typed, view View) bool {
	if p.isAlone(ours, view) {
		return true
	}
	// A long paste is folded, or not there yet.
	if _, folded := p.chipOf(ours, view.BoxText); !folded && len(ours.ink) > len(ink(view.BoxText)) {
		return false
	}
	return holdsInOrder(slices.DeleteFunc(p.ownCells(ours, view.BoxText), func(c cell) bool { return c.ink == "" }), p.cells(view.BoxText))
}
