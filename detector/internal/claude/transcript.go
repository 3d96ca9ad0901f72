package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/screen"
)

// turnLayout is where the latest turn is.
type turnLayout struct {
	rows  span
	start turnStart
	// queued is the messages that wait behind it, which are drawn like prompts.
	queued []block
	// familiar says that it holds a row that only Claude Code draws.
	familiar, underBanner bool
	// scrolledUp says that the fullscreen transcript shows older rows, and not the latest turn.
	scrolledUp bool
	pillRow    int
}

// turnStart is what a turn's first row follows.
type turnStart uint8

const (
	startCut    turnStart = iota // the top of the capture
	startPrompt                  // it is the prompt, or the refusal that quotes it
	startBanner                  // the welcome banner
	startOther                   // a rule, or another program's text
)

// findTurn finds the latest turn in the transcript above end, and cuts it into blocks.
func (r *reader) findTurn(end int) {
	r.turn = turnLayout{}
	last := r.textAbove(end)
	if last >= 0 && r.isScrollPill(&r.rows[last]) {
		r.turn.scrolledUp = true
		r.turn.pillRow = last
	}
	end = r.aboveTaskList(last + 1)
	end = r.aboveQueue(end)
	rows, start := r.turnAbove(end)
	r.turn.rows = rows
	r.turn.start = start
	r.turn.underBanner = r.turn.start == startBanner
	if !r.colored {
		r.colored = r.hasColoredGlyph(r.turn.rows)
	}
	r.blocks = r.appendBlocks(r.blocks[:0], r.turn.rows, r.turn.start)
	for _, b := range r.blocks {
		bulletUnderPrompt := (b.kind == blockReply || b.kind == blockTool) && r.turn.start == startPrompt
		r.turn.familiar = r.turn.familiar || bulletUnderPrompt || b.kind.onlyClaudeDraws()
	}
}

// turnAbove is the last turn that ends before the given row.
func (r *reader) turnAbove(end int) (span, turnStart) {
	// Text at the margin can be a wrapped prompt, but this many rows of it are some other program's.
	const mostUnfamiliar = 60
	unfamiliar := 0
	for i := end - 1; r.reaches(i); i-- {
		row := &r.rows[i]
		switch {
		case !atMargin(row) || r.queuedAt(i) != nil:
		case r.isPrompt(i), r.isRefusal(i):
			return span{i, end}, startPrompt
		case leadStyle(row).BG != 0 && !r.glyphs.Banner.Open(row.Text): // a prompt's wrapped row
		case r.glyphs.Banner.Open(row.Text):
			return span{i + 1, end}, startBanner
		case r.isRule(row):
			return span{i + 1, end}, startOther
		case !r.glyphs.Reply.Open(row.Text):
			if unfamiliar++; unfamiliar > mostUnfamiliar {
				return span{i + 1, end}, startOther
			}
		}
	}
	return span{0, end}, startCut
}

// isPrompt reports a submitted prompt's first row.
func (r *reader) isPrompt(i int) bool {
	_, found := r.cutPrompt(r.rows[i].Text)
	// Under a rule, the marker is that of a box which a resize left behind.
	return found && (i == 0 || !r.isRule(&r.rows[i-1]))
}

func (r *reader) cutPrompt(text string) (string, bool) {
	if r.box.oldMarker {
		if prompt, found := r.glyphs.OldPrompt.Cut(text); found {
			return prompt, true
		}
	}
	if _, found := r.glyphs.ShellPrompt.Cut(text); found {
		return text, true
	}
	return r.glyphs.Prompt.Cut(text)
}

func (r *reader) hasColoredGlyph(rows span) bool {
	for i := rows.from; i < rows.to; i++ {
		row := &r.rows[i]
		if (r.glyphs.Reply.Open(row.Text) || r.glyphs.Spinner.Open(row.Text)) && hasColor(leadStyle(row)) {
			return true
		}
	}
	return false
}

// isScrollPill reports the "Jump to bottom (ctrl+End) ↓" that is drawn over the last visible row.
func (r *reader) isScrollPill(row *screen.Row) bool {
	if !strings.Contains(row.Text, "↓") { // a search from the end is far slower
		return false
	}
	at := strings.LastIndex(row.Text, " ↓")
	if at < 0 || !r.phrases.ScrolledUp.In(lex.Lower(row.Text[:at])) {
		return false
	}
	return !r.colored || row.StyleAt(at+1).BG != 0
}

// aboveTaskList skips the task list that stays above the box between turns:
//
//	3 tasks (1 done, 2 open)
//	✔ Fix the parser
func (r *reader) aboveTaskList(end int) int {
	if end < 2 || r.rows[end-1].Indent < bodyIndent {
		return end
	}
	list := r.paragraph(end-1, span{0, end})
	heading := &r.rows[list.from]
	if list.to-list.from < 2 || heading.Indent < bodyIndent || !r.glyphs.Task.Open(r.rows[list.from+1].Trimmed()) ||
		!r.phrases.TaskList.In(lex.Lower(heading.Text)) {
		return end
	}
	return r.textAbove(list.from) + 1
}
