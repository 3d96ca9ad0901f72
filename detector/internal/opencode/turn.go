package opencode

import (
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
)

// turn is what a turn's blocks add up to, with what only OpenCode's own rules ask about.
type turn struct {
	judge.Turn
	blocks []block
	// work is the last block that the agent made, and end the row under it. Either is nil if none is in view.
	work, end *block
}

func (t *turn) endsIn(kind blockKind) bool { return t.work != nil && t.work.kind == kind }

// retry is the row with which version 2 waits to try again, if no more than an end row follows it.
func (t *turn) retry() *block {
	for i := max(0, len(t.blocks)-2); i < len(t.blocks); i++ {
		if b := &t.blocks[i]; b.kind == blockRetry && (t.work == nil || t.work.rows.From < b.rows.From) {
			return b
		}
	}
	return nil
}

// turnIsOpen reports a turn that runs or asks.
func (r *reader) turnIsOpen() bool { return r.view != viewBox || r.footer.state == footerBusy }

// cutLastTurn cuts the blocks at their last prompt.
func cutLastTurn(blocks []block) (earlier, last []block) {
	at := max(0, len(blocks)-1)
	for at > 0 && blocks[at].kind != blockPrompt {
		at--
	}
	return blocks[:at], blocks[at:]
}

// kinds is what each kind of block is to the judge. An end row says nothing until it has a time.
var kinds = [...]judge.Kind{
	blockAside: judge.Notice, blockPrompt: judge.Prompt, blockQueued: judge.Queued, blockReply: judge.Reply, blockThought: judge.Thought,
	blockTool: judge.Tool, blockError: judge.Failure, blockRetry: judge.Notice, blockCompaction: judge.Thought, blockEnd: judge.Notice,
}

// turnOf appends a turn's blocks to a buffer, in the judge's terms. over says that it no longer runs.
func (r *reader) turnOf(settled []judge.Block, blocks []block, over bool) turn {
	t := turn{blocks: blocks}
	var reply *block
	resumed := false // version 2 has the model go on, under an end row, with a reply that has run out of tokens
	for i := range blocks {
		b := &blocks[i]
		settled = append(settled, r.settle(b))
		switch b.kind {
		case blockEnd:
			t.end = b
		case blockPrompt, blockQueued, blockAside, blockRetry:
		default:
			if b.kind == blockReply {
				reply, resumed = b, r.version2 && t.end != nil && t.end.ending.timed
			} else if t.end != nil || b.kind == blockCompaction {
				reply = nil // what follows an end is not of the same answer
			}
			t.work, t.end = b, nil
		}
	}
	t.Turn = judge.TurnOf(r.appendOutcome(settled, &t, over))
	if t.NeedsEnd = true; reply == nil {
		t.Reply = nil
	} else {
		t.ReplyHidden = resumed || r.edges.covers || r.awaitsDrawing(&t) || r.anyHidden(r.withGaps(reply.rows))
	}
	// The footer can go idle, and the time come, a moment before the reply or the error. So only those end a
	// turn at once, and anything else has to stand still first.
	t.Ended = t.Stopped() || t.End != nil && t.Reply != nil && !t.EndsOnTool
	return t
}

func (r *reader) settle(b *block) judge.Block {
	as := judge.Block{Kind: kinds[b.kind], Rows: b.text, Cut: b.cut, Stamp: b.ending.last}
	if b.kind == blockError {
		if as.Head, as.Final = r.lines[b.text.From].words(), true; r.phrases.Aborted.Open(as.Head) {
			as.Kind = judge.Interrupt
		}
	}
	return as
}

// appendOutcome adds a block for what the turn's last rows say together, if they say how it ended.
func (r *reader) appendOutcome(settled []judge.Block, t *turn, over bool) []judge.Block {
	prompted := len(t.blocks) > 0 && t.blocks[0].kind == blockPrompt
	switch end := t.end; {
	case end != nil && end.ending.interrupted:
		return append(settled, judge.Block{Kind: judge.Interrupt, Rows: end.text})
	case t.endsIn(blockError):
	case end != nil && end.ending.timed:
		// An error has a time under it too. It could be out of view, or without colour be taken for a prompt.
		mayHaveFailed := end.ending.failed || t.work == nil && (!prompted || !r.colors.known) || t.work != nil && t.work.text.Empty()
		if !end.ending.summary && !mayHaveFailed && (t.endsIn(blockReply) || !r.awaitsDrawing(t)) {
			return append(settled, judge.Block{Kind: judge.End, Rows: end.text, Succeeded: true})
		}
	case !over:
	case t.endsIn(blockTool) && t.work.struck:
		return append(settled, judge.Block{Kind: judge.Interrupt, Rows: t.work.text})
	case end != nil && !r.version2 && t.work == nil && prompted && r.colors.known && !r.transcript.toast:
		// Esc while it waited to try again leaves no mark. A failure looks so for a moment, under its toast.
		return append(settled, judge.Block{Kind: judge.Interrupt, Rows: end.text})
	}
	return settled
}

// awaitsDrawing reports blank rows above a turn's end. OpenCode makes room for a reply, and can take
// seconds to draw its Markdown there.
func (r *reader) awaitsDrawing(t *turn) bool {
	const leastRows = 3
	if t.end == nil || t.end.rows.From-leastRows < r.transcript.rows.From {
		return false
	}
	for row := t.end.rows.From - leastRows; row < t.end.rows.From; row++ {
		if r.lines[row].text != "" {
			return false
		}
	}
	return true
}

// withGaps adds the blank rows around a block, in which a wide toast can hide more of it.
func (r *reader) withGaps(rows page.Span) page.Span {
	bounds := r.transcript.rows
	for rows.From > bounds.From && r.lines[rows.From-1].text == "" {
		rows.From--
	}
	for rows.To < bounds.To && r.lines[rows.To].text == "" {
		rows.To++
	}
	return rows
}
