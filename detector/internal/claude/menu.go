package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// findMenu looks for the completions of what is in the box. They are under it, or in the fullscreen
// renderer on top of the transcript's last rows. It returns the row at which the transcript stops.
func (r *reader) findMenu() (transcriptEnd int) {
	end, wanted := r.box.rows.From, verdict.OverlaySlashMenu
	if !strings.HasPrefix(r.box.firstLine(), "/") {
		wanted = ""
	}
	for i := range r.box.body {
		if strings.Contains(r.box.body[i].Text, "@") {
			wanted = verdict.OverlayFileMenu
		}
	}
	if draft := r.box.body[len(r.box.body)-1].Text; strings.HasPrefix(draft[strings.LastIndexByte(draft, ' ')+1:], ":") {
		wanted = verdict.OverlayOther // the names of emoji
	}
	if wanted == "" {
		return end
	}
	for i := r.footer.rows.From; i < r.footer.rows.To; i++ {
		if r.menuEntry(r.Rows[i].Trimmed()) == wanted {
			r.box.menu = wanted
			r.box.menuRow = i
			return end
		}
	}
	const mostBlankRows = 5 // some versions keep a short menu at its full height
	last := r.TextAbove(end)
	if end-last-1 > mostBlankRows {
		return end
	}
	for i := last; i >= 0 && r.Rows[i].Indent >= bodyIndent; i-- {
		if r.menuEntry(r.Rows[i].Trimmed()) == wanted {
			r.box.menu = wanted
			r.box.menuRow = i
			end = i
		}
	}
	return end
}

// menuEntry is the menu of which the text could be a row, or "".
//
//	❯ /compact     Free up context
//	  + src/calc.py
//	  😄   :smile:
func (r *reader) menuEntry(text string) verdict.Overlay {
	text, _ = r.glyphs.Prompt.Cut(text)
	if name, found := r.glyphs.FileMenu.Cut(text); found && name != "" {
		return verdict.OverlayFileMenu
	}
	name, meaning, _ := strings.Cut(text, "  ")
	if meaning = strings.TrimLeft(meaning, " "); len(meaning) > 2 && meaning[0] == ':' && strings.IndexAny(meaning[1:], ": ") == len(meaning)-2 {
		return verdict.OverlayOther
	}
	name, _, _ = strings.Cut(name, " (") // an alias
	command := strings.HasPrefix(name, "/") || strings.HasPrefix(name, lex.Ellipsis)
	if command && len(name) > 1 && !strings.ContainsAny(name[1:], "/ $%#") || r.phrases.EmptyMenu.Open(text) {
		return verdict.OverlaySlashMenu
	}
	return ""
}
