package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// hidesRows reports a dialog that does not fit its pane.
func (r *reader) hidesRows(body *dialogBody) bool {
	return body.title == "" || r.hiddenRowsAt() >= 0 && !r.hidesOnlyEdge()
}

// hiddenRowsAt is the row, under the options or right above the key hints, that counts the hidden rows, or -1.
func (r *reader) hiddenRowsAt() int {
	for i := max(r.dialog.head.To-1, r.dialog.rows.From); i < r.dialog.rows.To; i++ {
		if r.countsHiddenRows(i) {
			return i
		}
	}
	return -1
}

// countsHiddenRows reports "↑ 46 more lines" or "… +3 lines".
func (r *reader) countsHiddenRows(i int) bool {
	text := r.Rows[i].Trimmed()
	return startsWithSymbol(text) && r.phrases.HiddenLines.In(lex.Lower(text))
}

// hidesOnlyEdge reports the "↑ 1 more line" of a dialog that is one row too tall, and so starts with its title.
func (r *reader) hidesOnlyEdge() bool {
	at := r.hiddenRowsAt()
	if at < 0 {
		return false
	}
	count, found := r.glyphs.Scroll.Cut(r.Rows[at].Trimmed())
	return found && r.dialog.edge < 0 && strings.HasPrefix(count, "1 ")
}

// elides reports content that Claude Code has shortened, although the dialog may fit: "… [+603 chars]".
func (r *reader) elides(rows page.Span) bool {
	for i := rows.From; i < rows.To; i++ {
		if i < r.dialog.head.To && r.countsHiddenRows(i) || r.phrases.HiddenText.In(lex.Lower(r.Rows[i].Text)) {
			return true
		}
	}
	return false
}
