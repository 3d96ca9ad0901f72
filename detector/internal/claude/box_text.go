package claude

import (
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// boxStyle is how the box's text is drawn. A cursor on the first character hides that one's style.
type boxStyle struct {
	// faint, grey and other hold for all of the text.
	faint, grey, other bool
	// cursorFirst is a drawn cursor on the first character, and cursorLater one anywhere after it.
	cursorFirst, cursorLater bool
}

func (s boxStyle) generated() bool { return s.faint || s.grey }

func (r *reader) boxStyle() boxStyle {
	var found boxStyle
	pieces, faint, grey, other := 0, 0, 0, 0
	for i := range r.box.body {
		row, from := &r.box.body[i], 0
		if i == 0 {
			from = r.box.textAt
			if row.StyleAt(from).Has(screen.Reverse) {
				_, size := utf8.DecodeRuneInString(row.Text[from:])
				found.cursorFirst = true
				from += size
			}
		}
		// tmux leaves the cursor's style open where it trims the row, so only a later start counts.
		if at := row.ReverseFrom(from); at >= 0 && (at > from || from < len(row.Text) || i > 0) {
			found.cursorLater = true
		}
		for text, style := range row.Spans(from) {
			if strings.TrimLeft(text, " ") == "" {
				continue
			}
			pieces++
			switch {
			case style.Has(screen.Faint):
				faint++
			case style.FG.Grey():
				grey++
			case painted(style) || style.BG != 0 || style.Attrs&^screen.Reverse != 0:
				other++
			}
		}
	}
	if pieces > 0 {
		found.faint = faint == pieces
		found.grey = grey > 0 && faint+grey == pieces
		found.other = other == pieces
	}
	return found
}

// boxText is the box's rows as shown.
func (r *reader) boxText() string {
	body := r.box.body
	if len(body) == 1 && r.box.marked {
		return lex.Copy(r.box.firstLine())
	}
	var out strings.Builder
	for i := range body {
		if i == 0 && r.box.marked {
			out.WriteString(r.box.firstLine())
		} else {
			out.WriteString(body[i].Text[min(bodyIndent, body[i].Indent):])
		}
		out.WriteByte('\n')
	}
	return lex.Valid(strings.TrimRight(out.String(), "\n"))
}

// withoutHint cuts the muted words that Claude Code adds after a draft: an argument hint or a completion.
func (r *reader) withoutHint(draft string) string {
	last, from := &r.box.body[len(r.box.body)-1], 0
	if len(r.box.body) == 1 {
		from = r.box.textAt
	}
	hint, underCursor := 0, 0
	for text, style := range last.Spans(from) {
		switch {
		case style.Muted() || hint > 0 && strings.TrimLeft(text, " ") == "":
			hint = hint + underCursor + len(text)
			underCursor = 0
		case style.Has(screen.Reverse):
			hint = 0
			underCursor = len(text)
		default:
			hint = 0
			underCursor = 0
		}
	}
	cut := last.Text[len(last.Text)-hint:]
	if hint == 0 || len(cut) >= len(draft) || r.phrases.PasteChip.In(lex.Lower(cut)) {
		return draft
	}
	return strings.TrimRight(strings.TrimSuffix(draft, cut), " \n")
}
