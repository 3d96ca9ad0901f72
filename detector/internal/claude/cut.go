package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// outputIndent is where text starts behind a "⎿".
const outputIndent = 5

// cutBlock is the block that the top of the capture cuts through. It has lost its glyph, so its indent,
// its style and its last row have to say what it is.
func (r *reader) cutBlock(turn span) block {
	rows := r.cutRows(turn)
	if rows.empty() {
		return block{kind: blockAside, rows: span{turn.from, turn.from}}
	}
	first := &r.rows[rows.from]
	cut := block{blockAside, rows, first.Text[min(bodyIndent, first.Indent):]}
	switch {
	case r.endsQueued(rows, turn): // it is no part of the turn
	case r.isCutRefusal(rows):
		cut.kind = blockRefusal
	case isShaded(first), r.closesPaste(rows):
		cut.kind = blockCutPrompt
	case r.holdsReply(rows, turn):
		cut.kind = blockCutReply
	case r.endsInRejection(rows), r.isRejectedPlan(rows, turn):
		cut = block{blockInterrupt, span{rows.to - 1, rows.to}, r.rows[rows.to-1].Trimmed()}
	}
	return cut
}

// cutRows is the rows with text from the top of a turn down to the first that starts a block.
func (r *reader) cutRows(turn span) span {
	from := r.textBelow(turn.from-1, turn.to)
	rows := span{from, from}
	inPrompt := from < turn.to && isShaded(&r.rows[from]) && r.hasPromptStyle(&r.rows[from])
	inReply := false
	for i := from; i < turn.to; i++ {
		row := &r.rows[i]
		switch {
		case row.Blank():
			continue
		case inPrompt && !r.hasPromptStyle(row), !inPrompt && r.endsCutRows(i, turn):
			return rows
		case !inReply && !inPrompt && row.Indent < outputIndent && r.glyphs.Banner.Open(row.Trimmed()):
			return rows
		}
		inReply = inReply || row.Indent == bodyIndent
		rows.to = i + 1
	}
	return rows
}

// isShaded reports a prompt's background, which unlike a diff's starts at the margin, however the text is indented.
func isShaded(row *screen.Row) bool { return row.StyleAt(min(row.Indent, bodyIndent)).BG != 0 }

func (r *reader) hasPromptStyle(row *screen.Row) bool {
	return leadStyle(row).BG != 0 && !r.glyphs.Banner.Open(row.Trimmed()) && !r.glyphs.Prompt.Open(row.Text)
}

func (r *reader) endsCutRows(i int, turn span) bool {
	row := &r.rows[i]
	return row.Indent < bodyIndent || r.glyphs.Result.Open(row.Trimmed()) && row.Indent <= bodyIndent+1 || r.startsToolRows(i, turn)
}

// endsQueued reports the last rows of a queued message: the queue's label, or a queued message under a
// count of hidden lines, follows them.
func (r *reader) endsQueued(rows, turn span) bool {
	next := rows.to
	folded := r.countsHiddenRows(next - 1)
	if next < turn.to && r.countsHiddenRows(next) {
		folded = true
		next++
	}
	next = r.textBelow(next-1, turn.to)
	return r.isQueueLabel(rows.to-1) || next < turn.to && (r.isQueueLabel(next) || folded && r.queuedAt(next) != nil)
}

// holdsReply reports rows that are indented by just two columns, as only a reply's and a notice's are. A
// notice has the colour of a warning or of a remark throughout, and no end-of-turn row follows it.
func (r *reader) holdsReply(rows, turn span) bool {
	next := r.textBelow(rows.to-1, turn.to)
	ended := next < turn.to && r.glyphs.Spinner.Open(r.rows[next].Text)
	for i := rows.from; i < rows.to; i++ {
		style := leadStyle(&r.rows[i])
		inNotice := isAlarm(style) || muted(style) && style.Has(screen.Italic)
		if r.rows[i].Indent == bodyIndent && (ended || !inNotice) {
			return true
		}
	}
	return false
}

// closesPaste reports the tag that follows pasted text in a prompt. Without colour, nothing else tells
// the end of a prompt from that of a reply.
func (r *reader) closesPaste(rows span) bool {
	for i := rows.from; i < rows.to && !r.colored; i++ {
		if r.phrases.PasteEnd.Open(r.rows[i].Trimmed()) {
			return true
		}
	}
	return false
}

// endsInRejection reports the words that Claude Code repeats under a rejected edit which is taller than the pane.
func (r *reader) endsInRejection(rows span) bool {
	const tallestWords = 3
	for i := max(rows.from, rows.to-tallestWords); i < rows.to; i++ {
		row := &r.rows[i]
		style := leadStyle(row)
		if row.Indent == outputIndent && r.phrases.Interrupt.Open(row.Trimmed()) && (!r.colored || painted(style) || style.Has(screen.Bold)) {
			return true
		}
	}
	return false
}

// isRejectedPlan reports a frame with which the turn stops. An approved plan has none, and a tool that
// prints one is followed by a spinner or a reply.
func (r *reader) isRejectedPlan(rows, turn span) bool {
	for i := rows.from; i < rows.to; i++ {
		row := &r.rows[i]
		if row.Indent != outputIndent || strings.IndexAny(row.Trimmed(), frameTop+frameSide+frameBottom) != 0 {
			return false
		}
	}
	if !strings.HasPrefix(r.rows[rows.to-1].Trimmed(), frameBottom) {
		return false
	}
	next := r.textBelow(rows.to-1, turn.to)
	if next == turn.to {
		return true
	}
	kind, _ := r.marginBlock(next, turn)
	return kind == blockEnd
}

// isCutRefusal reports a hook's refusal whose first row has scrolled off.
func (r *reader) isCutRefusal(rows span) bool {
	at := r.refusedPromptRow(rows)
	if at < 0 || r.colored {
		return at >= 0 && muted(leadStyle(&r.rows[at]))
	}
	// The refused prompt is put back in the box.
	shown := lex.OneLine(r.refusedPrompt(span{at, at + 1}).text)
	return len(r.box.body) > 0 && shown != "" && strings.HasPrefix(r.box.firstLine(), shown)
}
