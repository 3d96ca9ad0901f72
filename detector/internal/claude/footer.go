package claude

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// footer is what the rows under the box say. A custom status line is drawn among them and can hold
// anything, so the hints are read from one row only: the one most surely Claude Code's own.
type footer struct {
	rows    page.Span
	hintRow int
	hints   lex.Lowered // that row's text
	mode    verdict.Mode
	// familiar says that some row is Claude Code's, and foreignIndent that one is indented as its never are.
	familiar, foreignIndent bool
	idle, busy, vimInsert   bool
	// continues says that a turn which a limit has stopped will go on by itself.
	continues   bool
	overlay     judge.Overlay
	panelAgents int
}

// How surely a footer row is Claude Code's own.
const (
	noHint = iota
	otherHint
	busyHint
	idleHint
	modeHint
)

func (r *reader) readFooter(rows page.Span) {
	f := footer{rows: rows, mode: verdict.ModeUnknown}
	best := noHint
	for i := rows.From; i < rows.To; i++ {
		row := &r.Rows[i]
		if row.Blank() {
			continue
		}
		if row.Indent == 1 {
			f.foreignIndent = true
			continue
		}
		text := lex.Lower(row.Trimmed())
		mode := r.modeOf(text)
		if rank := r.rankHints(text, mode, best); rank > noHint {
			best = rank
			f.hintRow = i
			f.hints = text
			f.mode = mode
		}
		if kind := r.footerOverlay(text, mode, i > rows.From); kind != "" {
			f.noteOverlay(kind, i)
		}
		if entry, _ := r.glyphs.Prompt.Cut(text); r.glyphs.Agent.Open(entry) && best > noHint {
			f.panelAgents++
		}
		f.continues = f.continues || r.phrases.Continues.Open(text)
		f.vimInsert = f.vimInsert || r.phrases.VimInsert.Open(text)
	}
	f.familiar = best > noHint
	f.idle = r.phrases.HintIdle.In(f.hints)
	f.busy = !f.idle && r.phrases.HintBusy.In(f.hints)
	if f.idle && f.mode == verdict.ModeUnknown { // versions that do not name the default mode show this hint only in it
		f.mode = verdict.ModeDefault
	}
	r.footer = f
}

// hasForeignHint reports a footer row that ends as another program's is known to.
func (r *reader) hasForeignHint() bool {
	return slices.ContainsFunc(r.Rows[r.footer.rows.From:r.footer.rows.To], func(row screen.Row) bool {
		return r.phrases.OtherFooter.Equal(strings.TrimSpace(row.Text[strings.LastIndex(row.Text, "  ")+1:]))
	})
}

// rankHints is noHint for a row that ranks under atLeast. Of equal rows the lowest wins, as a status
// line is drawn above the hints.
func (r *reader) rankHints(text lex.Lowered, mode verdict.Mode, atLeast int) int {
	switch {
	case mode != verdict.ModeUnknown:
		return modeHint
	case atLeast <= idleHint && r.phrases.HintIdle.In(text):
		return idleHint
	case atLeast <= busyHint && r.phrases.HintBusy.In(text):
		return busyHint
	case atLeast == noHint && (r.phrases.HintOther.In(text) || r.countBackground(text).Running):
		return otherHint
	}
	return noHint
}

// modeOf reads a row such as "-- INSERT -- ⏵⏵ accept edits on (shift+tab to cycle)".
func (r *reader) modeOf(text lex.Lowered) verdict.Mode {
	text = strings.TrimLeft(text[r.phrases.VimInsert.Size(text):], " ")
	count, words := r.glyphs.Mode.Run(text)
	if count == 0 {
		return verdict.ModeUnknown
	}
	words = strings.TrimLeftFunc(words, func(char rune) bool { return char == ' ' || char >= utf8.RuneSelf })
	switch p := r.phrases; {
	case p.ModeDefault.Open(words):
		return verdict.ModeDefault
	case p.ModeAcceptEdits.Open(words):
		return verdict.ModeAcceptEdits
	case p.ModePlan.Open(words):
		return verdict.ModePlan
	case p.ModeBypass.Open(words):
		return verdict.ModeBypass
	case p.ModeDontAsk.Open(words):
		return verdict.ModeDontAsk
	case p.ModeAuto.Open(words):
		return verdict.ModeAuto
	}
	return verdict.ModeUnknown
}
