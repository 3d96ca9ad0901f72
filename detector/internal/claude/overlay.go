package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// noteOverlay takes a further sign. Another conversation outranks whatever is open within it, and a named
// overlay outranks one that is only known to take keys.
func (f *footer) noteOverlay(kind verdict.Overlay, row int) {
	if f.overlay.Kind == "" || f.overlay.Kind == verdict.OverlayOther || isOtherConversation(kind) {
		f.overlay = judge.Overlay{Kind: kind, Row: row}
	}
}

func isOtherConversation(kind verdict.Overlay) bool {
	return kind == verdict.OverlayAgents || kind == verdict.OverlaySubagent
}

// overlay is what is open around a box of the pane's own conversation.
func (r *reader) overlay() judge.Overlay {
	switch {
	case r.box.menu != "":
		return judge.Overlay{Kind: r.box.menu, Row: r.box.menuRow}
	case r.footer.overlay.Kind == "" && r.turn.scrolledUp:
		return judge.Overlay{Kind: verdict.OverlayOther, Row: r.turn.pillRow}
	}
	return r.footer.overlay
}

// footerOverlay is what one row under the box shows to be open, or "".
func (r *reader) footerOverlay(text lex.Lowered, mode verdict.Mode, belowFirstRow bool) verdict.Overlay {
	switch {
	case r.phrases.Search.Open(text):
		return verdict.OverlaySearch
	case belowFirstRow && r.phrases.Help.Open(text):
		return verdict.OverlayHelp
	case r.leavesMainAgent(text):
		return verdict.OverlaySubagent
	case r.isPanelPointer(text):
		return verdict.OverlayOther
	case r.glyphs.Reply.Open(text): // an entry of the agents panel keeps its hints while the box has the keys
	case mode == verdict.ModeUnknown && r.phrases.AgentsHint.In(text):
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
	if !hollow {
		return false
	}
	name, _, _ = strings.Cut(name, "  ")
	return r.phrases.MainAgent.Equal(name)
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
		if name == "enter" || name == "space" || len(name) == 1 && lex.IsLetter(name[0]) {
			return true
		}
	}
	return strings.HasPrefix(key, "↑") && strings.HasSuffix(key, "↓")
}

// isPanelPointer reports the row that has the focus in the agents panel: "❯ ● main".
func (r *reader) isPanelPointer(text string) bool {
	entry, pointed := r.glyphs.Prompt.Cut(text)
	return pointed && (r.glyphs.Reply.Open(entry) || r.glyphs.Agent.Open(entry))
}
