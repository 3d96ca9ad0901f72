package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// footer is what stands under the box: a status line that users can change or remove, and hints.
//
//	gpt-6 default · ~/demo · Fix the sign
//	← for agents · esc to interrupt            Plan mode (shift+tab to cycle)
type footer struct {
	rows page.Span
	// familiar says that it looks like Codex's.
	familiar bool
	// hintRow is the last row with a known hint.
	hintRow int

	empty bool // the box holds no draft
	idle  bool // the hint that a busy one would replace
	busy  bool // a turn runs
	// fullScreen says that it is of a release that pins a prompt to the top row.
	fullScreen bool
	// armed says that the next key may quit, or edit an earlier prompt.
	armed      bool
	scrolledUp bool
	// side says that the box is another thread's, and pursuesGoal that one turn will follow another.
	side, pursuesGoal bool

	shellMode, planMode  bool
	vimNormal, vimInsert bool

	overlay judge.Overlay
}

func (r *reader) readFooter(rows page.Span) {
	f := &r.footer
	f.rows = rows
	f.hintRow = rows.From
	for i := rows.From; i < rows.To; i++ {
		row := &r.Rows[i]
		for hint, offset := range hints(row) {
			if r.noteHint(hint, i, offset > row.Indent || row.Indent > bodyIndent) {
				f.familiar = true
				f.hintRow = i
			}
		}
	}
	// The help lists keys that work only during a turn.
	f.busy = f.busy && f.overlay.Kind != verdict.OverlayHelp
	if !rows.Empty() && !f.familiar {
		row := &r.Rows[rows.From]
		isStatusLine := row.Indent == bodyIndent && strings.Contains(row.Text, " · ")
		f.familiar = isStatusLine || r.phrases.ContextLeft.In(row.Text)
	}
}

// noteHint is false for words that are no hint. A mode never leads its row.
func (r *reader) noteHint(hint string, row int, trailing bool) bool {
	f, p := &r.footer, r.phrases
	open := func(kind verdict.Overlay) { f.overlay = judge.Overlay{Kind: kind, Row: row} }
	f.fullScreen = f.fullScreen || p.HintFullScreen.Open(hint)
	switch {
	case p.HintEmpty.Open(hint):
		f.empty = true
		f.idle = f.idle || p.HintIdle.Open(hint)
	case p.HintBusy.Open(hint):
		f.busy = true
	case p.HintArmed.Open(hint):
		f.armed = true
	case p.HintHelp.Open(hint):
		open(verdict.OverlayHelp)
	case p.HintSearch.Open(hint):
		open(verdict.OverlaySearch)
	case p.HintMention.Open(hint):
		open(verdict.OverlayFileMenu)
	case p.ScrolledUp.In(hint):
		f.scrolledUp = true
	case p.HintSide.Open(hint):
		f.side = true
	case !trailing:
		return false
	case p.HintGoal.Open(hint):
		f.pursuesGoal = true
	case p.HintShell.Equal(hint):
		f.shellMode = true
	case p.HintVimNormal.Equal(hint):
		f.vimNormal = true
	case p.HintVimInsert.Equal(hint):
		f.vimInsert = true
	case namesMode(p.ModePlan, hint):
		f.planMode = true
	default:
		return false
	}
	return true
}

// namesMode is false for a thread's name that only starts with the mode's.
func namesMode(names lex.Phrases, hint string) bool {
	name, _, _ := strings.Cut(hint, " (")
	return names.Equal(name)
}
