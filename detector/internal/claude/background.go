package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// background counts work that outlives the turn, from the footer's hints, the agents panel, and an
// end-of-turn row that is the last thing in the transcript.
func (r *reader) background(l *judge.Layout) verdict.Background {
	work := r.countBackground(r.footer.hints)
	if end := l.Turn.End; end != nil {
		after := r.countBackground(r.Lowered(end.Head, end.Rows))
		work = verdict.Background{Running: work.Running || after.Running, Shells: max(work.Shells, after.Shells), Agents: max(work.Agents, after.Agents)}
	}
	// While a turn runs, the panel also lists the agents that it is waiting for.
	if !l.Running() && work.Agents == 0 && r.footer.panelAgents > 0 {
		work.Running, work.Agents = true, r.footer.panelAgents
	}
	return work
}

// wakes reports an end-of-turn row that counts work which will wake the agent. A shell may run for ever.
func (r *reader) wakes(end *judge.Block) bool {
	text := r.Lowered(end.Head, end.Rows)
	return r.countBackground(text).Agents > 0 || r.phrases.BackgroundWaking.In(text)
}

// waits reports the "✻ Waiting for 1 background agent" that stands in for an end-of-turn row.
func (r *reader) waits(end *judge.Block) bool {
	return end != nil && r.phrases.Waiting.Open(end.Head) && durationEnd(end.Head) == 0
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
