package drive

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"

	"github.com/panesense/panesense/detector/agent"
)

// CheckPrompt refuses a prompt that would not stay text in any agent.
func CheckPrompt(prompt string, command bool) error {
	if err := checkText("the prompt", prompt); err != nil {
		return err
	}
	if !command && hasCommandMark(prompt) {
		return invalid("the prompt", "it starts with / or !, which makes it a command, and command is not true")
	}
	return nil
}

func checkText(subject, text string) error {
	if !utf8.ValidString(text) {
		return invalid(subject, "it is not UTF-8")
	}
	// An escape could end the paste, and the rest would then be keys.
	if at := strings.IndexFunc(text, func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }); at >= 0 {
		char, _ := utf8.DecodeRuneInString(text[at:])
		return invalid(subject, fmt.Sprintf("it has the control character %U at byte %d, and only newline and tab are allowed", char, at))
	}
	if !strings.ContainsFunc(text, isInk) {
		return invalid(subject, "it is blank")
	}
	return nil
}

// hasCommandMark looks past whatever an agent might trim.
func hasCommandMark(prompt string) bool { return strings.IndexAny(trimToInk(prompt), "/!") == 0 }

// isCommand reports whether the agent might run a prompt itself.
func (p *Pane) isCommand(prompt string) bool {
	prompt = trimToInk(prompt)
	return hasCommandMark(prompt) || p.habits.Command(prompt) != agent.NoCommand || slices.Contains(p.keyboard().Quits, prompt)
}

// padded adds a space to a text whose end would take Submit for itself: a backslash makes it a newline, and
// a popup makes it a choice. Agents trim the space again.
func (p *Pane) padded(text string) string {
	if !p.folds(text) && (strings.HasSuffix(text, `\`) || p.opensPopup(text)) {
		return text + " "
	}
	return text
}

func (p *Pane) folds(paste string) bool {
	most := p.keyboard().Unfolded
	return most.Chars > 0 && (strings.Count(paste, "\n") > most.LineEnds || utf8.RuneCountInString(paste) > most.Chars)
}

func (p *Pane) opensPopup(text string) bool {
	return strings.ContainsAny(text[strings.LastIndexAny(text, " \t\n")+1:], p.keyboard().Popups)
}

// pieces parts a text that a small box might not show whole. Each piece is seen with what stands before it,
// so that a person's key cannot scroll out of sight. They are of even size: a lone path could become an attachment.
func (p *Pane) pieces(text string) (found []string) {
	const widest, longestWord, mostRows = 90, 12, 2
	width := displaywidth.String(text)
	size := width/(width/widest+1) + 1
	from, taken, rows := 0, 0, 0
	for chars := graphemes.FromString(text); chars.Next(); {
		taken += displaywidth.String(chars.Value())
		rows += strings.Count(chars.Value(), "\n")
		isFull := rows > mostRows || taken >= size && strings.TrimSpace(chars.Value()) == "" || taken >= size+longestWord
		if isFull && chars.End() < len(text) && !p.opensPopup(text[:chars.End()]) && !endsInQuotation(text[:chars.End()]) {
			found = append(found, text[from:chars.End()])
			from, taken, rows = chars.End(), 0, 0
		}
	}
	return append(found, text[from:])
}

// endsInQuotation reports a last line that starts with ">". Codex would quote each line of a paste that followed.
func endsInQuotation(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text[strings.LastIndexByte(text, '\n')+1:], " \t"), ">")
}

// isInk is false for what a screen does not reliably show: white space, which wrapping changes, and the
// joiners and marks that agents and terminals drop.
func isInk(char rune) bool {
	return char > ' ' && (char < utf8.RuneSelf || !unicode.IsSpace(char) && !unicode.In(char, unicode.Cf, unicode.Mn, unicode.Me))
}

func trimToInk(text string) string {
	return strings.TrimFunc(text, func(char rune) bool { return !isInk(char) })
}

// ink is what is the same in a text and in any drawing of it in a box. A run of emoji counts as one, whichever
// they are: where agent and terminal disagree on their widths, parts of them are drawn over.
func ink(text string) string {
	const firstEmoji, anyEmoji = '☀', '☺'
	var last rune
	return strings.Map(func(char rune) rune {
		if char >= firstEmoji && unicode.In(char, unicode.So, unicode.Sk) {
			char = anyEmoji
		}
		if !isInk(char) || char == anyEmoji && last == anyEmoji {
			return -1
		}
		last = char
		return char
	}, norm.NFD.String(text))
}
