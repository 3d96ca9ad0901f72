package opencode

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
)

// quits is the bare words on which OpenCode exits.
var quits = []string{"exit", "quit", ":q"}

func command(prompt string) agent.Command {
	if slices.Contains(quits, strings.TrimSpace(prompt)) {
		return agent.SlashCommand
	}
	return agent.CommandByMark(prompt)
}

// folds finds the chips that stand for a paste in the box, such as "[Pasted ~30 lines]". The transcript
// shows all of a prompt.
func folds(shown string) []agent.Fold {
	const opening, longest = "[Pasted", 32
	var found []agent.Fold
	for at := 0; ; at += len(opening) {
		next := strings.Index(shown[at:], opening)
		if next < 0 {
			return found
		}
		at += next
		// A chip can wrap at either of its spaces.
		inside, _, closed := strings.Cut(shown[at:min(len(shown), at+longest)], "]")
		_, count, _ := strings.Cut(inside, "~")
		if lines, _, counted := lex.CutNumber(count); closed && counted {
			found = append(found, agent.Fold{From: at, To: at + len(inside) + len("]"), LineEnds: lines - 1, Chars: -1})
		}
	}
}
