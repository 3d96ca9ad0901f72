package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
)

// folds finds the chips that stand for long pastes in the box. A chip can wrap at any of its spaces. The
// transcript shows a submitted paste in full.
//
//	[Pasted Content 1791 chars]
func folds(shown string) []agent.Fold {
	var found []agent.Fold
	for at, chip := range lex.Chips(shown) {
		count, named := strings.CutPrefix(lex.OneLine(chip), "[Pasted Content ")
		if chars, unit, counted := lex.CutNumber(count); named && counted && unit == " chars]" {
			found = append(found, agent.Fold{From: at, To: at + len(chip), LineEnds: -1, Chars: chars})
		}
	}
	return found
}
