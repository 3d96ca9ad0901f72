package detector

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// aboveStatusBar is the rows without the status bar of a tmux or a GNU screen that runs inside the pane, if they end in one.
//
//	[0] 0:claude*                    "✳ Claude Code" 08:59 31-Dec-26
func aboveStatusBar(rows []screen.Row) (above []screen.Row, found bool) {
	last := len(rows) - 1
	if last < 1 || !isDefaultBar(rows[last].Text) && !isPaintedBar(&rows[last]) {
		return rows, false
	}
	for last > 0 && rows[last-1].Blank() {
		last--
	}
	return rows[:last], true
}

// isDefaultBar knows the session's name, and the number of its first window.
func isDefaultBar(text string) bool {
	_, windows, named := strings.Cut(text, "] ")
	_, rest, numbered := lex.CutNumber(windows)
	return named && text[0] == '[' && numbered && len(rest) > 1 && rest[0] == ':' && !lex.IsDigit(rest[1])
}

// isPaintedBar knows any other by a wide gap that has a background. A shell's prompt paints only its words.
func isPaintedBar(row *screen.Row) bool {
	const gap = "        "
	for _, style := range row.Spans(0) {
		if style.BG == 0 && !style.Has(screen.Reverse) {
			return false
		}
	}
	return row.Indent <= 1 && strings.Contains(row.Text, gap)
}
