package drive

import (
	"cmp"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"github.com/clipperhouse/uax29/v2/graphemes"

	"github.com/panesense/panesense/detector/agent"
)

// cell is what the cursor passes in one step, and the white space before it.
type cell struct {
	visible string
	gap     gap
}

// gap is a run of white space.
type gap struct {
	size int
	// breaks says that it has a line end. On screen that may be a newline, a space, or a wrap within a word.
	breaks bool
	// trails is how much of it came with the text before it, and so stands before anything typed in between.
	trails int
}

// cells parts a text. The last cell has nothing visible, and holds the white space at the end.
func (p *Pane) cells(text string) []cell {
	var found []cell
	var space gap
	add := func(piece string) {
		if drawn := visible(piece); drawn != "" {
			found = append(found, cell{drawn, space})
			space = gap{}
		} else if strings.TrimSpace(piece) == "" {
			space = gap{size: space.size + 1, breaks: space.breaks || piece == "\n"}
		}
	}
	from := 0
	for _, fold := range append(p.habits.Folds(text), agent.Fold{From: len(text), To: len(text)}) {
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

// boxCells is cells for a text as drawn, where a row that one word fills has wrapped with no space.
func (p *Pane) boxCells(box string) []cell {
	const narrowestBox = 20
	rows, widest := strings.Split(box, "\n"), narrowestBox
	for _, row := range rows {
		widest = max(widest, displaywidth.String(row))
	}
	found, at := p.cells(box), 0
	for _, row := range rows[:len(rows)-1] {
		at += len(p.cells(row)) - 1
		if at < len(found) && !strings.Contains(row, " ") && displaywidth.String(row) >= widest-1 {
			found[at].gap.size--
		}
	}
	return found
}

// ownCells is the cells that what was typed has become in this box.
func (p *Pane) ownCells(ours typed, box string) []cell {
	inputs := []string{ours.paste[:ours.seen], ours.paste[ours.seen:], ours.after}
	if chip, folded := p.chipOf(ours, box); folded {
		inputs[1] = chip + p.keyboard().AfterFold
	}
	own := []cell{{}}
	for _, input := range inputs {
		next := p.cells(strings.ReplaceAll(input, "\t", cmp.Or(p.keyboard().TabAs, "\t")))
		end, seam := own[len(own)-1].gap, &next[0].gap
		*seam = gap{size: end.size + seam.size, breaks: end.breaks || seam.breaks, trails: end.size}
		own = append(own[:len(own)-1], next...)
	}
	last := &own[len(own)-1].gap
	last.trails = last.size
	return own
}

// locate says where in the box each of our cells with something visible is. It is false unless all of them are there, in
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
	for run < len(a) && run < len(b) && a[run].visible == b[run].visible {
		run++
	}
	return run
}

func holdsInOrder(own, box []cell) bool {
	for _, each := range box {
		if len(own) > 0 && own[0].visible == each.visible {
			own = own[1:]
		}
	}
	return len(own) == 0
}
