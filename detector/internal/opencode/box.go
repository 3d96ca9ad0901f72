package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// boxLayout is the rows of the box and of what hangs on it.
type boxLayout struct {
	popup, text, names page.Span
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
	floored := !r.lines[inside.To-1].barred
	under := r.panel.To
	if floored {
		inside.To--
	} else {
		under++
	}
	names := r.lastParagraph(r.trimBlank(inside))
	text := page.Rows(inside.From+1, names.From-1)
	if names.Empty() || text.Empty() || !r.lines[inside.From].blank() || under > len(r.lines) {
		return false
	}
	rows := r.firstParagraph(page.Rows(under, len(r.lines)))
	if !floored && !r.lines[under-1].blank() || !r.mayStandUnder(rows.To) {
		return false
	}
	r.footer = r.readFooter(rows)
	if !floored && !r.footer.familiar {
		return false
	}
	r.box = boxLayout{popup: page.Rows(inside.From, inside.From), text: text, names: names, agent: r.agentName(names)}
	for r.box.popup.From > r.top && r.isPopupRow(r.box.popup.From-1) {
		r.box.popup.From--
	}
	r.version2 = r.version2 || r.footer.state == footerIdle && r.lines[rows.From].indent == 0 && r.margin == sessionMargin && r.footer.familiar
	first := r.lines[names.From].text
	if at := strings.Index(first, dot); at >= 0 {
		model := at + len(dot)
		r.colors.learn(&r.Rows[names.From], model+spaces(first[model:]), at)
	}
	return true
}

// isPopupRow reports a row between two bars, whose text is nearer to the first than a panel's.
func (r *reader) isPopupRow(row int) bool {
	l := &r.lines[row]
	if !l.barred || l.indent != 1 {
		return false
	}
	_, last := lex.CutLastChar(l.text)
	return r.glyphs.Bar.Open(last) || l.scrollbar
}

// agentName reads down the first column of the names, where "Buil" can stand over "d".
func (r *reader) agentName(names page.Span) string {
	var name strings.Builder
	for row := names.From; row < names.To && r.lines[row].indent == panelIndent; row++ {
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
	first := &r.lines[r.box.names.From]
	before, _, dotted := strings.Cut(first.words(), dot)
	before = trimEnd(before)
	at := strings.LastIndexByte(before, ' ') + 1
	if !dotted || at == 0 {
		return false
	}
	pieces := []string{before[at:]}
	for row := r.box.names.From + 1; row < r.box.names.To; row++ {
		text := r.lines[row].text
		piece, _, _ := strings.Cut(text[min(len(text), first.start+at):], " ")
		pieces = append(pieces, piece)
	}
	return r.phrases.ModeBypass.Equal(strings.Join(pieces, ""))
}

// readBox says whose text the box holds. sure is false if it could be another's all the same.
func (r *reader) readBox() (input verdict.Input, sure bool) {
	rows := r.box.text
	if rows.Size() == 1 && r.lines[rows.From].blank() {
		return judge.Input(verdict.InputEmpty, ""), true
	}
	text, style := r.asDrawn(rows, panelIndent), r.leadStyle(rows.From)
	switch {
	case r.phrases.Placeholder.Open(text) && !r.colors.isText(style) && (r.colors.known || r.atHome()):
		if !r.colors.known { // the same words typed are the same bytes
			return judge.Input(verdict.InputPlaceholder, lex.OneLine(text), verdict.BasisKnownPlaceholder), false
		}
		return judge.Input(verdict.InputPlaceholder, lex.OneLine(text), verdict.BasisGrey, verdict.BasisKnownPlaceholder), true
	case r.colors.isMuted(style) && !r.lines[rows.From].blank():
		// A new hint looks so, and so does a draft while OpenCode waits for a shortcut's second key.
		return judge.Input(verdict.InputUnknown, text, verdict.BasisGrey), false
	}
	return judge.Input(verdict.InputDraft, text, verdict.BasisUnstyled), true
}

// boxIsFull reports a box that has grown as far as it can, to a third of the screen, and then scrolls.
func (r *reader) boxIsFull() bool {
	const leastLimit = 6
	return r.box.text.Size() >= max(leastLimit, (len(r.Rows)-r.top)/3)
}

// popup is the list that is open over the box, which takes the Enter.
func (r *reader) popup(draft string) verdict.Overlay {
	switch {
	case r.box.popup.Empty():
		return ""
	case strings.HasPrefix(draft, "/") && !strings.Contains(draft, "@"):
		return verdict.OverlaySlashMenu
	}
	return verdict.OverlayFileMenu
}
