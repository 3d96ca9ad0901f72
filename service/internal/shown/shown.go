// Package shown says whether drawn text is a given text. An agent wraps what it draws, renders its
// Markdown, folds a long paste into a chip, and lets the top scroll off, so the two are seldom equal.
//
// White space never counts. Every other character does, except those marks that Markdown can take away,
// in the places where it can: "5-3" is not "5+3".
package shown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/panesense/panesense/detector/agent"
)

// Typed reports whether an input box holds a text and nothing else. A box draws no Markdown. If cut is set,
// the top of the text may have scrolled out of it. A chip counts if the size that it states is right.
func Typed(text, box string, cut bool, habits *agent.Habits) bool {
	return matches(literal(text), isVisible, text, box, cut, habits)
}

// Prompt reports whether a prompt in the transcript is the given text. If cut is set, it is only the end.
func Prompt(text, drawn string, cut bool, habits *agent.Habits) bool {
	if Typed(text, drawn, cut, habits) {
		return true
	}
	keeps := visibleWhenRendered(text)
	return matches(rendered(norm.NFC.String(text), keeps), keeps, text, drawn, cut, habits)
}

// Resembles reports whether nearly all words of a drawn prompt are the text's, in its order. It allows for any
// rendering, and so it only bears out what something else has shown. If cut is set, it is only the end.
func Resembles(text, drawn string, cut bool, habits *agent.Habits) bool {
	const mostHidden = 80 // letters in a row that a renderer leaves out, as of a link's target
	if folds := habits.Folds(drawn); len(folds) > 0 {
		drawn, cut = drawn[folds[len(folds)-1].To:], true
	}
	words := strings.FieldsFunc(norm.NFC.String(drawn), func(char rune) bool { return !isWord(char) })
	if len(words) > mostWordsCompared {
		words, cut = words[len(words)-mostWordsCompared:], true
	}
	left, found := Words(text), 0
	for _, word := range slices.Backward(words) {
		if at := strings.LastIndex(left, word); at >= 0 && len(left)-at-len(word) <= mostHidden { // wrapping can cut a word
			left = left[:at]
			found++
		}
	}
	return 4*found >= 3*len(words) && (cut || len(left) <= mostHidden)
}

const mostWordsCompared = 200

func matches(p pattern, keeps func(rune) bool, text, drawn string, cut bool, habits *agent.Habits) bool {
	visible := squeeze(drawn, keeps)
	if len(visible) > 0 && (p.is(visible) || cut && p.endsWith(visible)) {
		return true
	}
	folds := habits.Folds(drawn)
	if len(folds) == 0 {
		return false
	}
	before, after := drawn[:folds[0].From], drawn[folds[len(folds)-1].To:]
	if !cut && !p.startsWith(squeeze(before, keeps)) || !p.endsWith(squeeze(after, keeps)) {
		return false
	}
	return cut && Squeeze(after) != "" || foldsHide(text, drawn, folds)
}

// foldsHide reports whether the folds are the size of what is not drawn. Folds that state no size need
// some text beside them, or they would match anything.
func foldsHide(text, drawn string, folds []agent.Fold) bool {
	var total agent.Fold
	var visible strings.Builder
	from, countsLines, countsChars := 0, true, true
	for _, fold := range folds {
		visible.WriteString(drawn[from:fold.From])
		from = fold.To
		countsLines = countsLines && fold.LineEnds >= 0
		countsChars = countsChars && fold.Chars >= 0
		total.LineEnds += fold.LineEnds
		total.Chars += fold.Chars
		total.FewestChars += fold.FewestChars
	}
	visible.WriteString(drawn[from:])
	beside := strings.TrimSpace(visible.String())
	switch {
	case len(Squeeze(beside)) >= len(Squeeze(text)), len(text) < total.FewestChars:
		return false
	case countsLines && !isAbout(total.LineEnds, text, beside, func(text string) int { return strings.Count(text, "\n") }):
		return false
	case countsChars && !isAbout(total.Chars, text, beside, utf8.RuneCountInString):
		return false
	}
	return countsLines || countsChars || beside != ""
}

// isAbout allows for the white space at a text's ends, which an agent may or may not count, for one line
// end that a shell adds, and for what is drawn beside the folds.
func isAbout(stated int, text, beside string, count func(string) int) bool {
	least := count(strings.TrimSpace(text))
	if beside != "" {
		least -= count(beside) + len("\n\n")
	}
	return stated >= least && stated <= max(count(text), count(strings.TrimSpace(text))+1)
}

// Reply reports whether a drawn reply is the given Markdown. If cut is set, it is only the end.
// Punctuation counts only where there is nothing else, as renderers draw so much of it in their own way.
func Reply(text, drawn string, cut bool) bool {
	keeps := isWord
	if !strings.ContainsFunc(drawn, isWord) {
		keeps = visibleWhenRendered(text)
	}
	p, visible := rendered(norm.NFC.String(text), keeps), squeeze(drawn, keeps)
	return len(visible) > 0 && (p.is(visible) || cut && p.endsWith(visible)) && hasItsRuns(text, visible)
}

// ReplyExactly is [Reply] where punctuation counts too: "8.5%" is not "85%".
func ReplyExactly(text, drawn string, cut bool) bool {
	keeps := visibleWhenRendered(text)
	p, visible := rendered(norm.NFC.String(text), keeps), squeeze(drawn, keeps)
	return Reply(text, drawn, cut) && (p.is(visible) || cut && p.endsWith(visible))
}

// hasItsRuns stands in for order in a table, whose wrapped cells are drawn side by side: most runs of three
// drawn characters must be in the text too.
func hasItsRuns(text string, visible []rune) bool {
	if !strings.Contains(text, "|") {
		return true
	}
	const run = 3
	runs, words := map[[run]rune]bool{}, squeeze(text, isWord)
	for at := 0; at+run <= len(words); at++ {
		runs[[run]rune(words[at:])] = true
	}
	found := 0
	for at := 0; at+run <= len(visible); at++ {
		if runs[[run]rune(visible[at:])] {
			found++
		}
	}
	return 2*found > len(visible)-run
}

func isWord(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

// Words is a text's letters and digits.
func Words(text string) string { return only(norm.NFC.String(text), isWord) }
