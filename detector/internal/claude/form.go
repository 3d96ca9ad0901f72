package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// isForm reports the dialog with which an MCP server asks for input. No other has its buttons in one row.
func (r *reader) isForm(title string) bool {
	return r.dialog.inOneRow || r.phrases.DialogForm.Open(title)
}

// readForm fills in a dialog that has its title:
//
//	MCP server “shop” requests your input
//	Which region?
//
//	❯ Region*:  Type something…
//	  Confirm:  not set
//
//	  Accept    Decline
func (r *reader) readForm(dialog *verdict.Dialog, title int) {
	dialog.Kind = verdict.DialogForm
	body := page.Rows(max(title+1, r.dialog.head.From), r.dialog.head.To)
	fields := r.fieldRows(body)
	dialog.Tool = quoted(dialog.Title)
	dialog.Question = r.Sentence("", page.Rows(body.From-1, fields.From))
	var lines, names []string
	scrolls := false
	for i := fields.From; i < fields.To; i++ {
		text, _ := r.glyphs.Prompt.Cut(r.Rows[i].Trimmed())
		scrolls = scrolls || r.isMoreRow(text)
		if text != "" && !r.isMoreRow(text) {
			lines = append(lines, text)
		}
		if name := r.fieldName(i); name != "" {
			names = append(names, name)
		}
	}
	dialog.Detail = lex.Copy(strings.Join(lines, "\n"))
	dialog.DetailTruncated = scrolls || title < 0 || !r.dialog.inOneRow || strings.Contains(dialog.Title, lex.Ellipsis)
	r.assignRoles(dialog)

	// A value is drawn in other words while it has the pointer, and fields that do not fit scroll with it.
	steady := *dialog
	if steady.Detail = ""; !scrolls {
		steady.Detail = strings.Join(names, "\n")
	}
	dialog.Fingerprint = agent.Fingerprint(&steady)
}

// fieldRows is a form's rows from the first field on. The message above them stands at the title's column,
// where a field has only its pointer.
func (r *reader) fieldRows(body page.Span) page.Span {
	margin := -1
	for i := body.From; i < body.To; i++ {
		row := &r.Rows[i]
		if row.Blank() {
			continue
		}
		if margin < 0 {
			margin = row.Indent
		}
		opens := row.Indent > margin || r.glyphs.Prompt.Open(row.Trimmed())
		if opens && (r.fieldName(i) != "" || r.isMoreRow(row.Trimmed())) {
			return page.Rows(i, body.To)
		}
	}
	return page.Rows(body.To, body.To)
}

// fieldName is "Region" for "❯ * Region: north", or empty. The marks around a name follow its value.
func (r *reader) fieldName(i int) string {
	name, _, found := strings.Cut(r.Rows[i].Trimmed()+" ", ": ")
	if !found {
		return ""
	}
	words := slices.DeleteFunc(strings.Fields(name), func(word string) bool { return startsWithSymbol(word + " ") })
	return strings.TrimSuffix(strings.Join(words, " "), "*")
}

// quoted is the first words in quotation marks, or empty.
func quoted(text string) string {
	const marks = `"“”`
	if !strings.ContainsAny(text, marks) {
		return ""
	}
	pieces := strings.FieldsFunc(" "+text+" ", func(char rune) bool { return strings.ContainsRune(marks, char) })
	return pieces[1]
}
