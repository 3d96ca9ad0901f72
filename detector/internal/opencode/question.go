package opencode

import (
	"strconv"
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// readQuestion reads the live panel as one of the model's questions, or as the review that follows several.
//
//	┃   Database   Checks   Confirm        ┃   Database   Checks   Confirm
//	┃                                      ┃
//	┃  Which checks should run?            ┃  Review
//	┃                                      ┃
//	┃  1. [✓] Lint                         ┃  Database: SQLite
//	┃     Go with Lint                     ┃
//	┃  2. [ ] Type your own answer         ┃  Checks: Lint
//	┃                                      ┃
//	┃  ⇆ tab  ↑↓ select  esc dismiss       ┃  ⇆ tab  enter submit  esc dismiss
func (r *reader) readQuestion() *verdict.Dialog {
	dialog := &verdict.Dialog{Kind: verdict.DialogQuestion, Options: []verdict.Option{}}
	text := r.trimBlank(r.panel)
	hints := r.lastParagraph(text)
	body := r.trimBlank(span{text.from, hints.from})
	if !body.empty() && r.phrases.TabsHint.Open(r.lines[hints.from].words()) && r.lines[body.from].indent > panelIndent {
		tabs := r.firstParagraph(body)
		dialog.Title = r.openTab(tabs.from)
		body = r.trimBlank(span{tabs.to, body.to})
	}
	// The question can hold a list of its own, so the options start at the last "1.".
	first := body.to - 1
	for first >= body.from && !r.opensOption(first, 1) {
		first--
	}
	if first < body.from {
		r.readReview(dialog, body, hints)
		return dialog
	}
	dialog.Question = r.asDrawn(r.trimBlank(span{body.from, first}), panelIndent)
	r.readOptions(dialog, span{first, body.to})
	return dialog
}

// openTab is the name of the tab that has a background of its own.
func (r *reader) openTab(row int) string {
	for text, style := range r.rows[row].Spans(r.lines[row].start) {
		if name := strings.TrimSpace(text); name != "" && style.BG != 0 && style.BG == r.barStyle(row).FG {
			return lex.Copy(name)
		}
	}
	return ""
}

func (r *reader) opensOption(row, number int) bool {
	value, rest, found := lex.CutNumber(r.lines[row].words())
	return found && value == number && strings.HasPrefix(rest, ". ") && r.lines[row].indent == panelIndent
}

func (r *reader) readOptions(dialog *verdict.Dialog, rows span) {
	const lastDigit = 9
	typing := false
	for row := rows.from; row < rows.to; {
		number, end := len(dialog.Options)+1, row+1
		for end < rows.to && !r.opensOption(end, number+1) {
			end++
		}
		option := r.readOption(span{row, end})
		if number <= lastDigit {
			option.Keys = []string{strconv.Itoa(number)}
		}
		style := r.leadStyle(row)
		if r.colors.known && !r.colors.isMuted(style) && !r.colors.isText(style) {
			dialog.Selected = number
		}
		if option.Role == verdict.RoleFreeText && end > row+1 {
			// An open field is a row under its option. Its hint is muted, and so is a text that has been kept.
			hint := r.phrases.FreeText.Equal(option.Description)
			typing = hint || !r.colors.isMuted(r.leadStyle(row+1))
			if hint {
				option.Description = ""
			}
		}
		dialog.Options = append(dialog.Options, option)
		row = end
	}
	for i := 0; typing && i < len(dialog.Options); i++ {
		dialog.Options[i].Keys = []string{} // it would take a digit as text
	}
}

func (r *reader) readOption(rows span) verdict.Option {
	option := verdict.Option{Role: verdict.RoleOther, Keys: []string{}}
	_, label, _ := strings.Cut(r.lines[rows.from].words(), ". ")
	labelColor := r.styleOf(rows.from, label).FG
	if inside, boxed := strings.CutPrefix(label, "["); boxed {
		size := r.glyphs.Checked.Size(inside)
		if rest, closed := strings.CutPrefix(inside[min(len(inside), max(size, 1)):], "] "); closed && (size > 0 || inside[0] == ' ') {
			option.Checked = new(size > 0)
			label = rest
		}
	}
	if r.phrases.FreeText.Open(label) {
		option.Role = verdict.RoleFreeText
	}
	// A label that wraps keeps its colour, and a description is muted.
	under := span{rows.from + 1, rows.to}
	for ; !under.empty() && r.colors.known && option.Role != verdict.RoleFreeText && r.leadStyle(under.from).FG == labelColor; under.from++ {
		label += " " + r.lines[under.from].words()
	}
	// An answer that was given earlier has a tick after it.
	if rest, last := cutLastChar(label); len(last) > 1 && r.glyphs.Checked.Open(last) {
		label = trimEnd(rest)
	}
	option.Label = lex.Copy(label)
	option.Description = lex.Copy(r.sentence(under))
	return option
}

// readReview offers the one thing that can be done there, in the words of its hint.
func (r *reader) readReview(dialog *verdict.Dialog, body, hints span) {
	heading := r.firstParagraph(body)
	dialog.Title = lex.Copy(r.sentence(heading))
	dialog.Detail = r.asDrawn(r.trimBlank(span{heading.to, body.to}), panelIndent)
	// With the arrows among the hints this is a list whose first options are out of view.
	words := r.lines[hints.from].words()
	if _, action, found := strings.Cut(words, "enter "); found && !strings.Contains(words, "↑") {
		action, _, _ = strings.Cut(action, " ")
		dialog.Selected = 1
		dialog.Options = []verdict.Option{{Label: lex.Copy(action), Role: verdict.RoleOther, Keys: []string{"Enter"}}}
	}
}
