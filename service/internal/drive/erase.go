package drive

import (
	"slices"
	"strings"
)

// stepsPerWrite keeps a write, with its ways to the start and the end of the box, under the 1,792 bytes that Linux hands to
// a terminal's program in one piece. An agent takes the second half of a key that is split for text.
const stepsPerWrite = 200

// erasure is one write that removes cells of ours from a box.
type erasure struct {
	keys []string
	// leaves is the visible text that the box then holds, and rest is our cells among it.
	leaves string
	rest   []cell
	// stopsShort says that the walk through the box is too long for it.
	stopsShort bool
}

// planErasure goes to the start of the box, walks it, and leaves the cursor at its end.
func (p *Pane) planErasure(own []cell, boxText string) (plan erasure, found bool) {
	box, lineEnds := p.boxCells(boxText), strings.Count(boxText, "\n")
	places, found := locate(own, box)
	if !found {
		return plan, false
	}
	plan = erase(own, box, places)
	plan.keys = slices.Concat(toStart(len(plan.keys), lineEnds), plan.keys, []string{"C-e"})
	if plan.stopsShort {
		plan.keys = append(plan.keys, toEnd(lineEnds)...)
	}
	return plan, true
}

// erase deletes our cells and passes all others, as far as one write goes. Our own white space is known. Theirs is
// whatever more the screen shows.
func erase(own, box []cell, places []int) (plan erasure) {
	next := 0 // our next cell
	for at, each := range box {
		isOurs := next < len(places) && places[next] == at
		followsOurs := next > 0 && places[next-1] == at-1
		plan.keys = append(plan.keys, crossGap(own[next].gap, each, at == 0, isOurs, followsOurs)...)
		// It stops at a character, since the next look would not show white space of ours at the start of the box.
		if len(plan.keys) > stepsPerWrite && next > 0 && (isOurs || next == len(places)) && each.visible != "" {
			for _, left := range box[at:] {
				plan.leaves += left.visible
			}
			plan.stopsShort = true
			if isOurs {
				plan.rest = slices.Concat([]cell{{visible: each.visible}}, own[next+1:])
			}
			return plan
		}
		switch {
		case isOurs:
			plan.keys = append(plan.keys, "DC")
			next++
		case each.visible != "":
			plan.keys = append(plan.keys, "Right")
			plan.leaves += each.visible
		}
	}
	return plan
}

// crossGap deletes our part of the white space before a cell of the box, and passes theirs. Ours is the gap before our next cell.
func crossGap(ours gap, each cell, isFirst, isOurs, followsOurs bool) (keys []string) {
	ourSpace := 0
	if followsOurs {
		ourSpace += ours.trails
	}
	if isOurs {
		ourSpace += ours.size - ours.trails
	}
	theirSpace := max(each.gap.size-ourSpace, 0)
	switch {
	case isOurs && followsOurs && each.gap.breaks && !ours.breaks: // a wrap
		theirSpace = 0
	case each.visible != "" && !each.gap.breaks && each.gap.size < ourSpace: // they typed just after a space of ours
		ourSpace = each.gap.size
	}
	if !isOurs {
		return slices.Concat(repeat("DC", ourSpace), repeat("Right", theirSpace))
	}
	// Spaces of theirs at a row's end are not drawn. Some agents leave the row if C-e is pressed at its end.
	if !followsOurs && !isFirst && each.gap.breaks && ours.breaks {
		keys = []string{"Left", "C-e"}
	}
	return slices.Concat(keys, repeat("Right", theirSpace), repeat("DC", ourSpace))
}

// length is how many steps the cursor takes through the cells.
func length(cells []cell) int {
	steps := 0
	for _, each := range cells {
		steps += each.gap.size + min(len(each.visible), 1)
	}
	return steps
}

// toStart goes a long way by rows, which takes fewer keys.
func toStart(steps, rows int) []string {
	if steps > stepsPerWrite {
		return slices.Repeat([]string{"C-a", "Left"}, rows+2)
	}
	return repeat("Left", steps+unseenKeys)
}

// toEnd is not for a box that may be empty, where its arrow would accept a suggestion.
func toEnd(rows int) []string { return slices.Repeat([]string{"Right", "C-e"}, rows+2) }

func repeat(key string, count int) []string { return slices.Repeat([]string{key}, count) }
