package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// appendBlocks cuts a turn into blocks. A row at the margin starts one. An indented row belongs to the
// block above it, which is why quoted signals do no harm, unless it is one of the few that Claude Code
// itself draws indented.
func (r *reader) appendBlocks(blocks []judge.Block, turn page.Span, start turnStart) []judge.Block {
	current := judge.Block{Kind: judge.Notice, Rows: page.Rows(turn.From, turn.From)}
	if start == startCut {
		current = r.cutBlock(turn)
	}
	known := start == startPrompt
	flush := func() {
		// With no prompt on screen, what stands above Claude Code's first row is the shell's.
		known = known || current.Kind != judge.Unknown && current.Kind != judge.Notice
		switch {
		case !known || current.Rows.Empty():
		case isRefusal(&current):
			blocks = append(blocks, r.splitRefusal(current)...)
		default:
			blocks = append(blocks, current)
		}
	}
	for i := current.Rows.To; i < turn.To; i++ {
		if r.Rows[i].Blank() {
			continue
		}
		if next, starts := r.blockAt(i, turn, &current); starts {
			flush()
			current = next
		} else if takesRow(&current, i) {
			current.Rows.To = i + 1
		}
	}
	flush()
	return blocks
}

// takesRow reports whether an indented row is part of the block's text.
func takesRow(b *judge.Block, i int) bool {
	return b.Kind == judge.Prompt || b.Kind == judge.Tool || b.Kind == judge.Reply || isRefusal(b) || i == b.Rows.To
}

// blockAt is the block that starts at a row, if one does.
func (r *reader) blockAt(i int, turn page.Span, current *judge.Block) (judge.Block, bool) {
	row := &r.Rows[i]
	here := page.Row(i)
	if queued := r.queuedAt(i); queued != nil {
		return judge.Block{Kind: judge.Queued, Rows: here, Head: queued.Head}, true
	}
	if i == turn.From && r.isPrompt(i) {
		text, _ := r.cutPrompt(row.Text)
		return judge.Block{Kind: judge.Prompt, Rows: here, Head: text}, true
	}
	if row.Indent == 0 && r.opensRefusal(i) {
		_, words, _ := strings.Cut(row.Text, " ")
		return judge.Block{Kind: judge.Failure, Rows: here, Head: words, Final: true}, true
	}
	if current.Kind == judge.Prompt && r.continuesPrompt(i, current) || isRefusal(current) && row.Indent > 0 {
		return judge.Block{}, false
	}
	if row.Indent == 0 {
		kind, text := r.marginBlock(i, turn)
		wrapped := kind == judge.Unknown && i == current.Rows.To && r.wrapsToMargin(current)
		return judge.Block{Kind: kind, Rows: here, Head: text}, !wrapped
	}
	if words, hangs := r.glyphs.Result.Cut(row.Trimmed()); hangs && row.Indent <= bodyIndent+1 {
		kind, starts := r.resultBlock(i, words, current)
		return judge.Block{Kind: kind, Rows: here, Head: words}, starts
	}
	if current.Kind == judge.End || current.Kind == judge.Status {
		return judge.Block{}, false
	}
	if r.startsToolRows(i, turn) {
		return judge.Block{Kind: judge.Tool, Rows: here, Head: row.Trimmed()}, true
	}
	return judge.Block{Kind: judge.Notice, Rows: here, Head: row.Trimmed()}, current.Kind == judge.Prompt
}

// wrapsToMargin reports a block whose further rows can start at the margin: a goal's, or an old version's spinner.
func (r *reader) wrapsToMargin(b *judge.Block) bool {
	if b.Rows.Empty() || b.Kind == judge.Unknown {
		return false
	}
	first := r.Rows[b.Rows.From].Text
	return b.Kind == judge.Status || r.glyphs.Status.Open(first) || r.glyphs.Notice.Open(first)
}

// continuesPrompt reports a further row of a prompt. Some versions wrap a prompt to the margin.
func (r *reader) continuesPrompt(i int, prompt *judge.Block) bool {
	row := &r.Rows[i]
	if r.Rows[prompt.Rows.From].LeadStyle().BG != 0 {
		return row.LeadStyle().BG != 0
	}
	if text := row.Trimmed(); r.glyphs.Result.Open(text) || row.Indent == 0 && startsWithSymbol(text) {
		return false
	}
	return i == prompt.Rows.To || row.Indent >= bodyIndent && !r.isToolSummary(row) && !looksLikeCall(row.Trimmed()) && !r.runsCommand(i)
}

// resultBlock reads a "⎿" row. It is Claude Code's own word on the turn, or a tool's output, or a quote.
func (r *reader) resultBlock(i int, words string, parent *judge.Block) (kind judge.Kind, starts bool) {
	row := &r.Rows[i]
	glyphStyle, wordStyle := row.LeadStyle(), row.StyleOf(words)
	if parent.Kind == judge.Reply {
		drawn := glyphStyle.Muted() || !painted(glyphStyle) && painted(wordStyle)
		// Claude Code hangs its own rows directly under the text.
		if !drawn && (i > parent.Rows.To || r.colored && painted(glyphStyle)) {
			return 0, false
		}
	}
	// A tool's output has no colour. Bold is how newer versions start a rejection.
	printed := r.colored && !painted(wordStyle) && !wordStyle.Has(screen.Bold) && hasColor(glyphStyle)
	printed = printed || !r.colored && parent.Kind == judge.Tool && r.onlyOpensAlike(i, words)
	switch {
	case !printed && r.phrases.Interrupt.Open(words):
		return judge.Interrupt, true
	case !printed && r.phrases.Failure.Open(r.unwrapped(i, words)):
		return judge.Failure, true
	case parent.Kind == judge.Prompt && r.phrases.Refusal.Open(words),
		parent.Kind == judge.Prompt && strings.HasPrefix(parent.Head, "/") && r.phrases.CommandFailure.Open(words):
		return judge.Failure, true
	case parent.Kind == judge.Tool:
		return 0, false
	case (parent.Kind == judge.Prompt && !isCommand(parent.Head) || parent.Kind == judge.Reply) &&
		isAlarm(wordStyle) && r.noticeKind(words) == judge.Unknown && !r.isRetry(i):
		return judge.Unknown, true
	}
	return judge.Notice, true
}

// onlyOpensAlike reports words such as "Interrupted by signal 2", which go on as Claude Code's own never do.
func (r *reader) onlyOpensAlike(i int, words string) bool {
	words = r.unwrapped(i, words)
	size := r.phrases.InterruptWord.Size(words)
	return size > 0 && size < len(words) && !r.phrases.InterruptRest.Open(strings.TrimSpace(words[size:]))
}

// isAlarm reports red or yellow text.
func isAlarm(style screen.Style) bool {
	rgb := style.FG.RGB()
	red, green, blue := rgb>>16, rgb>>8&0xff, rgb&0xff
	return style.FG.Tinted() && red >= green && red > blue
}
