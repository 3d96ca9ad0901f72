package track

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/shown"
)

const (
	// The last recentTurns keep the last longestPromptEnd bytes of their prompts, to be known by when no more
	// of those is in view. Older ones keep less.
	recentTurns      = 3
	longestPromptEnd = 2 << 10
	shortPromptEnd   = 64
)

// start is how a turn begins, as far as it has been seen.
type start struct {
	banner, woken bool
	// prompt is a hash of all the prompt's words, or 0, and promptEnd the last of them.
	prompt    uint64
	promptEnd string
}

// knownTurn is what is remembered of a turn on screen: enough to know it again.
type knownTurn struct {
	start
	// marks is its last two marks, the last one second; 0 where it has fewer.
	marks            [2]uint64
	content, endVerb uint64
	blocks           int
	// replyEnd is the last words of its response, for when too little of that is in view to leave a mark.
	replyEnd string
	// cut says that its start was off screen when it was last seen, and ended that it had an end-of-turn row.
	cut, ended bool
}

var promptSeed = maphash.MakeSeed()

func startOf(seen *verdict.SeenTurn) start {
	s := start{banner: seen.Banner, woken: seen.Woken}
	if drawn, cut := promptOf(seen); drawn != "" {
		words := shown.Words(drawn)
		s.promptEnd = Tail(words, longestPromptEnd)
		if !cut {
			s.prompt = maphash.String(promptSeed, words)
		}
	}
	return s
}

func (s start) isKnown() bool { return s.woken || s.prompt != 0 || s.promptEnd != "" }

// startsAs reports whether two turns can start alike, and whether anything shows that they do.
func (s start) startsAs(other start) (can, proven bool) {
	switch {
	case s.banner || other.banner:
		return s.banner == other.banner, true
	case !s.isKnown() || !other.isKnown():
		return true, false
	case s.woken != other.woken:
		return false, true
	case s.prompt != 0 && other.prompt != 0:
		return s.prompt == other.prompt, true
	}
	return eitherEndsTheOther(s.promptEnd, other.promptEnd), true
}

func eitherEndsTheOther(a, b string) bool { return strings.HasSuffix(a, b) || strings.HasSuffix(b, a) }

func replyEndOf(seen *verdict.SeenTurn) string {
	const longest = 64
	return shown.Words(Tail(seen.Response, longest))
}

// see takes a further look at the turn. What has scrolled off it is not forgotten.
func (k *knownTurn) see(seen *verdict.SeenTurn) {
	if k.prompt == 0 && showsStart(seen) || seen.Banner {
		k.start = startOf(seen)
	}
	k.content = seen.Content
	k.endVerb = seen.EndVerb
	k.blocks = len(seen.Blocks)
	k.replyEnd = replyEndOf(seen)
	k.cut = !showsStart(seen)
	k.ended = seen.Ended
	last := seen.Marks[max(0, len(seen.Marks)-len(k.marks)):]
	k.marks = [2]uint64{}
	copy(k.marks[len(k.marks)-len(last):], last)
}

// endsIn reports whether a turn on screen has this one's last marks.
func (k *knownTurn) endsIn(seen *verdict.SeenTurn) bool {
	for i, mark := range seen.Marks {
		switch {
		case mark != k.marks[1]:
		// Many turns take as long, so that mark alone says too little.
		case i == len(seen.Marks)-1 && (i == 0 || k.marks[0] == 0):
			return eitherEndsTheOther(k.replyEnd, replyEndOf(seen))
		case i == 0 || k.marks[0] == 0 || seen.Marks[i-1] == k.marks[0]:
			return true
		}
	}
	return false
}

// sharesEndRow reports a turn on screen whose end-of-turn row reads just as this one's.
func (k *knownTurn) sharesEndRow(seen *verdict.SeenTurn) bool {
	return seen.EndVerb == k.endVerb && len(seen.Marks) > 0 && seen.Marks[len(seen.Marks)-1] == k.marks[1]
}

// isCopiedIn reports a turn on screen that ends in this one's last rows, and has no reply of its own there.
func (k *knownTurn) isCopiedIn(seen *verdict.SeenTurn) bool {
	return k.sharesEndRow(seen) && eitherEndsTheOther(k.replyEnd, replyEndOf(seen))
}

// isFollowedIn reports whether the turn on screen has this one's end, and a mark after it.
func (k *knownTurn) isFollowedIn(seen *verdict.SeenTurn) bool {
	at := slices.Index(seen.Marks, k.marks[1])
	return k.marks[1] == 0 || at >= 0 && at < len(seen.Marks)-1
}

// isRedrawnAs reports a screenful of reply that differs from this one, and ends no differently. A resize
// does that, and taking it for a turn would return the old answer.
func (k *knownTurn) isRedrawnAs(seen *verdict.SeenTurn) bool {
	newEnd := seen.Ended && k.ended && len(seen.Marks) > 0 && seen.Marks[len(seen.Marks)-1] != k.marks[1]
	return !showsStart(seen) && k.cut && !k.banner && !newEnd
}
