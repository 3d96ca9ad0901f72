package service

import (
	"slices"

	"github.com/panesense/panesense/detector"
)

// mostKnownTurns bounds a session's memory of its transcript. It is more than a frame shows.
const mostKnownTurns = 64

// knownTurn is what a tracker remembers of a turn on screen: enough to know it again, and no text.
type knownTurn struct {
	banner bool
	prompt uint64 // 0 if never seen
	// marks is its last two marks, the last one second; 0 where it has fewer.
	marks   [2]uint64
	content uint64
	// cut says that its prompt was off screen when it was last seen, and ended that it had an end-of-turn row.
	cut, ended bool
	// counted says that it has had its record, or was there before the session.
	counted bool
}

// seeing is the turn as remembered after a further look at it.
func (k knownTurn) seeing(seen *detector.SeenTurn) knownTurn {
	k.banner, k.content, k.cut, k.ended = seen.Banner, seen.Content, seen.Prompt == "", seen.Ended
	if seen.Prompt != "" {
		k.prompt = promptKey(seen.Prompt)
	}
	last := seen.Marks[max(0, len(seen.Marks)-len(k.marks)):]
	k.marks = [2]uint64{}
	copy(k.marks[len(k.marks)-len(last):], last)
	return k
}

// matches reports whether a turn on screen can be this one, and whether anything shows that it is.
// An open turn is still being written, so only its prompt counts.
func (k knownTurn) matches(seen *detector.SeenTurn, prompt uint64, open bool) (can, shown bool) {
	if k.banner || seen.Banner {
		return k.banner == seen.Banner, true
	}
	if k.prompt != 0 && prompt != 0 && k.prompt != prompt {
		return false, false
	}
	if open || k.marks[1] == 0 {
		// A prompt that was never seen has scrolled off, and does not come back.
		return k.prompt != 0 || prompt == 0, k.prompt != 0 && prompt != 0
	}
	for i, mark := range seen.Marks {
		if mark == k.marks[1] && (i == 0 || k.marks[0] == 0 || seen.Marks[i-1] == k.marks[0]) {
			return true, true
		}
	}
	return false, false
}

// isFollowedIn reports whether the turn on screen has this one's end, and a mark after it.
func (k knownTurn) isFollowedIn(seen *detector.SeenTurn) bool {
	at := slices.Index(seen.Marks, k.marks[1])
	return k.marks[1] == 0 || at >= 0 && at < len(seen.Marks)-1
}

// alignment places a frame's turns against the known ones.
type alignment struct {
	// shift is how many turns the frame has past the last known one. It is negative when the last known
	// ones are gone from the end of the transcript.
	shift int
	// unrelated says that no known turn is on screen. Only the frame's last turn then counts as new.
	unrelated bool
	// lastMayBeGone says that the frame fits as well without the last known turn.
	lastMayBeGone bool
}

// comparison is a frame's turns beside the known ones, the last of which may be open.
type comparison struct {
	known    []knownTurn
	lastOpen bool
	frame    []detector.SeenTurn
	prompts  []uint64 // of the frame's turns
}

// align works out what is new in a frame. Turns can repeat word for word, so a turn is known by its
// neighbours too: the best placing is the one that the most turns bear out.
func align(known []knownTurn, lastOpen bool, frame []detector.SeenTurn) alignment {
	if len(known) == 0 || len(frame) == 0 {
		return alignment{shift: len(frame) - len(known), lastMayBeGone: len(known) > 0}
	}
	// A turn that has begun to answer is not withdrawn, so a screenful of reply is its own, even if an
	// earlier turn said the same.
	if lastOpen && known[len(known)-1].content != 0 && len(frame) == 1 && frame[0].Prompt == "" && !frame[0].Banner {
		return alignment{}
	}
	c := comparison{known, lastOpen, frame, make([]uint64, len(frame))}
	for i := range frame {
		c.prompts[i] = promptKey(frame[i].Prompt)
	}
	best, score := c.bestFit()
	switch {
	case score < 0:
		return c.alignLoosely()
	case score == 0 && best.shift > 0 && c.endsInTurnBeforeLast():
		// Nothing bears a new turn out, and an old reply at the top would pass for the last turn's.
		return alignment{shift: -1}
	}
	return best
}

func (c *comparison) bestFit() (best alignment, bestScore int) {
	bestScore = -1
	for shift := range c.frame {
		if score := c.fit(shift, 0); score > bestScore {
			best.shift, bestScore = shift, score
		}
	}
	for shift := -1; shift > -len(c.known); shift-- {
		score := c.fit(shift, 0)
		best.lastMayBeGone = best.lastMayBeGone || shift == -1 && score > 0 && score >= bestScore
		if score > max(bestScore, 0) {
			best.shift, bestScore = shift, score
		}
	}
	return best, bestScore
}

// fit scores the turns that bear a shift out, leaving out the frame's last few. It is -1 if one rules it out.
func (c *comparison) fit(shift, leaveOut int) int {
	score := 0
	for i := len(c.frame) - 1 - max(shift, leaveOut); i >= 0; i-- {
		at := len(c.known) - len(c.frame) + shift + i
		if at < 0 {
			// Rows come back into view less often than a turn repeats.
			return max(2*score-1, 0)
		}
		can, shown := c.matches(at, i)
		if !can {
			return -1
		}
		if shown {
			score++
		}
	}
	return 2 * score
}

func (c *comparison) matches(known, seen int) (can, shown bool) {
	return c.known[known].matches(&c.frame[seen], c.prompts[seen], c.lastOpen && known == len(c.known)-1)
}

func (c *comparison) endsInTurnBeforeLast() bool {
	before := len(c.known) - 2
	if before < 0 || c.known[before].marks[1] == 0 {
		return false
	}
	can, _ := c.matches(before, len(c.frame)-1)
	return can
}

// alignLoosely is for a transcript that was redrawn: some turn no longer reads as it did.
func (c *comparison) alignLoosely() alignment {
	last, end := len(c.known)-1, len(c.frame)-1
	for i := range slices.Backward(c.frame) {
		if can, shown := c.matches(last, i); can && (shown || i == end) {
			return alignment{shift: end - i}
		}
	}
	if c.fit(0, 1) > 0 && c.prompts[end] == c.known[last].prompt && len(c.frame[end].Marks) > 0 {
		return alignment{}
	}
	return alignment{shift: 1, unrelated: true}
}

// turnsOf leaves out a scrap of a turn at the top of the screen, which would match any turn.
func turnsOf(seen *detector.Observation) []detector.SeenTurn {
	frame := seen.Transcript
	if len(frame) > 1 && !frame[0].Banner && frame[0].Prompt == "" && len(frame[0].Marks) == 0 {
		return frame[1:]
	}
	return frame
}
