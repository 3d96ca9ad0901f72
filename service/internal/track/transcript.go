package track

import (
	"slices"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

// mostKnownTurns bounds the memory of a transcript. It is more than a frame shows.
const mostKnownTurns = 64

// transcript is the turns that frames have shown so far, oldest first. The zero value has seen no frame.
type transcript struct {
	known   []knownTurn
	started bool
}

// hints is what the box and the machine know about a frame.
type hints struct {
	// lastIsOpen says that the last known turn is still being written, and carriesOn whether a turn on
	// screen shares rows with it.
	lastIsOpen bool
	carriesOn  func(*verdict.SeenTurn) bool
	// answersOtherwise says whether a turn on screen lacks the reply that the open one has begun.
	answersOtherwise func(*verdict.SeenTurn) bool
	// sent is the texts that have left the box or the queue since the last frame.
	sent  []string
	folds func(string) []agent.Fold
	// busy says that something besides the transcript shows a turn.
	busy                      bool
	boxIsEmpty, queueHasMoved bool
	// mayBeScrolled says that the frame can be of older rows.
	mayBeScrolled bool
}

// change is what has happened to the transcript between two frames.
type change struct {
	kind  changeKind
	frame []verdict.SeenTurn
	// last is the last known turn as it now stands, or nil, and added is the turns after it.
	last  *verdict.SeenTurn
	added []verdict.SeenTurn
	// lastIsAtTop says that no row above that turn shows it to be the known one.
	lastIsAtTop bool
	// lastMayBeGone says that the frame fits as well without the last known turn.
	lastMayBeGone bool
	// lastHasNoOwnEnd says that it has no end-of-turn row, or a copy of the one above it.
	lastHasNoOwnEnd bool
	// grown is what has been added to that turn since it finished, if anything has. grownByAReply says that
	// it ends in a further reply, and wasUnanswered that the turn had none before.
	grown                        *verdict.SeenTurn
	grownByAReply, wasUnanswered bool
}

type changeKind uint8

const (
	firstSight changeKind = iota
	carriedOn             // the last known turn is on screen, perhaps with more
	redrawn               // it reads differently, with no sign of a turn between
	unrelated             // no known turn is on screen, so only the frame's last few count as new
	endIsGone             // the frame ends before the last known turn
	scrolled              // the frame shows older rows
	cleared               // the frame ends in the banner
)

func newTranscript(frame []verdict.SeenTurn) transcript {
	return transcript{started: true}.after(change{kind: unrelated, frame: frame})
}

// turnsOf leaves out a scrap of a turn at the top of the screen, which would match any turn.
func turnsOf(seen *verdict.Observation) []verdict.SeenTurn {
	frame := seen.Transcript
	if len(frame) > 1 && !frame[0].Banner && !showsStart(&frame[0]) && len(frame[0].Marks) == 0 {
		frame = frame[1:]
	}
	return frame
}

// compare works out what is new in a frame.
func (t transcript) compare(frame []verdict.SeenTurn, h hints) change {
	c := change{kind: firstSight, frame: frame}
	if !t.started {
		return c
	}
	if len(t.known) == 0 {
		c.kind = carriedOn
		c.added = frame
		return c
	}
	last := &t.known[len(t.known)-1]
	placing := align(t.known, frame, h)
	c.lastMayBeGone = placing.lastMayBeGone
	switch {
	case len(frame) > 0 && frame[len(frame)-1].Banner && !last.banner:
		c.kind = cleared
	case h.mayBeScrolled && last.isScrolledOutOf(frame, placing, h):
		c.kind = scrolled
	case placing.shift < 0:
		c.kind = endIsGone
	case placing.unrelated && !h.busy && len(h.sent) == 0 && last.isRedrawnAs(&frame[len(frame)-1]):
		c.kind = redrawn
	case placing.unrelated:
		return c.asUnrelated(len(h.sent))
	default:
		at := len(frame) - placing.shift
		c.kind = carriedOn
		c.added = frame[at:]
		if at > 0 {
			c.last = &frame[at-1]
			c.lastIsAtTop = at == 1
			c.lastHasNoOwnEnd = !c.last.Ended || len(t.known) > 1 && t.known[len(t.known)-2].isCopiedIn(c.last)
			c.noteGrowth(last)
		}
	}
	return c
}

// isScrolledOutOf reports a frame that is best taken for older rows: nothing else explains why the last known
// turn is missing, and no turn like it stands in its place.
func (k *knownTurn) isScrolledOutOf(frame []verdict.SeenTurn, placing alignment, h hints) bool {
	if len(frame) > 0 && h.lastIsOpen {
		if can, proven := k.startsAs(startOf(&frame[len(frame)-1])); can && proven {
			return false
		}
	}
	// A capture in the middle of a scroll has some rows twice, and the same end.
	isTorn := len(frame) == 1 && !showsStart(&frame[0]) && k.sharesEndRow(&frame[0])
	return placing.shift < 0 || placing.unrelated && (isTorn || len(h.sent) == 0 && (!h.busy || h.lastIsOpen))
}

// asUnrelated takes so many of the frame's last turns for new, and at least one.
func (c change) asUnrelated(count int) change {
	return change{kind: unrelated, frame: c.frame, added: c.frame[max(len(c.frame)-max(count, 1), 0):]}
}

// without leaves out the frame's last turns, which are among the added ones.
func (c change) without(count int) change {
	c.frame = c.frame[:len(c.frame)-count]
	c.added = c.added[:len(c.added)-count]
	return c
}

// noteGrowth is for an agent that draws no row between a finished turn and its own waking.
func (c *change) noteGrowth(before *knownTurn) {
	if c.last.Content == 0 || c.last.Content == before.content {
		return
	}
	grown := *c.last
	grown.Prompt, grown.PromptEnd = "", ""
	grown.Woken = true
	grown.Blocks = grown.Blocks[min(before.blocks, max(len(grown.Blocks)-1, 0)):]
	c.grown = &grown
	c.grownByAReply = c.last.Result == verdict.ResultSuccessCandidate && before.isFollowedIn(c.last)
	c.wasUnanswered = before.marks[0] == 0
}

// showsNoAnswer reports a frame in which the last known turn is gone, or may be, or has no content.
func (c change) showsNoAnswer() bool {
	return c.lastMayBeGone || c.grown == nil
}

// after is the transcript with a change taken in.
func (t transcript) after(c change) transcript {
	known, fresh := slices.Clone(t.known), c.added
	switch c.kind {
	case unrelated:
		known, fresh = nil, c.frame
	case redrawn:
		c.last = &c.frame[len(c.frame)-1]
	default:
	}
	if c.last != nil {
		known[len(known)-1].see(c.last)
	}
	for i := range fresh {
		known = append(known, knownTurn{})
		known[len(known)-1].see(&fresh[i])
	}
	for i := range max(len(known)-recentTurns, 0) {
		known[i].promptEnd = Tail(known[i].promptEnd, shortPromptEnd)
	}
	t.known = known[max(0, len(known)-mostKnownTurns):]
	return t
}

// newTurnAbove is the turn above a dialog, if it shows its start and is surely new. A dialog can cover the
// end of an old turn, which then looks like its repeat.
func (t transcript) newTurnAbove(frame []verdict.SeenTurn) *verdict.SeenTurn {
	if len(frame) == 0 || !showsStart(&frame[len(frame)-1]) {
		return nil
	}
	last := &frame[len(frame)-1]
	if c := t.compare(frame, hints{busy: true}); c.kind == carriedOn && len(c.added) > 0 {
		return last
	}
	start := startOf(last)
	if slices.ContainsFunc(t.known, func(k knownTurn) bool { can, _ := k.startsAs(start); return can }) {
		return nil
	}
	return last
}
