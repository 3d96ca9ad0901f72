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
	var found []agent.Fold
	for at, chip := range lex.Chips(shown) {
		_, count, _ := strings.Cut(chip, "~")
		if lines, _, counted := lex.CutNumber(count); counted && strings.HasPrefix(chip, "[Pasted") {
			found = append(found, agent.Fold{From: at, To: at + len(chip), LineEnds: lines - 1, Chars: -1})
		}
	}
	return found
}
