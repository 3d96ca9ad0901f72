package codex

import (
	"slices"

	"github.com/panesense/panesense/detector/internal/page"
)

// block is one entry of the transcript: a head, and the rows up to the next.
type block struct {
	kind blockKind
	rows page.Span
	// text is the head's, without its glyph.
	text string
}

type blockKind uint8

const (
	blockNone       blockKind = iota // not a head
	blockBanner                      // the top of a conversation
	blockPrompt                      // › fix the sign
	blockShell                       // • You ran ls
	blockReply                       // • It is fixed.
	blockCutReply                    // rows whose head has scrolled off
	blockCutPrompt                   // the same, in a prompt's band
	blockStub                        // a top row with no glyph: a pinned prompt in some releases, or the end of a wrapped row
	blockTool                        // • Ran make
	blockBlocked                     // • Blocked by hook
	blockGoal                        // • Goal active Objective: tidy up
	blockThought                     // the model's reasoning
	blockFolded                      // ▸ Worked for 5s, above the last reply of a finished turn
	blockRule                        // between work and a reply, or after that reply
	blockEnd                         // Worked for 5s, under it
	blockInterrupt                   // ■ Conversation interrupted
	blockFailure                     // ■ unexpected status 401
	blockStatus                      // • Working (3s • esc to interrupt)
	blockPending                     // • Queued follow-up inputs
	blockNotice                      // • Context compacted
	blockEcho                        // /status, above its card
	blockAside                       // a warning, a tip or a card
	blockUnfamiliar                  // an unknown glyph at the margin
)

func (r *reader) findTurn(end int) {
	r.turn = r.turnAbove(end)
	r.blocks = r.appendBlocks(r.blocks[:0], r.turn)
}

// turnAbove is the rows from the nearest prompt or banner down to the given row.
func (r *reader) turnAbove(end int) page.Span {
	for row := end - 1; r.Reaches(row); row-- {
		if r.opensTurn(row) {
			return page.Rows(row, end)
		}
	}
	return page.Rows(0, end)
}

// appendBlocks cuts one turn into blocks.
func (r *reader) appendBlocks(blocks []block, turn page.Span) []block {
	first := len(blocks)
	for row := turn.From; row < turn.To; row++ {
		if r.Rows[row].Blank() {
			continue
		}
		var open *block
		if len(blocks) > first {
			open = &blocks[len(blocks)-1]
		}
		switch kind, text := r.head(row, turn, open); {
		case kind != blockNone:
			blocks = append(blocks, block{kind, page.Row(row), text})
		case open == nil || open.kind == blockStub && r.Rows[row].Indent > 0 || r.leavesBand(open, row):
			blocks = append(blocks, r.cutBlock(row, open))
		default:
			open.rows.To = row + 1
		}
	}
	return r.revise(blocks, first)
}

// leavesBand reports the first unshaded row under a shaded prompt. The full-screen renderer pins a turn's
// prompt to the top row, right above whatever has not scrolled off:
//
//	› build the project
//	  Step 17 checks one more part of the parser.
func (r *reader) leavesBand(open *block, row int) bool {
	isPrompt := open.kind == blockPrompt || open.kind == blockCutPrompt
	return isPrompt && shaded(&r.Rows[open.rows.From]) && !shaded(&r.Rows[row])
}

// cutBlock opens a block at a row whose head is not on screen.
func (r *reader) cutBlock(at int, open *block) block {
	row := &r.Rows[at]
	cut := block{blockCutReply, page.Row(at), unindented(row)}
	switch {
	case r.glyphs.Hanger.Open(row.Trimmed()) && r.looksOwn(row):
		cut.kind = blockTool
	case open == nil && row.Indent >= bodyIndent && row.StyleAt(bodyIndent).BG != 0: // a diff's shading starts further in
		cut.kind = blockCutPrompt
	}
	return cut
}

// revise settles what a row could not say by itself, from the blocks after it.
func (r *reader) revise(blocks []block, first int) []block {
	turn := blocks[first:]
	for i := range turn {
		// Only the last thing on screen can be the status row. Any other is a reply that quotes it.
		if b := &turn[i]; b.kind == blockStatus && slices.ContainsFunc(turn[i+1:], isTranscript) {
			b.kind = blockAside
			if text, bulleted := r.glyphs.Bullet.Cut(r.Rows[b.rows.From].Text); bulleted && !r.styled {
				*b = block{blockReply, b.rows, text}
			}
		}
	}
	if len(turn) > 1 && turn[0].kind == blockCutReply && turn[1].kind == blockEcho {
		turn[0].kind = blockAside // it may as well be the end of the banner's tip
	}
	if len(turn) == 0 || !r.hidesReply(turn) {
		return blocks
	}
	body := page.Rows(r.textFrom(page.Rows(turn[0].rows.From+1, turn[0].rows.To)), turn[0].rows.To)
	turn[0].rows.To = turn[0].rows.From + 1
	return slices.Insert(blocks, first+1, block{blockCutReply, body, unindented(&r.Rows[body.From])})
}

func isTranscript(b block) bool { return b.kind != blockPending && b.kind != blockAside }

// hidesReply is leavesBand for a prompt with no band. Its further rows are taken for a cut reply if the turn
// would otherwise have come to nothing, or if it is the top row of a screen that pins prompts.
func (r *reader) hidesReply(turn []block) bool {
	prompt := &turn[0]
	if prompt.kind != blockPrompt || prompt.rows.To-prompt.rows.From == 1 || shaded(&r.Rows[prompt.rows.From]) || r.box.bar {
		return false
	}
	next := blockNone
	if at := slices.IndexFunc(turn[1:], isTranscript); at >= 0 {
		next = turn[1+at].kind
	}
	if !r.isTopmost(prompt.rows.From) {
		return next == blockEnd || next == blockNone && r.footer.fullScreen
	}
	return next == blockEnd || next == blockNone || r.footer.fullScreen
}

// isTopmost reports Codex's first row: above it is nothing, or with no gap the terminal's history.
// A prompt there may be pinned, with any number of rows missing under it.
func (r *reader) isTopmost(row int) bool {
	above := r.textAbove(row)
	return above < 0 || above == row-1 && r.Rows[above].AtMargin() && !r.endsTranscript(above)
}
