package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// dialogLayout is where a dialog and its parts are.
type dialogLayout struct {
	rows page.Span
	// edge is its top edge's row, or -1 when it has none on screen.
	edge int
	// anchor is the row that shows it to be a dialog: the pointer's, or else the key hints' or the edge's.
	anchor int
	// head is the rows between the edge and the options.
	head     page.Span
	options  []optionLayout
	selected int // from 1; 0 if none
	// inOneRow says that the options stand side by side, and preview that a pane is drawn beside them.
	inOneRow, preview bool
	// ticked says that an option is marked as the current value, and signIn that this is a sign-in screen.
	ticked, signIn bool
	// cutPlan says that it is a plan's, and that its top has scrolled off.
	cutPlan bool
}

// findDialog looks for a dialog at the bottom of the screen:
//
//	────────────────────────────   an edge, unless it has scrolled off
//	 Bash command
//	 Do you want to proceed?
//	 ❯ 1. Yes                      a pointer on one of the options, or at least
//	   2. No
//	 Esc to cancel                 key hints
func (r *reader) findDialog() bool {
	r.box = boxLayout{}
	r.footer = footer{}
	end := r.aboveAttachedRows()
	floor, underTranscript := r.dialogFloor(end)
	rows := page.Rows(floor, end)
	if rows.Empty() {
		return false
	}
	hints := r.findHints(rows)
	d := &r.dialog
	*d = dialogLayout{anchor: hints.From}
	r.unframeDialog(rows)
	optionRows := r.findOptions(page.Rows(floor, hints.From))
	if len(d.options) == 0 && !hints.Empty() {
		optionRows = r.findOptionsInASCII(page.Rows(floor, hints.From))
	}
	if len(d.options) == 0 {
		optionRows = page.Rows(hints.From, hints.From)
	}
	d.edge = r.topEdge(page.Rows(floor, optionRows.From))
	if d.anchor == end {
		d.anchor = d.edge
	}
	d.rows = page.Rows(max(d.edge, floor), end)
	d.head = page.Rows(max(d.edge+1, floor), optionRows.From)
	if !r.findSignIn(rows) && !r.dialogIsLive(optionRows, hints, underTranscript) {
		return false
	}
	if d.edge >= 0 && r.endsPlan(d.edge, floor) {
		d.cutPlan = true
		d.edge = -1
		d.rows.From = floor
		d.head.From = floor
	}
	for i := d.rows.From; i < end && !r.colored; i++ {
		r.colored = hasColor(r.Rows[i].LeadStyle())
	}
	r.findTurn(d.rows.From)
	if !underTranscript && !r.dialogIsClaudes() {
		return false
	}
	if r.isSubagentsRule(len(r.Rows) - 1) {
		r.dropTurn()
	}
	return true
}

// aboveAttachedRows skips what can be drawn under a dialog: a spinner with its tips, the task list, and
// in a subagent's view the top rule of its box.
func (r *reader) aboveAttachedRows() int {
	if last := len(r.Rows) - 1; r.isSubagentsRule(last) {
		return r.TextAbove(last) + 1
	}
	end := r.aboveTaskList(len(r.Rows))
	if end == 0 {
		return 0
	}
	for i := end - 1; i >= 0 && !r.Rows[i].Blank(); i-- {
		if words, found := r.glyphs.Spinner.Cut(r.Rows[i].Text); found && trailsOff(words) {
			return r.TextAbove(i) + 1
		}
	}
	return end
}

// isSubagentsRule reports a rule that bears a name, right under a dialog's key hints.
func (r *reader) isSubagentsRule(i int) bool {
	_, label := r.glyphs.Rule.Run(r.Rows[i].Text)
	return i > 0 && label != "" && r.isRule(&r.Rows[i]) && !r.findHints(page.Rows(0, r.TextAbove(i)+1)).Empty()
}

// dialogFloor is the row under the transcript's last row at the margin. No dialog starts above it.
func (r *reader) dialogFloor(end int) (floor int, underTranscript bool) {
	const mostMarginRows = 100 // a question is drawn at the margin, but so is all of a shell's output
	marginRows := 0
	for i := end - 1; r.Reaches(i); i-- {
		row := &r.Rows[i]
		if !row.AtMargin() {
			continue
		}
		if marginRows++; marginRows > mostMarginRows {
			return i + 1, false
		}
		if r.glyphs.Banner.Open(row.Text) && !r.closesDialogFrame(i, end) && !r.standsInForContent(i) {
			return i + 1, false
		}
		if r.opensTranscriptBlock(i) {
			return i + 1, true
		}
	}
	return 0, false
}

// standsInForContent reports the "…" under a divider, where a diff or a plan is about to be drawn.
func (r *reader) standsInForContent(i int) bool {
	return i > 0 && r.Rows[i].Trimmed() == lex.Ellipsis && r.isDivider(&r.Rows[i-1])
}

// closesDialogFrame tells the banner's frame from a framed dialog, which only key hints follow, and from
// a search field, which is one row tall.
func (r *reader) closesDialogFrame(i, end int) bool {
	const tallestHints = 3
	isField := i >= 2 && strings.HasPrefix(r.Rows[i-2].Text, frameTop)
	return strings.HasPrefix(r.Rows[i].Text, frameBottom) && (end-i <= 1+tallestHints || isField)
}

func (r *reader) opensTranscriptBlock(i int) bool {
	row := &r.Rows[i]
	if text, found := r.glyphs.Prompt.Cut(row.Text); found {
		return row.LeadStyle().BG != 0 || !r.isMarginPointer(i, text)
	}
	if r.glyphs.OldPrompt.Open(row.Text) && row.LeadStyle().BG != 0 {
		return true
	}
	for _, list := range []lex.Glyphs{r.glyphs.Reply, r.glyphs.Spinner, r.glyphs.Status} {
		// A question's own text can have "*" for bullets, and its key hints can wrap before a "·".
		if words, found := list.Cut(row.Text); found && row.Text[0] != '*' {
			return !strings.HasPrefix(row.Text, "·") || !r.phrases.DialogHint.In(lex.Lower(words))
		}
	}
	return false
}

// isMarginPointer tells a dialog's pointer at the margin from a prompt: its neighbours are options too,
// or an edge stands closely above it with no turn's rows between.
func (r *reader) isMarginPointer(i int, text string) bool {
	if _, _, numbered := cutOptionNumber(text); numbered || r.phrases.OptionUnnumbered.Equal(text) {
		return true
	}
	const tallestHead = 12
	for above := i - 1; above >= max(0, i-tallestHead); above-- {
		row := &r.Rows[above]
		if r.glyphs.Prompt.Open(row.Text) || r.glyphs.Reply.Open(row.Text) {
			return false
		}
		if r.isEdge(row) {
			return above < i-1 && !r.findHints(page.Rows(i, len(r.Rows))).Empty()
		}
	}
	return false
}

// findHints is the key hints that end the rows. They may wrap. It is empty, at the end, if there are none.
func (r *reader) findHints(rows page.Span) page.Span {
	const tallestHints = 5
	hints := page.Rows(rows.To, rows.To)
	for from := rows.To - 1; from >= max(rows.From, rows.To-tallestHints); from-- {
		row := &r.Rows[from]
		if _, isOption := r.optionAt(from); row.Blank() || isOption || r.isEdge(row) {
			break
		}
		if hints.Empty() && r.startsHint(from, rows.To) || !hints.Empty() && strings.Contains(row.Text, " · ") {
			hints.From = from
		}
	}
	return hints
}

// startsHint reports a key hint on a row, or one that wraps from it onto the next ones.
func (r *reader) startsHint(i, end int) bool {
	const longestHint = 40
	text := r.Rows[i].Trimmed()
	if i+1 < end {
		rest := r.Sentence(r.Rows[i+1].Trimmed(), page.Rows(i+1, end))
		text += " " + rest[:min(len(rest), longestHint)]
	}
	return r.phrases.DialogHint.In(lex.Lower(text))
}

func (r *reader) isEdge(row *screen.Row) bool {
	if count, _ := r.glyphs.DialogEdge.Run(strings.TrimPrefix(row.Trimmed(), frameTop)); count >= shortestRule {
		return true
	}
	// A notice can cover all of an edge but its last glyph.
	last := row.Text[strings.LastIndexByte(row.Text, ' ')+1:]
	return row.Indent < bodyIndent && last != "" && r.glyphs.DialogEdge.Size(last) == len(last)
}

func (r *reader) isDivider(row *screen.Row) bool {
	count, _ := r.glyphs.DialogDivider.Run(row.Trimmed())
	return count >= shortestRule
}

// topEdge is the nearest edge above the options. One at the margin wins over an indented one, which
// could be part of a command. The edge right under a plan is only the top of its last part.
func (r *reader) topEdge(rows page.Span) int {
	found := -1
	for i := rows.To - 1; i >= rows.From; i-- {
		row := &r.Rows[i]
		if !r.isEdge(row) || row.Indent > bodyIndent {
			continue
		}
		if row.Indent > 0 && found >= 0 && (row.Indent != r.Rows[found].Indent || !r.endsPlan(found, rows.From)) {
			continue
		}
		if found = i; row.Indent == 0 && !r.endsPlan(i, rows.From) {
			break
		}
	}
	return found
}

// endsPlan reports an edge under a plan's closing divider, or under the arrow of a plan that goes on.
func (r *reader) endsPlan(edge, floor int) bool {
	above := r.TextAbove(edge)
	if above < floor {
		return false
	}
	_, scrolls := r.cutScrollArrow(r.Rows[above].Text)
	indent := r.Rows[edge].Indent
	return r.isDivider(&r.Rows[above]) && r.Rows[above].Indent == indent || scrolls && indent > 0
}

// unframeDialog takes the sides off a dialog that an older version draws in a frame.
func (r *reader) unframeDialog(rows page.Span) {
	for i := rows.From; i < rows.To; i++ {
		if row := &r.Rows[i]; strings.HasPrefix(row.Text, frameSide) && strings.HasSuffix(row.Text[1:], frameSide) {
			r.replaceRow(i, unframe(row, 0))
		}
	}
}
