package pi

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// reader reads one screen at a time, and keeps its buffers for the next.
type reader struct {
	glyphs   *glyphTable
	phrases  *phraseTable
	messages []message
	blocks   []judge.Block
	reading
}

// reading is what one pass over the rows finds.
type reading struct {
	page.Page
	// body is the rows between the two rules, and footer those under them. width is a rule's.
	body, footer page.Span
	width        int
	// styled says that the capture has kept its styles, so that their absence means something.
	styled bool
	// asks says that the body is a dialog's, and topCut that its upper rule has scrolled off.
	asks, topCut bool
	// menu is the row of the pointer in the completions under the box, or 0.
	menu int
	// queue is the messages that wait, and scrollNotice the row which says that older rows show, or 0.
	queue        page.Span
	scrollNotice int
	// statusRow is where older versions say that a turn runs, or 0.
	statusRow int
}

func (r *reader) Find(p page.Page, words any) judge.Claim {
	table := words.(*Table)
	r.glyphs, r.phrases = &table.Glyphs, &table.Phrases
	r.reading = reading{Page: p}
	lower := r.findLowerRule()
	if lower < 0 || !r.findBody(lower) {
		return judge.Claim{}
	}
	r.messages = r.messages[:0]
	if !r.topCut {
		r.cutMessages(r.aboveQueue(r.body.From-1), false)
	}
	return judge.Claim{Certainty: judge.Unmistakable, WantsMore: r.RanOut}
}

// findLowerRule is the rule above the footer, or -1. Only the first dialog of a start has no footer.
func (r *reader) findLowerRule() int {
	const tallestMenu = 24
	last := len(r.Rows) - 1
	if last < 2 || !r.Rows[last].AtMargin() {
		return -1
	}
	if r.isRule(last) {
		if hints := r.TextAbove(last); hints < 0 || !r.phrases.ListHint.Open(r.Rows[r.Paragraph(hints, page.Rows(0, last)).From].Trimmed()) {
			return -1
		}
		return last
	}
	counts := last
	if !r.showsContext(counts) { // extensions can add a row
		if counts--; !r.showsContext(counts) {
			return -1
		}
	}
	r.footer = page.Rows(counts-1, last+1)
	for i := counts - 2; i >= max(0, counts-tallestMenu); i-- {
		switch row := &r.Rows[i]; {
		case r.isRule(i):
			return i
		case r.glyphs.Pointer.Open(row.Text):
			r.menu = i
		case row.AtMargin(): // a shell has written over a screen that was left behind
			return -1
		}
	}
	return -1
}

// showsContext reports the footer's "0.1%/128k".
func (r *reader) showsContext(i int) bool {
	row := &r.Rows[i]
	end := r.phrases.Context.End(row.Text)
	return row.AtMargin() && end >= 0 && end < len(row.Text) && lex.IsDigit(row.Text[end])
}

func (r *reader) isRule(i int) bool { return r.glyphs.Rule.Open(r.Rows[i].Text) }

// findBody finds the upper rule by its width, which no row of a draft reaches.
func (r *reader) findBody(lower int) bool {
	r.width = r.ruleWidth(lower)
	r.styled = r.Rows[lower].LeadStyle() != screen.Style{}
	upper := lower - 1
	for r.Reaches(upper) && (!r.isRule(upper) || r.ruleWidth(upper) != r.width) {
		upper--
	}
	r.body, r.topCut = page.Rows(upper+1, lower), upper < 0
	if r.body.Empty() {
		return false
	}
	if r.asks = r.isDialog(); r.asks {
		return r.footer.Size() <= 2 || r.styled
	}
	// When pi exits it prints its last screen, without the cursor, and the shell goes on under that.
	return !r.topCut && !r.footer.Empty() && (r.footer.Size() == 2 || r.cursorAt() >= 0)
}

func (r *reader) ruleWidth(i int) int {
	count, label := r.glyphs.Rule.Run(r.Rows[i].Text)
	if at := strings.Index(label, r.Rows[i].Text[:r.glyphs.Rule.Size(r.Rows[i].Text)]); at >= 0 {
		more, rest := r.glyphs.Rule.Run(label[at:])
		return count + lex.Width(label[:at]) + more + lex.Width(rest)
	}
	return count + lex.Width(label)
}

// cursorAt is the offset of the drawn cursor in its row of the box, or -1.
func (r *reader) cursorAt() int {
	for i := r.body.From; i < r.body.To; i++ {
		if at := r.Rows[i].ReverseFrom(0); at >= 0 {
			return at
		}
	}
	return -1
}

// aboveQueue is where the transcript ends. These can stand between it and the upper rule:
//
//	Steering: then the docs
//	↳ Alt+Up to edit all queued messages
//
//	⠹ Working...
//
//	an extension's rows, which touch the rule
func (r *reader) aboveQueue(upper int) int {
	end := upper
	if end > 0 && !r.Rows[end-1].Blank() {
		end = r.Paragraph(end-1, page.Rows(0, end)).From
	}
	last := r.TextAbove(end)
	if last > 0 && r.isStatusRow(last) {
		r.statusRow, end = last, last
		last = r.TextAbove(end)
	}
	if last >= 0 && r.phrases.QueueHint.Open(r.Rows[last].Trimmed()) {
		if rows := r.Paragraph(last, page.Rows(0, last)); r.phrases.Queued.Open(r.Rows[rows.From].Trimmed()) {
			r.queue, end = page.Rows(rows.From, last), rows.From
			last = r.TextAbove(end)
		}
	}
	if last >= 0 && r.phrases.ScrolledUp.In(lex.Lower(r.Rows[last].Text)) {
		r.scrollNotice = last
	}
	if last >= 0 && r.hasScrollbar(last) {
		r.Rows = slices.Clone(r.Rows) // the other agents' readers share them
		for i := last; i >= 0 && r.hasScrollbar(i); i-- {
			text, _ := lex.CutLastChar(r.Rows[i].Text)
			r.Rows[i] = r.Rows[i].Slice(0, len(text))
		}
	}
	return end
}

func (r *reader) isStatusRow(i int) bool {
	row := &r.Rows[i]
	return row.Indent == textIndent && lex.OpensWithBraille(row.Trimmed()) && (!r.styled || row.LeadStyle() != screen.Style{})
}

// hasScrollbar goes by the last column, which text leaves blank.
func (r *reader) hasScrollbar(i int) bool {
	_, last := lex.CutLastChar(r.Rows[i].Text)
	return r.glyphs.Scrollbar.Open(last) && lex.Width(r.Rows[i].Text) == r.width
}
