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
	const longest = 64
	var found []agent.Fold
	for at := range len(shown) {
		if shown[at] != '[' {
			continue
		}
		inside, _, closed := strings.Cut(shown[at+1:min(len(shown), at+longest)], "]")
		count, named := strings.CutPrefix(lex.OneLine(inside), "Pasted Content ")
		if chars, unit, counted := lex.CutNumber(count); closed && named && counted && unit == " chars" {
			found = append(found, agent.Fold{From: at, To: at + len(inside) + len("[]"), LineEnds: -1, Chars: chars})
		}
	}
	return found
}
