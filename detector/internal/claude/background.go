package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// background counts work that outlives the turn, from the footer's hints, the agents panel, and an
// end-of-turn row that is the last thing in the transcript.
func (r *reader) background(out *outcome, running bool) verdict.Background {
	work := r.countBackground(r.footer.hints)
	if out.end != nil {
		work.Running = work.Running || out.work.Running || out.end.kind == blockWaiting
		work.Shells = max(work.Shells, out.work.Shells)
		work.Agents = max(work.Agents, out.work.Agents)
	}
	// While a turn runs, the panel also lists the agents that it is waiting for.
	if !running && work.Agents == 0 && r.footer.panelAgents > 0 {
		work.Running = true
		work.Agents = r.footer.panelAgents
	}
	return work
}

// workAfter is the work that an end-of-turn row counts, and whether that will wake the agent. A shell may run for ever.
func (r *reader) workAfter(end *block) (work verdict.Background, wakes bool) {
	text := r.lowered(end)
	work = r.countBackground(text)
	return work, work.Agents > 0 || r.phrases.BackgroundWaking.In(text)
}

func (r *reader) lowered(b *block) lex.Lowered {
	if len(r.below(b.rows)) == 0 { // nothing to join, and so nothing to copy
		return lex.Lower(lex.Valid(strings.TrimSpace(b.text)))
	}
	return lex.Lower(r.sentence(b.text, b.rows))
}

// countBackground reads counts such as "1 shell, 2 local agents".
func (r *reader) countBackground(text lex.Lowered) verdict.Background {
	var work verdict.Background
	for at := range len(text) {
		if !lex.IsDigit(text[at]) || at > 0 && text[at-1] != ' ' {
			continue
		}
		count, rest, _ := lex.CutNumber(text[at:])
		noun, spaced := strings.CutPrefix(rest, " ")
		switch {
		case !spaced || count == 0:
			continue
		case r.phrases.BackgroundShell.Open(noun):
			work.Shells = count
		case r.phrases.BackgroundAgent.Open(noun):
			work.Agents = count
		case !r.phrases.BackgroundOther.Open(noun):
			continue
		}
		work.Running = true
	}
	return work
}
