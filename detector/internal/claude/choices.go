package claude

import (
	"slices"
	"strconv"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// readOption parts an option's rows into label and description. A description stands in a column beside
// the label, or under it in grey; without colour, only a question's options are known to have one there.
func (r *reader) readOption(layout *optionLayout, asks bool) verdict.Option {
	option := verdict.Option{Role: verdict.RoleOther}
	var first string
	option.Checked, first = r.glyphs.Checked.CutCheckbox(layout.label)
	first = r.withoutPreview(first)
	label, beside, _ := strings.Cut(first, "  ")
	labels, descriptions := []string{label}, []string{beside}
	for i := layout.rows.From + 1; i < layout.rows.To; i++ {
		row := &r.Rows[i]
		text := r.withoutPreview(row.Trimmed())
		under := len(descriptions) > 1 || r.phrases.OptionFeedback.Open(text) || row.LeadStyle().Muted() && !r.endsMuted(i-1)
		switch {
		case row.Blank():
		case beside != "" && row.Indent <= layout.labelAt+bodyIndent:
			left, right, _ := strings.Cut(text, "  ")
			labels = append(labels, left)
			descriptions[0] = descriptions[0] + " " + right
		case beside != "":
			descriptions[0] += " " + text
		case under || asks && !r.dialog.preview && !r.colored:
			descriptions = append(descriptions, text)
		default:
			labels = append(labels, text)
		}
	}
	option.Label = r.withoutTick(lex.Copy(lex.OneLine(strings.Join(labels, " "))))
	option.Description = lex.Copy(lex.OneLine(strings.Join(descriptions, " ")))
	if rest, ticked := r.glyphs.Checked.Cut(option.Description); ticked && !lex.IsLetter(option.Description[0]) {
		option.Description = rest
	}
	return option
}

// endsMuted reports a label whose own grey tail may wrap onto the next row.
func (r *reader) endsMuted(i int) bool {
	row := &r.Rows[i]
	return strings.Contains(row.Text, " · ") && row.StyleAt(len(row.Text)-1).Muted()
}

// withoutPreview cuts the framed pane that a question can draw beside its options.
func (r *reader) withoutPreview(text string) string {
	if at := strings.IndexAny(text, "┌│└"); at == 0 || at > 0 && strings.HasSuffix(text[:at], "  ") {
		r.dialog.preview = true
		return strings.TrimRight(text[:at], " ")
	}
	return text
}

// withoutTick cuts the mark that a picker puts after its current value.
func (r *reader) withoutTick(label string) string {
	at := strings.LastIndexByte(label, ' ')
	if tick := label[at+1:]; at > 0 && len(tick) > 1 && r.glyphs.Checked.Size(tick) == len(tick) {
		r.dialog.ticked = true
		return label[:at]
	}
	return label
}

func (r *reader) roleOf(label string) verdict.Role {
	if label, _, _ = strings.Cut(label, " ("); r.phrases.OptionFreeText.OpenAsWords(label) {
		return verdict.RoleFreeText
	}
	return r.phrases.RoleOf(label)
}

func (r *reader) assignRoles(dialog *verdict.Dialog) {
	for i := range dialog.Options {
		option, layout := &dialog.Options[i], &r.dialog.options[i]
		role := r.roleOf(option.Label)
		switch {
		// Typed text replaces a text field's label, and can read like any other option.
		case role == verdict.RoleFreeText, r.phrases.OptionFeedback.Open(option.Description),
			dialog.Kind == verdict.DialogQuestion && r.isAnswerField(dialog, i),
			layout.pointed && r.showsCursor(layout) && !r.phrases.OptionEditable.In(lex.Lower(option.Label)):
			option.Role = verdict.RoleFreeText
		case dialog.Kind == verdict.DialogQuestion || dialog.Kind == verdict.DialogMenu: // "Yes" is an answer here, and grants nothing
		case dialog.Kind == verdict.DialogSetup && role == verdict.RoleAllowOnce: // Claude Code remembers the answer
			option.Role = verdict.RoleAllowAlways
		default:
			option.Role = role
		}
	}
}

// isAnswerField reports the text field that follows a question's own options.
func (r *reader) isAnswerField(dialog *verdict.Dialog, i int) bool {
	isOwn := func(option verdict.Option) bool { return r.phrases.OptionUnnumbered.Equal(option.Label) }
	if r.dialog.preview || isOwn(dialog.Options[i]) || r.phrases.OptionQuestion.Open(dialog.Options[0].Label) {
		return false
	}
	rest := dialog.Options[i+1:]
	return dialog.Options[i].Description == "" && !slices.ContainsFunc(rest, func(o verdict.Option) bool { return !isOwn(o) })
}

func (r *reader) showsCursor(layout *optionLayout) bool {
	for i := layout.rows.From; i < layout.rows.To && !r.dialog.inOneRow; i++ {
		if r.Rows[i].ReverseFrom(0) >= 0 {
			return true
		}
	}
	return false
}

// assignKeys gives only keys that were tried on the real program.
func (r *reader) assignKeys(dialog *verdict.Dialog) {
	const mostDigit = 9
	// A choice in a picker can be saved as a default, and what keys do in the others is not known.
	if dialog.Kind == verdict.DialogMenu || dialog.Kind == verdict.DialogOther || r.dialog.inOneRow || r.dialog.preview || dialog.Selected == 0 {
		return
	}
	pointed := dialog.Selected - 1
	typing, numbered := r.isTyping(dialog, pointed), r.dialog.options[0].number > 0
	for i := range dialog.Options {
		option, number := &dialog.Options[i], r.dialog.options[i].number
		switch {
		case i == pointed && option.Role != verdict.RoleFreeText && (typing || number == 0):
			option.Keys = []string{"Enter"}
		case typing:
			// Digits would be typed as text, and some versions answer with the text field after arrows and Enter.
		case number > 0 && number <= mostDigit && r.dialog.options[pointed].number > 0:
			option.Keys = []string{strconv.Itoa(number)}
		case !numbered:
			option.Keys = judge.MoveAndPress(i-pointed, "Up", "Down", "Enter")
		}
	}
}

// isTyping reports whether the option with the pointer takes keys as text. Tab turns a permission's
// "Yes" and "No" into text fields, which then show a comma.
func (r *reader) isTyping(dialog *verdict.Dialog, pointed int) bool {
	option := dialog.Options[pointed]
	amendable := dialog.Kind == verdict.DialogPermission && (pointed == 0 || option.Role == verdict.RoleDeny)
	return option.Role == verdict.RoleFreeText || r.phrases.OptionEditable.In(lex.Lower(option.Label)) ||
		amendable && strings.Contains(option.Label, ",")
}
