package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// findOtherConversation looks for the signs that a prompt in the box would not go to this pane's own
// conversation. Small panes hide most of them, so any one is enough. The transcript is then not the pane's
// own either, and is dropped.
//
//	❯ describe a task for a new session         ❯ Message @general-purpose…
//	───────────────────────────────────         ───────────────────────────
//	  enter to return · space to reply            ◯ main
//	                                              ● general-purpose
func (r *reader) findOtherConversation() {
	text := r.box.firstLine()
	addresses := func(phrases lex.Phrases) bool {
		return phrases.Open(text) && (!r.colored || r.boxStyle().generated())
	}
	switch {
	case isOtherConversation(r.footer.overlay.Kind):
	case addresses(r.phrases.AgentsPlaceholder), !r.footer.familiar && r.underAgentsBanner():
		r.footer.noteOverlay(verdict.OverlayAgents, r.box.rows.From+1)
	case addresses(r.phrases.SubagentPlaceholder), r.promptIsFromMain():
		r.footer.noteOverlay(verdict.OverlaySubagent, r.box.rows.From+1)
	default:
		return
	}
	r.dropTurn()
}

func (r *reader) dropTurn() {
	r.turn = turnLayout{familiar: true}
	r.blocks = r.blocks[:0]
}

// promptIsFromMain reports the "› From main" above the task that a subagent was given.
func (r *reader) promptIsFromMain() bool {
	above := r.turn.rows.From - 1
	if above < 0 {
		return false
	}
	_, words, _ := strings.Cut(r.Rows[above].Text, " ")
	return r.Rows[above].AtMargin() && !r.glyphs.Reply.Open(r.Rows[above].Text) && r.phrases.SubagentTask.Equal(words)
}

// underAgentsBanner reports a box right under the agents list, whose banner counts its sessions.
func (r *reader) underAgentsBanner() bool {
	for i := r.box.rows.From - 1; i >= 0 && !r.isRule(&r.Rows[i]) && !r.glyphs.Reply.Open(r.Rows[i].Text); i-- {
		if row := &r.Rows[i]; r.glyphs.Banner.Open(row.Trimmed()) {
			return r.phrases.AgentsBanner.In(lex.Lower(row.Text))
		}
	}
	return false
}

// findAgentsList looks for the agents list where it has no whole box: a session's preview has taken its
// place, or a small pane has pushed its end off.
func (r *reader) findAgentsList() bool {
	const tallestEnd = 6
	end := page.Rows(max(0, len(r.Rows)-tallestEnd), len(r.Rows))
	for i := end.To - 1; i >= end.From; i-- {
		row := &r.Rows[i]
		if !r.isRule(row) && !strings.HasPrefix(row.Text, frameBottom) {
			continue
		}
		r.readFooter(page.Rows(i+1, end.To))
		text := ""
		if i+1 < end.To {
			text, _ = r.glyphs.Prompt.Cut(r.Rows[i+1].Text)
		}
		if r.footer.overlay.Kind != verdict.OverlayAgents && !r.phrases.AgentsPlaceholder.Open(text) {
			return false
		}
		r.footer.noteOverlay(verdict.OverlayAgents, i+1)
		return true
	}
	return false
}

// addressesAnother reports generated words that may invite a message to someone else, in a wording that
// the vocabulary lacks. A suggestion mentions only files, and trails off only where the pane cuts it.
func (r *reader) addressesAnother(box *verdict.Input) bool {
	const rightMargin = 8
	text := box.Suggestion + box.Placeholder
	if r.phrases.Placeholder.Open(text) {
		return false
	}
	for word := range strings.FieldsSeq(text) {
		if strings.HasPrefix(word, "@") && !strings.ContainsAny(strings.TrimRight(word, "."), "/.") {
			return true
		}
	}
	return trailsOff(text) && lex.Width(text) < r.box.width-rightMargin || r.phrases.Elsewhere.In(lex.Lower(text))
}
