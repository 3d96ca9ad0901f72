package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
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
	if r.box.text.Empty() {
		return boxReading{Input: judge.Input(verdict.InputAbsent, ""), disabled: true}
	}
	text := r.boxText()
	switch {
	case text == "" && (r.box.shellMode || r.box.bar || r.footer.empty):
		return boxReading{Input: judge.Input(verdict.InputEmpty, "")}
	case text == "": // a draft of white space looks like this
		return boxReading{Input: judge.Input(verdict.InputUnknown, "")}
	case r.box.faint && !r.box.shellMode:
		disabled := !r.isPlaceholder(text) && r.phrases.InputDisabled.In(lex.Lower(text))
		return boxReading{Input: judge.Input(verdict.InputPlaceholder, text, verdict.BasisFaint), disabled: disabled}
	case r.footer.empty && r.isPlaceholder(text) && !r.styled:
		return boxReading{Input: judge.Input(verdict.InputPlaceholder, text, verdict.BasisKnownPlaceholder, verdict.BasisFooterHint)}
	case r.styled:
		return boxReading{Input: judge.Input(verdict.InputDraft, text, verdict.BasisUnstyled)}
	case r.phrases.Placeholder.Equal(text), r.box.bar && r.isPlaceholder(text):
		return boxReading{Input: judge.Input(verdict.InputPlaceholder, text, verdict.BasisKnownPlaceholder), unproven: true}
	case r.isPlaceholder(text), r.footer.empty:
		return boxReading{Input: judge.Input(verdict.InputUnknown, text)}
	}
	return boxReading{Input: judge.Input(verdict.InputDraft, text, verdict.BasisUnstyled)}
}

func (r *reader) boxText() string {
	if r.box.bar {
		return r.barLines(r.box.text)
	}
	twinkles := r.twinkles()
	if !twinkles && !r.boxScrolls() {
		return r.lines(r.box.first, r.box.text)
	}
	lines := []string{r.typedPart(r.box.text.From, r.box.first, twinkles)}
	for i := r.box.text.From + 1; i < r.box.text.To; i++ {
		lines = append(lines, strings.TrimPrefix(r.typedPart(i, r.Rows[i].Text, twinkles), "  "))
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
	return text.To-text.From > 1 && (r.scrollArrow(text.From) != "" || r.scrollArrow(text.To-1) != "")
}

// scrollArrow is the arrow at a row's end, if Codex has drawn it: it is faint, or without styles stands apart.
func (r *reader) scrollArrow(i int) string {
	row := &r.Rows[i]
	before, last := lex.CutLastChar(row.Text)
	if r.glyphs.Scroll.Open(last) && (row.StyleOf(last).Muted() || !r.styled && strings.HasSuffix(before, "  ")) {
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
	for _, row := range [...]int{r.box.text.From - 1, r.box.text.To} {
		if row >= 0 && row < len(r.Rows) && !r.Rows[row].Blank() && r.vacant(row) {
			return true
		}
	}
	return false
}

func withoutDots(text string) string {
	return strings.TrimRight(strings.Map(func(char rune) rune {
		if lex.IsBraille(char) {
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
	return r.boxScrolls() || r.footer.rows.Empty() || r.box.text.From <= keptRows && r.box.text.To-r.box.text.From > 1
}

// overlayUnder knows the popups that older releases draw in the footer's place:
//
//	› /st                                        › explain @calc
//
//	  /status      show current session…           src/calc.py
func (r *reader) overlayUnder(draft string) verdict.Overlay {
	if r.footer.rows.Empty() || r.footer.familiar {
		return ""
	}
	lastWord := draft[strings.LastIndexAny(draft, " \n")+1:]
	switch {
	case strings.HasPrefix(draft, "/"):
		return verdict.OverlaySlashMenu
	case strings.HasPrefix(lastWord, "@"), strings.HasPrefix(lastWord, "$"):
		return verdict.OverlayFileMenu
	}
	return ""
}
