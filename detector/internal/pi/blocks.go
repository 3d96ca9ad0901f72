package pi

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// appendBlocks says what each message is. One whose form is unknown is never a reply.
func (r *reader) appendBlocks(blocks []judge.Block) []judge.Block {
	for i, m := range r.messages {
		b := r.blockOf(judge.Unknown, m.rows)
		// With no text above it, its top may have scrolled off.
		b.Cut = i == 0 && r.TextAbove(m.rows.From) < 0
		switch m.form {
		case formBanner:
			b.Kind = judge.Banner
		case formFramed:
			blocks = r.appendFramed(blocks, m.rows)
			continue
		case formBare:
			blocks = r.appendParagraphs(blocks, m.rows, b.Cut, i == 1 && r.messages[0].form == formBanner)
			continue
		case formPadded:
			if b.Kind = r.kindOfPadded(m.rows); b.Kind == judge.Prompt && b.Cut && !r.showsTopOfPrompt(m.rows.From) {
				b.Kind = judge.PromptEnd
			}
			b.Cut = b.Cut && b.Kind == judge.Tool
		case formUnknown:
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func (r *reader) blockOf(kind judge.Kind, rows page.Span) judge.Block {
	row := &r.Rows[rows.From]
	return judge.Block{Kind: kind, Rows: rows, Head: row.Text[min(textIndent, row.Indent):]}
}

// showsTopOfPrompt reports more blank rows above it than part its paragraphs, or room left under the transcript.
func (r *reader) showsTopOfPrompt(first int) bool {
	return first > 1 || r.messages[len(r.messages)-1].gap > 2
}

func (r *reader) kindOfPadded(rows page.Span) judge.Kind {
	switch row := &r.Rows[rows.From]; {
	case r.phrases.Report.Open(row.Trimmed()):
		return judge.Notice
	case r.opensToolCall(rows.From), r.endsWithToolTime(rows), row.LeadStyle().Muted() && !r.glyphs.Markup.Open(row.Trimmed()) && r.TextAbove(rows.From) < 0:
		return judge.Tool
	}
	return judge.Prompt
}

// opensToolCall knows "$ make" and "read src/calc.py". An extension's tool has its name alone, or before its arguments.
func (r *reader) opensToolCall(i int) bool {
	row := &r.Rows[i]
	text, style := row.Trimmed(), row.LeadStyle()
	name, rest, _ := strings.Cut(text, " ")
	if !r.styled {
		return name == "$" || r.phrases.Tool.Open(text) && !strings.Contains(rest, " ") && strings.ContainsAny(rest, "./")
	}
	// Markdown can open in bold too, but hardly with a lone word in lower case.
	isName := lex.Lower(name) == name && !strings.HasSuffix(name, ":")
	if !style.Has(screen.Bold) || style.FG.Tinted() {
		return false
	}
	after := row.StyleOf(rest)
	return name == "$" || isName && (r.isShaded(i) || rest == "" && strings.Contains(name, "_") || r.phrases.Tool.Open(text) && after.FG.Tinted())
}

func (r *reader) endsWithToolTime(rows page.Span) bool {
	row := &r.Rows[rows.To-1]
	size := r.phrases.ToolTime.Size(row.Trimmed())
	return size > 0 && lex.IsDuration(row.Trimmed()[size:]) && (!r.styled || row.LeadStyle().Muted())
}

// appendFramed reads a command that was typed after "!" as a prompt with its output.
//
//	──────────────────────────
//	 $ make
//
//	 ⠧ Running... (escape to cancel)
//	──────────────────────────
func (r *reader) appendFramed(blocks []judge.Block, rows page.Span) []judge.Block {
	first, last := r.TextBelow(rows.From, rows.To-1), r.TextAbove(rows.To-1)
	if command, typed := strings.CutPrefix(r.Rows[min(first, rows.To-1)].Trimmed(), "$ "); typed {
		blocks = append(blocks, judge.Block{Kind: judge.Prompt, Rows: r.Paragraph(first, page.Rows(first, rows.To-1)), Head: "!" + command})
	}
	if last > rows.From && lex.OpensWithBraille(r.Rows[last].Trimmed()) {
		return append(blocks, r.blockOf(judge.Status, page.Row(last)))
	}
	return append(blocks, judge.Block{Kind: judge.Notice, Rows: rows})
}

// appendParagraphs cuts a bare message into blocks. Paragraphs of a reply that follow each other are one.
func (r *reader) appendParagraphs(blocks []judge.Block, rows page.Span, cut, afterBanner bool) []judge.Block {
	first := len(blocks)
	for at := rows.From; at < rows.To; {
		paragraph := r.Paragraph(at, rows)
		b := r.blockOf(r.kindOfParagraph(paragraph, afterBanner), paragraph)
		b.Cut, at = cut && len(blocks) == first, r.TextBelow(paragraph.To-1, rows.To)
		switch previous := len(blocks) - 1; {
		case r.phrases.Report.Open(b.Head) && (!r.styled || r.Rows[paragraph.From].LeadStyle().Has(screen.Bold)):
			return append(blocks, r.blockOf(judge.Notice, page.Rows(paragraph.From, rows.To)))
		case b.Kind != judge.Failure && b.Kind != judge.Interrupt && previous >= first && r.sharesColor(&blocks[previous], &b):
			blocks[previous].Rows.To = paragraph.To
			continue
		case b.Kind == judge.Failure && !r.styled && previous >= first && blocks[previous].Kind == judge.Reply && !r.hasStatusCode(b.Head):
			b.Kind = judge.Unknown // a reply could say the same
		case b.Kind == judge.Failure:
			b.Rows, b.Final = r.aboveAdvice(paragraph), r.labelOf(r.body.From-1) == ""
		case b.Kind == judge.Interrupt:
			b.Final = true
		case b.Kind == judge.Reply && previous >= first && r.resumes(blocks[first:]):
			blocks = blocks[:first+slices.IndexFunc(blocks[first:], isReply)+1]
			blocks[len(blocks)-1].Rows.To = paragraph.To
			continue
		}
		blocks = append(blocks, b)
	}
	return blocks
}

// sharesColor reports a further paragraph of a warning or an error.
func (r *reader) sharesColor(above, b *judge.Block) bool {
	color := r.Rows[above.Rows.From].LeadStyle().FG
	return above.Kind != judge.Reply && color.Tinted() && color == r.Rows[b.Rows.From].LeadStyle().FG
}

func isReply(b judge.Block) bool { return b.Kind == judge.Reply }

// resumes reports blocks in which a reply is followed by no more than what only seemed to be pi's own rows.
func (r *reader) resumes(blocks []judge.Block) bool {
	at := slices.IndexFunc(blocks, isReply)
	return at >= 0 && !slices.ContainsFunc(blocks[at:], func(b judge.Block) bool { return b.Kind == judge.Failure || b.Kind == judge.Thought })
}

func (r *reader) hasStatusCode(failure string) bool {
	_, _, numbered := lex.CutNumber(failure[r.phrases.Failure.Size(failure):])
	return numbered
}

func (r *reader) aboveAdvice(rows page.Span) page.Span {
	for i := rows.From + 1; i < rows.To; i++ {
		if r.phrases.FailureAdvice.Open(r.Rows[i].Trimmed()) {
			return page.Rows(rows.From, i)
		}
	}
	return rows
}

// kindOfParagraph tells pi's own rows from a reply. They are red, or muted throughout.
func (r *reader) kindOfParagraph(rows page.Span, afterBanner bool) judge.Kind {
	row := &r.Rows[rows.From]
	text, style := row.Trimmed(), row.LeadStyle()
	mayBeOwn := !r.styled || style != screen.Style{} && !style.Has(screen.Bold)
	switch red := !r.styled || isRed(style); {
	case row.Indent != textIndent, !mayBeOwn, r.glyphs.Markup.Open(text):
		return judge.Reply
	case r.isThought(rows):
		return judge.Thought
	case red && r.phrases.Interrupt.Open(text),
		red && r.phrases.Failure.Open(text) && r.phrases.RetryCancelled.In(r.Lowered(text, rows)):
		return judge.Interrupt
	case red && r.phrases.Failure.Open(text):
		return judge.Failure
	case r.phrases.Warning.Open(text) && (r.styled || afterBanner):
		return judge.Notice
	case !r.styled || row.StyleAt(len(row.Text)-1) != style:
		return judge.Reply
	case style.Muted():
		return judge.Notice
	case red:
		return judge.Unknown
	}
	return judge.Reply
}

func (r *reader) isThought(rows page.Span) bool {
	style := r.Rows[rows.From].LeadStyle()
	return style.Has(screen.Italic) && (style.Muted() || style.FG.Tinted()) && !style.Has(screen.Bold)
}

func isRed(style screen.Style) bool {
	const clearly = 0x30
	rgb := int(style.FG.RGB())
	red, green, blue := rgb>>16, rgb>>8&0xff, rgb&0xff
	return red-green > clearly && red-blue > clearly
}
