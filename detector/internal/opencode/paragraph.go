package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// readParagraph tells what stands between panels. A reply has no marker, so it is whatever is nothing
// else, and in doubt a paragraph is left to it: that adds a row to a reply, and never cuts one short.
//
//	──────── Compaction ────────
//	   + Thought: Checking the sign · 1.0s
//	   → Read src/calc.py
//	   It is fixed.
//	   ▣  Build · Model · 3.3s
func (r *reader) readParagraph(b *block) {
	row := b.rows.From
	l := &r.lines[row]
	switch first := l.words(); {
	case l.indent == 0 && r.glyphs.Rule.Open(first):
		b.kind = blockCompaction
	case l.indent != replyIndent:
		b.kind = r.replyOrThought(b)
	case r.readEnd(b):
		b.kind = blockEnd
	case r.phrases.Retry.Open(first) && r.turnIsOpen() && !r.colors.isText(r.leadStyle(row)):
		b.kind = blockRetry
	case r.isThoughtHeading(row):
		b.kind = blockThought
	case r.isToolRow(row):
		b.kind = blockTool
		for ; row < b.rows.To; row++ {
			b.struck = b.struck || r.leadStyle(row).Has(screen.Strike)
		}
	case r.lastKind() == blockTool && b.rows.Size() == 1 && r.phrases.Aside.In(first):
		b.kind = blockAside
	default:
		b.kind = r.replyOrThought(b)
	}
}

// isThoughtHeading knows "+ Thought: Checking the sign · 1.0s". Without colour it needs its time or its fold.
func (r *reader) isThoughtHeading(row int) bool {
	words, folded := r.glyphs.Fold.Cut(r.lines[row].words())
	size := r.phrases.Thought.Size(words)
	if size == 0 {
		return false
	}
	rest := words[size:]
	if rest != "" && rest[0] != ':' && !strings.HasPrefix(rest, " "+dot) {
		return false
	}
	if r.colors.known {
		style := r.styleOf(row, words)
		return !r.colors.isText(style) && !style.Has(screen.Bold)
	}
	last := lastPart(rest)
	return lex.IsDuration(last) || lex.IsDuration(strings.TrimPrefix(rest, ": ")) || folded && strings.HasPrefix(r.lines[row].words(), "+")
}

// replyOrThought knows the body of a thought that is unfolded: it is faded, and follows its heading.
func (r *reader) replyOrThought(b *block) blockKind {
	if len(r.blocks) == 0 || !r.colors.known {
		return blockReply
	}
	if before := &r.blocks[len(r.blocks)-1]; before.kind != blockThought || r.lines[before.rows.From].barred ||
		strings.HasPrefix(r.lines[before.rows.From].words(), "+ ") {
		return blockReply
	}
	for row := b.rows.From; row < b.rows.To; row++ {
		left := len(r.lines[row].words())
		for text, style := range r.Rows[row].Spans(r.lines[row].start) {
			if left > 0 && spaces(text) < len(text) && (!r.colors.faded(style) || style.Has(screen.Bold) && style.FG.Tinted()) {
				return blockReply
			}
			left -= len(text)
		}
	}
	return blockThought
}

// isToolRow reports a tool call of one row. A reply can open a paragraph with the same glyphs.
func (r *reader) isToolRow(row int) bool {
	first := r.lines[row].words()
	if words, found := r.glyphs.Pending.Cut(first); found {
		return trailsOff(words)
	}
	glyph := r.leadStyle(row)
	if _, found := r.glyphs.OnlyTool.Cut(first); found {
		return !r.colors.isText(glyph) || r.isSetApart(row) || r.turnIsOpen()
	}
	words, found := r.glyphs.Tool.Cut(first)
	if !found || words == "" || r.styleOf(row, words).Has(screen.Italic) { // as a quotation is
		return false
	}
	// A subagent's row can open with the bar of a quotation.
	named := r.phrases.Tool.OpenAsWords(words) && !strings.HasPrefix(first, "│") || r.phrases.Task.In(lex.Lower(words))
	if !r.colors.known {
		return named
	}
	// A quotation's bar is muted too, but not its words.
	label := r.styleOf(row, words)
	return label.Has(screen.Strike) || r.isSetApart(row) || r.colors.isMuted(label) && r.colors.isMuted(glyph) ||
		named && !r.colors.isText(label) && label.FG == glyph.FG
}

// isSetApart reports a glyph and words of one colour, with a gap between them that belongs to neither.
func (r *reader) isSetApart(row int) bool {
	first := r.lines[row].words()
	at := strings.IndexByte(first, ' ')
	if at < 0 {
		return false
	}
	glyph, gap, label := r.leadStyle(row), r.styleOf(row, first[at:]), r.styleOf(row, first[at+1:])
	return glyph.FG == label.FG && gap.FG != glyph.FG && gap.FG == r.Rows[row].StyleAt(0).FG &&
		// Where the text is as white as the margin, highlighted code can look the same.
		(!r.colors.isText(gap) || r.turnIsOpen())
}
