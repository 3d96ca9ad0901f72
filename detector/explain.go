package detector

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// Bounds on an explanation, so that its size does not follow that of the capture.
const (
	mostEvidence    = 200
	mostScreenRows  = 1200
	mostScreenSpans = 20_000
	mostScreenBytes = 256 << 10
	// mostRowBytes is more than a row of the widest screen has.
	mostRowBytes = 4 << 10
)

// explain turns the reader's indexes into rows of the capture, and adds the decoded screen.
func (r *reading) explain(v *verdict.Verdict) {
	var e judge.Explanation
	if r.winner != nil {
		e = judge.Explain(r.winner, &r.layout)
	}
	rows, firstRow := r.screen.Rows, 1+bytes.Count(r.capture[:r.screen.Skipped], []byte{'\n'})
	slices.SortStableFunc(e.Evidence, func(a, b verdict.Evidence) int { return cmp.Compare(a.Row, b.Row) })
	v.Evidence = append([]verdict.Evidence{}, e.Evidence[max(0, len(e.Evidence)-mostEvidence):]...)
	for i := range v.Evidence {
		each := &v.Evidence[i]
		each.Text = lex.Copy(startOf(rows[each.Row].Trimmed(), mostRowBytes))
		each.Row += firstRow
	}
	region := func(part page.Span) *verdict.Region {
		for part.From < part.To && rows[part.From].Blank() {
			part.From++
		}
		if part.From >= part.To {
			return nil
		}
		return &verdict.Region{First: firstRow + part.From, Last: firstRow + part.To - 1}
	}
	v.Regions = &verdict.Regions{LatestTurn: region(e.LatestTurn), Box: region(e.Box), Footer: region(e.Footer), Dialog: region(e.Dialog)}
	v.Screen = r.styledRows(firstRow)
}

// styledRows is the lowest rows, as many as the bounds allow.
func (r *reading) styledRows(firstRow int) *verdict.Screen {
	rows, spanCount, byteCount := [][]verdict.Span{}, 0, 0
	for i := len(r.screen.Rows) - 1; i >= 0 && len(rows) < mostScreenRows; i-- {
		row := r.screen.Rows[i]
		row.Text = startOf(row.Text, mostRowBytes)
		spans := spansOf(&row)
		spanCount += len(spans)
		byteCount += len(row.Text)
		if spanCount > mostScreenSpans || byteCount > mostScreenBytes {
			break
		}
		rows = append(rows, spans)
	}
	slices.Reverse(rows)
	return &verdict.Screen{FirstRow: firstRow + len(r.screen.Rows) - len(rows), Rows: rows}
}

func spansOf(row *screen.Row) []verdict.Span {
	spans := []verdict.Span{}
	for text, style := range row.Spans(0) {
		spans = append(spans, spanOf(lex.Copy(text), style))
	}
	if row.ReverseFrom(len(row.Text)) >= 0 && len(spans) > 0 && !spans[len(spans)-1].Reverse {
		spans = append(spans, verdict.Span{Text: " ", Reverse: true}) // the drawn cursor
	}
	return spans
}

// startOf is the whole characters in the text's first limit bytes.
func startOf(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

func spanOf(text string, style screen.Style) verdict.Span {
	hex := func(color screen.Color) string {
		if color == 0 {
			return ""
		}
		return fmt.Sprintf("#%06x", color.RGB())
	}
	return verdict.Span{
		Text: text, FG: hex(style.FG), BG: hex(style.BG),
		Bold: style.Has(screen.Bold), Faint: style.Has(screen.Faint), Italic: style.Has(screen.Italic),
		Underline: style.Has(screen.Underline), Reverse: style.Has(screen.Reverse), Strike: style.Has(screen.Strike),
	}
}
