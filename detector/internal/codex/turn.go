package codex

import (
	"slices"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// turn is what a turn's blocks add up to, with what only Codex's own rules ask about.
type turn struct {
	judge.Turn
	progress
}

// progress is how far a turn has come.
type progress struct {
	// last is the kind of the latest block that shows it, and end of the row that closed the turn.
	last, end blockKind
	// quiet says that a notice follows the last block, which Codex prints only when no text streams.
	quiet bool
	// lateWork and stray say that a tool call, or a bullet with unknown words, follows the end. Either may be
	// the start of a turn that the agent has begun by itself.
	lateWork, stray bool
	// fresh says that no turn has begun since the banner, and folded that its work has been folded into one row.
	fresh, folded bool
}

// turnOf settles what each block is by those before it, and appends it to a buffer.
func (r *reader) turnOf(settled []judge.Block, blocks []block) turn {
	var t turn
	for i := range blocks {
		settled = t.settle(settled, blocks[i:])
	}
	t.Turn = judge.TurnOf(settled)
	if t.EndsIn(judge.Failure) && (t.last == blockBlocked || r.phrases.Withheld.Open(t.Last.Head)) {
		t.Cause = verdict.FailureOther
	}
	t.Woken = len(blocks) > 0 && blocks[0].kind == blockGoal
	t.Pinned = t.Prompt != nil && t.Prompt.Rows.From == 0
	return t
}

// settle appends the first of the blocks.
func (t *progress) settle(settled []judge.Block, blocks []block) []judge.Block {
	b := &blocks[0]
	as := judge.Block{Kind: kinds[b.kind], Rows: b.rows, Head: b.text}
	switch b.kind {
	case blockBanner:
		t.fresh = true
	case blockShell:
		as.Rows, as.Head = page.Row(b.rows.From), "!"+b.text
		t.advance(b.kind)
	case blockPrompt, blockGoal:
		t.advance(b.kind)
	case blockBlocked:
		if t.last == blockPrompt { // the prompt itself is refused, unless work follows
			as.Kind = judge.Failure
		}
		t.advance(b.kind)
	case blockReply, blockCutReply:
		if t.isNotice(blocks) {
			as.Kind, t.stray = judge.Notice, !t.fresh
			break
		}
		t.advance(b.kind)
		if as.Cut, as.Final = b.kind == blockCutReply, t.folded; t.folded {
			t.end = blockFolded
		}
	case blockFolded: // it hides remarks too, and is drawn only once the turn has gone well
		t.advance(b.kind)
		t.folded, t.end, as.Cut = true, b.kind, true
		return append(settled, as, judge.Block{Kind: judge.End, Rows: b.rows, Final: true, Succeeded: true})
	case blockTool, blockThought, blockCutPrompt:
		// A command can outlive its turn, and report under the row that closed it.
		if t.lateWork = t.end != blockNone && t.end != blockFolded; t.lateWork {
			as.Kind = judge.Notice
		} else {
			t.advance(b.kind)
		}
	case blockInterrupt, blockFailure:
		t.advance(b.kind)
		t.end, as.Final = b.kind, true
	case blockRule, blockEnd:
		if b.kind == blockEnd {
			as.Stamp = b.text
		} else if t.last != blockNone && t.last != blockShell && kinds[t.last] != judge.Reply { // after work, a rule announces a reply
			break
		}
		t.end, as.Kind, as.Final = b.kind, judge.End, true
		as.Succeeded = t.last != blockNone && t.last != blockShell
	case blockNotice, blockEcho:
		t.quiet = true
	default:
	}
	return append(settled, as)
}

// kinds is what each kind of block is to the judge, unless its place says otherwise.
var kinds = [...]judge.Kind{
	blockBanner: judge.Banner, blockPrompt: judge.Prompt, blockShell: judge.Prompt, blockCutPrompt: judge.PromptEnd,
	blockReply: judge.Reply, blockCutReply: judge.Reply, blockTool: judge.Tool, blockFolded: judge.Tool, blockThought: judge.Thought,
	blockEnd: judge.End, blockInterrupt: judge.Interrupt, blockFailure: judge.Failure, blockStatus: judge.Status, blockPending: judge.Queued,
	blockStub: judge.Notice, blockRule: judge.Notice, blockNotice: judge.Notice, blockEcho: judge.Notice, blockAside: judge.Notice,
	blockBlocked: judge.Tool, blockGoal: judge.Notice, blockUnfamiliar: judge.Unknown,
}

func (t *progress) advance(kind blockKind) { *t = progress{last: kind, folded: t.folded} }

// isNotice reports a bullet outside any turn, which is Codex's own whatever its words. A turn that the agent
// begins by itself shows a status row or work, or is closed in its turn.
func (t *progress) isNotice(rest []block) bool {
	return (t.fresh || (t.end == blockEnd || t.end == blockFailure || t.end == blockInterrupt) && !t.lateWork) &&
		!slices.ContainsFunc(rest, func(b block) bool { return b.kind == blockEnd || b.kind == blockStatus || b.kind == blockTool })
}

// open reports a turn that has begun, and that nothing closes.
func (t *progress) open() bool { return t.last != blockNone && t.end == blockNone && !t.quiet }

// goesOn reports a turn that cannot have ended where the next prompt stands, which has therefore steered it.
// closes says that the release would have drawn an end row.
func (r *reader) goesOn(t *turn, closes bool) bool {
	switch {
	case !t.open(), t.last == blockShell:
		return false
	case t.EndsIn(judge.Reply):
		return closes && t.Prompt != nil && !r.mayHideFold(t)
	}
	return t.last != blockPrompt || !t.Pinned
}

// mayHideFold reports a reply under rows that may be missing, where "▸ Worked for" would stand.
func (r *reader) mayHideFold(t *turn) bool {
	return t.EndsIn(judge.Reply) && (t.Reply.Cut || r.isTopmost(t.Prompt.Rows.From))
}
