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
	// mostErased bounds the characters of one take-back. Agents fold a paste long before that.
	mostErased = 1500
	// shortestRow is fewer characters than a wrapped row has on average, in any box.
	shortestRow = 12
	// scrollRest is how long a box must stand still for its scrolling to be over.
	scrollRest = 300 * time.Millisecond
)

// takeBack removes what was typed from the box, and nothing else. It reports whether it saw that done.
//
// The keys of each write count from the start of the box, and leave the cursor at its end. So they are right wherever
// the cursor is, and however much a person adds at the end meanwhile.
func (p *Pane) takeBack(ctx context.Context, ours typed) bool {
	const covered = 2 * time.Second // a dialog over the box will not close by itself
	view, held, _ := p.watch(ctx, covered, func(v View) bool { return v.editsBox() && p.holds(ours, v) })
	switch {
	case !held:
		return false // even from an empty box, as an agent that has stalled will draw it later
	case view.BoxCut:
		return p.takeBackTall(ctx, ours, view)
	}
	own := p.ownCells(ours, view.BoxText)
	if length(own) > mostErased {
		return false
	}
	for held && len(own) > 0 {
		own, view, held = p.eraseSome(ctx, own, view)
	}
	return held
}

// eraseSome removes as many of our cells as one write can, and sees them go.
func (p *Pane) eraseSome(ctx context.Context, own []cell, before View) (rest []cell, after View, held bool) {
	plan, found := p.planErasure(own, before.BoxText)
	if !found || !before.editsBox() || p.clear(ctx, plan.keys) != nil {
		return nil, before, false
	}
	shown := len(visible(before.BoxText))
	after, held, _ = p.watch(ctx, patience, func(v View) bool {
		now := visible(v.BoxText)
		hasGone := len(now) < shown || !holdsInOrder(own, p.cells(v.BoxText)) // a person can add more than we took
		return v.showsBox() && strings.HasPrefix(now, plan.leaves) && hasGone && len(now) <= len(plan.leaves)+unseenKeys
	})
	return plan.rest, after, held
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
	if ours.seen == 0 || size > mostErased {
		return false
	}
	rows := func(steps int) int { return strings.Count(ours.paste, "\n") + steps/shortestRow }
	for size > 0 {
		count := min(size, stepsPerWrite)
		keys := slices.Concat(toStart(size+behind, rows(size+behind)), repeat("DC", count), []string{"C-e"})
		size -= count
		if size > 0 || !isLast {
			keys = append(keys, toEnd(rows(size+behind))...)
		}
		if p.clear(ctx, keys) != nil {
			return false
		}
		// The box scrolls for a while, and a text that repeats itself looks the same all the way up.
		still := stillFor(scrollRest)
		if _, held, _ := p.watch(ctx, patience, func(v View) bool { return still(v) && v.editsBox() && (size > 0 || !v.BoxCut) }); !held {
			return false
		}
	}
	return isLast || p.takeBack(ctx, rest)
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
