package codex

import (
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// boxReading is what the box holds.
type boxReading struct {
	verdict.Input
	// unproven says that the kind rests on the words alone, which anyone can type.
	unproven bool
	// disabled says that the box takes no text.
	disabled bool
}

// readBox decides whose text is in the box. Codex never leaves it blank, and suggests no prompts: the text is
// a faint placeholder, or a draft.
func (r *reader) readBox() boxReading {
	if r.box.text.empty() {
		return boxReading{Input: agent.NoInput(verdict.InputAbsent)}
	}
	text := r.boxText()
	switch {
	case text == "" && (r.box.shellMode || r.box.bar || r.footer.empty):
		return boxReading{Input: agent.NoInput(verdict.InputEmpty)}
	case text == "": // a draft of white space looks like this
		return boxReading{Input: unattributed("")}
	case r.box.faint && !r.box.shellMode:
		disabled := !r.isPlaceholder(text) && r.phrases.InputDisabled.In(lex.Lower(text))
		return boxReading{Input: placeholder(text, verdict.BasisFaint), disabled: disabled}
	case r.footer.empty && r.isPlaceholder(text) && !r.styled:
		return boxReading{Input: placeholder(text, verdict.BasisKnownPlaceholder, verdict.BasisFooterHint)}
	case r.styled:
		return boxReading{Input: draft(text, verdict.BasisUnstyled)}
	case r.phrases.Placeholder.Equal(text), r.box.bar && r.isPlaceholder(text):
		return boxReading{Input: placeholder(text, verdict.BasisKnownPlaceholder), unproven: true}
	case r.isPlaceholder(text), r.footer.empty:
		return boxReading{Input: unattributed(text)}
	}
	return boxReading{Input: draft(text, verdict.BasisUnstyled)}
}

func (r *reader) boxText() string {
	if r.box.bar {
		return r.barLines(r.box.text)
	}
	twinkles := r.twinkles()
	if !twinkles && !r.boxScrolls() {
		return r.lines(r.box.first, r.box.text)
	}
	lines := []string{r.typedPart(r.box.text.from, r.box.first, twinkles)}
	for i := r.box.text.from + 1; i < r.box.text.to; i++ {
		lines = append(lines, strings.TrimPrefix(r.typedPart(i, r.rows[i].Text, twinkles), "  "))
	}
	return lex.Valid(strings.Join(lines, "\n"))
}

// typedPart is the text of a row of the box, without what Codex draws around it.
func (r *reader) typedPart(row int, text string, twinkles bool) string {
	text = strings.TrimSuffix(text, r.scrollArrow(row))
	if twinkles {
		return withoutDots(text)
	}
	return strings.TrimRight(text, " ")
}

// boxScrolls reports an arrow that points to more of a tall draft:
//
//	› row 43          ↑
//	  row 44
func (r *reader) boxScrolls() bool {
	text := r.box.text
	return text.to-text.from > 1 && (r.scrollArrow(text.from) != "" || r.scrollArrow(text.to-1) != "")
}

// scrollArrow is the arrow at a row's end, if Codex has drawn it: it is faint, or without styles stands apart.
func (r *reader) scrollArrow(i int) string {
	row := &r.rows[i]
	_, size := utf8.DecodeLastRuneInString(row.Text)
	before, last := row.Text[:len(row.Text)-size], row.Text[len(row.Text)-size:]
	if r.glyphs.Scroll.Open(last) && (muted(styleOf(row, last)) || !r.styled && strings.HasSuffix(before, "  ")) {
		return last
	}
	return ""
}

// twinkles reports dots in the box's padding, and so between its words too:
//
//	⠁   ⠈         ⠄          ⢀
//	›⠁Ask Codex to do anything   ⠈       ⠂
//	        ⠐        ⠄
func (r *reader) twinkles() bool {
	for _, row := range [...]int{r.box.text.from - 1, r.box.text.to} {
		if row >= 0 && row < len(r.rows) && !r.rows[row].Blank() && r.vacant(row) {
			return true
		}
	}
	return false
}

func withoutDots(text string) string {
	return strings.TrimRight(strings.Map(func(char rune) rune {
		if isBraille(char) {
			return ' '
		}
		return char
	}, text), " ")
}

func (r *reader) isPlaceholder(text string) bool {
	size := max(r.phrases.Placeholder.Size(text), r.phrases.PlaceholderHinted.Size(text))
	return size > 0 && (size == len(text) || withoutDots(text[size:]) == "")
}

// boxIsCut reports a draft so tall that it may have scrolled. In releases that draw no arrow, the box then fills the pane.
func (r *reader) boxIsCut() bool {
	const keptRows = 5 // of the transcript and the box's padding, at most
	return r.boxScrolls() || r.footer.rows.empty() || r.box.text.from <= keptRows && r.box.text.to-r.box.text.from > 1
}

// overlayUnder knows the popups that older releases draw in the footer's place:
//
//	› /st                                        › explain @calc
//
//	  /status      show current session…           src/calc.py
func (r *reader) overlayUnder(draft string) verdict.Overlay {
	if r.footer.rows.empty() || r.footer.familiar {
		return verdict.OverlayNone
	}
	lastWord := draft[strings.LastIndexAny(draft, " \n")+1:]
	switch {
	case strings.HasPrefix(draft, "/"):
		return verdict.OverlaySlashMenu
	case strings.HasPrefix(lastWord, "@"), strings.HasPrefix(lastWord, "$"):
		return verdict.OverlayFileMenu
	}
	return verdict.OverlayNone
}

func draft(text string, basis ...verdict.Basis) verdict.Input {
	input := agent.NoInput(verdict.InputDraft)
	input.Provenance = verdict.ProvenanceArrivedAsInput
	input.Draft = text
	input.Basis = basis
	return input
}

func placeholder(text string, basis ...verdict.Basis) verdict.Input {
	input := agent.NoInput(verdict.InputPlaceholder)
	input.Provenance = verdict.ProvenanceGenerated
	input.Placeholder = text
	input.Basis = basis
	return input
}

func unattributed(text string) verdict.Input {
	input := agent.NoInput(verdict.InputUnknown)
	input.Provenance = verdict.ProvenanceUnknown
	input.Unattributed = text
	return input
}
