package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// aboveBox is what lies between the transcript and the box.
type aboveBox struct {
	// popup covers the end of the transcript.
	popup judge.Overlay
	// banner takes digits, and covers nothing.
	banner judge.Overlay
	// scrolledUp says that the rows above are not the end of the transcript.
	scrolledUp bool
	pillRow    int
	terminals  int
}

// readAboveBox returns the row at which the transcript ends. These can come after it:
//
//	  1 background terminal running · /ps to view · /stop to close
//	                 New activity · ↓ Back to bottom · esc
//	                                            ⚠ 5h limit: only 4% left
//	› /model         choose what model and reasoning effort to use
//	  /fast          2x speed, increased usage
func (r *reader) readAboveBox() (end int) {
	end = r.box.rows.From
	if end > 0 && r.vacant(end-1) { // the box's padding, which can twinkle
		end--
	}
	r.above.scrolledUp = r.footer.scrolledUp
	r.above.pillRow = r.footer.hintRow
	if popup, row := r.popupAbove(end); popup != "" {
		r.above.popup = judge.Overlay{Kind: popup, Row: row}
		return row
	}
	for row := r.textAbove(end); row >= 0 && r.noteFloating(row); row = r.textAbove(end) {
		end = row
	}
	return r.aboveNumberedBanner(end)
}

func (r *reader) noteFloating(at int) bool {
	row := &r.Rows[at]
	text, aligned := row.Trimmed(), row.Indent > bodyIndent
	if count := r.countTerminals(text); count > 0 && row.Indent == bodyIndent && r.looksOwn(row) {
		r.above.terminals = count
		return true
	}
	if aligned && r.phrases.ScrolledUp.In(lex.Lower(text)) && strings.Contains(text, " · ") {
		r.above.scrolledUp = true
		r.above.pillRow = at
		return true
	}
	return aligned && (r.glyphs.Warning.Open(text) || r.phrases.Tip.Open(text)) && r.nearBox(at)
}

// isCovered reports a popup or the help, which can lie over the end of the transcript.
func (r *reader) isCovered() bool {
	return r.above.popup.Kind != "" || r.footer.overlay.Kind == verdict.OverlayHelp
}

// nearBox reports the row that touches the box or its padding, where no transcript is drawn.
func (r *reader) nearBox(row int) bool {
	return row >= r.box.text.From-2
}

// looksOwn is false for a row that only quotes one of Codex's faint ones, if styles can show that.
func (r *reader) looksOwn(row *screen.Row) bool { return !r.styled || row.LeadStyle().Muted() }

// countTerminals reads "2 background terminals running".
func (r *reader) countTerminals(text string) int {
	if count, rest, found := lex.CutNumber(text); found && r.phrases.Background.Open(rest) {
		return count
	}
	return 0
}

// popupAbove finds the list of commands or files that the draft has opened.
func (r *reader) popupAbove(box int) (popup verdict.Overlay, row int) {
	last := r.textAbove(box)
	if last < 0 || r.footer.empty || !strings.HasPrefix(r.box.first, "/") && r.Rows[last].Indent != bodyIndent {
		return "", 0
	}
	pointer, choice, pointed := r.marginAbove(box), "", false
	if pointer >= 0 && !r.Rows[pointer].LeadStyle().Has(screen.Faint) {
		choice, pointed = r.glyphs.Prompt.Cut(r.Rows[pointer].Text)
	}
	switch {
	case pointed && strings.HasPrefix(r.box.first, "/") && strings.HasPrefix(choice, "/"):
		return verdict.OverlaySlashMenu, pointer
	case !r.hasHint(page.Row(last), r.phrases.HintMention):
		return "", 0
	case pointed:
		return verdict.OverlayFileMenu, pointer
	}
	return verdict.OverlayFileMenu, last
}
