package drive

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/agent"
)

// CleanPrompt returns a prompt as it will be typed. It refuses one that would not stay text in any agent.
func CleanPrompt(prompt string, command bool) (string, error) {
	prompt, err := cleanText("the prompt", prompt)
	if err == nil && !command && agent.CommandByMark(trimToVisible(prompt)) != agent.NoCommand {
		err = invalid("the prompt", "its first line starts with /name or !, which makes it a command, and command is not true")
	}
	return prompt, err
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n")
	// colourCodes is what programs print to style their output: colours, the erasing that grep adds to those,
	// the reset of tput, and links.
	colourCodes = regexp.MustCompile(`\x1b(?:\[[0-9;:]*[mK]|\(B|\]8;[^\x1b\a\n]*(?:\a|\x1b\\))`)
)

func cleanText(subject, text string) (string, error) {
	text = colourCodes.ReplaceAllString(lineEnds.Replace(strings.TrimPrefix(text, "\ufeff")), "")
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) {
			return "", invalid(subject, fmt.Sprintf("line %d is not UTF-8", number))
		}
		// An escape could end the paste, and the rest would then be keys.
		if at := strings.IndexFunc(line, func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }); at >= 0 {
			char, _ := utf8.DecodeRuneInString(line[at:])
			return "", invalid(subject, fmt.Sprintf("line %d has the control character %U", number, char))
		}
	}
	if !strings.ContainsFunc(text, isVisible) {
		return "", invalid(subject, "it is blank")
	}
	return text, nil
}

// isCommand reports whether the agent might run a prompt itself. It looks past whatever an agent might trim.
func (p *Pane) isCommand(prompt string) bool {
	prompt = trimToVisible(prompt)
	return p.habits.Command(prompt) != agent.NoCommand || slices.Contains(p.keyboard().Quits, prompt)
}
