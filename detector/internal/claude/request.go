package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// request is what a dialog asks a person to judge. Every row between its title and its question ends up
// in one of these texts, so that two dialogs which show different things never share a fingerprint.
type request struct {
	tool, subject, detail string
	// subjectCut and detailCut say that some of each is hidden.
	subjectCut, detailCut bool
}

// dialogBody is the rows between a dialog's title and its question.
type dialogBody struct {
	rows page.Span
	// title is empty if it has scrolled off.
	title, question string
	// margin is the column at which the dialog's own text starts.
	margin int
	// dividers is the rows that the dialog draws around its content, as against any that the content holds.
	dividers []int
}

// findBody takes the row of the title, or -1, and the first row of the question.
func (r *reader) findBody(dialog *verdict.Dialog, title, question int) dialogBody {
	body := dialogBody{title: dialog.Title, question: dialog.Question}
	body.rows = page.Rows(max(title+1, r.dialog.head.From), question)
	body.margin = r.Rows[min(question, len(r.Rows)-1)].Indent
	if title >= 0 {
		body.margin = r.Rows[title].Indent
	}
	for i := body.rows.From; i < body.rows.To; i++ {
		if row := &r.Rows[i]; r.isDivider(row) && row.Indent < max(body.margin, 1) {
			body.dividers = append(body.dividers, i)
		}
	}
	return body
}

func (r *reader) readRequest(kind verdict.DialogKind, body *dialogBody) request {
	switch {
	case kind == verdict.DialogPermission:
		return r.permissionRequest(body)
	case kind == verdict.DialogPlanApproval:
		return r.planRequest(body)
	case kind == verdict.DialogMenu: // what it shows follows the pointer
		return request{}
	case len(r.dialog.options) == 0: // and what a panel shows, the clock
		cut := kind == verdict.DialogOther && r.hidesRows(body)
		return request{subjectCut: cut, detailCut: cut}
	case kind == verdict.DialogQuestion && body.title != "": // its title is a row of tabs, which can wrap, and ticks itself
		body.rows.From = r.Paragraph(body.rows.From-1, page.Rows(body.rows.From-1, body.rows.To)).To
	}
	cut := r.hidesRows(body)
	return request{detail: r.drawn(body, body.rows), detailCut: cut, subjectCut: cut && kind == verdict.DialogOther}
}

// planRequest reads a plan, which is whole only if both of its dividers show:
//
//	 Ready to code?          Ready to code?
//	╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌        ╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌
//	 1. Flip the sign        1. Flip the sign   ↓
//	╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌        ────────────────
//	────────────────         Would you like to proceed?
func (r *reader) planRequest(body *dialogBody) request {
	rows, fenced := body.rows, len(body.dividers) > 0
	if len(body.dividers) >= 2 || fenced && body.title != "" {
		rows.From = body.dividers[0]
	}
	lines := strings.Split(r.drawn(body, rows), "\n")
	scrolls := false
	for _, i := range []int{0, len(lines) - 1} {
		if text, found := r.cutScrollArrow(lines[i]); found {
			lines[i] = text
			scrolls = true
		}
	}
	whole := len(body.dividers) >= 2 || !fenced && !r.hidesRows(body)
	return request{detail: strings.Trim(strings.Join(lines, "\n"), "\n"), detailCut: scrolls || !whole || r.elides(rows)}
}

// cutScrollArrow cuts the arrow at the right edge of a plan that goes on above or below.
func (r *reader) cutScrollArrow(line string) (text string, found bool) {
	at := strings.LastIndexByte(line, ' ') + 1
	if arrow := line[at:]; arrow == "" || r.glyphs.Scroll.Size(arrow) != len(arrow) {
		return line, false
	}
	return strings.TrimRight(line[:at], " "), true
}

// drawn is the text of some of a body's rows. The dialog's own lines part it into pieces, and each piece
// loses its indent.
func (r *reader) drawn(body *dialogBody, parts ...page.Span) string {
	var pieces []string
	for _, part := range parts {
		from := part.From
		for i := from; i <= part.To; i++ {
			if i < part.To && !r.isOwnLine(body, i) {
				continue
			}
			if piece := r.unindented(page.Rows(from, i)); piece != "" {
				pieces = append(pieces, piece)
			}
			from = i + 1
		}
	}
	return strings.Join(pieces, "\n")
}

func (r *reader) isOwnLine(body *dialogBody, i int) bool {
	row := &r.Rows[i]
	return row.Indent < max(body.margin, 1) && (r.isDivider(row) || r.isEdge(row))
}

// unindented is the rows without their common indent or their gutter, and without blank rows around them.
func (r *reader) unindented(rows page.Span) string {
	indent, guttered := -1, true
	for i := rows.From; i < rows.To; i++ {
		if row := &r.Rows[i]; !row.Blank() {
			guttered = guttered && r.glyphs.Gutter.Open(row.Trimmed())
			if indent < 0 || row.Indent < indent {
				indent = row.Indent
			}
		}
	}
	if indent < 0 {
		return ""
	}
	var out strings.Builder
	for i := rows.From; i < rows.To; i++ {
		row := &r.Rows[i]
		text := row.Text[min(indent, row.Indent):]
		if guttered {
			text = strings.TrimPrefix(row.Trimmed()[r.glyphs.Gutter.Size(row.Trimmed()):], " ")
		}
		out.WriteString(text)
		out.WriteByte('\n')
	}
	return lex.Valid(strings.Trim(out.String(), "\n"))
}

// awaitsContent reports a request that has only a "…" for its content, or a command's that has no command.
func (r *reader) awaitsContent(dialog *verdict.Dialog) bool {
	if dialog.Kind != verdict.DialogPermission && dialog.Kind != verdict.DialogPlanApproval {
		return false
	}
	_, noun, _ := strings.Cut(dialog.Title, " ")
	return dialog.Detail == lex.Ellipsis || dialog.Subject == lex.Ellipsis || dialog.Subject == "" && r.phrases.DialogToolNoun.OpenAsWords(noun)
}
