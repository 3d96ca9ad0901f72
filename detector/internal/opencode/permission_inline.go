package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// readInlinePermission reads a permission of version 1.0, or is nil. That version asks in the tool's own
// panel, and leaves the box and a busy footer in view. A tool's output could read the same, so it has no keys.
//
//	┃  $ touch out.txt                          ┃
//	┃                                           ┃
//	┃  Permission required to run this tool:    ┃
//	┃                                           ┃
//	┃  enter accept  a accept always  d deny    ┃
//
//	   ▣  Build · Model
func (r *reader) readInlinePermission() *verdict.Dialog {
	sent, _ := r.cutWaiting()
	if r.footer.state != footerBusy || len(sent) < 2 {
		return nil
	}
	b := &sent[len(sent)-2]
	var above []string
	for row := b.text.From; row < b.text.To; row++ {
		words, boxed := r.betweenBars(row)
		if !boxed {
			return nil
		}
		if r.phrases.InlinePermission.Open(words) {
			r.panel = b.rows
			return &verdict.Dialog{
				Kind: verdict.DialogPermission, Question: lex.Copy(words), SubjectTruncated: true,
				Detail: lex.Copy(strings.TrimSpace(strings.Join(above, "\n"))), DetailTruncated: b.cut,
			}
		}
		above = append(above, words)
	}
	return nil
}

func (r *reader) betweenBars(row int) (words string, found bool) {
	words, last := lex.CutLastChar(r.lines[row].words())
	return trimEnd(words), r.lines[row].barred && r.glyphs.Bar.Open(last)
}
