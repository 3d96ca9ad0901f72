package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// permissionRequest reads what a permission asks leave for. Its subject stands between two dividers, or
// in older versions further in than its title. A file's is its path.
//
//	Bash command           Bash command          Edit file
//	Create a file                                src/calc.py
//	╌╌╌╌╌╌╌╌╌╌╌╌╌            touch out.txt       ╌╌╌╌╌╌╌╌╌╌╌
//	touch out.txt            Create a file       the diff
//	╌╌╌╌╌╌╌╌╌╌╌╌╌                                ╌╌╌╌╌╌╌╌╌╌╌
func (r *reader) permissionRequest(body *dialogBody) request {
	hidden := r.hidesRows(body) || r.elides(page.Rows(body.rows.From, r.dialog.rows.To))
	if r.phrases.DialogFile.Open(body.title) {
		return r.fileRequest(body, hidden)
	}
	// With its top gone, only the question tells a file's body from a command, and names the file without its folder.
	if size := r.phrases.DialogFileQuestion.Size(body.question); size > 0 && body.title == "" {
		return request{subject: strings.TrimSuffix(body.question[size:], "?"), subjectCut: true, detail: r.drawn(body, body.rows), detailCut: true}
	}
	rows := r.subjectRows(body)
	above, below := page.Rows(body.rows.From, rows.From), page.Rows(rows.To, body.rows.To)
	asked := request{tool: r.toolOf(body.title), subject: r.unindented(rows)}
	isCall := r.phrases.DialogAnyTool.Open(body.title) || body.title == "" && r.describedTool(body.rows) != ""
	switch size := r.phrases.DialogURL.Size(asked.subject); {
	case isCall:
		asked.tool, above = r.calledTool(body, asked.subject, above)
	case size > 0:
		asked.subject = urlOf(asked.subject[size:])
		below.From = rows.From // the other arguments
	}
	description := page.Rows(below.From, max(below.From, r.indentedRows(body).To))
	asked.detail = r.drawn(body, above, description, page.Rows(description.To, below.To))
	asked.subjectCut = r.hidesRows(body) || r.elides(rows) || strings.HasSuffix(asked.subject, lex.Ellipsis) ||
		isCall && strings.Contains(asked.subject+asked.tool, lex.Ellipsis)
	asked.detailCut = hidden
	return asked
}

func (r *reader) subjectRows(body *dialogBody) page.Span {
	switch last := len(body.dividers) - 1; {
	case last > 0:
		return page.Rows(body.dividers[0]+1, body.dividers[last])
	case last == 0 && body.title == "":
		return page.Rows(body.rows.From, body.dividers[0])
	}
	return r.withoutDescription(r.indentedRows(body))
}

// toolOf is "Bash" for the title "Bash command · from the Explore agent".
func (r *reader) toolOf(title string) string {
	name := withoutRemarks(title)
	if before, after, found := strings.Cut(name, " "); found && r.phrases.DialogToolNoun.OpenAsWords(after) {
		return before + after[r.phrases.DialogToolNoun.Size(after):]
	}
	return name
}

// withoutRemarks cuts who asks, and how many requests wait, from the end of a title.
func withoutRemarks(title string) string {
	title, _, _ = strings.Cut(title, " · ")
	title, _, _ = strings.Cut(title, "  ")
	return title
}

// calledTool names the tool under a title that does not, and returns the rest of the rows above its arguments.
//
//	Tool use                      Tool use
//	shop — Deploy Tool: (MCP)
//	╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌       shop - deploy(target: "live") (MCP)
//	target: "live"
func (r *reader) calledTool(body *dialogBody, subject string, above page.Span) (tool string, rest page.Span) {
	if body.title == "" {
		return r.describedTool(body.rows), above
	}
	name := page.Rows(above.From, above.From)
	for name.To < above.To && !r.Rows[name.To].Blank() && !r.isOwnLine(body, name.To) {
		name.To++
	}
	if name.Empty() {
		tool, _, _ = strings.Cut(subject, "(")
		return lex.OneLine(tool), above
	}
	tool, _, _ = strings.Cut(r.Sentence(r.Rows[name.From].Trimmed(), name), ": (")
	return tool, page.Rows(name.To, above.To)
}

// describedTool is the tool in "About the shop — Deploy Tool:", which stays when a tall call's top has gone.
func (r *reader) describedTool(rows page.Span) string {
	for i := rows.To - 1; i >= rows.From; i-- {
		if text := r.Rows[i].Trimmed(); r.phrases.DialogAboutTool.Open(text) {
			return lex.Copy(strings.TrimSuffix(text[r.phrases.DialogAboutTool.Size(text):], ":"))
		}
	}
	return ""
}

// fileRequest reads the path, which follows the title on its row or on the next ones, and the diff under it.
func (r *reader) fileRequest(body *dialogBody, hidden bool) request {
	size := r.phrases.DialogFile.Size(body.title)
	path, rest := strings.TrimSpace(withoutRemarks(body.title[size:])), body.rows
	for ; !rest.Empty(); rest.From++ {
		row := &r.Rows[rest.From]
		framed := strings.HasPrefix(row.Trimmed(), frameSide)
		if r.isDivider(row) || path != "" && (row.Blank() || framed || r.isEdge(row)) {
			break
		}
		if !r.isEdge(row) {
			path += strings.Trim(row.Text, " "+frameSide) // a long path wraps in the middle of a name
		}
	}
	return request{
		tool:    body.title[:size],
		subject: lex.Copy(path), subjectCut: path == "" || strings.Contains(path, lex.Ellipsis),
		detail: r.drawn(body, rest), detailCut: hidden,
	}
}

// indentedRows is the first run of rows that stand further in than the dialog's own text.
func (r *reader) indentedRows(body *dialogBody) page.Span {
	from := body.rows.From
	for from < body.rows.To && r.Rows[from].Indent <= body.margin {
		from++
	}
	rows := page.Rows(from, from)
	for i := from; i < body.rows.To && (r.Rows[i].Blank() || r.Rows[i].Indent > body.margin); i++ {
		if !r.Rows[i].Blank() {
			rows.To = i + 1
		}
	}
	return rows
}

// withoutDescription cuts the description under a command. It is grey. Without colour it is known only
// by reading like a sentence, and rows that do not are kept.
func (r *reader) withoutDescription(rows page.Span) page.Span {
	for i := rows.To - 1; i > rows.From; i-- {
		row := &r.Rows[i]
		text := row.Trimmed()
		switch {
		case r.colored && (row.Blank() || !row.LeadStyle().Muted() || r.glyphs.Gutter.Open(text)):
			return page.Rows(rows.From, i+1)
		case r.colored:
			if i == rows.From+1 {
				return page.Rows(rows.From, i)
			}
		case text == "" || strings.ContainsAny(text, "|&;<>$`=\\") || r.glyphs.Gutter.Open(text):
			return rows
		case len(text) > 1 && lex.IsUpper(text[0]) && !lex.IsUpper(text[1]):
			return page.Rows(rows.From, i)
		}
	}
	return rows
}

// urlOf reads what follows "url: ": a quoted or bare address that may wrap, and then other arguments.
func urlOf(text string) string {
	if quoted, found := strings.CutPrefix(strings.TrimLeft(text, "\n"), `"`); found {
		text, _, _ = strings.Cut(quoted, `"`)
	}
	var url strings.Builder
	for line := range strings.Lines(text) {
		if name, _, _ := strings.Cut(line, ": "); name != line && isOneWord(name) {
			break
		}
		url.WriteString(strings.TrimSpace(line))
	}
	return url.String()
}
