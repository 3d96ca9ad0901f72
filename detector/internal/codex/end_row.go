package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// isEndRow knows the faint row that closes a turn in newer releases:
//
//	Worked for 2s • 08:07          done 8:07 AM          08:07
//
// With no styles a reply can quote it, so it must stand alone, last, and fit the rest of the screen.
func (r *reader) isEndRow(at int, turn page.Span) bool {
	row := &r.Rows[at]
	if row.Indent != bodyIndent || r.styled && !row.LeadStyle().Has(screen.Faint) {
		return false
	}
	alone := at <= turn.From+1 || r.Rows[at-1].Blank()
	if r.styled {
		_, hasClock := clock(row.Text)
		return r.phrases.End.Open(row.Trimmed()) || alone && hasClock && !row.LeadStyle().Has(screen.Italic)
	}
	if !alone || !r.isEndText(row.Trimmed()) {
		return false
	}
	next := r.textFrom(page.Rows(at+1, turn.To))
	return (next == turn.To || r.Rows[next].AtMargin() || r.isRecap(next)) && r.mayEnd(row.Text, turn)
}

// isEndText is false for a sentence that only starts alike, such as "Done 3 of 4".
func (r *reader) isEndText(text string) bool {
	size := r.phrases.End.Size(text)
	_, hasClock := clock(text)
	if size == 0 {
		return hasClock && len(text) <= len("12:07 AM") && lex.IsDigit(text[0]) && !r.footer.fullScreen
	}
	rest, hasDuration := lex.CutDuration(strings.TrimPrefix(text[size:], "<"))
	return hasDuration && (rest == "" || hasClock) || hasClock && lex.IsDigit(text[size])
}

// mayEnd is false if the release draws no such rows, or if the turn before ended at a later time.
func (r *reader) mayEnd(text string, turn page.Span) bool {
	if r.view == viewBox && r.phrases.Placeholder.Equal(r.box.first) {
		return false
	}
	before := r.textAbove(turn.From)
	if before < 0 {
		return true
	}
	earlier, timed := clock(r.Rows[before].Text)
	now, timedToo := clock(text)
	const day = 24 * 60
	backwards := timed && timedToo && r.isEndText(r.Rows[before].Trimmed()) && (now-earlier+day)%day > day/2
	return !backwards && !r.isRule(before)
}

// clock is the time of day that ends the text, in minutes.
func clock(text string) (minutes int, found bool) {
	text, am := strings.CutSuffix(text, " AM")
	text, pm := strings.CutSuffix(text, " PM")
	hour, rest, _ := lex.CutNumber(text[strings.LastIndexByte(text, ' ')+1:])
	rest, parted := strings.CutPrefix(rest, ":")
	minute, rest, counted := lex.CutNumber(rest)
	if am || pm {
		hour %= 12
	}
	if pm {
		hour += 12
	}
	return hour*60 + minute, parted && counted && rest == ""
}

// closesTurns reports a release that ends every turn with a row. It shows that by its footer, by its banner
// with no frame, or by the turn before the latest.
func (r *reader) closesTurns() bool {
	last := r.textAbove(r.turn.From)
	if r.footer.fullScreen || r.styled && last >= 0 && r.isEndRow(last, page.Rows(0, r.turn.From)) {
		return true
	}
	for row := last; row >= 0; row-- {
		if r.isBanner(row) {
			return r.Rows[row].Indent > 0
		}
	}
	return false
}
