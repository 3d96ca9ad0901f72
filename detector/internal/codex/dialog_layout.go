package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/agent"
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
	// titled says that the head starts with the title, which has not scrolled off.
	titled bool
	// twoTitles says that the head has a second row which reads like a title, so that either may be quoted.
	twoTitles bool
	// typing says that a text field under the options has the keys.
	typing bool
}

// findDialog is given the last row at the margin, or -1, and the last paragraph.
func (r *reader) findDialog(margin int, bottom span) agent.Certainty {
	hinted := r.hasHint(bottom, r.phrases.DialogHint) &&
		!r.hasHint(bottom, r.phrases.HintMention) && !r.hasHint(bottom, r.phrases.HintSearch)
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
		case notes == 0 && r.glyphs.Prompt.Open(row.Trimmed()):
			r.dialog.typing = true
		case !r.dialog.typing:
			notes++
		}
	}
	return notes <= longestNote
}

// provesDialog tells a dialog from a draft that reads like one, and from other programs' menus.
func (r *reader) provesDialog(hinted bool, bottom span) bool {
	d, row := &r.dialog, &r.rows[r.dialog.anchor]
	if !r.glyphs.Prompt.Open(row.Trimmed()) {
		return hinted && r.isSetup()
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

// findPanel knows what takes the box's place with no numbered options, such as /status or a list to tick.
func (r *reader) findPanel(margin int, bottom span) agent.Certainty {
	d := &r.dialog
	d.anchor = bottom.from
	top := bottom.from
	if margin >= 0 && r.glyphs.Prompt.Open(r.rows[margin].Text) && !leadStyle(&r.rows[margin]).Has(screen.Faint) {
		top = margin
	}
	r.styled = r.anyStyle(bottom)
	r.findHead(top)
	r.openDialog(bottom.to)
	if margin >= 0 {
		if text := r.rows[margin].Text; r.glyphs.Prompt.Open(text) || r.glyphs.Bullet.Open(text) || r.glyphs.Stop.Open(text) {
			return agent.Likely
		}
	}
	for row := bottom.from - 1; row >= max(margin-bannerHeight, 0); row-- {
		if r.isBanner(row) && (row > margin || r.glyphs.Frame.Open(r.rows[margin].Text)) {
			return agent.Likely
		}
	}
	return agent.NotShown
}

// bannerHeight is the most rows that the framed banner has under its name.
const bannerHeight = 6

func (r *reader) anyStyle(rows span) bool {
	for i := rows.from; i < rows.to; i++ {
		for _, style := range r.rows[i].Spans(0) {
			if style.Has(screen.Faint) {
				return true
			}
		}
	}
	return false
}

// findHead finds the title above the given row. The best sign is known words, then a bold row that opens a
// paragraph. A screen with no transcript is all head.
func (r *reader) findHead(end int) {
	d := &r.dialog
	known, bold, top := -1, -1, end
	for ; r.reaches(top-1) && !r.endsTranscript(top-1); top-- {
		row := &r.rows[top-1]
		if row.Blank() || row.Indent > bodyIndent || top > 1 && !r.rows[top-2].Blank() && !r.endsTranscript(top-2) {
			continue
		}
		style := leadStyle(row)
		if r.isKnownTitle(row.Trimmed()) && (known < 0 || stressed(style) || !stressed(leadStyle(&r.rows[known]))) {
			d.twoTitles = known >= 0 && stressed(style) == stressed(leadStyle(&r.rows[known]))
			known = top - 1
		}
		if bold < 0 && style.Has(screen.Bold) {
			bold = top - 1
		}
	}
	last := r.textAbove(end)
	switch whole := (span{r.textFrom(span{top, end}), end}); {
	case known >= 0:
		d.head = span{known, end}
	case r.phrases.DialogSetup.In(r.lowered(span{whole.from, max(end, d.options.to)})) && !r.underTranscript(top):
		d.head = whole
	case bold >= 0:
		d.head = span{bold, end}
	case top == 0 || last < top:
		d.head = whole
		return
	default:
		d.head = span{r.paragraph(last, whole).from, end}
	}
	d.titled = !d.head.empty()
}

// stressed reports the style of a title, which quoted text lacks.
func stressed(style screen.Style) bool { return style.Has(screen.Bold | screen.Faint) }

// endsTranscript reports a row that cannot be part of a dialog's head.
func (r *reader) endsTranscript(at int) bool {
	row, g := &r.rows[at], r.glyphs
	text := row.Trimmed()
	if row.Indent > 0 {
		return r.isBanner(at) || r.styled && r.indentedHead(at, span{}) != blockNone
	}
	return g.Prompt.Open(text) || g.Bullet.Open(text) || g.Spinner.Open(text) || g.Stop.Open(text) || g.Warning.Open(text) ||
		g.Fold.Open(text) || g.Work.Open(text) || g.Rule.Open(text) || g.Frame.Open(text)
}

// underTranscript reports indented rows that may be the rest of a prompt or a reply.
func (r *reader) underTranscript(top int) bool {
	return top > 0 && (r.glyphs.Bullet.Open(r.rows[top-1].Text) || r.glyphs.Prompt.Open(r.rows[top-1].Text))
}

func (r *reader) isKnownTitle(text string) bool {
	p := r.phrases
	return p.DialogPermission.Open(text) || p.DialogPlan.Open(text) || p.DialogUsageLimit.Open(text) ||
		countsParts(p.DialogQuestion, text) || countsParts(p.DialogForm, text)
}

// countsParts reads "Question 1/2".
func countsParts(names lex.Phrases, text string) bool {
	size := names.Size(text)
	_, rest, counted := lex.CutNumber(text[size:])
	return size > 0 && counted && strings.HasPrefix(rest, "/")
}

func (r *reader) isSetup() bool {
	d := &r.dialog
	return r.phrases.DialogSetup.In(r.lowered(span{d.head.from, max(d.head.to, d.options.to)}))
}

// lowered is the rows as one line, to look for phrases that may have wrapped.
func (r *reader) lowered(rows span) lex.Lowered {
	return lex.Lower(lex.Sentence("", r.rows[rows.from:max(rows.from, rows.to)]))
}
