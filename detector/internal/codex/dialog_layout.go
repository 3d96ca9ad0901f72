package codex

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// dialogLayout is where a dialog's parts are. It has no frame, and stands at a reply's indent:
//
//	  Would you like to run the following command?      head
//
//	  $ touch out.txt
//
//	› 1. Yes, proceed (y)                               options
//	  2. No, and tell Codex what to do differently (esc)
//
//	  Press enter to confirm or esc to cancel           hint
type dialogLayout struct {
	rows, head, options span
	// anchor is the pointer's row, or the hint's in a panel with no options.
	anchor int
	// firstNumber is that of the top option, in a list that may have scrolled.
	firstNumber int
	// titled says that the head starts with the title, which has not scrolled off.
	titled bool
	// twoTitles says that the head has a second row which reads like a title, so that either may be quoted.
	twoTitles bool
	// setup says that it is a first-run screen.
	setup bool
	// unfinished says that what it asks about has yet to be drawn.
	unfinished bool
	// field is the text field under the options, which has the keys while it is open.
	field span
}

// findDialog is given the last row at the margin, or -1, and the last paragraph, which may be a hint.
func (r *reader) findDialog(margin int, bottom span, hinted bool) agent.Certainty {
	if hinted && margin >= bottom.from { // some tools strip the indent
		margin = r.marginAbove(bottom.from)
	}
	pointer := r.pointerRow(margin, bottom, hinted)
	if pointer < 0 && hinted {
		pointer = r.setupPointer(bottom.from)
	}
	if pointer < 0 {
		if hinted {
			return r.findPanel(margin, bottom)
		}
		return agent.NotShown
	}
	d := &r.dialog
	d.anchor = pointer
	d.options = r.optionRows(pointer, bottom.to)
	first, _ := r.optionAt(d.options.from)
	d.firstNumber = first.number
	r.styled = r.anyStyle(span{d.options.from, bottom.to})
	r.findHead(d.options.from)
	if !r.readUnderOptions(span{d.options.to, bottom.from}) || !r.provesDialog(hinted, bottom) {
		return agent.NotShown
	}
	r.openDialog(bottom.to)
	return agent.Certain
}

func (r *reader) openDialog(end int) {
	r.view = viewDialog
	r.dialog.rows = span{r.dialog.head.from, end}
	r.findTurn(r.dialog.head.from)
}

// pointerRow is the numbered option that has the pointer, or -1. A question indents its pointer.
func (r *reader) pointerRow(margin int, bottom span, hinted bool) int {
	for row := bottom.to - 1; row >= max(margin, 0); row-- {
		if row == margin || hinted && r.rows[row].Indent == bodyIndent {
			if option, found := r.optionAt(row); found && option.pointed {
				return row
			}
		}
	}
	return -1
}

// setupPointer finds the pointer of a login screen, whose text wraps to the margin, or is -1.
func (r *reader) setupPointer(end int) int {
	row := r.marginAbove(end)
	for row >= 0 && lex.IsLetter(r.rows[row].Text[0]) {
		row = r.marginAbove(row)
	}
	if row < 0 || !r.glyphs.SetupPointer.Open(r.rows[row].Text) {
		return -1
	}
	if _, found := r.optionAt(row); !found {
		return -1
	}
	return row
}

// readUnderOptions is false if more stands between the options and the hint than a note or a text field. The
// options are then quoted, above something else's hint.
func (r *reader) readUnderOptions(rows span) bool {
	const longestNote = 2
	notes := 0
	for i := rows.from; i < rows.to; i++ {
		switch row := &r.rows[i]; {
		case row.Blank(), r.isScrollMark(i), r.isRule(i) && !atMargin(row):
		case atMargin(row):
			return false
		case notes == 0 && r.dialog.field.empty() && r.glyphs.Prompt.Open(row.Trimmed()):
			r.dialog.field = span{i, i + 1}
		case r.dialog.field.empty():
			notes++
		default:
			r.dialog.field.to = i + 1
		}
	}
	return notes <= longestNote
}

// provesDialog tells a dialog from a draft that reads like one, and from other programs' menus.
func (r *reader) provesDialog(hinted bool, bottom span) bool {
	d, row := &r.dialog, &r.rows[r.dialog.anchor]
	if !r.glyphs.Prompt.Open(row.Trimmed()) {
		return hinted && d.setup
	}
	if hinted {
		// Only a question indents its pointer. Any other such row is quoted.
		return row.Indent == 0 || countsParts(r.phrases.DialogQuestion, r.rows[d.head.from].Trimmed()) ||
			countsParts(r.phrases.DialogForm, r.rows[d.head.from].Trimmed()) || r.hasHint(bottom, r.phrases.QuestionHint)
	}
	// The hint is unfamiliar, or a short pane has no room for it. A draft is never highlighted.
	option, _ := r.optionAt(d.anchor)
	label := styleOf(row, option.text)
	highlighted := label.Has(screen.Bold|screen.Reverse) && !leadStyle(row).Has(screen.Faint)
	known := d.titled && r.isKnownTitle(r.rows[d.head.from].Trimmed())
	return d.options.to-d.options.from > 1 && (highlighted && d.titled || known && d.options.to == bottom.to)
}

func (r *reader) anyStyle(rows span) bool {
	for i := rows.to - 1; i >= rows.from; i-- {
		for _, style := range r.rows[i].Spans(0) {
			if style.Has(screen.Faint) {
				return true
			}
		}
	}
	return false
}
