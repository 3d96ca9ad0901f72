package drive

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
	"github.com/clipperhouse/uax29/v2/graphemes"
)

// pastesOf parts a prompt into the pastes that bring it into the box as it is.
func (p *Pane) pastesOf(prompt string, isGuarded bool) (pastes []string) {
	if drops := p.keyboard().Drops; drops != nil {
		prompt = strings.Join(strings.FieldsFunc(prompt, drops), "")
	}
	parts := apartAtImages(prompt)
	// A space keeps the end from taking Submit for itself: a backslash makes that a newline, and a popup makes it a
	// choice. Agents trim the space again.
	if last := len(parts) - 1; !p.folds(parts[last]) && (strings.HasSuffix(prompt, `\`) || p.opensPopup(prompt)) {
		parts[last] += " "
	}
	for _, part := range parts {
		if isGuarded && !p.folds(part) {
			pastes = append(pastes, p.pieces(part)...)
		} else {
			pastes = append(pastes, part)
		}
	}
	return pastes
}

// imagePath is a path that an agent would turn into an attachment, with the line ends around it: one from the root that
// ends a line, or any that is the whole paste. The group is the last letter of its extension.
var imagePath = regexp.MustCompile(`(?i)(?:\A\S*|(?:\A|\s)["']?[/~][^\n]*?)\.(?:pn|jpe?|gi|web|sv|pd)([gfp])["']?[ \t]*(?:\n|\z| /)`)

// apartAtImages cuts each such path before its last letter, so that no paste holds it. Both halves stay out of
// any paste that is folded, as an agent can hand that to the model inside tags.
func apartAtImages(text string) (parts []string) {
	for {
		at := imagePath.FindStringSubmatchIndex(text)
		if at == nil {
			return slices.DeleteFunc(append(parts, text), func(part string) bool { return part == "" })
		}
		end := len(strings.TrimSuffix(text[:at[1]], "/"))
		parts, text = append(parts, text[:at[0]], text[at[0]:at[2]], text[at[2]:end]), text[end:]
	}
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
