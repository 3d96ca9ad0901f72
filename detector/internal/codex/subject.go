package codex

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// readPermission finds what is to be approved. The model writes the reason, so that can read like a command:
// the subject runs from the first row that may be one down to the options, and so always holds the real one.
//
//	Would you like to run the following command?
//
//	Reason: May I?
//
//	$ touch out.txt
func (r *reader) readPermission(dialog *verdict.Dialog, body page.Span, edit *judge.Block) {
	command := body.From
	for command < body.To && !strings.HasPrefix(unindented(&r.Rows[command]), "$ ") {
		command++
	}
	dialog.Detail = r.body(page.Rows(body.From, command))
	switch {
	case command < body.To:
		rows := page.Rows(command, r.textAbove(body.To)+1)
		if r.phrases.HiddenLines.Open(r.Rows[rows.To-1].Trimmed()) {
			rows.To--
		}
		dialog.Subject = r.lines(unindented(&r.Rows[command])[len("$ "):], rows)
	case countsParts(r.phrases.DialogForm, dialog.Title):
		r.readToolCall(dialog, body)
	case quoted(dialog.Title) != "": // a host
		dialog.Subject = quoted(dialog.Title)
	case !r.dialog.titled:
		dialog.Subject = dialog.Detail
		dialog.Detail = ""
	default:
		r.readEdit(dialog, body, edit)
	}
	hidden := !r.dialog.titled || r.dialog.twoTitles || r.hidesLines(body)
	dialog.SubjectTruncated = dialog.SubjectTruncated || hidden || dialog.Subject == "" && dialog.Tool == ""
	dialog.DetailTruncated = dialog.DetailTruncated || hidden
}

// hidesLines reports a row that stands for others.
func (r *reader) hidesLines(rows page.Span) bool {
	return slices.ContainsFunc(r.Rows[rows.From:rows.To], func(row screen.Row) bool { return r.phrases.HiddenLines.Open(row.Trimmed()) })
}

// readToolCall reads the approval of an MCP call, whose arguments are its subject:
//
//	Field 1/1
//	Allow the files MCP server to run tool "write"?
//
//	path: notes.txt
func (r *reader) readToolCall(dialog *verdict.Dialog, body page.Span) {
	question := r.paragraph(body.From, body)
	dialog.Question = r.Unwrapped(question)
	dialog.Tool = quoted(dialog.Question)
	dialog.Subject = r.body(page.Rows(question.To, body.To))
	dialog.SubjectTruncated = strings.Contains(dialog.Subject, "...") || strings.Contains(dialog.Subject, lex.Ellipsis)
	dialog.Detail = ""
}

// readEdit takes the diff from the tool call above the dialog, and the files too if the dialog names none:
//
//   - Edited src/calc.py (+1 -1)
//     2 -    return a - b
//     2 +    return a + b
//
//     Would you like to make the following edits?
//
//     Destination: /home/dev/demo/src/calc.py
func (r *reader) readEdit(dialog *verdict.Dialog, body page.Span, edit *judge.Block) {
	files := r.destinations(body)
	if edit == nil || edit.Kind != judge.Tool || !r.phrases.Edit.OpenAsWords(edit.Head) {
		dialog.Subject = files
		dialog.DetailTruncated = dialog.Detail == "" || files != ""
		if files == "" { // the first releases have the diff in the dialog
			dialog.Subject = r.changedFiles("", page.Rows(body.From-1, body.To))
		}
		return
	}
	diff := r.Text(edit)
	dialog.Subject = files
	if files == "" {
		_, file, _ := strings.Cut(edit.Head, " ")
		dialog.Subject = r.changedFiles(file, edit.Rows)
	}
	dialog.Detail = strings.TrimSpace(diff + "\n\n" + dialog.Detail)
	dialog.DetailTruncated = r.hidesLines(edit.Rows)
}

// destinations is the files that the dialog names, which are its last rows.
func (r *reader) destinations(body page.Span) string {
	var lines []string
	for i := body.From; i < body.To; i++ {
		text := r.Rows[i].Trimmed()
		if size := r.phrases.Destination.Size(text); size > 0 || lines != nil {
			lines = append(lines, strings.TrimSpace(text[size:]))
		}
	}
	return lex.Copy(strings.TrimSpace(strings.Join(lines, "\n")))
}

// changedFiles lists the files of a diff. One file is in its first row, and several hang under that:
//
//   - Edited 2 files (+2 -1)
//     └ src/calc.py (+1 -1)
func (r *reader) changedFiles(first string, rows page.Span) string {
	var files []string
	for _, row := range r.Below(rows) {
		text, hangs := r.glyphs.Hanger.Cut(row.Trimmed())
		if file, _, counted := strings.Cut(text, " (+"); row.Indent == bodyIndent && (hangs || counted) {
			files = append(files, file)
		}
	}
	if files == nil {
		file, _, _ := strings.Cut(first, " (+")
		return lex.Copy(file)
	}
	return lex.Copy(strings.Join(files, "\n"))
}

// quoted is the text between the first and the last double quote.
func quoted(text string) string {
	from, to := strings.IndexByte(text, '"'), strings.LastIndexByte(text, '"')
	if from >= to {
		return ""
	}
	return text[from+1 : to]
}

// awaitsRequest reports a permission that shows nothing of what it asks about.
func awaitsRequest(dialog *verdict.Dialog) bool {
	return dialog.Kind == verdict.DialogPermission && dialog.Subject+dialog.Tool+dialog.Detail == ""
}
