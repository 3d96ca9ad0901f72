package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/screen"
)

// block is one thing in the transcript, with its wrapped and indented rows.
type block struct {
	kind blockKind
	rows span
	text string // of its first row, after the glyph
}

type blockKind uint8

const (
	blockPrompt    blockKind = iota
	blockCutPrompt           // a prompt whose first row has scrolled off
	blockQueued
	blockReply
	blockCutReply // a reply whose first row has scrolled off
	blockTool
	blockSpinner
	blockEnd     // the end-of-turn row
	blockWaiting // the end-of-turn row while background work goes on
	blockInterrupt
	blockFailure
	blockRefusal // a hook's refusal, until it is split into a prompt and a failure
	blockSurvey
	blockAside      // says nothing of the outcome: a notice, a hook's or a command's output
	blockUnfamiliar // a status that the vocabulary does not have
)

func (k blockKind) isReply() bool { return k == blockReply || k == blockCutReply }

func (k blockKind) onlyClaudeDraws() bool {
	return k == blockSpinner || k == blockEnd || k == blockWaiting || k == blockInterrupt || k == blockFailure
}

// appendBlocks cuts a turn into blocks. A row at the margin starts one. An indented row belongs to the
// block above it, which is why quoted signals do no harm, unless it is one of the few that Claude Code
// itself draws indented.
func (r *reader) appendBlocks(blocks []block, turn span, start turnStart) []block {
	current := block{kind: blockAside, rows: span{turn.from, turn.from}}
	if start == startCut {
		current = r.cutBlock(turn)
	}
	known := start == startPrompt
	flush := func() {
		// With no prompt on screen, what stands above Claude Code's first row is the shell's.
		known = known || current.kind != blockUnfamiliar && current.kind != blockAside
		switch {
		case !known || current.rows.empty():
		case current.kind == blockRefusal:
			blocks = append(blocks, r.splitRefusal(current)...)
		default:
			blocks = append(blocks, current)
		}
	}
	for i := current.rows.to; i < turn.to; i++ {
		if r.rows[i].Blank() {
			continue
		}
		if next, starts := r.blockAt(i, turn, &current); starts {
			flush()
			current = next
		} else if current.takesRow(i) {
			current.rows.to = i + 1
		}
	}
	flush()
	return blocks
}

// takesRow reports whether an indented row is part of the block's text.
func (b *block) takesRow(i int) bool {
	return b.kind == blockPrompt || b.kind == blockTool || b.kind.isReply() || b.kind == blockRefusal || i == b.rows.to
}

// blockAt is the block that starts at a row, if one does.
func (r *reader) blockAt(i int, turn span, current *block) (block, bool) {
	row := &r.rows[i]
	here := span{i, i + 1}
	if queued := r.queuedAt(i); queued != nil {
		return block{blockQueued, here, queued.text}, true
	}
	if i == turn.from && r.isPrompt(i) {
		text, _ := r.cutPrompt(row.Text)
		return block{blockPrompt, here, text}, true
	}
	if row.Indent == 0 && r.isRefusal(i) {
		_, words, _ := strings.Cut(row.Text, " ")
		return block{blockRefusal, here, words}, true
	}
	if current.kind == blockPrompt && r.continuesPrompt(i, current) || current.kind == blockRefusal && row.Indent > 0 {
		return block{}, false
	}
	if row.Indent == 0 {
		kind, text := r.marginBlock(i, turn)
		wrapped := kind == blockUnfamiliar && i == current.rows.to && r.wrapsToMargin(current)
		return block{kind, here, text}, !wrapped
	}
	if words, hangs := r.glyphs.Result.Cut(row.Trimmed()); hangs && row.Indent <= bodyIndent+1 {
		kind, starts := r.resultBlock(i, words, current)
		return block{kind, here, words}, starts
	}
	if current.kind == blockEnd || current.kind == blockWaiting || current.kind == blockSpinner {
		return block{}, false
	}
	if r.startsToolRows(i, turn) {
		return block{blockTool, here, row.Trimmed()}, true
	}
	return block{blockAside, here, row.Trimmed()}, current.kind == blockPrompt
}

// wrapsToMargin reports a block whose further rows can start at the margin: a goal's, or an old version's spinner.
func (r *reader) wrapsToMargin(b *block) bool {
	if b.rows.empty() || b.kind == blockUnfamiliar {
		return false
	}
	first := r.rows[b.rows.from].Text
	return b.kind == blockSpinner || r.glyphs.Status.Open(first) || r.glyphs.Notice.Open(first)
}

// continuesPrompt reports a further row of a prompt. Some versions wrap a prompt to the margin.
func (r *reader) continuesPrompt(i int, prompt *block) bool {
	row := &r.rows[i]
	if leadStyle(&r.rows[prompt.rows.from]).BG != 0 {
		return leadStyle(row).BG != 0
	}
	if text := row.Trimmed(); r.glyphs.Result.Open(text) || row.Indent == 0 && startsWithSymbol(text) {
		return false
	}
	return i == prompt.rows.to || row.Indent >= bodyIndent && !r.isToolSummary(row) && !looksLikeCall(row.Trimmed()) && !r.runsCommand(i)
}

// resultBlock reads a "⎿" row. It is Claude Code's own word on the turn, or a tool's output, or a quote.
func (r *reader) resultBlock(i int, words string, parent *block) (kind blockKind, starts bool) {
	row := &r.rows[i]
	glyphStyle, wordStyle := leadStyle(row), styleOf(row, words)
	if parent.kind.isReply() {
		drawn := muted(glyphStyle) || !painted(glyphStyle) && painted(wordStyle)
		// Claude Code hangs its own rows directly under the text.
		if !drawn && (i > parent.rows.to || r.colored && painted(glyphStyle)) {
			return 0, false
		}
	}
	// A tool's output has no colour. Bold is how newer versions start a rejection.
	printed := r.colored && !painted(wordStyle) && !wordStyle.Has(screen.Bold) && hasColor(glyphStyle)
	switch {
	case !printed && r.phrases.Interrupt.Open(words):
		return blockInterrupt, true
	case !printed && r.phrases.Failure.Open(r.unwrapped(i, words)):
		return blockFailure, true
	case parent.kind == blockPrompt && r.phrases.Refusal.Open(words),
		parent.kind == blockPrompt && strings.HasPrefix(parent.text, "/") && r.phrases.CommandFailure.Open(words):
		return blockFailure, true
	case parent.kind == blockTool:
		return 0, false
	case (parent.kind == blockPrompt && !isCommand(parent.text) || parent.kind.isReply()) &&
		isAlarm(wordStyle) && r.noticeKind(words) == blockUnfamiliar && !r.isRetry(i):
		return blockUnfamiliar, true
	}
	return blockAside, true
}

// isAlarm reports red or yellow text.
func isAlarm(style screen.Style) bool {
	rgb := style.FG.RGB()
	red, green, blue := rgb>>16, rgb>>8&0xff, rgb&0xff
	return style.FG.Tinted() && red >= green && red > blue
}
