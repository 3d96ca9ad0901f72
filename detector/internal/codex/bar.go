package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// findBar reads the bottom of the first releases, where a bar stands beside the box. The status row or a
// dialog can take the box's place:
//
//	▌ Ask Codex to do anything                  ▌ • Working (3s • Ctrl C to interrupt)
//	 ⏎ send   Ctrl+J newline   Ctrl+C quit
func (r *reader) findBar(lastBar, last int) agent.Certainty {
	rows := span{lastBar, lastBar + 1}
	for rows.from > 0 && r.glyphs.Bar.Open(r.rows[rows.from-1].Text) {
		rows.from--
	}
	under := span{r.textFrom(span{rows.to, last + 1}), last + 1}
	first := r.afterBar(rows.from)
	faint := first != "" && muted(styleOf(&r.rows[rows.from], first))
	r.styled = faint || muted(leadStyle(&r.rows[rows.from]))
	r.box = boxLayout{rows: rows, text: rows, first: first, faint: faint, bar: true}
	words, _ := r.glyphs.Bullet.Cut(first)
	if status, _, timed := cutTimer(words); timed && under.empty() {
		r.view = viewBox
		r.box.text = span{}
		r.findTurn(rows.from)
		r.blocks = append(r.blocks, block{kind: blockStatus, rows: rows, text: status})
		return agent.Likely
	}
	for i := rows.from; i < rows.to && under.empty(); i++ {
		if r.phrases.DialogPermission.Open(r.afterBar(i)) {
			r.view = viewDialog
			r.dialog = dialogLayout{rows: rows, head: span{i, i + 1}, anchor: i, titled: true}
			r.findTurn(rows.from)
			return agent.Likely
		}
	}
	if r.hasHint(under, r.phrases.DialogHint) { // later releases keep the bar for a text field
		r.box = boxLayout{}
		r.dialog = dialogLayout{head: span{rows.from, rows.from + 1}, anchor: rows.from, titled: true}
		r.openDialog(under.to)
		return r.panelCertainty(r.marginAbove(rows.from), rows.from)
	}
	if !r.hasHint(under, r.phrases.HintBar) && (under.empty() || !r.isPlaceholder(first)) {
		return agent.NotShown
	}
	r.view = viewBox
	r.readFooter(under)
	r.findTurn(rows.from)
	return agent.Certain
}

// lastBar is the bar's last row, if the given row at the margin is that, or a hint right under it. Else it is -1.
func (r *reader) lastBar(row int) int {
	if row > 0 && lex.IsLetter(r.rows[row].Text[0]) && r.phrases.DialogHint.Open(r.rows[row].Text) {
		row = r.textAbove(row)
	}
	if row < 0 || !r.glyphs.Bar.Open(r.rows[row].Text) {
		return -1
	}
	return row
}

// afterBar is a row's text without the bar, if it has one.
func (r *reader) afterBar(row int) string {
	text := r.rows[row].Trimmed()
	return strings.TrimPrefix(text[r.glyphs.Bar.Size(text):], " ")
}

// barLines joins rows that each have the bar.
func (r *reader) barLines(rows span) string {
	lines := make([]screen.Row, 0, rows.to-rows.from)
	for i := rows.from; i < rows.to; i++ {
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
	text = r.rows[row].Trimmed()
	parted := row == 0 || r.rows[row-1].Blank()
	if status, _, timed := cutTimer(text); timed && r.textAbove(r.box.rows.from) == row {
		return blockStatus, status
	}
	if !parted || !atMargin(&r.rows[row]) {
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
