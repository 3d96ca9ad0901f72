package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// view is what the bottom of the screen shows.
type view uint8

const (
	viewNone    view = iota // not Claude Code, or not alive
	viewBox                 // the input box
	viewDialog              // a dialog in place of the box
	viewViewer              // the transcript viewer, or the agents list without its box
	viewStale               // rows that were drawn for a wider pane
	viewExcerpt             // pasted rows with a marker and no rules
	viewLoneRow             // nothing but a marker and generated text
)

// findView decides the view and finds its regions. Each search starts at the bottom, since whatever
// is live is drawn last, and stops at the first row that rules its view out.
func (r *reader) findView() {
	switch whole := r.Rows; {
	case !r.Reaches(len(r.Rows) - 1), r.endsUnderOtherMarker():
	case r.findBox():
		r.view = viewBox
	case r.findViewer():
		r.view = viewViewer
	case r.endsInOtherBox():
	case r.findWrappedRule():
		r.view = viewStale
	case r.findAgentsList():
		r.view = viewViewer
	case r.findDialog():
		r.view = viewDialog
	default:
		r.Rows = whole
		r.view = r.findExcerpt()
	}
}

func (r *reader) certainty() judge.Certainty {
	switch {
	case r.view == viewNone:
		return judge.NotShown
	case r.view == viewBox, r.view == viewDialog && len(r.dialog.options) > 0:
		return judge.Certain
	}
	return judge.Likely
}

// endsUnderOtherMarker reports that the lowest row at the margin, rules aside, opens another agent's box or menu.
func (r *reader) endsUnderOtherMarker() bool {
	for i := range slices.Backward(r.Rows) {
		if row := &r.Rows[i]; row.AtMargin() && !r.glyphs.Rule.Open(row.Text) {
			return r.glyphs.OtherMarker.Open(row.Text)
		}
	}
	return false
}

// endsInOtherBox reports another agent's box at the bottom. Whatever stands above it is a quotation.
func (r *reader) endsInOtherBox() bool {
	const tallestFooter = 5
	row := len(r.Rows)
	for range tallestFooter {
		if row = r.TextAbove(row); row < 0 {
			return false
		}
		if r.glyphs.OtherBox.Open(r.Rows[row].Trimmed()) || r.glyphs.OtherMarker.Open(r.Rows[row].Text) {
			return true
		}
		if r.glyphs.Prompt.Open(r.Rows[row].Trimmed()) { // the rows above a pointer can hold anything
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
	for i := len(r.Rows) - 1; i >= max(0, len(r.Rows)-1-tallestBar); i-- {
		if row := &r.Rows[i]; row.AtMargin() {
			r.footer = footer{rows: page.Rows(i+1, len(r.Rows))}
			r.footer.noteOverlay(verdict.OverlayTranscript, min(i+1, len(r.Rows)-1))
			r.colored = hasColor(row.LeadStyle())
			return r.isRule(row) && r.phrases.Viewer.In(r.Lowered("", page.Rows(i, len(r.Rows))))
		}
	}
	return false
}

// findExcerpt reads a few pasted rows from their last marker. A shell's prompt is often the same glyph,
// so something else must show Claude Code, and nothing may show a shell.
func (r *reader) findExcerpt() view {
	const tallestExcerpt = 40
	marker := -1
	for i := range slices.Backward(r.Rows) {
		row := &r.Rows[i]
		if count, _ := r.glyphs.DialogEdge.Run(row.Text); count >= shortestRule || len(r.Rows)-i > tallestExcerpt {
			return viewNone
		}
		if marker < 0 && row.AtMargin() {
			marker = i
		}
	}
	if marker < 0 {
		return viewNone
	}
	row := &r.Rows[marker]
	text, found := r.glyphs.Prompt.Cut(row.Text)
	if style := row.LeadStyle(); !found || style.BG != 0 || style.FG.Tinted() {
		return viewNone
	}
	r.box = boxLayout{rows: page.Row(marker), body: r.Rows[marker : marker+1], textRow: marker, marked: true}
	r.box.textAt = len(row.Text) - len(text)
	r.colored = hasColor(row.LeadStyle())
	r.readFooter(page.Rows(marker+1, len(r.Rows)))
	r.findTurn(marker)

	submitted := marker+1 < len(r.Rows) && r.glyphs.Result.Open(r.Rows[marker+1].Trimmed())
	switch {
	case submitted || r.showsShell():
		return viewNone
	case r.footer.familiar || r.turn.familiar:
		return viewExcerpt
	case r.TextAbove(marker) < 0 && text != "" && r.boxStyle().faint:
		return viewLoneRow
	}
	return viewNone
}

// showsShell reports an excerpt that looks like the prompt of a shell after Claude Code has left.
func (r *reader) showsShell() bool {
	for _, b := range r.blocks {
		if b.Kind == judge.Unknown && (!r.footer.familiar || b.Head != "" && lex.IsLetter(b.Head[0])) {
			return true
		}
	}
	leftByCommand := len(r.blocks) > 0 && r.blocks[0].Kind == judge.Prompt && strings.HasPrefix(r.blocks[0].Head, "/")
	return !r.footer.familiar && (leftByCommand || r.turn.underBanner)
}
