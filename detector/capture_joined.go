package detector

import (
	"bytes"
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// The glyphs with which agents start a row, and those with which they draw a rule.
const (
	promptGlyphs = "❯›"
	blockGlyphs  = promptGlyphs + "●⏺⎿•┃"
	ruleGlyphs   = "─▔━╌▀"
)

// rowsAreJoined reports a capture whose line ends are gone: curl -d drops them all, and an unquoted shell
// variable keeps only the last.
func (r *reading) rowsAreJoined() bool {
	if len(r.screen.Rows) > 1 || bytes.IndexByte(bytes.TrimSuffix(r.capture, []byte("\n")), '\n') >= 0 {
		return false
	}
	if len(r.screen.Rows) == 0 { // the row is blank, or too long to have been decoded
		return r.screen.Skipped > 0 && bytes.ContainsAny(r.capture[max(0, len(r.capture)-firstWindow):], blockGlyphs+ruleGlyphs)
	}
	return holdsSeveralRows(&r.screen.Rows[0]) || r.showsMoreThanABox()
}

func holdsSeveralRows(row *screen.Row) bool {
	const shortestRule, widestLoneRow, manyIndents = 8, 200, 3
	starts := 0
	for _, glyph := range blockGlyphs {
		starts += strings.Count(row.Text, string(glyph))
	}
	for _, glyph := range ruleGlyphs {
		if strings.Contains(row.Text, strings.Repeat(string(glyph), shortestRule)) && strings.Trim(row.Text, string(glyph)+" ") != "" {
			return true
		}
	}
	_, afterFirst, _ := strings.Cut(row.Text, " 1. ")
	hasOptions := strings.Contains(afterFirst, " 2. ") && row.Indent > 0
	startsAsPrompt := strings.IndexAny(row.Text, promptGlyphs) == 0
	hasIndents := strings.Count(row.Trimmed(), "  ") >= manyIndents
	if hasIndents && row.Indent > 0 && strings.Contains(lex.Lower(row.Text), "esc to ") { // a dialog, with its key hints
		return true
	}
	if lex.Width(row.Text) > widestLoneRow && (starts > 0 || hasIndents) {
		return true
	}
	return starts > 2 || starts > 1 && (startsAsPrompt || row.Indent > 0) || hasOptions
}

// showsMoreThanABox reports a reading that one row cannot give: only a box's text fits on one.
func (r *reading) showsMoreThanABox() bool {
	return r.winner != nil && r.layout.Box.Input.Kind == verdict.InputAbsent
}
