package codex

import (
	"strconv"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// optionRow is the first row of an option:
//
//	› 1. SQLite             Go with SQLite
type optionRow struct {
	number  int
	pointed bool
	// column is where the number starts, and text what follows it.
	column int
	text   string
}

func (r *reader) optionAt(at int) (option optionRow, found bool) {
	row := &r.Rows[at]
	text, pointed := r.glyphs.Prompt.Cut(row.Trimmed())
	if !pointed {
		text, pointed = r.glyphs.SetupPointer.Cut(text)
	}
	number, rest, counted := lex.CutNumber(text)
	rest, dotted := strings.CutPrefix(rest, ". ")
	option = optionRow{number: number, pointed: pointed, column: row.Indent, text: strings.TrimLeft(rest, " ")}
	if pointed {
		option.column += bodyIndent
	}
	return option, counted && dotted
}

// optionRows is the run of options around the pointer: those in its column whose numbers follow on, and the
// rows that are set in under each.
func (r *reader) optionRows(pointer, end int) page.Span {
	pointed, _ := r.optionAt(pointer)
	rows := page.Row(pointer)
	for row, want := pointer-1, pointed.number-1; row >= 0 && want > 0; row-- {
		if option, found := r.optionAt(row); found && option.column == pointed.column && option.number == want {
			rows.From = row
			want--
		} else if !r.Rows[row].Blank() && !r.underOption(row, pointed.column) {
			break
		}
	}
	for row, want := pointer+1, pointed.number+1; row < end; row++ {
		if option, found := r.optionAt(row); found && option.column == pointed.column && option.number == want {
			want++
		} else if r.Rows[row].Blank() {
			continue
		} else if !r.underOption(row, pointed.column) || rows.To < row {
			break
		}
		rows.To = row + 1
	}
	return rows
}

// underOption reports a row that is set in from the options' column, or that has wrapped to the margin.
func (r *reader) underOption(at, column int) bool {
	row := &r.Rows[at]
	return row.Indent > column || row.AtMargin() && lex.IsLetter(row.Text[0]) && at > 0 && r.Rows[at-1].Indent > column
}

// readOptions returns the options, and which has the pointer, from 1.
func (r *reader) readOptions() (options []verdict.Option, selected int) {
	const usual = 3
	rows := r.dialog.options
	if rows.Empty() {
		return []verdict.Option{}, 0
	}
	options = make([]verdict.Option, 0, usual)
	first, _ := r.optionAt(rows.From)
	for from := rows.From; from < rows.To; {
		head, _ := r.optionAt(from)
		to := from + 1
		for to < rows.To && to != r.dialog.anchor && (r.Rows[to].Blank() || r.underOption(to, first.column)) {
			to++
		}
		options = append(options, r.readOption(head, page.Rows(from, to)))
		if from == r.dialog.anchor {
			selected = len(options)
		}
		from = to
	}
	if notes := r.notes(); notes != "" {
		options[selected-1].Description = notes
	}
	return options, selected
}

// notes is what has been typed under a question's options. It goes with the one that has the pointer.
//
//	› 3. None of the above  Optionally, add details in notes (tab)
//
//	› use both
func (r *reader) notes() string {
	field := r.dialog.field
	if field.Empty() {
		return ""
	}
	row := &r.Rows[field.From]
	text, _ := r.glyphs.Prompt.Cut(row.Trimmed())
	if row.StyleOf(text).Muted() {
		return ""
	}
	return lex.Lines(text, r.Below(field), row.Indent+bodyIndent)
}

// readOption parts a label from its description, which stands beside it or, in faint text, under it:
//
//  3. None of the above  Optionally, add        2. Sign in with Device Code
//     details in notes          Sign in from another device
func (r *reader) readOption(head optionRow, rows page.Span) verdict.Option {
	label, description, _ := strings.Cut(head.text, "  ")
	labelColumn := head.column + len(strconv.Itoa(head.number)) + len(". ")
	for i := rows.From + 1; i < rows.To; i++ {
		switch row := &r.Rows[i]; {
		case row.Blank():
		case row.Indent > labelColumn, row.LeadStyle().Muted():
			description += " " + row.Trimmed()
		default:
			more, beside, _ := strings.Cut(row.Trimmed(), "  ")
			label += " " + more
			if beside != "" {
				description += " " + strings.TrimSpace(beside)
			}
		}
	}
	return verdict.Option{Label: lex.Copy(label), Description: lex.Copy(strings.TrimSpace(description)), Role: verdict.RoleOther}
}

// roleOf says what an option does. The answers to the model's own questions grant nothing, whatever they say.
func (r *reader) roleOf(label string, kind verdict.DialogKind, last bool) verdict.Role {
	if key := strings.LastIndex(label, " ("); key >= 0 && strings.HasSuffix(label, ")") && !strings.Contains(label[key+1:], " ") {
		label = label[:key]
	}
	switch p := r.phrases; {
	case kind == verdict.DialogQuestion && last && p.OptionFreeText.Equal(label):
		return verdict.RoleFreeText
	case kind == verdict.DialogQuestion, kind == verdict.DialogMenu, kind == verdict.DialogForm:
		return verdict.RoleOther
	}
	return r.phrases.RoleOf(label)
}

// keysFor is the keys that choose an option, given its number and how far under the pointer it is.
func (r *reader) keysFor(kind verdict.DialogKind, role verdict.Role, number, steps int) []string {
	const lastDigit = 9
	switch {
	case !r.dialog.field.Empty(), kind == verdict.DialogMenu, kind == verdict.DialogOther, kind == verdict.DialogForm:
		return []string{}
	case role == verdict.RoleFreeText: // its digit would submit it with no words
		return judge.MoveAndPress(steps, "Up", "Down", "Tab")
	case kind == verdict.DialogSetup, number > lastDigit: // some first-run screens take no digits
		return judge.MoveAndPress(steps, "Up", "Down", "Enter")
	}
	return []string{strconv.Itoa(number)}
}
