package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// subject is what a permission asks leave for. body is the rows between its title and its question.
//
//	Bash command           Bash command          Edit file
//	Create a file                                src/calc.py
//	╌╌╌╌╌╌╌╌╌╌╌╌╌            touch out.txt       ╌╌╌╌╌╌╌╌╌╌╌
//	touch out.txt            Create a file       the diff
//	╌╌╌╌╌╌╌╌╌╌╌╌╌                                ╌╌╌╌╌╌╌╌╌╌╌
func (r *reader) subject(title int, body span) (subject string, truncated bool) {
	var dividers []int
	for i := body.from; i < body.to; i++ {
		// A command can hold a divider, but not at the margin.
		if r.isDivider(&r.rows[i]) && (r.rows[i].Indent == 0 || title >= 0 && r.rows[i].Indent < r.rows[title].Indent) {
			dividers = append(dividers, i)
		}
	}
	var lines []string
	switch {
	case title >= 0 && r.phrases.DialogFile.Open(r.rows[title].Trimmed()):
		return r.fileSubject(title, body)
	case len(dividers) >= 2:
		lines = r.commandLines(span{dividers[0] + 1, dividers[len(dividers)-1]})
	case len(dividers) == 1 && title < 0:
		lines = r.commandLines(span{body.from, dividers[0]})
	default:
		lines = r.commandLines(r.withoutDescription(r.indentedRows(title, body)))
	}
	subject = lex.Valid(strings.Clone(strings.Trim(strings.Join(lines, "\n"), "\n")))
	if size := r.phrases.DialogURL.Size(subject); size > 0 {
		subject = urlOf(subject[size:])
	}
	return subject, title < 0 && len(dividers) < 2 || strings.HasSuffix(subject, ellipsis) || r.hidesLines(body)
}

func (r *reader) fileSubject(title int, body span) (path string, truncated bool) {
	heading := r.rows[title].Trimmed()
	path = strings.TrimSpace(heading[r.phrases.DialogFile.Size(heading):])
	for i := body.from; i < body.to; i++ {
		row := &r.rows[i]
		framed := strings.HasPrefix(row.Trimmed(), frameSide)
		if r.isDivider(row) || path != "" && (row.Blank() || framed || r.isEdge(row)) {
			break
		}
		if !r.isEdge(row) {
			path += strings.Trim(row.Text, " "+frameSide) // a long path wraps in the middle of a name
		}
	}
	return lex.Copy(path), strings.Contains(path, ellipsis)
}

// indentedRows is the rows that stand further in than the title, or than the question if that is gone.
func (r *reader) indentedRows(title int, body span) span {
	margin := r.rows[min(body.to, len(r.rows)-1)].Indent
	if title >= 0 {
		margin = r.rows[title].Indent
	}
	for body.from < body.to && r.rows[body.from].Indent <= margin {
		body.from++
	}
	rows := span{body.from, body.from}
	for i := body.from; i < body.to && (r.rows[i].Blank() || r.rows[i].Indent > margin); i++ {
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

// commandLines is the rows without their common indent or their gutter.
func (r *reader) commandLines(rows span) []string {
	if rows.empty() {
		return nil
	}
	shown := r.rows[rows.from:rows.to]
	guttered := !slices.ContainsFunc(shown, func(row screen.Row) bool { return !r.glyphs.Gutter.Open(row.Trimmed()) })
	indent := screen.MaxSize
	for i := range shown {
		if !shown[i].Blank() {
			indent = min(indent, shown[i].Indent)
		}
	}
	lines := make([]string, len(shown))
	for i := range shown {
		lines[i] = shown[i].Text[min(indent, shown[i].Indent):]
		if guttered {
			text := shown[i].Trimmed()
			lines[i] = strings.TrimPrefix(text[r.glyphs.Gutter.Size(text):], " ")
		}
	}
	return lines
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

// hidesLines looks for "↑ 46 more lines" or "… +3 lines", in the body or under the options.
func (r *reader) hidesLines(body span) bool {
	for i := body.from; i < r.dialog.rows.to; i++ {
		if text := r.rows[i].Trimmed(); startsWithSymbol(text) && r.phrases.HiddenLines.In(lex.Lower(text)) {
			return true
		}
	}
	return false
}
