package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// findBar reads the bottom of the first releases, where a bar stands beside the box. The status row or a
// dialog can take the box's place:
//
//	▌ Ask Codex to do anything                  ▌ • Working (3s • Ctrl C to interrupt)
//	 ⏎ send   Ctrl+J newline   Ctrl+C quit
func (r *reader) findBar(lastBar, last int) judge.Certainty {
	rows := page.Row(lastBar)
	for rows.From > 0 && r.glyphs.Bar.Open(r.Rows[rows.From-1].Text) {
		rows.From--
	}
	under := page.Rows(r.textFrom(page.Rows(rows.To, last+1)), last+1)
	first := r.afterBar(rows.From)
	faint := first != "" && r.Rows[rows.From].StyleOf(first).Muted()
	r.styled = faint || r.Rows[rows.From].LeadStyle().Muted()
	r.box = boxLayout{rows: rows, text: rows, first: first, faint: faint, bar: true}
	words, _ := r.glyphs.Bullet.Cut(first)
	if status, _, timed := cutTimer(words); timed && under.Empty() {
		r.view = viewBox
		r.box.text = page.Span{}
		r.findTurn(rows.From)
		r.blocks = append(r.blocks, block{kind: blockStatus, rows: rows, text: status})
		return judge.Likely
	}
	for i := rows.From; i < rows.To && under.Empty(); i++ {
		if r.phrases.DialogPermission.Open(r.afterBar(i)) {
			r.view = viewDialog
			r.dialog = dialogLayout{rows: rows, head: page.Row(i), anchor: i, titled: true}
			r.findTurn(rows.From)
			return judge.Likely
		}
	}
	if r.hasHint(under, r.phrases.DialogHint) { // later releases keep the bar for a text field
		r.box = boxLayout{}
		r.dialog = dialogLayout{head: page.Row(rows.From), anchor: rows.From, titled: true}
		r.openDialog(under.To)
		return r.panelCertainty(r.marginAbove(rows.From), rows.From)
	}
	if !r.hasHint(under, r.phrases.HintBar) && (under.Empty() || !r.isPlaceholder(first)) {
		return judge.NotShown
	}
	r.view = viewBox
	r.readFooter(under)
	r.findTurn(rows.From)
	return judge.Certain
}

// lastBar is the bar's last row, if the given row at the margin is that, or a hint right under it. Else it is -1.
func (r *reader) lastBar(row int) int {
	if row > 0 && lex.IsLetter(r.Rows[row].Text[0]) && r.phrases.DialogHint.Open(r.Rows[row].Text) {
		row = r.textAbove(row)
	}
	if row < 0 || !r.glyphs.Bar.Open(r.Rows[row].Text) {
		return -1
	}
	return row
}

// afterBar is a row's text without the bar, if it has one.
func (r *reader) afterBar(row int) string {
	text := r.Rows[row].Trimmed()
	return strings.TrimPrefix(text[r.glyphs.Bar.Size(text):], " ")
}

// barLines joins rows that each have the bar.
func (r *reader) barLines(rows page.Span) string {
	lines := make([]screen.Row, 0, rows.To-rows.From)
	for i := rows.From; i < rows.To; i++ {
		lines = append(lines, screen.Row{Text: r.afterBar(i)})
	}
	return lex.Lines("", lines, 0)
}

// barHead knows the entries of those releases' transcript, whose text is not indented:
//
//	user                       ▌ fix the sign
//	fix the sign
//	                           > It is fixed.
//	codex                       Working (3s • Esc to interrupt)
//	It is fixed.
func (r *reader) barHead(row int) (kind blockKind, text string) {
	text = r.Rows[row].Trimmed()
	parted := row == 0 || r.Rows[row-1].Blank()
	if status, _, timed := cutTimer(text); timed && r.textAbove(r.box.rows.From) == row {
		return blockStatus, status
	}
	if !parted || !r.Rows[row].AtMargin() {
		return blockNone, ""
	}
	switch reply, pointed := r.glyphs.SetupPointer.Cut(text); {
	case r.phrases.Banner.Open(text):
		return blockBanner, ""
	case r.phrases.PromptHeading.Equal(text):
		return blockPrompt, ""
	case r.phrases.ReplyHeading.Equal(text):
		return blockReply, ""
	case r.glyphs.Bar.Open(text):
		return blockPrompt, r.afterBar(row)
	case pointed:
		return blockReply, reply
	}
	return blockNone, ""
}
