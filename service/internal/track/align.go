package track

import (
	"slices"

	"github.com/panesense/panesense/detector/verdict"
)

// alignment places a frame's turns against the known ones.
type alignment struct {
	// shift is how many turns the frame has past the last known one. It is negative when the last known
	// ones are gone from the end of the transcript.
	shift int
	// unrelated says that no known turn is on screen.
	unrelated bool
	// lastMayBeGone says that the frame fits as well without the last known turn.
	lastMayBeGone bool
}

// comparison is a frame's turns beside the known ones.
type comparison struct {
	hints
	known  []knownTurn
	frame  []verdict.SeenTurn
	starts []start // of the frame's turns
}

// align works out where a frame lies. Turns can repeat word for word, so a turn is known by its neighbours
// too: the best placing is the one that the most turns bear out.
func align(known []knownTurn, frame []verdict.SeenTurn, h hints) alignment {
	if len(frame) == 0 {
		return alignment{shift: -len(known), lastMayBeGone: true}
	}
	c := comparison{h, known, frame, make([]start, len(frame))}
	for i := range frame {
		c.starts[i] = startOf(&frame[i])
	}
	if c.isScreenfulOfOpenTurn() {
		return alignment{}
	}
	best, score := c.bestFit()
	switch {
	case score < 0 && c.isRedrawnInPlace():
		return alignment{}
	case score < 0:
		return alignment{unrelated: true}
	case score == 0 && best.shift > 0 && c.endsInTurnBeforeLast():
		// Nothing bears a new turn out, and an old reply at the top would pass for the last turn's.
		return alignment{shift: -1}
	case score == 0 && best.shift > 0 && len(c.sent) == 0 && c.startsInEarlierTurn():
		// The same, under a prompt that a torn frame has garbled.
		return alignment{unrelated: true}
	case score == 0 && best.shift == 0 && c.isScreenfulOfSentTurn():
		return alignment{unrelated: true}
	case best.shift == 0 && c.isRepeat():
		return alignment{shift: 1, unrelated: len(frame) == 1}
	}
	return best
}

// isScreenfulOfOpenTurn reports a reply that is the open turn's own, even if the turn before said the same.
// A turn that has begun to answer is not withdrawn, and a withdrawn prompt is put back in the box.
func (c *comparison) isScreenfulOfOpenTurn() bool {
	if !c.lastIsOpen || c.mayBeScrolled || len(c.frame) > 1 || c.starts[0].isKnown() {
		return false
	}
	before := len(c.known) - 2
	return c.known[before+1].content != 0 || before >= 0 && c.boxIsEmpty && c.frame[0].EndVerb != c.known[before].endVerb
}

// isScreenfulOfSentTurn reports rows with no start where a finished turn has just stood whole. Only a new turn can have
// pushed that start off, as the box has shrunk.
func (c *comparison) isScreenfulOfSentTurn() bool {
	return len(c.sent) > 0 && c.boxIsEmpty && !c.lastIsOpen && !c.known[len(c.known)-1].cut && len(c.frame) == 1 && !c.starts[0].isKnown()
}

func (c *comparison) bestFit() (best alignment, bestScore int) {
	bestScore = -1
	for shift := range c.frame {
		if score := c.fit(shift, 0); score > bestScore {
			best.shift = shift
			bestScore = score
		}
	}
	for shift := -1; shift > -len(c.known); shift-- {
		score := c.fit(shift, 0)
		if score > max(bestScore, 0) {
			best.shift = shift
			bestScore = score
		}
	}
	best.lastMayBeGone = c.fit(-1, 0) >= max(bestScore, 1)
	return best, bestScore
}

// fit scores the turns that bear a shift out, from the bottom up, leaving out the frame's last few. It is -1
// if a turn speaks against it before any speaks for it.
func (c *comparison) fit(shift, leaveOut int) int {
	score := 0
	for i := len(c.frame) - 1 - max(shift, leaveOut); i >= 0; i-- {
		at := len(c.known) - len(c.frame) + shift + i
		if at < 0 {
			// Rows come back into view less often than a turn repeats.
			return max(2*score-1, 0)
		}
		can, proven := c.matches(at, i)
		if !can {
			// A redraw can change an older turn, which is rarer still.
			return max(2*score-2, min(score, 1)-1)
		}
		if proven {
			score++
		}
	}
	return 2 * score
}

// matches reports whether a turn on screen can be a known one, and whether anything shows that it is. An open
// turn is still being written, so its marks do not count.
func (c *comparison) matches(known, seen int) (can, proven bool) {
	k, open := &c.known[known], c.lastIsOpen && known == len(c.known)-1
	can, proven = k.startsAs(c.starts[seen])
	switch {
	case !can:
		return can, proven
	case open && seen < len(c.frame)-1 && c.starts[seen].isKnown() && c.answersOtherwise(&c.frame[seen]):
		return false, false // an earlier turn with the same prompt
	case !open && k.marks[1] != 0:
		// An end-of-turn row alone fits under any reply that took as long.
		return k.endsIn(&c.frame[seen]), k.replyEnd != "" || c.frame[seen].Response == ""
	case !k.isKnown() && c.starts[seen].isKnown():
		// A start that was never seen comes back only with history, which has the known rows too.
		return open && c.carriesOn(&c.frame[seen]), true
	}
	return can, proven
}

func (c *comparison) endsInTurnBeforeLast() bool {
	before := len(c.known) - 2
	return before >= 0 && c.known[before].endsIn(&c.frame[len(c.frame)-1])
}

func (c *comparison) startsInEarlierTurn() bool {
	return slices.ContainsFunc(c.known[:len(c.known)-1], func(k knownTurn) bool { return k.endsIn(&c.frame[0]) })
}

// isRedrawnInPlace reports a last turn that reads differently under the same prompt and the same neighbours.
func (c *comparison) isRedrawnInPlace() bool {
	end := len(c.frame) - 1
	can, _ := c.known[len(c.known)-1].startsAs(c.starts[end])
	return can && len(c.frame[end].Marks) > 0 && c.fit(0, 1) > 0
}

// isRepeat reports a further turn on a screen that is full of one repeated turn. Only the box or the queue
// shows it, and the verbs of the end-of-turn rows, which have moved up by one.
func (c *comparison) isRepeat() bool {
	last, end := len(c.known)-1, len(c.frame)-1
	if !slices.ContainsFunc(c.sent, c.couldBeLastPrompt) || c.fit(1, 0) < 0 {
		return false
	}
	if c.lastIsOpen {
		return c.queueHasMoved && c.fit(1, 0) > 0
	}
	for back := range min(recentTurns, len(c.known), len(c.frame)) {
		if before, now := c.known[last-back].endVerb, c.frame[end-back].EndVerb; before != 0 && now != 0 && before != now {
			return true
		}
	}
	return false
}

// couldBeLastPrompt reports whether a text from the box or the queue can be the last known prompt again.
// What is folded can be any prompt.
func (c *comparison) couldBeLastPrompt(text string) bool {
	can, _ := c.known[len(c.known)-1].startsAs(startOf(&verdict.SeenTurn{Prompt: text}))
	return can || len(c.folds(text)) > 0
}
