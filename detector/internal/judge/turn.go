package judge

import (
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// Block is one thing in the transcript, with the rows onto which it wraps.
type Block struct {
	Kind Kind
	Rows page.Span
	// Head is its first row's text, after the glyph.
	Head string
	// Cut says that its top has scrolled off, or may have.
	Cut bool
	// Final says that the agent draws it only once the turn is over.
	Final bool
	// Succeeded marks an End that the agent draws only under a turn that went well.
	Succeeded bool
	// Stamp is the part of an end row that a redraw keeps, such as its duration.
	Stamp string
}

// Kind is what a block is.
type Kind uint8

// The kinds of block.
const (
	// Unknown is the agent's own row, of a kind that the reader does not know. It is never a reply, and lets no success stand.
	Unknown   Kind = iota
	Notice         // says nothing of the outcome: a tip, a warning, a hook's or a command's output
	Banner         // the top of a conversation
	Prompt         // a submitted prompt
	PromptEnd      // the last rows of one
	Queued         // a message that waits behind the turn
	Reply          // the model's words
	Thought        // its reasoning, or a summary that it writes for itself
	Tool           // a call, with its output
	Status         // the row that shows while the turn runs
	Survey         // a question above the box that takes single keys
	End            // the row under a turn that has ended
	Interrupt
	Failure
)

// Turn is a prompt with the blocks under it, and what they add up to.
type Turn struct {
	Blocks []Block
	// Each of these is nil if the turn has none. Last is the latest reply, work, interrupt or failure. It
	// clears the status, end, survey and unknown row above it, since the turn has gone on from there.
	Prompt, Reply, Last          *Block
	Status, End, Survey, Unknown *Block
	// Ended says that a final block closes it.
	Ended bool
	// EndsOnTool says that a tool call follows its last reply.
	EndsOnTool bool

	// A reader sets the rest.

	// NeedsEnd says that the agent marks every success with an End, so that a reply alone is none.
	NeedsEnd bool
	// Pinned says that the prompt may be held on the top row, with any number of rows missing under it.
	Pinned bool
	// ReplyHidden says that some of the reply is covered, or has yet to be drawn.
	ReplyHidden bool
	// Cause is the kind of its failure, where the words of the message do not decide that.
	Cause verdict.FailureKind
	// These mean what they do in [verdict.SeenTurn].
	Woken, Joined, Closing, Continues bool
	EndVerb                           string
}

// TurnOf adds up a turn's blocks.
func TurnOf(blocks []Block) Turn {
	t := Turn{Blocks: blocks}
	for i := range blocks {
		b := &blocks[i]
		switch b.Kind {
		case Prompt:
			t.Prompt = b
		case Reply, Thought, Tool:
			t.goOn(b)
		case Interrupt, Failure:
			t.stop(b)
		case Status:
			t.Status, t.End, t.Ended = b, nil, false
		case End:
			t.Status, t.End = nil, b
		case Survey:
			t.Survey = b
		case Unknown:
			t.Unknown = b
		case Notice, Banner, PromptEnd, Queued:
		}
		t.Ended = t.Ended || b.Final
	}
	return t
}

// goOn forgets how the turn seemed to have ended.
func (t *Turn) goOn(b *Block) {
	*t = Turn{Blocks: t.Blocks, Prompt: t.Prompt, Reply: t.Reply, Last: b, EndsOnTool: b.Kind == Tool}
	if b.Kind == Reply {
		t.Reply = b
	}
}

// stop ends the turn badly.
func (t *Turn) stop(b *Block) {
	// A second failure row only comments on the first.
	if b.Kind != Failure || !t.EndsIn(Failure) || t.Ended {
		t.Last = b
	}
	t.Status, t.End, t.Survey, t.Unknown, t.Ended = nil, nil, nil, nil, false
}

// EndsIn reports whether Last is of this kind.
func (t *Turn) EndsIn(kind Kind) bool { return t.Last != nil && t.Last.Kind == kind }

// Stopped reports a turn that was interrupted, or has failed.
func (t *Turn) Stopped() bool { return t.EndsIn(Interrupt) || t.EndsIn(Failure) }

// Result is how the turn ended if it has, whatever the box holds and whether or not it runs.
func (t *Turn) Result() verdict.Result {
	switch {
	case t.EndsIn(Interrupt):
		return verdict.ResultInterrupted
	case t.EndsIn(Failure):
		return verdict.ResultFailure
	case t.Unknown == nil && (t.End != nil && t.End.Succeeded || t.EndsIn(Reply) && !t.NeedsEnd):
		return verdict.ResultSuccessCandidate
	}
	return verdict.ResultNone
}

// response is the last reply. A turn that stopped on a tool has none: its last words led up to the tool.
func (t *Turn) response(r Reader, running bool) (text string, truncated bool) {
	if t.Reply == nil || t.EndsOnTool && !running {
		return "", false
	}
	return r.Text(t.Reply), t.Reply.Cut || t.ReplyHidden
}

// WakesAt is where a turn that the agent began by itself starts: at the first reply or tool call under an
// End. Without one it is the end of the blocks.
func WakesAt(blocks []Block) int {
	ended := false
	for i := range blocks {
		kind := blocks[i].Kind
		if ended && (kind == Reply || kind == Tool) {
			return i
		}
		ended = ended || kind == End
	}
	return len(blocks)
}
