package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// findHead finds the title above the given row. The best sign is known words, then a bold row that opens a
// paragraph. A screen with no transcript is all head.
func (r *reader) findHead(end int) {
	d := &r.dialog
	known, bold, top := -1, -1, end
	for ; r.Reaches(top-1) && !r.endsTranscript(top-1); top-- {
		row := &r.Rows[top-1]
		if row.Blank() || row.Indent > bodyIndent || top > 1 && !r.Rows[top-2].Blank() && !r.endsTranscript(top-2) {
			continue
		}
		style := row.LeadStyle()
		if r.isKnownTitle(row.Trimmed()) && (known < 0 || stressed(style) || !stressed(r.Rows[known].LeadStyle())) {
			d.twoTitles = known >= 0 && stressed(style) == stressed(r.Rows[known].LeadStyle())
			known = top - 1
		}
		if bold < 0 && style.Has(screen.Bold) {
			bold = top - 1
		}
	}
	last := r.textAbove(end)
	d.titled = false
	d.setup = false
	switch whole := (page.Rows(r.textFrom(page.Rows(top, end)), end)); {
	case known >= 0:
		d.head = page.Rows(known, end)
	case !r.underTranscript(top) && r.phrases.DialogSetup.In(lex.Lower(r.Unwrapped(page.Rows(whole.From, max(end, d.options.To))))):
		d.head = whole
		d.setup = true
	case bold >= 0:
		d.head = page.Rows(bold, end)
	case top == 0 || last < top:
		d.head = whole
		return
	default:
		d.head = page.Rows(r.paragraph(last, whole).From, end)
	}
	d.titled = !d.head.Empty()
}

// stressed reports the style of a title, which quoted text lacks.
func stressed(style screen.Style) bool { return style.Has(screen.Bold | screen.Faint) }

// endsTranscript reports a row that cannot be part of a dialog's head.
func (r *reader) endsTranscript(at int) bool {
	row, g := &r.Rows[at], r.glyphs
	text := row.Trimmed()
	if row.Indent > 0 {
		return r.isBanner(at) || r.styled && r.indentedHead(at, page.Span{}) != blockNone
	}
	return g.Prompt.Open(text) || g.Bullet.Open(text) || g.Spinner.Open(text) || g.Stop.Open(text) || g.Warning.Open(text) ||
		g.Fold.Open(text) || g.Work.Open(text) || g.Rule.Open(text) || g.Frame.Open(text)
}

// underTranscript reports indented rows that may be the rest of a prompt or a reply.
func (r *reader) underTranscript(top int) bool {
	return top > 0 && (r.glyphs.Bullet.Open(r.Rows[top-1].Text) || r.glyphs.Prompt.Open(r.Rows[top-1].Text))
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
