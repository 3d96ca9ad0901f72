package opencode

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// readPermission reads the live panel as a permission, or as one of the two steps that can follow it.
//
//	┃  △ Permission required          ┃  △ Always allow               ┃  △ Reject permission
//	┃    # Shell command              ┃                               ┃
//	┃                                 ┃  This will allow…             ┃  Tell OpenCode what to do…
//	┃  $ touch out.txt                ┃                               ┃
//	┃                                 ┃   Confirm   Cancel            ┃  a reason     enter confirm
//	┃   Allow once   Allow always   Reject   ⇆ select  enter confirm
func (r *reader) readPermission() *verdict.Dialog {
	text := r.trimBlank(r.panel)
	head := r.firstParagraph(text)
	title, _ := r.glyphs.Alert.Cut(r.lines[head.From].words())
	dialog := &verdict.Dialog{Kind: verdict.DialogPermission, Title: lex.Copy(title)}

	rest := r.trimBlank(page.Rows(head.To, text.To))
	if r.phrases.Deny.Open(title) {
		r.readReason(dialog, rest)
		return dialog
	}
	if hints := r.lastParagraph(rest); r.phrases.Key.Open(r.lines[hints.From].words()) {
		rest = r.trimBlank(page.Rows(rest.From, hints.From)) // a narrow pane has them on a row of their own
	}
	if rest.Empty() {
		return dialog
	}
	buttons := rest.To - 1
	r.readButtons(dialog, buttons)
	r.readRequest(dialog, page.Rows(head.From+1, head.To), r.trimBlank(page.Rows(rest.From, buttons)), buttons)
	if r.panel.From <= r.top+1 && r.colors.known && r.barStyle(buttons).BG == 0 {
		// It fills the screen, and in a transparent theme the transcript shows through its words.
		dialog.SubjectTruncated = true
		dialog.DetailTruncated = true
	}
	return dialog
}

// awaitsRequest reports a permission that has opened before its call's arguments have reached the screen.
func (r *reader) awaitsRequest(dialog *verdict.Dialog) bool {
	return dialog.Question+dialog.Subject == "" && len(dialog.Options) > 0 && (r.phrases.Tool.Equal(dialog.Tool) || dialog.Tool+dialog.Detail == "")
}

// readButtons reads options that share a row. The pointer is a background in the bar's colour.
func (r *reader) readButtons(dialog *verdict.Dialog, row int) {
	const gap = 3
	rest := r.lines[row].words()
	for rest != "" && !r.phrases.Key.Open(rest) {
		label, _, _ := strings.Cut(rest, "  ")
		dialog.Options = append(dialog.Options, verdict.Option{Label: lex.Copy(label), Role: r.roleOf(label)})
		if back := r.styleOf(row, rest).BG; back != 0 && back == r.barStyle(row).FG {
			dialog.Selected = len(dialog.Options)
		}
		if rest = rest[len(label):]; spaces(rest) != gap {
			break
		}
		rest = rest[gap:]
	}
	for i := range dialog.Options {
		switch option, steps := &dialog.Options[i], i+1-dialog.Selected; {
		case option.Role == verdict.RoleDeny:
			option.Keys = []string{"Escape"} // the same from anywhere, so a moved pointer cannot turn it into a grant
		case dialog.Selected == 0:
		case r.version2 && option.Role == verdict.RoleAllowAlways && steps != 0:
			// The pointer alone brings up what would be granted, which is then to be confirmed, as in version 1.
			option.Keys = judge.MoveAndPress(steps, "Left", "Right", "")[:max(steps, -steps)]
		case r.version2 && steps == 1-len(dialog.Options):
			option.Keys = []string{"Right", "Enter"} // it wraps, and so passes no such option
		default:
			option.Keys = judge.MoveAndPress(steps, "Left", "Right", "Enter")
		}
	}
}

func (r *reader) roleOf(label string) verdict.Role {
	switch {
	case r.phrases.AllowOnce.Open(label):
		return verdict.RoleAllowOnce
	case r.phrases.Allow.Open(label):
		return verdict.RoleAllowAlways
	case r.phrases.Deny.Open(label):
		return verdict.RoleDeny
	}
	return verdict.RoleOther
}

// readRequest reads what is asked for from the heading under the title, and the body under that.
func (r *reader) readRequest(dialog *verdict.Dialog, heading, body page.Span, buttons int) {
	if heading.Empty() && !body.Empty() && !r.version2 && r.hasIcon(body.From) { // 1.1 has the heading in the body
		heading = r.firstParagraph(body)
		body = r.trimBlank(page.Rows(heading.To, body.To))
	}
	clipped := r.isClipped(body, buttons)
	dialog.Detail = r.asDrawn(body, panelIndent)
	dialog.DetailTruncated = clipped
	if heading.Empty() {
		r.readBareRequest(dialog)
		return
	}
	_, words, _ := strings.Cut(r.lines[heading.From].words(), " ")
	var rows []string
	for row := heading.From + 1; row < heading.To; row++ {
		rows = append(rows, r.lines[row].words())
	}
	words = lex.Copy(strings.Join(slices.Insert(rows, 0, words), "\n"))
	tool := r.phrases.Tool.Size(words)
	switch command, isCommand := strings.CutPrefix(dialog.Detail, "$ "); {
	case isCommand && strings.HasPrefix(r.lines[heading.From].words(), "#"):
		dialog.Subject = command
		dialog.SubjectTruncated = clipped
		dialog.Detail = ""
		dialog.DetailTruncated = false
		if r.phrases.Tool.Equal(words) {
			dialog.Tool = words // older versions have the model's description here, which proves nothing
		}
	case r.phrases.UnnamedCall.Open(words):
		dialog.Tool = strings.TrimSpace(words[r.phrases.UnnamedCall.Size(words):])
		dialog.SubjectTruncated = true
	case r.phrases.Tool.OpenAsWords(words):
		dialog.Tool = words[:tool]
		dialog.Subject = strings.TrimSpace(words[tool:])
	default:
		dialog.Tool = words
		dialog.SubjectTruncated = true
	}
}

// readBareRequest reads a body with no heading, as version 2 has for a command. While the pointer is on
// "Always allow", the patterns that it would allow take the body's place.
//
//	┃  $ touch out.txt        ┃  - touch list.txt        ┃  This will always allow the following patterns…
func (r *reader) readBareRequest(dialog *verdict.Dialog) {
	if !r.version2 {
		return
	}
	always := slices.IndexFunc(dialog.Options, func(o verdict.Option) bool { return o.Role == verdict.RoleAllowAlways })
	if dialog.Selected == always+1 && always >= 0 || r.phrases.Patterns.Open(dialog.Detail) {
		dialog.SubjectTruncated = true
	} else if subject, marked := strings.CutPrefix(dialog.Detail, "$ "); marked || strings.HasPrefix(subject, "- ") {
		if !marked {
			subject = subject[len("- "):]
		}
		// A subagent's request shows the patterns of a command, which can leave some of it out.
		dialog.Subject, dialog.SubjectTruncated = subject, dialog.DetailTruncated || !marked
		dialog.Detail, dialog.DetailTruncated = "", false
	}
}

func (r *reader) hasIcon(row int) bool {
	words := r.lines[row].words()
	return strings.HasPrefix(words, "# ") || r.glyphs.Tool.Open(words) || r.glyphs.OnlyTool.Open(words)
}

// isClipped reports a body in a panel that can grow no more. Nothing marks what is left out, and blank rows
// at its end prove nothing, as a command can go on after any number of them. Only a diff numbers its blank lines.
func (r *reader) isClipped(body page.Span, buttons int) bool {
	const tallest, padding = 15, 2
	atLimit := r.panel.Size() >= tallest || r.panel.From <= r.top+padding
	return atLimit && !body.Empty() && (buttons-body.To <= padding || !r.isDiff(body))
}

func (r *reader) isDiff(body page.Span) bool { return lex.IsDigit(r.lines[body.From].words()[0]) }

// readReason reads the step at which a subagent's refusal can be given a reason.
func (r *reader) readReason(dialog *verdict.Dialog, rows page.Span) {
	question := r.firstParagraph(rows)
	dialog.Question = lex.Copy(r.sentence(question))
	field := r.sentence(r.trimBlank(page.Rows(question.To, rows.To)))
	at := strings.LastIndex(field, "enter ")
	if at < 0 {
		return
	}
	confirm, _, _ := strings.Cut(field[at+len("enter "):], " ")
	dialog.Selected = 1
	dialog.Options = []verdict.Option{
		{Label: lex.Copy(trimEnd(field[:at])), Role: verdict.RoleFreeText},
		{Label: lex.Copy(confirm), Role: verdict.RoleDeny, Keys: []string{"Enter"}},
	}
}

// learnDialogColors takes the palette from the first of the live panel's hints.
func (r *reader) learnDialogColors() {
	hints := r.lastParagraph(r.trimBlank(r.panel))
	for row := hints.From; row < hints.To; row++ {
		l := &r.lines[row]
		for at := l.start; at < len(l.text); at++ {
			if l.text[at-1] != ' ' || !r.phrases.Key.Open(l.text[at:]) {
				continue
			}
			if gap := strings.IndexByte(l.text[at:], ' '); gap >= 0 {
				r.learnHint(row, at+gap+1)
				return
			}
		}
	}
}
