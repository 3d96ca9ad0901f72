package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// edges is where the session ends on the right.
type edges struct {
	// sidebar is its first column, or 0.
	sidebar int
	// covers says that it lies over the session.
	covers bool
	// right is the column past the box, as near as the screen tells.
	right int
}

// findEdges finds the sidebar by its foot, since no rule parts it from the session:
//
//	╹▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀
//	 /home/dev/demo  ctrl+p commands    • OpenCode 1.19.5
func (r *reader) findEdges(lowest int) {
	const footRows = 3
	foot := r.Rows[max(r.top, len(r.Rows)-footRows):]
	for i := range foot {
		text := foot[i].Text
		if at := strings.LastIndex(text, "  ") + len("  "); at <= len(text) && r.phrases.Sidebar.Open(text[at:]) {
			r.edges.sidebar = max(0, width(text[:at])-sidebarIndent)
			r.edges.covers = r.edges.sidebar+sidebarWidth <= narrowest
			r.edges.right = r.edges.sidebar - sessionMargin
			return
		}
	}
	if floor := r.floorWidth(lowest); floor > 0 {
		r.edges.right = r.margin + floor
		if r.margin <= sessionMargin {
			r.edges.sidebar = r.edges.right + sessionMargin // in case its foot reads otherwise
			// Laid over the session, it cuts the box short, and leaves no margin before its own indent.
			last := r.Rows[len(r.Rows)-1].Text
			at := offsetOf(last, r.edges.right+sidebarIndent)
			r.edges.covers = r.version2 && at < len(last) && last[at] != ' ' && strings.HasSuffix(last[:at], "  ")
		}
		return
	}
	if r.edges.sidebar = r.sidebarBesideDialog(lowest); r.edges.sidebar > 0 {
		r.edges.right = r.edges.sidebar - sessionMargin
		return
	}
	for i := range foot {
		r.edges.right = max(r.edges.right, width(foot[i].Text))
	}
}

// floorWidth is the columns of the box's lower edge, or 0 if the row is not that.
func (r *reader) floorWidth(row int) int {
	text := r.Rows[row].Trimmed()
	size := r.glyphs.Corner.Size(text)
	if count, _ := r.glyphs.Floor.Run(text[size:]); size > 0 && count > 0 {
		return 1 + count
	}
	return 0
}

func (r *reader) withoutScrollbar(text string) string {
	// A diff in a dialog has its scrollbar a few columns in.
	const slack = 4
	rest, last := lex.CutLastChar(text)
	if len(last) > 1 && strings.HasSuffix(rest, " ") && r.glyphs.Scrollbar.Open(last) && width(text) >= r.edges.right-slack {
		return trimEnd(rest)
	}
	return text
}

// findTabs is the row of version 2's tabs, which is its first, or -1. Nothing else stands so far left.
//
//	⠙ Demo project work             +
func (r *reader) findTabs() int {
	row := r.TextBelow(r.top-1, len(r.Rows))
	if row < len(r.Rows) && r.Rows[row].Indent < sessionMargin+replyIndent && !r.opensPanelRow(r.Rows[row].Trimmed()) &&
		strings.Contains(r.Rows[row].Text+" ", " + ") {
		return row
	}
	return -1
}

// aboveScrollNotice skips what version 2 draws at the right, under a transcript that is scrolled up.
func (r *reader) aboveScrollNotice(rows page.Span) int {
	for row := rows.To - 1; row >= max(rows.From, rows.To-2); row-- {
		if l := &r.lines[row]; l.indent > replyIndent && r.phrases.ScrolledUp.Open(l.words()) {
			r.transcript.scrolledUp = true
			return row
		}
	}
	return rows.To
}

// sidebarBesideDialog is the sidebar's first column, or 0. Version 2 ends it with a path, on a dialog's last row, which is blank.
func (r *reader) sidebarBesideDialog(lowest int) int {
	row := &r.Rows[lowest]
	size := r.glyphs.Bar.Size(row.Trimmed())
	rest := row.Trimmed()[size:]
	if column := row.Indent + 1 + spaces(rest) - sidebarIndent; size > 0 && rest != "" && column+sidebarWidth > narrowest {
		return column
	}
	return 0
}
