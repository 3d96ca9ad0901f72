package detector

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/panesense/panesense/detector/internal/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// Bounds on an explanation, so that its size does not follow that of the capture.
const (
	mostEvidence    = 200
	mostScreenRows  = 1200
	mostScreenSpans = 20_000
)

// explain turns the reader's indexes into rows of the capture, and adds the decoded screen.
func (r *reading) explain(v *Verdict) {
	var e agent.Explanation
	if r.winner != nil {
		e = r.winner.Explain(v)
	}
	rows, firstRow := r.screen.Rows, 1+bytes.Count(r.capture[:r.screen.Skipped], []byte{'\n'})
	slices.SortStableFunc(e.Evidence, func(a, b Evidence) int { return cmp.Compare(a.Row, b.Row) })
	v.Evidence = append([]Evidence{}, e.Evidence[max(0, len(e.Evidence)-mostEvidence):]...)
	for i := range v.Evidence {
		each := &v.Evidence[i]
		each.Text = lex.Copy(rows[each.Row].Trimmed())
		each.Row += firstRow
	}
	region := func(part agent.Rows) *Region {
		for part.From < part.To && rows[part.From].Blank() {
			part.From++
		}
		if part.From >= part.To {
			return nil
		}
		return &Region{First: firstRow + part.From, Last: firstRow + part.To - 1}
	}
	v.Regions = &Regions{LatestTurn: region(e.LatestTurn), Box: region(e.Box), Footer: region(e.Footer), Dialog: region(e.Dialog)}
	v.Screen = r.styledRows(firstRow)
}

func (r *reading) styledRows(firstRow int) *Screen {
	var rows [][]Span
	for i, count := len(r.screen.Rows)-1, 0; i >= 0 && len(rows) < mostScreenRows && count < mostScreenSpans; i-- {
		spans := []Span{}
		for text, style := range r.screen.Rows[i].Spans(0) {
			if count++; count <= mostScreenSpans {
				spans = append(spans, spanOf(lex.Copy(text), style))
			}
		}
		if r.screen.Rows[i].ReverseFrom(len(r.screen.Rows[i].Text)) >= 0 && len(spans) > 0 && !spans[len(spans)-1].Reverse {
			spans = append(spans, Span{Text: " ", Reverse: true}) // the drawn cursor
		}
		rows = append(rows, spans)
	}
	slices.Reverse(rows)
	return &Screen{FirstRow: firstRow + len(r.screen.Rows) - len(rows), Rows: append([][]Span{}, rows...)}
}

func spanOf(text string, style screen.Style) Span {
	hex := func(color screen.Color) string {
		if color == 0 {
			return ""
		}
		return fmt.Sprintf("#%06x", color.RGB())
	}
	return Span{
		Text: text, FG: hex(style.FG), BG: hex(style.BG),
		Bold: style.Has(screen.Bold), Faint: style.Has(screen.Faint), Italic: style.Has(screen.Italic),
		Underline: style.Has(screen.Underline), Reverse: style.Has(screen.Reverse), Strike: style.Has(screen.Strike),
	}
}
