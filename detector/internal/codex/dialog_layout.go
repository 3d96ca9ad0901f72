package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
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
	rows, head, options page.Span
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
	// field is the text field under the options, which has the keys while it is open.
	field page.Span
}

// findDialog is given the last row at the margin, or -1, and the last paragraph, which may be a hint.
func (r *reader) findDialog(margin int, bottom page.Span, hinted bool) judge.Certainty {
	if hinted && margin >= bottom.From { // some tools strip the indent
		margin = r.marginAbove(bottom.From)
	}
	pointer := r.pointerRow(margin, bottom, hinted)
	if pointer < 0 && hinted {
		pointer = r.setupPointer(bottom.From)
	}
	if pointer < 0 {
		if hinted {
			return r.findPanel(margin, bottom)
		}
		return judge.NotShown
	}
	d := &r.dialog
	d.anchor = pointer
	d.options = r.optionRows(pointer, bottom.To)
	first, _ := r.optionAt(d.options.From)
	d.firstNumber = first.number
	r.styled = r.anyStyle(page.Rows(d.options.From, bottom.To))
	r.findHead(d.options.From)
	if !r.readUnderOptions(page.Rows(d.options.To, bottom.From)) || !r.provesDialog(hinted, bottom) {
		return judge.NotShown
	}
	r.openDialog(bottom.To)
	return judge.Certain
}

func (r *reader) openDialog(end int) {
	r.view = viewDialog
	r.dialog.rows = page.Rows(r.dialog.head.From, end)
	r.findTurn(r.dialog.head.From)
}

// pointerRow is the numbered option that has the pointer, or -1. A question indents its pointer.
func (r *reader) pointerRow(margin int, bottom page.Span, hinted bool) int {
	for row := bottom.To - 1; row >= max(margin, 0); row-- {
		if row == margin || hinted && r.Rows[row].Indent == bodyIndent {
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
	for row >= 0 && lex.IsLetter(r.Rows[row].Text[0]) {
		row = r.marginAbove(row)
	}
	if row < 0 || !r.glyphs.SetupPointer.Open(r.Rows[row].Text) {
		return -1
	}
	if _, found := r.optionAt(row); !found {
		return -1
	}
	return row
}

// readUnderOptions is false if more stands between the options and the hint than a note or a text field. The
// options are then quoted, above something else's hint.
func (r *reader) readUnderOptions(rows page.Span) bool {
	const longestNote = 2
	notes := 0
	for i := rows.From; i < rows.To; i++ {
		switch row := &r.Rows[i]; {
		case row.Blank(), r.isScrollMark(i), r.isRule(i) && !row.AtMargin():
		case row.AtMargin():
			return false
		case notes == 0 && r.dialog.field.Empty() && r.glyphs.Prompt.Open(row.Trimmed()):
			r.dialog.field = page.Row(i)
		case r.dialog.field.Empty():
			notes++
		default:
			r.dialog.field.To = i + 1
		}
	}
	return notes <= longestNote
}

// provesDialog tells a dialog from a draft that reads like one, and from other programs' menus.
func (r *reader) provesDialog(hinted bool, bottom page.Span) bool {
	d, row := &r.dialog, &r.Rows[r.dialog.anchor]
	if !r.glyphs.Prompt.Open(row.Trimmed()) {
		return hinted && d.setup
	}
	if hinted {
		// Only a question indents its pointer. Any other such row is quoted.
		return row.Indent == 0 || countsParts(r.phrases.DialogQuestion, r.Rows[d.head.From].Trimmed()) ||
			countsParts(r.phrases.DialogForm, r.Rows[d.head.From].Trimmed()) || r.hasHint(bottom, r.phrases.QuestionHint)
	}
	// The hint is unfamiliar, or a short pane has no room for it. A draft is never highlighted.
	option, _ := r.optionAt(d.anchor)
	label := row.StyleOf(option.text)
	highlighted := label.Has(screen.Bold|screen.Reverse) && !row.LeadStyle().Has(screen.Faint)
	known := d.titled && r.isKnownTitle(r.Rows[d.head.From].Trimmed())
	// A footer never ends in a full stop.
	overProse := d.firstNumber == 1 && d.options.To < bottom.To && strings.HasSuffix(r.Rows[bottom.To-1].Text, ".") && r.underTranscript(r.marginAbove(d.head.From)+1)
	return d.options.To-d.options.From > 1 && ((highlighted || overProse) && d.titled || known && d.options.To == bottom.To)
}

func (r *reader) anyStyle(rows page.Span) bool {
	for i := rows.To - 1; i >= rows.From; i-- {
		for _, style := range r.Rows[i].Spans(0) {
			if style.Has(screen.Faint) {
				return true
			}
		}
	}
	return false
}
