package opencode

import (
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// turn is a prompt and the blocks under it, and what they add up to.
type turn struct {
	blocks []block
	// Each of these is nil if the turn has none in view. work is the last block that the agent made.
	prompt, reply, work, end *block
	// result is how it ended, if it has. It takes no account of the box or the footer.
	result verdict.Result
}

// turnIsOpen reports a turn that runs or asks.
func (r *reader) turnIsOpen() bool { return r.view != viewBox || r.footer.state == footerBusy }

// cutWaiting parts the transcript from the messages at its end that have not gone out. When a turn is
// stopped they lose their badge, and go out with the next prompt.
func (r *reader) cutWaiting() (sent, waiting []block) {
	at := len(r.blocks)
	for at > 0 && r.blocks[at-1].kind == blockQueued {
		at--
	}
	first := at
	for first > 0 && r.blocks[first-1].kind == blockPrompt {
		first--
	}
	if first > 0 && !r.turnIsOpen() {
		if end := &r.blocks[first-1]; end.kind == blockEnd && !end.ending.timed {
			at = first
		}
	}
	return r.blocks[:at], r.blocks[at:]
}

// cutLastTurn cuts the blocks at their last prompt.
func cutLastTurn(blocks []block) (earlier, last []block) {
	at := max(0, len(blocks)-1)
	for at > 0 && blocks[at].kind != blockPrompt {
		at--
	}
	return blocks[:at], blocks[at:]
}

// readTurn sums up a turn's blocks. over says that it no longer runs.
func (r *reader) readTurn(blocks []block, over bool) turn {
	t := turn{blocks: blocks}
	for i := range blocks {
		switch b := &blocks[i]; b.kind {
		case blockPrompt:
			t.prompt = b
		case blockEnd:
			t.end = b
		case blockQueued, blockAside:
		default:
			if t.end != nil || b.kind == blockCompaction {
				t.reply = nil // what follows an end is not of the same answer
			}
			if b.kind == blockReply {
				t.reply = b
			}
			t.work = b
			t.end = nil
		}
	}
	t.result = r.resultOf(&t, over)
	return t
}

func (r *reader) resultOf(t *turn, over bool) verdict.Result {
	last := blockAside
	if t.work != nil {
		last = t.work.kind
	}
	switch {
	case t.end != nil && t.end.ending.interrupted, last == blockError && r.phrases.Aborted.Open(r.lines[t.work.text.from].words()):
		return verdict.ResultInterrupted
	case last == blockError:
		return verdict.ResultFailure
	case t.end != nil && t.end.ending.timed:
		if t.end.ending.summary || r.mayHaveFailed(t) || r.awaitsDrawing(t) && last != blockReply {
			return verdict.ResultNone
		}
		return verdict.ResultSuccessCandidate
	case !over:
		return verdict.ResultNone
	case last == blockTool && t.work.struck:
		return verdict.ResultInterrupted
	case t.end != nil && t.work == nil && t.prompt != nil && r.colors.known && !r.transcript.toast:
		// Esc while it waited to try again leaves no mark. A failure looks so for a moment, under its toast.
		return verdict.ResultInterrupted
	}
	return verdict.ResultNone
}

// mayHaveFailed reports a turn whose error would be out of view, or taken for a prompt. An error can have
// a time under it too.
func (r *reader) mayHaveFailed(t *turn) bool {
	if t.work == nil {
		return t.prompt == nil || !r.colors.known
	}
	return t.work.text.empty()
}

// awaitsDrawing reports blank rows above a turn's end. OpenCode makes room for a reply, and can take
// seconds to draw its Markdown there.
func (r *reader) awaitsDrawing(t *turn) bool {
	const leastRows = 3
	if t.end == nil || t.end.rows.from-leastRows < r.transcript.rows.from {
		return false
	}
	for row := t.end.rows.from - leastRows; row < t.end.rows.from; row++ {
		if r.lines[row].text != "" {
			return false
		}
	}
	return true
}

func (r *reader) promptText(t *turn) string {
	if t.prompt == nil {
		return ""
	}
	return r.asDrawn(t.prompt.text, panelIndent)
}

// response is the last reply. A turn that stopped on a tool has none: its last words led up to the tool.
func (r *reader) response(t *turn, running bool) (text string, truncated bool) {
	if t.reply == nil || t.work.kind == blockTool && !running {
		return "", false
	}
	return r.asDrawn(t.reply.text, replyIndent), t.reply.cut || r.edges.covers || r.awaitsDrawing(t) || r.anyHidden(r.withGaps(t.reply.rows))
}

// withGaps adds the blank rows around a block, in which a wide toast can hide more of it.
func (r *reader) withGaps(rows span) span {
	bounds := r.transcript.rows
	for rows.from > bounds.from && r.lines[rows.from-1].text == "" {
		rows.from--
	}
	for rows.to < bounds.to && r.lines[rows.to].text == "" {
		rows.to++
	}
	return rows
}

func (r *reader) failure(t *turn) *verdict.Failure {
	if t.result != verdict.ResultFailure {
		return nil
	}
	message := lex.Copy(r.sentence(t.work.text))
	return &verdict.Failure{Kind: r.failureKind(lex.Lower(message)), Message: message}
}

func (r *reader) failureKind(message lex.Lowered) verdict.FailureKind {
	switch p := r.phrases; {
	case p.FailureContextFull.In(message):
		return verdict.FailureContextFull
	case p.FailureBilling.In(message):
		return verdict.FailureBilling
	case p.FailureRateLimit.In(message):
		return verdict.FailureRateLimit
	case p.FailureUsageLimit.In(message):
		return verdict.FailureUsageLimit
	case p.FailureAuth.In(message):
		return verdict.FailureAuth
	case p.FailureOverloaded.In(message):
		return verdict.FailureOverloaded
	}
	return verdict.FailureAPIError
}
