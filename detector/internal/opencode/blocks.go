package opencode

// block is a panel of the transcript, or some paragraphs of one kind between panels.
type block struct {
	kind blockKind
	rows span
	// text is the rows with its own words: without a panel's blank rows, badges and time.
	text span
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
	blockCompaction // the rule, and the summary under it
	blockEnd
)

// transcript is the region above the live panel.
type transcript struct {
	rows span
	// roomy says that blank rows are left under it, so that all of it is in view.
	roomy bool
	// toast says that one is drawn over it.
	toast bool
}

// cutTranscript fills r.blocks from the rows above the given one.
func (r *reader) cutTranscript(bottom int) {
	rows := span{r.top, bottom}
	r.transcript.rows = rows
	if r.margin > sessionMargin { // the home screen, whose box is centred
		r.transcript.roomy = true
		return
	}
	r.liftToast(rows)
	rows.from = r.underHeader(rows)
	r.transcript.rows = rows
	for row := rows.from; row < rows.to; {
		l := &r.lines[row]
		if l.blank() && !l.barred {
			row++
			continue
		}
		b := block{rows: span{row, row + 1}}
		for b.rows.to < rows.to && r.lines[b.rows.to].barred == l.barred && (l.barred || !r.lines[b.rows.to].blank()) {
			b.rows.to++
		}
		if b.text = r.trimBlank(b.rows); l.barred {
			b.cut = row == rows.from || b.text.from == row && len(r.blocks) == 0
			r.readPanel(&b)
		} else if !r.readBarlessPanel(&b) {
			b.cut = len(r.blocks) == 0
			r.readParagraph(&b)
		}
		r.add(b)
		row = b.rows.to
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
	return first.text.from > first.rows.from && !first.text.empty() && r.transcript.rows.to-last.rows.to >= leastRoom
}

func (r *reader) add(b block) {
	if b.kind != blockAside {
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
				last.rows.to = b.rows.to
				last.text.to = b.text.to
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
	// In a narrow pane its box is where a session's is, but not at the foot of the screen.
	return r.footer.state != footerBusy && !r.trimBlank(span{r.footer.rows.to, len(r.lines)}).empty()
}
