package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// readPanel tells the transcript's panels apart. With colour, that takes none of their words:
//
//	┃  fix the sign         a prompt: a bright bar, and the theme's text
//	┃  invalid x-api-key    an error: a bright bar, and muted text
//	┃  $ make test          a tool's output: a bar in the background's colour
func (r *reader) readPanel(b *block) {
	if b.text.Empty() {
		b.kind = blockTool // only its last row is left, which still shows that what follows is whole
		return
	}
	first, last := r.lines[b.text.From].words(), r.lines[b.text.To-1].words()
	style := r.leadStyle(b.text.From)
	switch {
	case b.text.Size() <= 3 && r.phrases.Aside.In(last) && !r.colors.isText(style):
		b.kind = blockAside
	case b.text == b.rows && r.phrases.Thought.Open(first): // as 1.14 and older draw one
		b.kind = blockThought
	case r.colors.known && unseen(r.barStyle(b.text.From)), !r.colors.known && r.readsLikeOutput(b, first, last):
		b.kind = blockTool
	case r.colors.isMuted(style) && (!b.cut || !isClock(first)):
		b.kind = blockError
	default:
		r.readPrompt(b)
	}
}

// readsLikeOutput stands in for the bar's colour. What follows a turn's end is a prompt, unless it is a
// command that was typed in shell mode.
func (r *reader) readsLikeOutput(b *block, first, last string) bool {
	_, running := r.glyphs.OnlyTool.Cut(first)
	if running || strings.HasPrefix(first, "$ ") || r.phrases.MoreOutput.Equal(last) {
		return true
	}
	opensSession := len(r.blocks) == 0 && !b.cut && b.rows.From == r.transcript.rows.From+1
	if r.lastKind() == blockEnd || opensSession && !r.glyphs.Tool.Open(first) {
		return false
	}
	words, marked := r.glyphs.Tool.Cut(first)
	return strings.HasPrefix(first, "# ") || marked && r.phrases.Tool.OpenAsWords(words)
}

// readBarlessPanel reads a tool's output in a transparent theme, where its bar has no colour to be drawn
// in. Its blank first and last rows are left, so two blank rows stand on either side of it.
func (r *reader) readBarlessPanel(b *block) bool {
	bounds, row := r.transcript.rows, b.rows.From
	bare := func(row int) bool { return row >= bounds.To || row < bounds.From || r.lines[row].text == "" }
	first := r.lines[row].words()
	if _, running := r.glyphs.OnlyTool.Cut(first); !running && !r.phrases.Output.Open(first) ||
		!bare(row-1) || !bare(row-2) || r.leadStyle(row).BG != 0 || r.floorWidth(r.panel.To-1) > 0 {
		return false
	}
	for !bare(row) || !bare(row+1) {
		if row++; row < bounds.To && r.lines[row].barred {
			return false
		}
	}
	*b = block{kind: blockTool, rows: page.Rows(b.rows.From, row), text: page.Rows(b.rows.From, row)}
	return true
}

// readPrompt leaves out what OpenCode adds under a prompt's own words.
//
//	┃  look at @src/calc.py
//	┃
//	┃   File  src/calc.py
//	┃
//	┃   QUEUED               or the time, if times are shown
func (r *reader) readPrompt(b *block) {
	b.kind = blockPrompt
	last := b.text.To - 1
	switch _, counted := r.cutQueueCount(b.text.From); {
	case counted:
		b.kind = blockQueued
	case last > b.text.From && r.endsInBadge(last):
		b.kind = blockQueued
		b.text.To--
	case isClock(r.lines[last].words()) && (r.colors.isMuted(r.leadStyle(last)) || !r.colors.known && last > b.text.From):
		b.text.To--
	}
	b.text = r.trimBlank(b.text)
	if files := r.lastParagraph(b.text); files.From > b.text.From {
		if l := &r.lines[files.From]; l.indent > panelIndent && r.phrases.Attachment.Open(l.text[l.start-1:]) {
			b.text = r.trimBlank(page.Rows(b.text.From, files.From))
		}
	}
}

// endsInBadge reports the word for a waiting message, with its padding. 1.0 puts the user's name before it.
func (r *reader) endsInBadge(row int) bool {
	text := r.lines[row].text
	at := strings.LastIndexByte(text, ' ') + 1
	return r.phrases.Queued.Equal(text[at:]) && strings.HasSuffix(text[:at], "  ") && !r.colors.isText(r.styleOf(row, text[at:]))
}

// underHeader is the first row under the panel with the session's title, which early versions keep
// at the top while the transcript scrolls.
//
//	┃  # Fix the sign               12,345  6% ($0.01)
func (r *reader) underHeader(rows page.Span) int {
	const mostRows = 3
	text := r.firstParagraph(r.trimBlank(rows))
	if text.Empty() || text.Size() > mostRows || !r.lines[text.From].barred {
		return rows.From
	}
	first, style := r.lines[text.From].words(), r.leadStyle(text.From)
	if !strings.HasPrefix(first, "# ") || r.colors.known && !style.Has(screen.Bold) {
		return rows.From
	}
	under := text.To
	if under < rows.To && r.lines[under].barred {
		under++
	}
	if under < rows.To && r.lines[under].barred {
		return rows.From // more follows in the same panel, as in a tool's
	}
	return min(under+1, rows.To)
}
