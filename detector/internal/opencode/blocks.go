package opencode

import "github.com/panesense/panesense/detector/internal/page"

// block is a panel of the transcript, or some paragraphs of one kind between panels.
type block struct {
	kind blockKind
	rows page.Span
	// text is the rows with its own words: without a panel's blank rows, badges and time.
	text page.Span
	// cut says that its top may have scrolled off.
	cut bool
	// struck says that a tool call was refused.
	struck bool
	ending ending // of a blockEnd
}

type blockKind uint8

const (
	blockAside blockKind = iota
	blockPrompt
	blockQueued
	blockReply
	blockThought
	blockTool
	blockError
	blockRetry
	blockCompaction // the rule, and the summary under it
	blockEnd
)

// transcript is the region above the live panel.
type transcript struct {
	rows page.Span
	// roomy says that blank rows are left under it, so that all of it is in view.
	roomy bool
	// toast says that one is drawn over it.
	toast bool
	// scrolledUp says that it is known to show older rows.
	scrolledUp bool
}

// cutTranscript fills r.blocks from the rows above the given one.
func (r *reader) cutTranscript(bottom int) {
	rows := page.Rows(min(max(r.top, r.tabs+1), bottom), bottom)
	r.transcript.rows = rows
	if r.margin > sessionMargin { // the home screen, whose box is centred
		r.transcript.roomy = true
		return
	}
	r.liftToast(rows)
	rows = page.Rows(r.underHeader(rows), r.aboveScrollNotice(rows))
	r.transcript.rows = rows
	for row := rows.From; row < rows.To; {
		l := &r.lines[row]
		if l.blank() && !l.barred {
			row++
			continue
		}
		b := block{rows: page.Row(row)}
		for b.rows.To < rows.To && r.lines[b.rows.To].barred == l.barred && (l.barred || !r.lines[b.rows.To].blank()) {
			b.rows.To++
		}
		if b.text = r.trimBlank(b.rows); l.barred {
			b.cut = row == rows.From || b.text.From == row && len(r.blocks) == 0
			r.readPanel(&b)
		} else if !r.readBarlessPanel(&b) {
			b.cut = len(r.blocks) == 0
			r.readParagraph(&b)
		}
		r.add(b)
		row = b.rows.To
	}
	if !r.colors.known {
		r.settleByPlace()
	}
	r.joinReplies()
	if r.transcript.roomy = r.leavesRoom(); r.transcript.roomy && len(r.blocks) > 0 {
		r.blocks[0].cut = false
	}
}

// leavesRoom reports a transcript that starts with a whole panel, and ends well above the live one.
func (r *reader) leavesRoom() bool {
	// A view that is scrolled up can end between two paragraphs, and one more row is always blank.
	const leastRoom = 3
	if len(r.blocks) == 0 {
		return true
	}
	first, last := &r.blocks[0], &r.blocks[len(r.blocks)-1]
	return first.text.From > first.rows.From && !first.text.Empty() && r.transcript.rows.To-last.rows.To >= leastRoom
}

func (r *reader) add(b block) {
	if b.kind == blockEnd {
		r.settleError(&b)
	}
	// In version 2, a command that was typed in shell mode is no turn.
	typed := r.version2 && b.kind == blockTool && r.lines[b.rows.From].barred && r.lastKind() == blockEnd && r.blocks[len(r.blocks)-1].ending.last != ""
	if b.kind != blockAside && !typed {
		r.blocks = append(r.blocks, b)
	}
}

// lastKind is that of the last block so far, and blockAside if there is none.
func (r *reader) lastKind() blockKind {
	if len(r.blocks) == 0 {
		return blockAside
	}
	return r.blocks[len(r.blocks)-1].kind
}

// joinReplies makes one block of a reply's paragraphs, and gives a summary to its compaction.
func (r *reader) joinReplies() {
	joined := r.blocks[:0]
	for _, b := range r.blocks {
		if n := len(joined); n > 0 {
			last := &joined[n-1]
			if b.kind == blockReply && last.kind == blockReply ||
				(b.kind == blockReply || b.kind == blockThought) && last.kind == blockCompaction {
				last.rows.To = b.rows.To
				last.text.To = b.text.To
				continue
			}
		}
		joined = append(joined, b)
	}
	r.blocks = joined
}

// atHome reports the screen with the logo, which comes before a session's first prompt.
func (r *reader) atHome() bool {
	if r.margin > sessionMargin {
		return true
	}
	for i := range r.blocks {
		if r.blocks[i].kind != blockReply {
			return false
		}
	}
	// In a narrow pane its box is where a session's is, but under the logo, or not at the foot of the screen.
	underLogo := len(r.blocks) > 0 && r.glyphs.Scrollbar.Open(r.lines[r.blocks[0].text.From].words())
	return r.footer.state != footerBusy && (underLogo || !r.trimBlank(page.Rows(r.footer.rows.To, len(r.lines))).Empty())
}
