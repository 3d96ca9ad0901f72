package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// boxLayout is the rows of the box and of what hangs on it.
type boxLayout struct {
	popup, text, names span
	// agent is the first of the names.
	agent string
}

// findBox reads the live panel as the box.
//
//	┃ /compact   Compact session ┃    a popup
//	┃
//	┃  /co                            its text, between two blank rows
//	┃
//	┃  Build · Model Provider         the names, which wrap in columns
//	╹▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀    a blank row in a transparent theme
//	 /home/dev/demo   ctrl+p commands
func (r *reader) findBox() bool {
	inside := r.panel
	floored := !r.lines[inside.to-1].barred
	under := r.panel.to
	if floored {
		inside.to--
	} else {
		under++
	}
	names := r.lastParagraph(r.trimBlank(inside))
	text := span{inside.from + 1, names.from - 1}
	if names.empty() || text.empty() || !r.lines[inside.from].blank() || under > len(r.lines) {
		return false
	}
	rows := r.firstParagraph(span{under, len(r.lines)})
	if !floored && !r.lines[under-1].blank() || !r.mayStandUnder(rows.to) {
		return false
	}
	r.footer = r.readFooter(rows)
	if !floored && !r.footer.familiar {
		return false
	}
	r.box = boxLayout{popup: span{inside.from, inside.from}, text: text, names: names, agent: r.agentName(names)}
	for r.box.popup.from > r.top && r.isPopupRow(r.box.popup.from-1) {
		r.box.popup.from--
	}
	first := r.lines[names.from].text
	if at := strings.Index(first, dot); at >= 0 {
		model := at + len(dot)
		r.colors.learn(&r.rows[names.from], model+spaces(first[model:]), at)
	}
	return true
}

// isPopupRow reports a row between two bars, whose text is nearer to the first than a panel's.
func (r *reader) isPopupRow(row int) bool {
	l := &r.lines[row]
	if !l.barred || l.indent != 1 {
		return false
	}
	_, last := cutLastChar(l.text)
	return r.glyphs.Bar.Open(last) || l.scrollbar
}

// agentName reads down the first column of the names, where "Buil" can stand over "d".
func (r *reader) agentName(names span) string {
	var name strings.Builder
	for row := names.from; row < names.to && r.lines[row].indent == panelIndent; row++ {
		piece, _, _ := strings.Cut(r.lines[row].words(), " ")
		piece, _, _ = strings.Cut(piece, dot)
		name.WriteString(piece)
	}
	return name.String()
}

func (r *reader) inShellMode() bool { return r.phrases.ModeShell.Equal(r.box.agent) }

func (r *reader) mode() verdict.Mode {
	switch {
	case r.grantsAll():
		return verdict.ModeBypass
	case r.phrases.ModeDefault.Equal(r.box.agent):
		return verdict.ModeDefault
	case r.phrases.ModePlan.Equal(r.box.agent):
		return verdict.ModePlan
	}
	return verdict.ModeUnknown
}

// grantsAll reads down the last column before the dot, as in "Build auto · Model".
func (r *reader) grantsAll() bool {
	first := &r.lines[r.box.names.from]
	before, _, dotted := strings.Cut(first.words(), dot)
	before = trimEnd(before)
	at := strings.LastIndexByte(before, ' ') + 1
	if !dotted || at == 0 {
		return false
	}
	pieces := []string{before[at:]}
	for row := r.box.names.from + 1; row < r.box.names.to; row++ {
		text := r.lines[row].text
		piece, _, _ := strings.Cut(text[min(len(text), first.start+at):], " ")
		pieces = append(pieces, piece)
	}
	return r.phrases.ModeBypass.Equal(strings.Join(pieces, ""))
}

// readBox says whose text the box holds. sure is false if it could be another's all the same.
func (r *reader) readBox() (input verdict.Input, sure bool) {
	rows := r.box.text
	if rows.size() == 1 && r.lines[rows.from].blank() {
		return agent.NoInput(verdict.InputEmpty), true
	}
	text, style := r.asDrawn(rows, panelIndent), r.leadStyle(rows.from)
	switch {
	case r.phrases.Placeholder.Open(text) && !r.colors.isText(style) && (r.colors.known || r.atHome()):
		input = agent.NoInput(verdict.InputPlaceholder)
		input.Provenance = verdict.ProvenanceGenerated
		input.Placeholder = lex.OneLine(text)
		if r.colors.known {
			input.Basis = append(input.Basis, verdict.BasisGrey)
		}
		input.Basis = append(input.Basis, verdict.BasisKnownPlaceholder)
		// Without colour, the same words typed are the same bytes.
		return input, r.colors.known
	case r.colors.isMuted(style) && !r.lines[rows.from].blank():
		// A new hint looks so, and so does a draft while OpenCode waits for a shortcut's second key.
		input = agent.NoInput(verdict.InputUnknown)
		input.Provenance = verdict.ProvenanceUnknown
		input.Unattributed = text
		input.Basis = append(input.Basis, verdict.BasisGrey)
		return input, false
	}
	input = agent.NoInput(verdict.InputDraft)
	input.Provenance = verdict.ProvenanceArrivedAsInput
	input.Draft = text
	input.Basis = append(input.Basis, verdict.BasisUnstyled)
	return input, true
}

// boxIsFull reports a box that has grown as far as it can, to a third of the screen, and then scrolls.
func (r *reader) boxIsFull() bool {
	const leastLimit = 6
	return r.box.text.size() >= max(leastLimit, (len(r.rows)-r.top)/3)
}

// popup is the list that is open over the box, which takes the Enter.
func (r *reader) popup(draft string) verdict.Overlay {
	switch {
	case r.box.popup.empty():
		return verdict.OverlayNone
	case strings.HasPrefix(draft, "/") && !strings.Contains(draft, "@"):
		return verdict.OverlaySlashMenu
	}
	return verdict.OverlayFileMenu
}
