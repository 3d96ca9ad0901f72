package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// mostUnderPanel bounds the rows with text under the live panel: the footer, a tip and a path, all wrapped.
const mostUnderPanel = 16

// findView sets the view. It is false if the bottom of the screen cannot be OpenCode's.
func (r *reader) findView() bool {
	last, found := r.lowestBar()
	if !found && !r.endsLikeOpenCode() {
		return false
	}
	for r.top = len(r.Rows); r.top > 0 && !r.foreign(r.top-1); {
		r.top--
	}
	r.tabs = r.findTabs()
	r.version2 = r.tabs >= 0
	r.cutLines(last, found)
	if found {
		r.view = r.findPanel(last)
	}
	if r.view != viewTasks && (r.view != viewNone || r.endsLikeOpenCode()) && r.findPicker() {
		r.view = viewPicker
	}
	return true
}

// foreign reports text in the first column, where OpenCode draws none. It is a shell's prompt, a pager's
// status or another agent's box, and whatever stands above it is not live.
func (r *reader) foreign(row int) bool {
	text := r.Rows[row].Text
	return text != "" && text[0] != ' ' && !r.opensPanelRow(text)
}

func (r *reader) opensPanelRow(text string) bool {
	return r.glyphs.Bar.Open(text) || r.glyphs.Corner.Open(text)
}

func (r *reader) lowestBar() (row int, found bool) {
	passed := 0
	for row = len(r.Rows) - 1; row >= 0 && passed <= mostUnderPanel && !r.foreign(row); row-- {
		if r.Rows[row].Blank() {
			continue
		}
		if r.opensPanelRow(r.Rows[row].Trimmed()) {
			return row, true
		}
		passed++
	}
	return 0, false
}

// endsLikeOpenCode reports a footer or a version in the last rows, which a picker leaves in view even
// when it covers the box.
func (r *reader) endsLikeOpenCode() bool {
	const mostRows, leastScreen = 4, 8
	if len(r.Rows) < leastScreen {
		return false
	}
	for row := len(r.Rows) - leastScreen; row < len(r.Rows); row++ {
		if r.foreign(row) {
			return false
		}
	}
	for row := len(r.Rows) - 1; row >= len(r.Rows)-mostRows && !r.Rows[row].Blank(); row-- {
		text := r.Rows[row].Trimmed()
		if hasVersion(text) || r.phrases.FooterHint.In(text) || r.spinnerSize(text) > 0 {
			return true
		}
	}
	return false
}

// findPanel reads the panel whose last row is given.
func (r *reader) findPanel(last int) view {
	r.panel = page.Row(last)
	for r.panel.From > r.top && r.lines[r.panel.From-1].barred && !r.isPopupRow(r.panel.From-1) {
		r.panel.From--
	}
	if r.panel.From == r.top && r.top > 0 {
		return viewNone // a shell has written over a panel that was left behind
	}
	if r.findBox() {
		return viewBox
	}
	text := r.trimBlank(r.panel)
	if text.Empty() || text.To == r.panel.To || !r.mayStandUnder(r.panel.To) {
		return viewNone
	}
	hints := r.lastParagraph(text)
	switch first := r.lines[hints.From].words(); {
	case r.glyphs.Alert.Open(r.lines[text.From].words()) && hints.From > text.From:
		return viewPermission
	case r.phrases.Tasks.Open(r.lines[text.From].words()):
		return viewTasks
	case r.phrases.Key.Open(first) && (r.phrases.QuestionHint.In(r.sentence(hints)) || r.phrases.QuestionHeading.Equal(r.lines[text.From].words())):
		return viewQuestion
	case hints == text && r.phrases.Subagent.In(lex.Lower(first)):
		return viewSubagent
	}
	return viewNone
}

// mayStandUnder reports whether the rows from the given one on are all OpenCode's own:
//
//	      ● Tip Press ctrl+p to see all actions
//
//	~/demo:main                              1.19.5
func (r *reader) mayStandUnder(from int) bool {
	for rest := r.trimBlank(page.Rows(from, len(r.lines))); !rest.Empty(); {
		last := r.lastParagraph(rest)
		text := r.sentence(last)
		if !hasVersion(text) && !r.phrases.UnderFooter.Open(text) && !r.phrases.StatusRow.In(lex.Lower(text)) {
			return false
		}
		// Over the home screen's last row, plugins and notices can say anything.
		if hasVersion(text) && last.To == len(r.lines) && r.margin > sessionMargin {
			return true
		}
		rest = r.trimBlank(page.Rows(rest.From, last.From))
	}
	return true
}

// hasVersion reports a word such as "1.19.5" or "v1.0.98".
func hasVersion(text string) bool {
	for word := range strings.FieldsSeq(text) {
		_, rest, major := lex.CutNumber(strings.TrimPrefix(word, "v"))
		_, rest, minor := lex.CutNumber(strings.TrimPrefix(rest, "."))
		_, rest, patch := lex.CutNumber(strings.TrimPrefix(rest, "."))
		if major && minor && patch && (rest == "" || rest[0] == '-') {
			return true
		}
	}
	return false
}
