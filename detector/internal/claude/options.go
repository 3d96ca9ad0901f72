package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// optionLayout is one option as the screen shows it.
type optionLayout struct {
	rows    page.Span
	number  int // 0 if it has none
	label   string
	labelAt int // the column at which its label starts
	pointed bool
}

// cutOptionNumber reads "2. Yes".
func cutOptionNumber(text string) (number int, label string, found bool) {
	number, rest, counted := lex.CutNumber(text)
	rest, dotted := strings.CutPrefix(rest, ".")
	// A narrow pane can squeeze out the space after the dot.
	if !counted || !dotted || number == 0 || rest != "" && lex.IsDigit(rest[0]) {
		return 0, text, false
	}
	return number, strings.TrimLeft(rest, " "), true
}

// optionAt reads a row as an option, and reports whether it has a pointer or a number.
func (r *reader) optionAt(i int) (optionLayout, bool) {
	row := &r.Rows[i]
	option := optionLayout{rows: page.Row(i)}
	text, _ := r.glyphs.Scroll.Cut(row.Trimmed())
	if size := r.pointer.Size(text); size > 0 { // a narrow pane can squeeze out the space after it
		text = strings.TrimLeft(text[size:], " ")
		option.pointed = true
	}
	option.number, option.label, _ = cutOptionNumber(text)
	if option.number == 0 && !option.pointed {
		option.label = row.Trimmed()
	}
	option.labelAt = lex.Width(row.Text[:len(row.Text)-len(option.label)])
	return option, option.pointed || option.number > 0
}

// findOptions finds the options around the last pointer, and returns their rows.
func (r *reader) findOptions(rows page.Span) page.Span {
	d := &r.dialog
	for i := rows.To - 1; i >= rows.From && len(d.options) == 0; i-- {
		if r.findOptionsInOneRow(i) {
			d.anchor = i
			d.inOneRow = true
		} else if r.pointer.Open(r.Rows[i].Trimmed()) {
			if pointer, _ := r.optionAt(i); pointer.pointed && (pointer.label != "" || pointer.number > 0) {
				d.anchor = i
				d.options = r.optionsAround(pointer, rows)
			}
		}
	}
	if len(d.options) == 0 {
		return page.Span{}
	}
	found := page.Rows(d.options[0].rows.From, d.options[len(d.options)-1].rows.To)
	// An option's place in the list is its number, so rows such as "Submit" go last.
	slices.SortStableFunc(d.options, func(a, b optionLayout) int { return min(b.number, 1) - min(a.number, 1) })
	d.selected = 1 + slices.IndexFunc(d.options, func(option optionLayout) bool { return option.pointed })
	return found
}

// findOptionsInOneRow reads "❯ Accept    Decline".
func (r *reader) findOptionsInOneRow(i int) bool {
	text := r.Rows[i].Trimmed()
	first, _ := r.pointer.Cut(text)
	if !r.phrases.OptionAllowOnce.Open(first) || !strings.Contains(first, "  ") {
		return false
	}
	var options []optionLayout
	for piece := range strings.SplitSeq(text, "  ") {
		option := optionLayout{rows: page.Row(i)}
		option.label, option.pointed = r.pointer.Cut(strings.TrimSpace(piece))
		if option.label == "" {
			continue
		}
		if strings.Contains(option.label, " ") {
			return false
		}
		options = append(options, option)
	}
	if len(options) < 2 || !r.phrases.OptionDeny.Equal(options[1].label) {
		return false
	}
	r.dialog.options = options
	return true
}

func (r *reader) optionsAround(pointer optionLayout, bounds page.Span) []optionLayout {
	start := pointer
	if wrapped, found := r.wrappedUnder(pointer, bounds); found {
		return r.pointAt(wrapped, pointer, bounds)
	}
	if r.phrases.OptionUnnumbered.Equal(pointer.label) && pointer.number == 0 {
		for i := pointer.rows.From - 1; i >= bounds.From && start.number == 0; i-- {
			if above, _ := r.optionAt(i); above.number > 0 {
				start = above
			}
		}
	}
	if start.number > 0 {
		return r.numberedOptions(start, bounds)
	}
	return r.unnumberedOptions(pointer, bounds)
}

// wrappedUnder is the numbered option onto whose second or later row an older version has drawn the pointer.
func (r *reader) wrappedUnder(pointer optionLayout, bounds page.Span) (optionLayout, bool) {
	if pointer.number > 0 || r.phrases.OptionUnnumbered.Equal(pointer.label) {
		return pointer, false
	}
	for i := pointer.rows.From - 1; i >= bounds.From && !r.Rows[i].Blank(); i-- {
		if above, _ := r.optionAt(i); above.number > 0 {
			// A narrow pane can squeeze the first row by a column.
			return above, pointer.labelAt == above.labelAt || pointer.labelAt == above.labelAt+1
		}
	}
	return pointer, false
}

// pointAt reads the options as if the pointer were on the given one's first row.
func (r *reader) pointAt(option, pointer optionLayout, bounds page.Span) []optionLayout {
	row := r.Rows[pointer.rows.From]
	row.Indent = len(row.Text) - len(pointer.label)
	row.Text = strings.Repeat(" ", row.Indent) + pointer.label
	r.replaceRow(pointer.rows.From, row)
	options := r.numberedOptions(option, bounds)
	for i := range options {
		options[i].pointed = options[i].number == option.number
	}
	return options
}

// numberedOptions follows the numbers both ways, which leaves out a plan's own list. The last option of a
// question stands under a rule.
func (r *reader) numberedOptions(start optionLayout, bounds page.Span) []optionLayout {
	const slack = 2 // narrow panes and two-digit numbers shift an option a little
	numberAt := func(option optionLayout) int {
		text := r.Rows[option.rows.From].Text
		return lex.Width(text[:strings.IndexAny(text, "0123456789")])
	}
	follows := func(option optionLayout, number int) bool {
		return option.number == number && numberAt(option) <= numberAt(start)+slack
	}
	first := start
	for i := start.rows.From - 1; i >= bounds.From && first.number > 1 && !r.isDivider(&r.Rows[i]); i-- {
		if option, _ := r.optionAt(i); follows(option, first.number-1) {
			first = option
		}
	}
	options, next := []optionLayout{first}, first.number+1
	for i := first.rows.To; i < bounds.To && !r.isDivider(&r.Rows[i]); i++ {
		row, last := &r.Rows[i], &options[len(options)-1]
		switch option, _ := r.optionAt(i); {
		case follows(option, next):
			options = append(options, option)
			next++
		case option.number == 0 && r.phrases.OptionUnnumbered.Equal(option.label):
			options = append(options, option)
		case i == last.rows.To && row.Indent >= max(numberAt(start), 1) && !r.isEdge(row) && !r.isMoreRow(row.Trimmed()):
			last.rows.To++
		case last.pointed && !row.Blank() && row.Indent >= last.labelAt && r.TextAbove(i) < last.rows.To: // a text field's next paragraph
			last.rows.To = i + 1
		}
	}
	return options
}

// unnumberedOptions is the rows around the pointer whose text starts in its column.
func (r *reader) unnumberedOptions(pointer optionLayout, bounds page.Span) []optionLayout {
	list := r.Paragraph(pointer.rows.From, bounds)
	for i := pointer.rows.From - 1; i >= list.From; i-- {
		if r.Rows[i].Indent < pointer.labelAt {
			list.From = i + 1
		}
	}
	var options []optionLayout
	for i := list.From; i < list.To; i++ {
		row := &r.Rows[i]
		option, _ := r.optionAt(i)
		switch {
		case i == pointer.rows.From:
			options = append(options, pointer)
		case row.Indent < pointer.labelAt || r.isMoreRow(row.Trimmed()) || strings.HasPrefix(row.Trimmed(), frameTop):
			if i > pointer.rows.From {
				return options
			}
		case row.Indent == pointer.labelAt && (!row.LeadStyle().Muted() || len(options) == 0):
			option.number = 0
			option.label = row.Trimmed()
			option.pointed = false
			options = append(options, option)
		case len(options) > 0:
			options[len(options)-1].rows.To = i + 1
		}
	}
	return options
}

// isMoreRow reports "↓ 18 more".
func (r *reader) isMoreRow(text string) bool {
	count, found := r.glyphs.Scroll.Cut(text)
	return found && count != "" && lex.IsDigit(count[0])
}
