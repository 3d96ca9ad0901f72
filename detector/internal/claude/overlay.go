package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// overlay is something open that takes keys away from the box, and the row that shows it. The zero value
// is none.
type overlay struct {
	kind verdict.Overlay
	row  int
}

// note takes a further sign. Another conversation outranks whatever is open within it, and a named
// overlay outranks one that is only known to take keys.
func (o *overlay) note(kind verdict.Overlay, row int) {
	if seen := (overlay{kind, row}); o.kind == "" || o.kind == verdict.OverlayOther || seen.isOtherConversation() {
		*o = seen
	}
}

func (o *overlay) isOtherConversation() bool {
	return o.kind == verdict.OverlayAgents || o.kind == verdict.OverlaySubagent
}

// overlay is what is open around a box of the pane's own conversation.
func (r *reader) overlay(out *outcome) overlay {
	switch {
	case r.box.menu != "":
		return overlay{r.box.menu, r.box.menuRow}
	case r.footer.overlay.kind != "":
		return r.footer.overlay
	case r.turn.scrolledUp:
		return overlay{verdict.OverlayOther, r.turn.pillRow}
	case out.survey != nil:
		return overlay{verdict.OverlaySurvey, out.survey.rows.from}
	}
	return overlay{kind: verdict.OverlayNone}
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
