package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// isSurvey reports a question above the box that takes single keys for its answer:
//
//	● How is Claude doing this session? (optional)
//	  1: Bad    2: Fine   3: Good   0: Dismiss
func (r *reader) isSurvey(i int, words string, turn page.Span) bool {
	const tallestSurvey = 10
	bullet, known := r.Rows[i].LeadStyle(), r.phrases.Survey.Open(words)
	if known && (!r.colored || painted(bullet)) {
		return true
	}
	if !known && hasColor(bullet) && !painted(bullet) {
		return false
	}
	asks := strings.Contains(words, "?")
	for next := i + 1; next < min(turn.To, i+tallestSurvey) && r.Rows[next].Indent >= bodyIndent; next++ {
		text := r.Rows[next].Trimmed()
		if asks && listsKeys(text) || (known || painted(bullet)) && r.phrases.Survey.In(lex.Lower(text)) {
			return true
		}
		asks = asks || strings.Contains(text, "?")
	}
	return false
}

// listsKeys reports a row that opens with two answers, each behind its key: "y: Yes    n: No".
func listsKeys(text string) bool {
	isAnswer := func(text string) bool { return len(text) > 3 && text[1:3] == ": " && lex.IsUpper(text[3]) }
	_, second, _ := strings.Cut(text, "  ")
	return isAnswer(text) && isAnswer(strings.TrimLeft(second, " "))
}
