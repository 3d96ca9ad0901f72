package pi

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// isDialog tells a dialog from the box, whose text has no style but the cursor.
func (r *reader) isDialog() bool {
	pointed := false
	for i := r.body.From; i < r.body.To; i++ {
		row := &r.Rows[i]
		pointed = pointed || r.glyphs.Pointer.Open(row.Trimmed())
		for _, style := range row.Spans(row.Indent) {
			if style.FG.Tinted() || style.Muted() {
				return true
			}
		}
	}
	if r.styled || r.body.Size() < 3 {
		return false
	}
	first := r.Rows[r.body.From].Text
	return (first == "" || first == ">" || r.topCut) && (pointed || !r.hints().Empty())
}

// hints is the key hints that end a dialog.
func (r *reader) hints() page.Span {
	if last := r.TextAbove(r.body.To); last >= r.body.From {
		if rows := r.Paragraph(last, r.body); r.phrases.DialogHint.In(lex.Lower(r.Unwrapped(rows))) {
			return rows
		}
	}
	return page.Rows(r.body.To, r.body.To)
}

// readDialog reads one of pi's pickers, or what an extension asks in its own words:
//
//	Run this?
//
//	  touch out.txt
//
//	→ Yes
//	  No
//
//	↑↓ navigate  enter select  escape/ctrl+c cancel
func (r *reader) readDialog() *verdict.Dialog {
	dialog := &verdict.Dialog{Kind: verdict.DialogMenu}
	hints := r.hints()
	list := r.readOptions(dialog, page.Rows(r.body.From, hints.From))
	head := page.Rows(r.TextBelow(r.body.From-1, list.From), list.From)
	if !head.Empty() && !r.topCut && !strings.HasPrefix(r.Rows[head.From].Text, ">") { // which is a search field
		dialog.Title, _, _ = strings.Cut(lex.Copy(r.Rows[head.From].Trimmed()), "  ")
		head.From++
	}
	switch isList := r.phrases.ListHint.Open(r.Unwrapped(hints)); {
	case !isList && len(dialog.Options) == 0:
		dialog.Kind = verdict.DialogOther
	case isList && !r.phrases.DialogMenu.Open(dialog.Title):
		r.readRequest(dialog, head)
	}
	return dialog
}

// readOptions reads the paragraph with the last pointer, and returns its rows. They are empty, at the end, if there is none.
func (r *reader) readOptions(dialog *verdict.Dialog, rows page.Span) page.Span {
	pointer := rows.To - 1
	for pointer >= rows.From && !r.glyphs.Pointer.Open(r.Rows[pointer].Trimmed()) {
		pointer--
	}
	if pointer < rows.From {
		return page.Rows(rows.To, rows.To)
	}
	list := r.Paragraph(pointer, rows)
	for i := list.From; i < list.To; i++ {
		text, _ := r.glyphs.Pointer.Cut(r.Rows[i].Trimmed())
		label, description, _ := strings.Cut(text, "  ")
		switch last := len(dialog.Options) - 1; {
		case i != pointer && r.Rows[i].Indent <= r.Rows[pointer].Indent && last >= 0: // it has wrapped
			dialog.Options[last].Label += " " + lex.Valid(text)
		case i != pointer && strings.HasPrefix(text, "(") && strings.Contains(text, "/"): // "(1/32)"
		default:
			dialog.Options = append(dialog.Options, verdict.Option{Label: lex.Copy(label), Description: lex.Copy(strings.TrimSpace(description)), Role: verdict.RoleOther})
		}
		if i == pointer {
			dialog.Selected = len(dialog.Options)
		}
	}
	return list
}

// readRequest fills in a list that is no picker. It is a permission if its options allow and deny. An extension
// chooses the words, so all between the title and the question is then the subject.
func (r *reader) readRequest(dialog *verdict.Dialog, rows page.Span) {
	allows, denies := false, false
	for i := range dialog.Options {
		option := &dialog.Options[i]
		option.Role = r.phrases.RoleOf(option.Label)
		option.Keys = judge.MoveAndPress(i+1-dialog.Selected, "Up", "Down", "Enter")
		allows = allows || option.Role == verdict.RoleAllowOnce || option.Role == verdict.RoleAllowAlways
		denies = denies || option.Role == verdict.RoleDeny
	}
	rows = page.Rows(r.TextBelow(rows.From-1, rows.To), max(rows.From, r.TextAbove(rows.To)+1))
	if last := rows.To - 1; !rows.Empty() && r.Rows[last].Indent == textIndent && strings.HasSuffix(r.Rows[last].Text, "?") &&
		(last == 0 || r.Rows[last-1].Blank()) {
		dialog.Question, rows.To = lex.Copy(r.Rows[last].Trimmed()), last
	} else if strings.HasSuffix(dialog.Title, "?") {
		dialog.Question = dialog.Title
	}
	text := lex.Lines("", r.Rows[rows.From:max(rows.From, rows.To)], textIndent)
	switch {
	case r.phrases.DialogSetup.Open(dialog.Title):
		dialog.Kind, dialog.Detail = verdict.DialogSetup, text
	case allows && denies:
		dialog.Kind, dialog.Subject, dialog.SubjectTruncated = verdict.DialogPermission, strings.TrimSpace(text), r.topCut || text == ""
	default:
		dialog.Kind, dialog.Detail, dialog.DetailTruncated = verdict.DialogQuestion, text, r.topCut
		for i := range dialog.Options {
			dialog.Options[i].Role = verdict.RoleOther
		}
	}
}
