package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// view is what the bottom of the screen shows.
type view uint8

const (
	viewNone    view = iota // not Claude Code, or not alive
	viewBox                 // the input box
	viewDialog              // a dialog in place of the box
	viewViewer              // the transcript viewer, or the agents list without its box
	viewExcerpt             // pasted rows with a marker and no rules
	viewLoneRow             // nothing but a marker and generated text
)

// findLayout decides the view and finds its regions. Each search starts at the bottom, since whatever
// is live is drawn last, and stops at the first row that rules its view out.
func (r *reader) findLayout() {
	switch page := r.rows; {
	case !r.reaches(len(r.rows) - 1), r.endsUnderOtherMarker():
	case r.findBox():
		r.view = viewBox
	case r.findViewer():
		r.view = viewViewer
	case r.endsInOtherBox():
	case r.findAgentsList():
		r.view = viewViewer
	case r.findDialog():
		r.view = viewDialog
	default:
		r.rows = page
		r.view = r.findExcerpt()
	}
}

func (r *reader) certainty() agent.Certainty {
	switch {
	case r.view == viewNone:
		return agent.NotShown
	case r.view == viewBox, r.view == viewDialog && len(r.dialog.options) > 0:
		return agent.Certain
	}
	return agent.Likely
}

// endsUnderOtherMarker reports that the lowest row at the margin, rules aside, opens another agent's box or menu.
func (r *reader) endsUnderOtherMarker() bool {
	for i := range slices.Backward(r.rows) {
		if row := &r.rows[i]; atMargin(row) && !r.glyphs.Rule.Open(row.Text) {
			return r.glyphs.OtherMarker.Open(row.Text)
		}
	}
	return false
}

// endsInOtherBox reports another agent's box at the bottom. Whatever stands above it is a quotation.
func (r *reader) endsInOtherBox() bool {
	const tallestFooter = 5
	row := len(r.rows)
	for range tallestFooter {
		if row = r.textAbove(row); row < 0 {
			return false
		}
		if r.glyphs.OtherBox.Open(r.rows[row].Trimmed()) || r.glyphs.OtherMarker.Open(r.rows[row].Text) {
			return true
		}
		if r.glyphs.Prompt.Open(r.rows[row].Trimmed()) { // the rows above a pointer can hold anything
			return false
		}
	}
	return false
}

// findViewer looks for the transcript viewer's bar:
//
//	──────────────────────────────────────────────
//	  Showing detailed transcript · ctrl+o to toggle
func (r *reader) findViewer() bool {
	const tallestBar = 4
	for i := len(r.rows) - 1; i >= max(0, len(r.rows)-1-tallestBar); i-- {
		if row := &r.rows[i]; atMargin(row) {
			r.footer = footer{rows: span{i + 1, len(r.rows)}}
			r.footer.overlay.note(verdict.OverlayTranscript, min(i+1, len(r.rows)-1))
			r.colored = hasColor(leadStyle(row))
			return r.isRule(row) && r.phrases.Viewer.In(lex.Lower(r.sentence("", span{i, len(r.rows)})))
		}
	}
	return false
}

// findExcerpt reads a few pasted rows from their last marker. A shell's prompt is often the same glyph,
// so something else must show Claude Code, and nothing may show a shell.
func (r *reader) findExcerpt() view {
	const tallestExcerpt = 40
	marker := -1
	for i := range slices.Backward(r.rows) {
		row := &r.rows[i]
		if count, _ := r.glyphs.DialogEdge.Run(row.Text); count >= shortestRule || len(r.rows)-i > tallestExcerpt {
			return viewNone
		}
		if marker < 0 && atMargin(row) {
			marker = i
		}
	}
	if marker < 0 {
		return viewNone
	}
	row := &r.rows[marker]
	text, found := r.glyphs.Prompt.Cut(row.Text)
	if style := leadStyle(row); !found || style.BG != 0 || style.FG.Tinted() {
		return viewNone
	}
	r.box = boxLayout{rows: span{marker, marker + 1}, body: r.rows[marker : marker+1], marked: true}
	r.box.textAt = len(row.Text) - len(text)
	r.colored = hasColor(leadStyle(row))
	r.readFooter(span{marker + 1, len(r.rows)})
	r.findTurn(marker)

	submitted := marker+1 < len(r.rows) && r.glyphs.Result.Open(r.rows[marker+1].Trimmed())
	switch {
	case submitted || r.showsShell():
		return viewNone
	case r.footer.familiar || r.turn.familiar:
		return viewExcerpt
	case r.textAbove(marker) < 0 && text != "" && r.boxStyle().faint:
		return viewLoneRow
	}
	return viewNone
}

// showsShell reports an excerpt that looks like the prompt of a shell after Claude Code has left.
func (r *reader) showsShell() bool {
	for _, b := range r.blocks {
		if b.kind == blockUnfamiliar && (!r.footer.familiar || b.text != "" && lex.IsLetter(b.text[0])) {
			return true
		}
	}
	leftByCommand := len(r.blocks) > 0 && r.blocks[0].kind == blockPrompt && strings.HasPrefix(r.blocks[0].text, "/")
	return !r.footer.familiar && (leftByCommand || r.turn.underBanner)
}
