package opencode

import (
	"strconv"
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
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
	dialog := &verdict.Dialog{Kind: verdict.DialogQuestion}
	text := r.trimBlank(r.panel)
	hints := r.lastParagraph(text)
	body := r.trimBlank(page.Rows(text.From, hints.From))
	headed := !body.Empty() && r.version2 && r.phrases.QuestionHeading.Equal(r.lines[body.From].words())
	if headed {
		body = r.trimBlank(page.Rows(body.From+1, body.To))
	}
	if !body.Empty() && r.hasTabs(body, hints, headed) {
		tabs := r.firstParagraph(body)
		dialog.Title = r.openTab(tabs.From)
		body = r.trimBlank(page.Rows(tabs.To, body.To))
	}
	// The question can hold a list of its own, so the options start at the last "1.".
	first := body.To - 1
	for first >= body.From && !r.opensOption(first, 1) {
		first--
	}
	if first < body.From {
		r.readReview(dialog, body, hints)
		return dialog
	}
	dialog.Question = r.asDrawn(r.trimBlank(page.Rows(body.From, first)), panelIndent)
	r.readOptions(dialog, page.Rows(first, body.To))
	if headed {
		r.readOwnAnswer(dialog, hints)
	}
	return dialog
}

// hasTabs reports a first row that names several questions. Version 2 drops their hint while a text field is open.
func (r *reader) hasTabs(body, hints page.Span, headed bool) bool {
	if headed {
		_, last, _ := strings.Cut(r.sentence(r.firstParagraph(body)), "  ")
		return r.phrases.TabsHint.Open(r.lines[hints.From].words()) || r.phrases.LastTab.Equal(last[strings.LastIndexByte(last, ' ')+1:])
	}
	return r.phrases.TabsHint.Open(r.lines[hints.From].words()) && r.lines[body.From].indent > panelIndent
}

// readOwnAnswer knows the text field of version 2, where typed text replaces the last option's label.
func (r *reader) readOwnAnswer(dialog *verdict.Dialog, hints page.Span) {
	last := &dialog.Options[len(dialog.Options)-1]
	typing := !r.phrases.QuestionHint.In(r.sentence(hints))
	if typing || last.Description == "" {
		last.Role = verdict.RoleFreeText
	}
	if typing {
		dialog.Selected = len(dialog.Options)
		for i := range dialog.Options {
			dialog.Options[i].Keys = nil // it would take a digit as text
		}
	}
}

// openTab is the name of the tab that has a background of its own.
func (r *reader) openTab(row int) string {
	for text, style := range r.Rows[row].Spans(r.lines[row].start) {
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

func (r *reader) readOptions(dialog *verdict.Dialog, rows page.Span) {
	const lastDigit = 9
	typing := false
	for row := rows.From; row < rows.To; {
		number, end := len(dialog.Options)+1, row+1
		for end < rows.To && !r.opensOption(end, number+1) {
			end++
		}
		option := r.readOption(page.Rows(row, end))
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

func (r *reader) readOption(rows page.Span) verdict.Option {
	option := verdict.Option{Role: verdict.RoleOther}
	_, label, _ := strings.Cut(r.lines[rows.From].words(), ". ")
	option.Checked, label = r.glyphs.Checked.CutCheckbox(label)
	labelColor := r.styleOf(rows.From, label).FG
	if r.phrases.FreeText.Open(label) {
		option.Role = verdict.RoleFreeText
	}
	// A label that wraps keeps its colour, and a description is muted.
	under := page.Rows(rows.From+1, rows.To)
	for ; !under.Empty() && r.colors.known && option.Role != verdict.RoleFreeText && r.leadStyle(under.From).FG == labelColor; under.From++ {
		label += " " + r.lines[under.From].words()
	}
	// An answer that was given earlier has a tick after it.
	if rest, last := lex.CutLastChar(label); len(last) > 1 && r.glyphs.Checked.Open(last) {
		label = trimEnd(rest)
	}
	option.Label = lex.Copy(label)
	option.Description = lex.Copy(r.sentence(under))
	return option
}

// readReview offers the one thing that can be done there, in the words of its hint.
func (r *reader) readReview(dialog *verdict.Dialog, body, hints page.Span) {
	if heading := r.firstParagraph(body); !r.version2 {
		dialog.Title = lex.Copy(r.sentence(heading))
		body = r.trimBlank(page.Rows(heading.To, body.To))
	}
	dialog.Detail = r.asDrawn(body, panelIndent)
	// With the arrows among the hints this is a list whose first options are out of view.
	words := r.lines[hints.From].words()
	if _, action, found := strings.Cut(words, "enter "); found && !strings.Contains(words, "↑") {
		action, _, _ = strings.Cut(action, " ")
		dialog.Selected = 1
		dialog.Options = []verdict.Option{{Label: lex.Copy(action), Role: verdict.RoleOther, Keys: []string{"Enter"}}}
	}
}
