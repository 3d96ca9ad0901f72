package claude

import (
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/verdict"
)

// footer is what the rows under the box say. A custom status line is drawn among them and can hold
// anything, so the hints are read from one row only: the one most surely Claude Code's own.
type footer struct {
	rows    span
	hintRow int
	hints   lex.Lowered // that row's text
	mode    verdict.Mode
	// familiar says that some row is Claude Code's, and foreignIndent that one is indented as its never are.
	familiar, foreignIndent bool
	idle, busy, vimInsert   bool
	// continues says that a turn which a limit has stopped will go on by itself.
	continues   bool
	overlay     verdict.Overlay // "" if none
	overlayRow  int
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

func (r *reader) readFooter(rows span) {
	f := footer{rows: rows, mode: verdict.ModeUnknown}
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
		text := lex.Lower(row.Trimmed())
		if rank, mode := r.rankHints(text, best); rank > noHint {
			best = rank
			f.hintRow = i
			f.hints = text
			f.mode = mode
		}
		if overlay := r.footerOverlay(text, i > rows.from); overlay != "" {
			f.open(overlay, i)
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

// open notes an overlay. Another conversation outranks whatever is open within it, and a named overlay
// one that is only known to take keys.
func (f *footer) open(overlay verdict.Overlay, row int) {
	if f.overlay == "" || f.overlay == verdict.OverlayOther || overlay == verdict.OverlayAgents || overlay == verdict.OverlaySubagent {
		f.overlay = overlay
		f.overlayRow = row
	}
}

func (f *footer) showsOtherConversation() bool {
	return f.overlay == verdict.OverlayAgents || f.overlay == verdict.OverlaySubagent
}

// rankHints is noHint for a row that ranks under atLeast. Of equal rows the lowest wins, as a status
// line is drawn above the hints.
func (r *reader) rankHints(text lex.Lowered, atLeast int) (rank int, mode verdict.Mode) {
	mode = r.modeOf(text)
	switch {
	case mode != verdict.ModeUnknown:
		return modeHint, mode
	case atLeast <= idleHint && r.phrases.HintIdle.In(text):
		return idleHint, mode
	case atLeast <= busyHint && r.phrases.HintBusy.In(text):
		return busyHint, mode
	case atLeast == noHint && (r.phrases.HintOther.In(text) || r.countBackground(text).Running):
		return otherHint, mode
	}
	return noHint, mode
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

func (r *reader) footerOverlay(text lex.Lowered, belowFirstRow bool) verdict.Overlay {
	switch {
	case r.phrases.Search.Open(text):
		return verdict.OverlaySearch
	case belowFirstRow && r.phrases.Help.Open(text):
		return verdict.OverlayHelp
	case r.leavesMainAgent(text):
		return verdict.OverlaySubagent
	case r.isPanelPointer(text):
		return verdict.OverlayOther
	case r.modeOf(text) == verdict.ModeUnknown && r.phrases.AgentsHint.In(text):
		return verdict.OverlayAgents
	case r.rebindsKey(text):
		return verdict.OverlayOther
	}
	return ""
}

// leavesMainAgent reports "◯ main" in the agents panel, where the conversation on screen has the full dot.
func (r *reader) leavesMainAgent(text string) bool {
	entry, _ := r.glyphs.Prompt.Cut(text)
	name, hollow := r.glyphs.Agent.Cut(entry)
	name, _, _ = strings.Cut(name, "  ")
	return hollow && r.phrases.MainAgent.Equal(name)
}

// rebindsKey reports a hint such as "x to stop", which gives another meaning to a key that a prompt needs.
func (r *reader) rebindsKey(text lex.Lowered) bool {
	for rest := text; ; {
		before, after, found := strings.Cut(rest, " to ")
		if !found {
			return false
		}
		at := strings.LastIndexByte(before, ' ') + 1
		key, lead := before[at:], strings.TrimSuffix(before[:at], "press ")
		opensHint := lead == "" && len(rest) == len(text) || strings.HasSuffix(lead, "· ") || strings.HasSuffix(lead, "  ")
		if opensHint && isPromptKey(key) && !r.phrases.HintSend.Open(rest[at:]) {
			return true
		}
		rest = after
	}
}

// isPromptKey reports the name of a key with which a prompt is typed or sent. Arrows count as a pair,
// since they then move a pointer that has taken the focus.
func isPromptKey(key string) bool {
	for name := range strings.SplitSeq(key, "/") {
		if name == "enter" || name == "return" || name == "space" || len(name) == 1 && lex.IsLetter(name[0]) {
			return true
		}
	}
	return key == "↑/↓" || key == "↑↓"
}

// isPanelPointer reports the row that has the focus in the agents panel: "❯ ● main".
func (r *reader) isPanelPointer(text string) bool {
	entry, pointed := r.glyphs.Prompt.Cut(text)
	return pointed && (r.glyphs.Reply.Open(entry) || r.glyphs.Agent.Open(entry))
}
