package detector

import (
	"strings"
	"unicode/utf8"
)

// footer is what the rows under the box say. A custom status line is drawn among them and can hold
// anything, so the hints are read from one row only: the one most surely Claude Code's own.
type footer struct {
	rows    span
	hintRow int
	hints   lowered // that row's text
	mode    Mode
	// familiar says that some row is Claude Code's, and foreignIndent that one is indented as its never are.
	familiar, foreignIndent bool
	idle, busy, vimInsert   bool
	overlay                 Overlay // "" if none
	overlayRow              int
	panelAgents             int
}

// How surely a footer row is Claude Code's own.
const (
	noHint = iota
	otherHint
	busyHint
	idleHint
	modeHint
)

func (r *reader) readFooter(rows span) {
	f := footer{rows: rows, mode: ModeUnknown}
	best := noHint
	for i := rows.from; i < rows.to; i++ {
		row := &r.rows[i]
		if row.Blank() {
			continue
		}
		if row.Indent == 1 {
			f.foreignIndent = true
			continue
		}
		text := lower(row.Trimmed())
		if rank, mode := r.rankHints(text, best); rank > noHint {
			best, f.hintRow, f.hints, f.mode = rank, i, text, mode
		}
		if overlay := r.footerOverlay(text, i > rows.from); overlay != "" && f.overlay == "" {
			f.overlay, f.overlayRow = overlay, i
		}
		if entry, _ := r.glyphs.Prompt.cut(text); r.glyphs.Agent.open(entry) && best > noHint {
			f.panelAgents++
		}
		f.vimInsert = f.vimInsert || r.phrases.VimInsert.open(text)
	}
	f.familiar = best > noHint
	f.idle = r.phrases.HintIdle.in(f.hints)
	f.busy = !f.idle && r.phrases.HintBusy.in(f.hints)
	if f.idle && f.mode == ModeUnknown { // versions that do not name the default mode show this hint only in it
		f.mode = ModeDefault
	}
	r.footer = f
}

// rankHints is noHint for a row that ranks under atLeast. Of equal rows the lowest wins, as a status
// line is drawn above the hints.
func (r *reader) rankHints(text lowered, atLeast int) (rank int, mode Mode) {
	mode = r.modeOf(text)
	switch {
	case mode != ModeUnknown:
		return modeHint, mode
	case atLeast <= idleHint && r.phrases.HintIdle.in(text):
		return idleHint, mode
	case atLeast <= busyHint && r.phrases.HintBusy.in(text):
		return busyHint, mode
	case atLeast == noHint && (r.phrases.HintOther.in(text) || r.countBackground(text).Running):
		return otherHint, mode
	}
	return noHint, mode
}

// modeOf reads a row such as "-- INSERT -- ⏵⏵ accept edits on (shift+tab to cycle)".
func (r *reader) modeOf(text lowered) Mode {
	text = strings.TrimLeft(text[r.phrases.VimInsert.size(text):], " ")
	count, words := r.glyphs.Mode.run(text)
	if count == 0 {
		return ModeUnknown
	}
	words = strings.TrimLeftFunc(words, func(char rune) bool { return char == ' ' || char >= utf8.RuneSelf })
	switch p := r.phrases; {
	case p.ModeDefault.open(words):
		return ModeDefault
	case p.ModeAcceptEdits.open(words):
		return ModeAcceptEdits
	case p.ModePlan.open(words):
		return ModePlan
	case p.ModeBypass.open(words):
		return ModeBypass
	case p.ModeDontAsk.open(words):
		return ModeDontAsk
	case p.ModeAuto.open(words):
		return ModeAuto
	}
	return ModeUnknown
}

func (r *reader) footerOverlay(text lowered, belowFirstRow bool) Overlay {
	switch {
	case r.phrases.Search.open(text):
		return OverlaySearch
	case belowFirstRow && r.phrases.Help.open(text):
		return OverlayHelp
	case r.isPanelPointer(text):
		return OverlayOther
	}
	return ""
}

// isPanelPointer reports the row that has the focus in the agents panel: "❯ ● main".
func (r *reader) isPanelPointer(text string) bool {
	entry, pointed := r.glyphs.Prompt.cut(text)
	return pointed && (r.glyphs.Reply.open(entry) || r.glyphs.Agent.open(entry))
}
