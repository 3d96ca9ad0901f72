package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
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
	hidden := r.hidesRows(body) || r.elides(span{body.rows.from, r.dialog.rows.to})
	if r.phrases.DialogFile.Open(body.title) {
		return r.fileRequest(body, hidden)
	}
	// With its top gone, only the question tells a file's body from a command, and names the file without its folder.
	if size := r.phrases.DialogFileQuestion.Size(body.question); size > 0 && body.title == "" {
		return request{subject: strings.TrimSuffix(body.question[size:], "?"), subjectCut: true, detail: r.drawn(body, body.rows), detailCut: true}
	}
	rows := r.subjectRows(body)
	above, below := span{body.rows.from, rows.from}, span{rows.to, body.rows.to}
	asked := request{tool: r.toolOf(body.title), subject: r.unindented(rows)}
	isCall := r.phrases.DialogAnyTool.Open(body.title) || body.title == "" && r.describedTool(body.rows) != ""
	switch size := r.phrases.DialogURL.Size(asked.subject); {
	case isCall:
		asked.tool, above = r.calledTool(body, asked.subject, above)
	case size > 0:
		asked.subject = urlOf(asked.subject[size:])
		below.from = rows.from // the other arguments
	}
	description := span{below.from, max(below.from, r.indentedRows(body).to)}
	asked.detail = r.drawn(body, above, description, span{description.to, below.to})
	asked.subjectCut = r.hidesRows(body) || r.elides(rows) || strings.HasSuffix(asked.subject, ellipsis) ||
		isCall && strings.Contains(asked.subject+asked.tool, ellipsis)
	asked.detailCut = hidden
	return asked
}

func (r *reader) subjectRows(body *dialogBody) span {
	switch last := len(body.dividers) - 1; {
	case last > 0:
		return span{body.dividers[0] + 1, body.dividers[last]}
	case last == 0 && body.title == "":
		return span{body.rows.from, body.dividers[0]}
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
func (r *reader) calledTool(body *dialogBody, subject string, above span) (tool string, rest span) {
	if body.title == "" {
		return r.describedTool(body.rows), above
	}
	name := span{above.from, above.from}
	for name.to < above.to && !r.rows[name.to].Blank() && !r.isOwnLine(body, name.to) {
		name.to++
	}
	if name.empty() {
		tool, _, _ = strings.Cut(subject, "(")
		return lex.OneLine(tool), above
	}
	tool, _, _ = strings.Cut(r.sentence(r.rows[name.from].Trimmed(), name), ": (")
	return tool, span{name.to, above.to}
}

// describedTool is the tool in "About the shop — Deploy Tool:", which stays when a tall call's top has gone.
func (r *reader) describedTool(rows span) string {
	for i := rows.to - 1; i >= rows.from; i-- {
		if text := r.rows[i].Trimmed(); r.phrases.DialogAboutTool.Open(text) {
			return lex.Copy(strings.TrimSuffix(text[r.phrases.DialogAboutTool.Size(text):], ":"))
		}
	}
	return ""
}

// fileRequest reads the path, which follows the title on its row or on the next ones, and the diff under it.
func (r *reader) fileRequest(body *dialogBody, hidden bool) request {
	size := r.phrases.DialogFile.Size(body.title)
	path, rest := strings.TrimSpace(withoutRemarks(body.title[size:])), body.rows
	for ; !rest.empty(); rest.from++ {
		row := &r.rows[rest.from]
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
		subject: lex.Copy(path), subjectCut: path == "" || strings.Contains(path, ellipsis),
		detail: r.drawn(body, rest), detailCut: hidden,
	}
}

// indentedRows is the first run of rows that stand further in than the dialog's own text.
func (r *reader) indentedRows(body *dialogBody) span {
	from := body.rows.from
	for from < body.rows.to && r.rows[from].Indent <= body.margin {
		from++
	}
	rows := span{from, from}
	for i := from; i < body.rows.to && (r.rows[i].Blank() || r.rows[i].Indent > body.margin); i++ {
		if !r.rows[i].Blank() {
			rows.to = i + 1
		}
	}
	return rows
}

// withoutDescription cuts the description under a command. It is grey. Without colour it is known only
// by reading like a sentence, and rows that do not are kept.
func (r *reader) withoutDescription(rows span) span {
	for i := rows.to - 1; i > rows.from; i-- {
		row := &r.rows[i]
		text := row.Trimmed()
		switch {
		case r.colored && (row.Blank() || !muted(leadStyle(row)) || r.glyphs.Gutter.Open(text)):
			return span{rows.from, i + 1}
		case r.colored:
			if i == rows.from+1 {
				return span{rows.from, i}
			}
		case text == "" || strings.ContainsAny(text, "|&;<>$`=\\") || r.glyphs.Gutter.Open(text):
			return rows
		case len(text) > 1 && lex.IsUpper(text[0]) && !lex.IsUpper(text[1]):
			return span{rows.from, i}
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
