package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
)

// shortestFoldedLine is under the length from which a paste with no line end becomes a chip.
const shortestFoldedLine = 500

// folds knows what stands for hidden text by its shape:
//
//	[Pasted text #1 +29 lines]       a paste in the box; one with no line end has no count
//	… +53 lines                      the rest of a queued message
//	──── (555 lines hidden) ────     the middle of a very long prompt, which can be counted in KB too
func folds(shown string) []agent.Fold {
	var found []agent.Fold
	from := 0
	for line := range strings.Lines(shown) {
		if isElision(strings.TrimSpace(line)) {
			found = append(found, agent.Fold{From: from, To: from + len(line), LineEnds: -1, Chars: -1})
		}
		from += len(line)
	}
	for at, chip := range lex.Chips(shown) {
		if fold, folded := foldOf(chip); folded {
			fold.From, fold.To = at, at+len(chip)
			found = append(found, fold)
		}
	}
	slices.SortFunc(found, func(a, b agent.Fold) int { return a.From - b.From })
	return found
}

// isElision reports a row with a count and a word or two, behind an ellipsis or inside a rule.
func isElision(row string) bool {
	inside := strings.Trim(row, "─… ")
	_, words, counted := lex.CutNumber(strings.TrimLeft(inside, "(+~"))
	return inside != row && counted && strings.ContainsAny(inside[:1], "(+") && strings.Count(words, " ") <= 3 &&
		!strings.Contains(words, "[")
}

func foldOf(chip string) (agent.Fold, bool) {
	name, rest, _ := strings.Cut(chip[1:], "#")
	_, rest, numbered := lex.CutNumber(rest)
	fold := agent.Fold{Chars: -1}
	_, count, counted := strings.Cut(rest, "+")
	switch {
	case counted:
		fold.LineEnds, _, _ = lex.CutNumber(count)
	case strings.Contains(name, "text"):
		fold.FewestChars = shortestFoldedLine
	default: // an image, in place of its path
		fold.LineEnds = -1
	}
	return fold, numbered && name != ""
}
