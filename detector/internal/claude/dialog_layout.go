package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// dialogLayout is where a dialog and its parts are.
type dialogLayout struct {
	rows span
	// edge is its top edge's row, or -1 when it has none on screen.
	edge int
	// anchor is the row that shows it to be a dialog: the pointer's, or else the key hints' or the edge's.
	anchor int
	// head is the rows between the edge and the options.
	head     span
	options  []optionLayout
	selected int // from 1; 0 if none
	// inOneRow says that the options stand side by side, and preview that a pane is drawn beside them.
	inOneRow, preview bool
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
	r.box, r.footer = boxLayout{}, footer{}
	end := r.aboveAttachedRows()
	floor, underTranscript := r.dialogFloor(end)
	rows := span{floor, end}
	if rows.empty() {
		return false
	}
	hints := r.findHints(rows)
	unframed := r.unframeDialog(rows)
	d := &r.dialog
	*d = dialogLayout{anchor: hints.from}
	optionRows := r.findOptions(span{floor, hints.from})
	if len(d.options) == 0 {
		optionRows = span{hints.from, hints.from}
	}
	d.edge = r.topEdge(span{floor, optionRows.from})
	if d.anchor == end {
		d.anchor = d.edge
	}
	d.rows, d.head = span{max(d.edge, floor), end}, span{max(d.edge+1, floor), optionRows.from}
	if !r.dialogIsLive(optionRows, hints, underTranscript) {
		unframed.undo(r.rows)
		return false
	}
	for i := d.rows.from; i < end && !r.colored; i++ {
		r.colored = hasColor(leadStyle(&r.rows[i]))
	}
	r.findTurn(d.rows.from)
	return true
}

// aboveAttachedRows skips what can be drawn under a dialog: a spinner, with its tips, and the task list.
func (r *reader) aboveAttachedRows() int {
	end := r.aboveTaskList(len(r.rows))
	if end == 0 {
		return 0
	}
	for i := end - 1; i >= 0 && !r.rows[i].Blank(); i-- {
		if words, found := r.glyphs.Spinner.Cut(r.rows[i].Text); found && trailsOff(words) {
			return r.textAbove(i) + 1
		}
	}
	return end
}

// dialogFloor is the row under the transcript's last row at the margin. No dialog starts above it.
func (r *reader) dialogFloor(end int) (floor int, underTranscript bool) {
	const mostMarginRows = 100 // a question is drawn at the margin, but so is all of a shell's output
	marginRows := 0
	for i := end - 1; r.reaches(i); i-- {
		row := &r.rows[i]
		if !atMargin(row) {
			continue
		}
		if marginRows++; marginRows > mostMarginRows {
			return i + 1, false
		}
		if r.glyphs.Banner.Open(row.Text) && !r.closesDialogFrame(i, end) {
			return i + 1, false
		}
		if r.opensTranscriptBlock(i) {
			return i + 1, true
		}
	}
	return 0, false
}

// closesDialogFrame tells the banner's frame from a framed dialog, which only key hints follow, and from
// a search field, which is one row tall.
func (r *reader) closesDialogFrame(i, end int) bool {
	const tallestHints = 3
	isField := i >= 2 && strings.HasPrefix(r.rows[i-2].Text, frameTop)
	return strings.HasPrefix(r.rows[i].Text, frameBottom) && (end-i <= 1+tallestHints || isField)
}

func (r *reader) opensTranscriptBlock(i int) bool {
	row := &r.rows[i]
	if text, found := r.glyphs.Prompt.Cut(row.Text); found {
		return leadStyle(row).BG != 0 || !r.isMarginPointer(i, text)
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
		row := &r.rows[above]
		if r.glyphs.Prompt.Open(row.Text) || r.glyphs.Reply.Open(row.Text) {
			return false
		}
		if r.isEdge(row) {
			return above < i-1 && !r.findHints(span{i, len(r.rows)}).empty()
		}
	}
	return false
}

// findHints is the key hints that end the rows. They may wrap. It is empty, at the end, if there are none.
func (r *reader) findHints(rows span) span {
	const tallestHints = 5
	hints := span{rows.to, rows.to}
	for from := rows.to - 1; from >= max(rows.from, rows.to-tallestHints); from-- {
		row := &r.rows[from]
		if _, isOption := r.optionAt(from); row.Blank() || isOption || r.isEdge(row) {
			break
		}
		joined := lex.Lower(r.sentence(row.Trimmed(), span{from, rows.to}))
		if hints.empty() && r.phrases.DialogHint.In(joined) || !hints.empty() && strings.Contains(row.Text, " · ") {
			hints.from = from
		}
	}
	return hints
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
func (r *reader) topEdge(rows span) int {
	found := -1
	for i := rows.to - 1; i >= rows.from; i-- {
		row := &r.rows[i]
		if !r.isEdge(row) || row.Indent > bodyIndent || row.Indent > 0 && found >= 0 {
			continue
		}
		found = i
		if above := r.textAbove(i); row.Indent == 0 && (above < rows.from || !r.isDivider(&r.rows[above])) {
			break
		}
	}
	return found
}

// dialogIsLive rules out a dialog that a reply quotes, one that a shell has written under, and the menus
// of other programs.
func (r *reader) dialogIsLive(options, hints span, underTranscript bool) bool {
	d := &r.dialog
	for i := options.from; i < hints.from; i++ {
		row := &r.rows[i]
		_, isOption := r.optionAt(i)
		if atMargin(row) && !isOption && !r.isEdge(row) && !r.isDivider(row) && !strings.HasPrefix(row.Text, frameBottom) {
			return false
		}
	}
	if !r.hintsAreLast(hints) {
		return false
	}
	for _, option := range d.options {
		if r.phrases.OtherProgram.In(lex.Lower(option.label)) {
			return false
		}
	}
	hasEdge := d.edge >= 0 && (r.rows[d.edge].Indent < bodyIndent || !underTranscript)
	switch {
	case len(d.options) == 0:
		// A tall panel pushes its hints off the screen, but only a dialog has an edge that is not a rule.
		ownEdge := hasEdge && r.glyphs.DialogEdge.Open(r.rows[d.edge].Text) && !r.isRule(&r.rows[d.edge]) && !d.head.empty()
		return (!hints.empty() || ownEdge) && r.isClaudesPanel(hasEdge, underTranscript)
	case hasEdge:
		return len(d.options) > 1 || !hints.empty()
	case underTranscript: // a quote is indented by two columns or more
		return r.rows[d.anchor].Indent < bodyIndent && (!hints.empty() || r.rows[d.anchor].Indent == 1)
	}
	return !hints.empty() || len(d.options) > 1 && (d.options[0].number > 0 || d.inOneRow) && r.rows[d.anchor].Indent > 0
}

// hintsAreLast tells a wrapped hint at the margin from a shell's row under the hints.
func (r *reader) hintsAreLast(hints span) bool {
	if hints.empty() {
		return true
	}
	for i := hints.from + 1; i < hints.to; i++ {
		if atMargin(&r.rows[i]) && !atMargin(&r.rows[hints.from]) {
			return false
		}
	}
	if hints.to-hints.from == 1 || !atMargin(&r.rows[hints.from]) {
		return true
	}
	text := r.sentence(r.rows[hints.from].Text, hints)
	last := lex.Lower(text[strings.LastIndex(text, "·")+1:])
	return r.phrases.DialogHint.End(last) == len(last)
}

// isClaudesPanel judges a dialog that shows key hints and no pointer. Claude Code indents its panels.
func (r *reader) isClaudesPanel(hasEdge, underTranscript bool) bool {
	if !hasEdge && underTranscript {
		return false
	}
	for i := r.dialog.head.from; i < r.dialog.rows.to; i++ {
		row := &r.rows[i]
		if atMargin(row) && !r.isEdge(row) && !r.isDivider(row) && !strings.HasPrefix(row.Text, frameBottom) &&
			(!hasEdge || !underTranscript) {
			return false
		}
	}
	return true
}

// replacedRows is rows as they were before unframeDialog.
type replacedRows map[int]screen.Row

func (old replacedRows) undo(rows []screen.Row) {
	for i, row := range old {
		rows[i] = row
	}
}

// unframeDialog takes the sides off a dialog that an older version draws in a frame.
func (r *reader) unframeDialog(rows span) replacedRows {
	var old replacedRows
	for i := rows.from; i < rows.to; i++ {
		if row := &r.rows[i]; strings.HasPrefix(row.Text, frameSide) && strings.HasSuffix(row.Text[1:], frameSide) {
			if old == nil {
				old = replacedRows{}
			}
			old[i], *row = *row, unframe(row, 0)
		}
	}
	return old
}
