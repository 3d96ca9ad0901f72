package drive_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

func (m *model) draw() string {
	screen := "▝▜█████▛▘  Claude Code\n\n" + m.transcript + m.drawTurn()
	if len(m.dialogs) > 0 {
		return screen + m.dialogs[0].draw()
	}
	marker, footer := "❯", "  ⏸ manual mode on\n"
	if m.running != nil {
		screen += "\x1b[33m✢ Musing…\x1b[m\n\n"
		marker = "\x1b[90m❯\x1b[m"
	}
	if m.vim && !m.normal {
		footer = "  -- INSERT --" + footer[1:]
	}
	return screen + m.drawBox(marker) + footer
}

func (m *model) drawTurn() string {
	if m.running == nil {
		return ""
	}
	rows := wrap(strings.TrimSpace(m.spell(m.running, drawChip)))
	return "\x1b[100m❯ " + strings.Join(rows, "\n  ") + "\x1b[m\n\n" + m.results
}

// drawBox scrolls a tall draft so that the cursor is in view.
func (m *model) drawBox(marker string) string {
	rows := wrap(strings.ReplaceAll(m.spell(m.box, drawChip), "🏽", "")) // a terminal can lose a skin tone
	if len(m.box) == 0 && m.running == nil && m.suggestion != "" {
		rows[0] = "\x1b[2m" + m.suggestion + "\x1b[m"
	}
	rows[0] = marker + " " + rows[0]
	for i := 1; i < len(rows); i++ {
		rows[i] = "  " + rows[i]
	}
	from, to := 0, len(rows)
	if m.boxRows > 0 && len(rows) > m.boxRows {
		from = max(len(wrap(m.spell(m.box[:m.cursor], drawChip)))-m.boxRows, 0)
		to = from + m.boxRows
	}
	return ruleWith("↑", from) + strings.Join(rows[from:to], "\n") + "\n" + ruleWith("↓", len(rows)-to)
}

func ruleWith(arrow string, more int) string {
	if more == 0 {
		return rule
	}
	label := fmt.Sprintf(" %s %d more ", arrow, more)
	return strings.Replace(rule, strings.Repeat("─", 3+len([]rune(label))), "───"+label, 1)
}

// wrap breaks lines at spaces, and within a word that is wider than the box.
func wrap(text string) (rows []string) {
	for line := range strings.SplitSeq(text, "\n") {
		rest := []rune(line)
		for len(rest) > boxWidth {
			at := boxWidth
			for at > 0 && rest[at] != ' ' {
				at--
			}
			if at == 0 {
				rows, rest = append(rows, string(rest[:boxWidth])), rest[boxWidth:]
			} else {
				rows, rest = append(rows, string(rest[:at])), rest[at+1:]
			}
		}
		rows = append(rows, strings.TrimRight(string(rest), " "))
	}
	return rows
}

// dialog is a permission, or a question whose last numbered option is a text field.
type dialog struct {
	command  string // of a permission
	labels   []string
	multi    bool
	ticked   []int
	pointer  int // from 0
	text     []rune
	cursor   int // in text
	openedAt time.Time
}

func permission(command string) *dialog {
	return &dialog{command: command, labels: []string{"Yes", "Yes, and always allow this", "Yes, and switch to auto mode", "No"}}
}

func question(multi bool) *dialog {
	return &dialog{labels: []string{"Lint", "Tests", "Types", ""}, multi: multi}
}

func (d *dialog) draw() string {
	screen, hints := rule+"  Ask · Checks\n\n  Which checks?\n\n", "\n  ↑/↓ to navigate · enter to select · esc to cancel\n"
	if d.command != "" {
		screen = "\x1b[90m●\x1b[m \x1b[1mBash\x1b[m(" + d.command + ")\n\x1b[90m  ⎿  Waiting…\x1b[m\n\n" +
			rule + " Bash command\n\n   " + d.command + "\n\n Do you want to proceed?\n"
		hints = "\n Esc to cancel\n"
	}
	pointer := func(at int) string { return map[bool]string{true: "  ❯ ", false: "    "}[at == d.pointer] }
	for i, label := range d.labels {
		tick := ""
		if d.multi {
			tick = map[bool]string{true: "[✔] ", false: "[ ] "}[slices.Contains(d.ticked, i)]
		}
		screen += fmt.Sprintf("%s%d. %s%s\n", pointer(i), i+1, tick, cmp.Or(label, string(d.text), "Type something else"))
	}
	if d.multi {
		screen += pointer(len(d.labels)) + "   Submit\n"
	}
	return screen + hints
}

func (d *dialog) isTyping() bool { return d.pointer < len(d.labels) && d.labels[d.pointer] == "" }

func (d *dialog) write(text string) {
	if d.isTyping() {
		d.text = slices.Insert(d.text, d.cursor, []rune(text)...)
		d.cursor += len([]rune(text))
	}
}

func (d *dialog) edit(key string) {
	field := model{box: d.text, cursor: d.cursor}
	field.edit(key)
	d.text = field.box
	d.cursor = field.cursor
}

func (m *model) dialogKey(key string) {
	d := m.dialogs[0]
	number, _ := strconv.Atoi(key)
	switch {
	case key == "Down":
		d.pointer++
	case key == "Up":
		d.pointer--
	case key == "Tab":
		d.pointer = len(d.labels)
	case time.Since(d.openedAt) < deafFor:
	case key == "Escape":
		m.end(interruptRow)
	case key == "Enter" && d.multi:
		var chosen []string
		for _, at := range slices.Sorted(slices.Values(d.ticked)) {
			chosen = append(chosen, cmp.Or(d.labels[at], string(d.text)))
		}
		m.answer(strings.Join(chosen, ", "))
	case key == "Enter":
		m.answer(cmp.Or(d.labels[d.pointer], string(d.text)))
	case d.isTyping():
		d.edit(key)
	case number == 0:
	case d.multi && slices.Contains(d.ticked, number-1):
		d.ticked = slices.DeleteFunc(d.ticked, func(at int) bool { return at == number-1 })
	case d.multi:
		d.ticked = append(d.ticked, number-1)
	case d.labels[number-1] == "":
		d.pointer = number - 1
	default:
		m.answer(d.labels[number-1])
	}
}

func (m *model) answer(with string) {
	m.answers = append(m.answers, with)
	m.results += "\x1b[32m●\x1b[m \x1b[1mBash\x1b[m(make)\n\x1b[90m  ⎿  \x1b[mok\n\n"
	m.dialogs = m.dialogs[1:]
	m.goOn()
}
