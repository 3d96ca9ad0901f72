package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// turnLayout is where the latest turn is.
type turnLayout struct {
	rows  page.Span
	start turnStart
	// queued is the messages that wait behind it, which are drawn like prompts.
	queued []judge.Block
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
	last := r.TextAbove(end)
	if last >= 0 && r.isScrollPill(&r.Rows[last]) {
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
		switch b.Kind {
		case judge.Reply, judge.Tool:
			r.turn.familiar = r.turn.familiar || start == startPrompt
		case judge.Status, judge.End, judge.Interrupt, judge.Failure:
			r.turn.familiar = true
		default:
		}
	}
}

// turnAbove is the last turn that ends before the given row.
func (r *reader) turnAbove(end int) (page.Span, turnStart) {
	// Text at the margin can be a wrapped prompt, but this many rows of it are some other program's.
	const mostUnfamiliar = 60
	unfamiliar := 0
	for i := end - 1; r.Reaches(i); i-- {
		row := &r.Rows[i]
		switch {
		case !row.AtMargin() || r.queuedAt(i) != nil:
		case r.isPrompt(i), r.opensRefusal(i):
			return page.Rows(i, end), startPrompt
		case row.LeadStyle().BG != 0 && !r.glyphs.Banner.Open(row.Text): // a prompt's wrapped row
		case r.glyphs.Banner.Open(row.Text):
			return page.Rows(i+1, end), startBanner
		case r.isRule(row):
			return page.Rows(i+1, end), startOther
		case !r.glyphs.Reply.Open(row.Text):
			if unfamiliar++; unfamiliar > mostUnfamiliar {
				return page.Rows(i+1, end), startOther
			}
		}
	}
	return page.Rows(0, end), startCut
}

// isPrompt reports a submitted prompt's first row.
func (r *reader) isPrompt(i int) bool {
	_, found := r.cutPrompt(r.Rows[i].Text)
	// Under a rule, the marker is that of a box which a resize left behind.
	return found && (i == 0 || !r.isRule(&r.Rows[i-1]))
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

func (r *reader) hasColoredGlyph(rows page.Span) bool {
	for i := rows.From; i < rows.To; i++ {
		row := &r.Rows[i]
		if (r.glyphs.Reply.Open(row.Text) || r.glyphs.Spinner.Open(row.Text)) && hasColor(row.LeadStyle()) {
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
	if end < 2 || r.Rows[end-1].Indent < bodyIndent {
		return end
	}
	list := r.Paragraph(end-1, page.Rows(0, end))
	heading := &r.Rows[list.From]
	if list.To-list.From < 2 || heading.Indent < bodyIndent || !r.glyphs.Task.Open(r.Rows[list.From+1].Trimmed()) ||
		!r.phrases.TaskList.In(lex.Lower(heading.Text)) {
		return end
	}
	return r.TextAbove(list.From) + 1
}
