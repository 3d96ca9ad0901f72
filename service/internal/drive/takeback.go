package drive

import (
	"context"
	"slices"
	"strings"
	"time"
)

const (
	// unseenKeys is more than a person types between a look and the next key.
	unseenKeys = 32
	// mostErased bounds the keys of one take-back. Agents fold a paste long before that.
	mostErased = 1500
	// shortestRow is fewer characters than a wrapped row has on average, in any box.
	shortestRow = 12
	// scrollRest is how long a box must stand still for its scrolling to be over.
	scrollRest = 300 * time.Millisecond
)

// takeBack removes what was typed from the box, and nothing else. It reports whether it saw that done.
//
// The keys count from the start of the box and go out in one write. So they are right wherever the cursor
// is, and however much a person adds at the end meanwhile.
func (p *Pane) takeBack(ctx context.Context, ours typed) bool {
	const covered = 2 * time.Second // a dialog over the box will not close by itself
	view, held, _ := p.watch(ctx, covered, func(v View) bool { return v.editsBox() && p.holds(ours, v) })
	switch {
	case !held:
		return false // even from an empty box, as an agent that has stalled will draw it later
	case view.BoxCut:
		return p.takeBackTall(ctx, ours, view)
	}
	keys, theirs, found := p.keysToErase(ours, view.BoxText)
	if !found || p.clear(ctx, keys) != nil {
		return false
	}
	before := visible(view.BoxText)
	_, held, _ = p.watch(ctx, patience, func(v View) bool {
		now := visible(v.BoxText)
		hasGone := len(now) < len(before) || !p.holds(ours, v) // a person can add more than we took
		return v.showsBox() && strings.HasPrefix(now, theirs) && hasGone && len(now) <= len(theirs)+unseenKeys
	})
	return held
}

// clear presses keys that end in C-e. In a long write, Claude Code drops a control key that a person's text
// follows at once, and their text would land inside their draft. An escape sequence keeps the two apart.
func (p *Pane) clear(ctx context.Context, keys []string) error {
	for i, key := range keys {
		if other := map[string]string{"C-a": "Home", "C-e": "End"}[key]; other != "" && slices.Contains(p.bindings.InBox, key) {
			keys[i] = other
		}
	}
	return p.press(ctx, StepClear, append(keys, "End")...)
}

// keysToErase gives the keys that remove what was typed from a box, and the visible text that they will leave.
func (p *Pane) keysToErase(ours typed, boxText string) (keys []string, theirs string, found bool) {
	own, box := p.ownCells(ours, boxText), p.boxCells(boxText)
	if length(own) > mostErased {
		return nil, "", false
	}
	places, found := locate(own, box)
	if !found {
		return nil, "", false
	}
	edit, theirs := erase(own, box, places)
	return slices.Concat(toStart(len(edit), strings.Count(boxText, "\n")), edit, []string{"C-e"}), visible(theirs), true
}

// takeBackTall is takeBack for a box that has scrolled. What was seen alone there is known to stand at its
// start, and goes first. The rest is then in view.
func (p *Pane) takeBackTall(ctx context.Context, ours typed, view View) bool {
	if p.isAlone(ours, view) && ours.seen == 0 {
		ours.seen = len(ours.paste)
	}
	rest := newTyped(ours.paste[ours.seen:])
	rest.after = ours.after
	size := length(p.ownCells(typed{paste: ours.paste[:ours.seen]}, ""))
	behind := length(p.ownCells(rest, "")) + length(p.cells(view.BoxText))
	isLast := rest.visible+visible(rest.after) == ""
	if isLast {
		size += length(p.ownCells(rest, ""))
	}
	keys := slices.Concat(toStart(size+behind, strings.Count(ours.paste, "\n")+(size+behind)/shortestRow), repeat("DC", size), []string{"C-e"})
	if ours.seen == 0 || size > mostErased || p.clear(ctx, append(keys, toEnd(strings.Count(rest.paste, "\n")+behind/shortestRow, isLast)...)) != nil {
		return false
	}
	// The box scrolls for a while, and a text that repeats itself looks the same all the way up.
	still := stillFor(scrollRest)
	_, held, _ := p.watch(ctx, patience, func(v View) bool {
		return still(v) && v.showsBox() && !v.BoxCut
	})
	return held && (isLast || p.takeBack(ctx, rest))
}

// toEnd sends no arrow to a box that may be empty, where it would accept a suggestion.
func toEnd(rows int, mayBeEmpty bool) []string {
	if mayBeEmpty {
		return nil
	}
	return slices.Repeat([]string{"Right", "C-e"}, rows+2)
}

// stillFor gives a test of whether the box has read the same for so long.
func stillFor(span time.Duration) func(View) bool {
	var text string
	var since time.Time
	return func(v View) bool {
		if since.IsZero() || v.BoxText != text {
			text, since = v.BoxText, time.Now()
		}
		return time.Since(since) >= span
	}
}

// erase gives the keys that walk the box from its start, deleting our cells and passing all others, and the
// visible text that will be left. Our own white space is known. Theirs is whatever more the screen shows.
func erase(own, box []cell, places []int) (keys []string, theirs string) {
	next := 0 // our next cell
	for at, each := range box {
		isOurs := next < len(places) && places[next] == at
		followsOurs := next > 0 && places[next-1] == at-1
		ourSpace := 0
		if followsOurs {
			ourSpace += own[next].gap.trails
		}
		if isOurs {
			ourSpace += own[next].gap.size - own[next].gap.trails
		}
		theirSpace := max(each.gap.size-ourSpace, 0)
		switch {
		case isOurs && followsOurs && each.gap.breaks && !own[next].gap.breaks: // a wrap
			theirSpace = 0
		case each.visible != "" && !each.gap.breaks && each.gap.size < ourSpace: // they typed just after a space of ours
			ourSpace = each.gap.size
		}
		// Spaces of theirs at a row's end are not drawn. Some agents leave the row if C-e is pressed at its end.
		if isOurs && !followsOurs && at > 0 && each.gap.breaks && own[next].gap.breaks {
			keys = append(keys, "Left", "C-e")
		}
		if isOurs {
			keys = slices.Concat(keys, repeat("Right", theirSpace), repeat("DC", ourSpace+1))
			next++
			continue
		}
		keys = slices.Concat(keys, repeat("DC", ourSpace), repeat("Right", theirSpace+min(len(each.visible), 1)))
		theirs += each.visible
	}
	return keys, theirs
}

// length is how many steps the cursor takes through the cells.
func length(cells []cell) int {
	steps := 0
	for _, each := range cells {
		steps += each.gap.size + min(len(each.visible), 1)
	}
	return steps
}

// toStart goes a long way by rows. A terminal hands over 4 KiB at a time, and a key that is split there is lost.
func toStart(steps, rows int) []string {
	const longWay = 200
	if steps > longWay {
		return slices.Repeat([]string{"C-a", "Left"}, rows+2)
	}
	return repeat("Left", steps+unseenKeys)
}

func repeat(key string, count int) []string { return slices.Repeat([]string{key}, count) }
