package claude

import (
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// The limits that Claude Code puts on a suggestion. They outlive any change of its style.
const (
	mostSuggestionWords = 12
	longestSuggestion   = 100
)

// envelopeViolations lists why the box's text cannot be a suggestion. Fitting proves nothing.
func (r *reader) envelopeViolations(shown string) []verdict.Violation {
	text := shown
	if strings.Contains(text, "\n") {
		text = lex.OneLine(text)
	}
	found := []verdict.Violation{}
	note := func(violation verdict.Violation, applies bool) {
		if applies {
			found = append(found, violation)
		}
	}
	// A narrow pane ends a cut suggestion with an ellipsis, which is no word.
	note(verdict.ViolationTooManyWords, countWords(strings.TrimSuffix(text, lex.Ellipsis)) > mostSuggestionWords)
	note(verdict.ViolationTooLong, utf8.RuneCountInString(text) > longestSuggestion)
	note(verdict.ViolationMultipleSentences, hasSecondSentence(text))
	note(verdict.ViolationQuestion, strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？"))
	note(verdict.ViolationFormatting, strings.Contains(text, "*") || r.boxHasLineBreak())
	note(verdict.ViolationAssistantVoice, r.phrases.AssistantVoice.Open(text))
	note(verdict.ViolationEvaluative, r.phrases.Praise.In(lex.Lower(text)))
	note(verdict.ViolationBareDone, r.phrases.Discarded.Equal(strings.TrimSuffix(text, ".")))
	return found
}

func countWords(text string) int {
	count := 0
	for range strings.FieldsSeq(text) {
		count++
	}
	return count
}

func hasSecondSentence(text string) bool {
	for i := 0; i+2 < len(text); i++ {
		if (text[i] == '.' || text[i] == '!' || text[i] == '?') && text[i+1] == ' ' && lex.IsUpper(text[i+2]) {
			return true
		}
	}
	return false
}

// boxHasLineBreak tells a typed newline from a soft wrap: the next row's first word would have fitted.
func (r *reader) boxHasLineBreak() bool {
	const rightMargin = 4
	for i := 1; i < len(r.box.body); i++ {
		word, _, _ := strings.Cut(r.box.body[i].Trimmed(), " ")
		if word != "" && lex.Width(r.box.body[i-1].Text)+1+lex.Width(word) <= r.box.width-rightMargin {
			return true
		}
	}
	return false
}
