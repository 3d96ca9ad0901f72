package service

import (
	"hash/maphash"
	"strings"
	"unicode"
)

// gist is what is left of a prompt however Claude Code draws it. White space follows the pane's width,
// and newer versions render Markdown, which drops or changes its marks and a code block's fences.
func gist(prompt string) string {
	var kept strings.Builder
	for line := range strings.Lines(prompt) {
		if language, fenced := strings.CutPrefix(strings.TrimSpace(line), "```"); fenced && !strings.Contains(language, "`") {
			continue
		}
		for _, char := range line {
			if !unicode.IsSpace(char) && !strings.ContainsRune("`*_#+-", char) {
				kept.WriteRune(char)
			}
		}
	}
	return kept.String()
}

var promptSeed = maphash.MakeSeed()

// promptKey is 0 for a prompt that is not on screen.
func promptKey(prompt string) uint64 {
	if prompt == "" {
		return 0
	}
	return maphash.String(promptSeed, gist(prompt))
}

// isShownAs reports whether a prompt is the one on screen, where Claude Code may have folded a paste
// into a chip or cut the middle out.
func isShownAs(prompt, shown string) bool {
	start, folded := cutAtFold(shown)
	prompt, start = gist(prompt), gist(start)
	if !folded {
		return prompt == start
	}
	return prompt == gist(shown) || len(prompt) > len(start) && strings.HasPrefix(prompt, start)
}

// couldBe reports whether the box's text is the prompt, or as much of it as was typed or in view.
func couldBe(boxText, prompt string) bool {
	start, _ := cutAtFold(boxText)
	return strings.Contains(gist(prompt), gist(start))
}

func cutAtFold(shown string) (start string, folded bool) {
	for at, char := range shown {
		if char == '…' || char == '[' && isChip(shown[at:]) {
			return shown[:at], true
		}
	}
	return shown, false
}

// isChip knows "[Pasted text #1 +29 lines]" and its like by their shape.
func isChip(text string) bool {
	const longest = 64
	inside, _, closed := strings.Cut(text[:min(len(text), longest)], "]")
	name, number, numbered := strings.Cut(inside[1:], "#")
	return closed && numbered && name != "" && number != "" && number[0] >= '0' && number[0] <= '9'
}
