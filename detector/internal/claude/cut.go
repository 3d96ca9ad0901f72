package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// outputIndent is where text starts behind a "⎿".
const outputIndent = 5

// cutBlock is the block that the top of the capture cuts through. It has lost its glyph, so its indent,
// its style and its last row have to say what it is.
func (r *reader) cutBlock(turn page.Span) judge.Block {
	rows := r.cutRows(turn)
	if rows.Empty() {
		return judge.Block{Kind: judge.Notice, Rows: page.Rows(turn.From, turn.From)}
	}
	first := &r.Rows[rows.From]
	cut := judge.Block{Kind: judge.Notice, Rows: rows, Head: first.Text[min(bodyIndent, first.Indent):]}
	switch {
	case r.endsQueued(rows, turn): // it is no part of the turn
	case r.isCutRefusal(rows):
		cut.Kind, cut.Final = judge.Failure, true
	case isShaded(first), r.closesPaste(rows):
		cut.Kind = judge.PromptEnd
	case r.holdsReply(rows, turn):
		cut.Kind, cut.Cut = judge.Reply, true
	case r.endsInRejection(rows), r.isRejectedPlan(rows, turn):
		cut = judge.Block{Kind: judge.Interrupt, Rows: page.Rows(rows.To-1, rows.To), Head: r.Rows[rows.To-1].Trimmed()}
	}
	return cut
}

// cutRows is the rows with text from the top of a turn down to the first that starts a block.
func (r *reader) cutRows(turn page.Span) page.Span {
	from := r.TextBelow(turn.From-1, turn.To)
	rows := page.Rows(from, from)
	inPrompt := from < turn.To && isShaded(&r.Rows[from]) && r.hasPromptStyle(&r.Rows[from])
	inReply := false
	for i := from; i < turn.To; i++ {
		row := &r.Rows[i]
		switch {
		case row.Blank():
			continue
		case inPrompt && !r.hasPromptStyle(row), !inPrompt && r.endsCutRows(i, turn):
			return rows
		case !inReply && !inPrompt && row.Indent < outputIndent && r.glyphs.Banner.Open(row.Trimmed()):
			return rows
		}
		inReply = inReply || row.Indent == bodyIndent
		rows.To = i + 1
	}
	return rows
}

// isShaded reports a prompt's background, which unlike a diff's starts at the margin, however the text is indented.
func isShaded(row *screen.Row) bool { return row.StyleAt(min(row.Indent, bodyIndent)).BG != 0 }

func (r *reader) hasPromptStyle(row *screen.Row) bool {
	return row.LeadStyle().BG != 0 && !r.glyphs.Banner.Open(row.Trimmed()) && !r.glyphs.Prompt.Open(row.Text)
}

func (r *reader) endsCutRows(i int, turn page.Span) bool {
	row := &r.Rows[i]
	return row.Indent < bodyIndent || r.glyphs.Result.Open(row.Trimmed()) && row.Indent <= bodyIndent+1 || r.startsToolRows(i, turn)
}

// endsQueued reports the last rows of a queued message: the queue's label, or a queued message under a
// count of hidden lines, follows them.
func (r *reader) endsQueued(rows, turn page.Span) bool {
	next := rows.To
	folded := r.countsHiddenRows(next - 1)
	if next < turn.To && r.countsHiddenRows(next) {
		folded = true
		next++
	}
	next = r.TextBelow(next-1, turn.To)
	return r.isQueueLabel(rows.To-1) || next < turn.To && (r.isQueueLabel(next) || folded && r.queuedAt(next) != nil)
}

// holdsReply reports rows that are indented by just two columns, as only a reply's and a notice's are. A
// notice has the colour of a warning or of a remark throughout, and no end-of-turn row follows it.
func (r *reader) holdsReply(rows, turn page.Span) bool {
	next := r.TextBelow(rows.To-1, turn.To)
	ended := next < turn.To && r.glyphs.Spinner.Open(r.Rows[next].Text)
	for i := rows.From; i < rows.To; i++ {
		style := r.Rows[i].LeadStyle()
		inNotice := isAlarm(style) || style.Muted() && style.Has(screen.Italic)
		if r.Rows[i].Indent == bodyIndent && (ended || !inNotice) {
			return true
		}
	}
	return false
}

// closesPaste reports the tag that follows pasted text in a prompt. Without colour, nothing else tells
// the end of a prompt from that of a reply.
func (r *reader) closesPaste(rows page.Span) bool {
	for i := rows.From; i < rows.To && !r.colored; i++ {
		if r.phrases.PasteEnd.Open(r.Rows[i].Trimmed()) {
			return true
		}
	}
	return false
}

// endsInRejection reports the words that Claude Code repeats under a rejected edit which is taller than the pane.
func (r *reader) endsInRejection(rows page.Span) bool {
	const tallestWords = 3
	for i := max(rows.From, rows.To-tallestWords); i < rows.To; i++ {
		row := &r.Rows[i]
		style := row.LeadStyle()
		if row.Indent == outputIndent && r.phrases.Interrupt.Open(row.Trimmed()) && (!r.colored || painted(style) || style.Has(screen.Bold)) {
			return true
		}
	}
	return false
}

// isRejectedPlan reports a frame with which the turn stops. An approved plan has none, and a tool that
// prints one is followed by a spinner or a reply.
func (r *reader) isRejectedPlan(rows, turn page.Span) bool {
	for i := rows.From; i < rows.To; i++ {
		row := &r.Rows[i]
		if row.Indent != outputIndent || strings.IndexAny(row.Trimmed(), frameTop+frameSide+frameBottom) != 0 {
			return false
		}
	}
	if !strings.HasPrefix(r.Rows[rows.To-1].Trimmed(), frameBottom) {
		return false
	}
	next := r.TextBelow(rows.To-1, turn.To)
	if next == turn.To {
		return true
	}
	kind, _ := r.marginBlock(next, turn)
	return kind == judge.End
}

// isCutRefusal reports a hook's refusal whose first row has scrolled off.
func (r *reader) isCutRefusal(rows page.Span) bool {
	at := r.refusedPromptRow(rows)
	if at < 0 || r.colored {
		return at >= 0 && r.Rows[at].LeadStyle().Muted()
	}
	// The refused prompt is put back in the box.
	shown := lex.OneLine(r.refusedPrompt(page.Row(at)).Head)
	return len(r.box.body) > 0 && shown != "" && strings.HasPrefix(r.box.firstLine(), shown)
}
