package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/agent"
	"github.com/panesense/panesense/detector/internal/lex"
)

// folds knows what stands for hidden text by its shape:
//
//	[Pasted text #1 +29 lines]    a paste in the box; one with no line end has no count
//	… +412 lines …                the middle of a very long prompt in the transcript
func folds(shown string) []agent.Fold {
	var found []agent.Fold
	for at := 0; at < len(shown); at++ {
		fold, ok := chipAt(shown, at)
		if !ok {
			fold, ok = elisionAt(shown, at)
		}
		if ok {
			found = append(found, fold)
			at = fold.To - 1
		}
	}
	return found
}

func chipAt(shown string, at int) (agent.Fold, bool) {
	const longest = 64
	if shown[at] != '[' {
		return agent.Fold{}, false
	}
	inside, _, closed := strings.Cut(shown[at+1:min(len(shown), at+longest)], "]")
	name, rest, _ := strings.Cut(inside, "#")
	_, rest, numbered := lex.CutNumber(rest)
	if !closed || !numbered || name == "" || strings.Contains(name, "[") {
		return agent.Fold{}, false
	}
	fold := agent.Fold{From: at, To: at + len(inside) + len("[]"), Chars: -1}
	if _, count, counted := strings.Cut(rest, "+"); counted {
		fold.LineEnds, _, _ = lex.CutNumber(count)
	}
	return fold, true
}

func elisionAt(shown string, at int) (agent.Fold, bool) {
	rest, opens := strings.CutPrefix(shown[at:], ellipsis+" +")
	if !opens {
		return agent.Fold{}, false
	}
	_, rest, counted := lex.CutNumber(rest)
	unit, _, closed := strings.Cut(rest, ellipsis)
	if !counted || !closed || !isOneWord(strings.TrimSpace(unit)) {
		return agent.Fold{}, false
	}
	return agent.Fold{From: at, To: len(shown) - len(rest) + len(unit) + len(ellipsis), LineEnds: -1, Chars: -1}, true
}
