package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// picker is a list or a notice that floats over the screen. It has no border, and the box stays in view.
//
//	▣  Bu    Select model                          esc
//
//	         Search
type picker struct {
	row   int
	title string
}

// findPicker knows one by its title, or else by the shade that it casts on the box.
func (r *reader) findPicker() bool {
	inShade := r.view == viewBox && r.boxIsShaded()
	for row := r.top; row < len(r.Rows); row++ {
		text := r.Rows[row].Text
		if !strings.Contains(text[r.Rows[row].Indent:], "esc") {
			continue
		}
		title := r.styledTitle(&r.Rows[row], inShade)
		if r.Rows[row].StyleAt(len(text)-1) == (screen.Style{}) && !r.colors.known {
			title = r.plainTitle(text)
		}
		if title != "" {
			r.picker = picker{row, title}
			return true
		}
	}
	r.picker.row = r.panel.From
	return inShade
}

func (r *reader) boxIsShaded() bool {
	style := r.leadStyle(r.box.names.From)
	style.FG = r.colors.text
	return r.colors.known && shaded(style)
}

// styledTitle is the bold words that stand before the closing key. In a transparent theme the screen
// shows through the gap between them, and then only the shade tells them from a reply's.
func (r *reader) styledTitle(row *screen.Row, inShade bool) string {
	var from, to, at int
	for text, style := range row.Spans(0) {
		words := strings.TrimSpace(text)
		switch {
		case words == "":
		case style.Has(screen.Bold):
			if to == 0 || at-to > 1 {
				from = at
			}
			to = at + len(text)
		case to > 0 && r.phrases.Close.Equal(words):
			gap := strings.HasSuffix(row.Text[:at+spaces(text)], "  ")
			if inShade || gap && !r.colors.isText(style) {
				return strings.TrimSpace(row.Text[from:to])
			}
		}
		at += len(text)
	}
	return ""
}

// plainTitle is the words that stand a picker's width before the closing key, with nothing between.
func (r *reader) plainTitle(text string) string {
	const leastGap, leastWidth = 4, 30
	previous, gap := "", 0
	for text != "" {
		gap = spaces(text)
		piece, _, _ := strings.Cut(text[gap:], "  ")
		text = text[gap+len(piece):]
		if _, last := lex.CutLastChar(piece); last == piece && len(last) > 1 {
			continue // a bar, or a piece of the logo that shows through
		}
		key, _, _ := strings.Cut(piece, " █")
		if r.phrases.Close.Equal(key) && previous != "" && gap >= leastGap {
			return previous
		}
		if previous = piece; len(piece)+len(text) < leastWidth {
			previous = ""
		}
	}
	return ""
}

// readPicker lists no options: they scroll, only a colour marks the pointer, and a choice is saved.
func (r *reader) readPicker() *verdict.Dialog {
	dialog := &verdict.Dialog{Kind: verdict.DialogMenu, Title: lex.Copy(r.picker.title)}
	switch {
	case dialog.Title == "":
		dialog.Kind = verdict.DialogOther
	case r.phrases.PickerUsageLimit.Open(dialog.Title):
		dialog.Kind = verdict.DialogUsageLimit
	case r.phrases.PickerSetup.Open(dialog.Title):
		dialog.Kind = verdict.DialogSetup
	}
	return dialog
}
