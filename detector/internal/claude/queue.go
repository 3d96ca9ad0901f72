package claude

import (
	"slices"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// aboveQueue finds queued messages at the end of the transcript. It returns where the running turn's
// rows stop, unless the queue lies within them.
func (r *reader) aboveQueue(end int) int {
	if len(r.box.body) == 0 {
		return end
	}
	if above := r.aboveIndentedQueue(end); above < end {
		return above
	}
	r.findLabelledQueue(end)
	return end
}

// aboveIndentedQueue reads the queue that most versions draw last:
//
//	✢ Pondering…
//
//	  ❯ then update the docs
//	  ❯ and tag a release
//
// A reply can end in the same rows, but has no background, and no spinner above it.
func (r *reader) aboveIndentedQueue(end int) int {
	var queued []judge.Block
	above, i := end, end-1
	for ; i >= 0 && !r.Rows[i].AtMargin(); i-- {
		row := &r.Rows[i]
		if r.colored && !row.Blank() && row.LeadStyle().BG == 0 {
			break
		}
		if text, found := r.cutPrompt(row.Trimmed()); found && row.Indent == bodyIndent {
			queued = append(queued, judge.Block{Kind: judge.Queued, Rows: page.Rows(i, above), Head: text})
			above = i
		}
	}
	if len(queued) == 0 {
		return end
	}
	underSpinner := i >= 0 && r.glyphs.Spinner.Open(r.Rows[i].Text)
	if !r.colored && !underSpinner && !r.boxOffersQueue() {
		return end
	}
	slices.Reverse(queued)
	r.turn.queued = queued
	return above
}

// findLabelledQueue reads the queue that newer versions draw like prompts, above the spinner:
//
//	❯ the running turn's prompt
//
//	❯ then update the docs
//	  ⎿  Queued · ctrl+x ctrl+s to send now
func (r *reader) findLabelledQueue(end int) {
	const tallestSpinner = 30 // with its tips and tasks
	label := end - 1
	for ; label >= 0; label-- {
		row := &r.Rows[label]
		if r.isQueueLabel(label) && r.isPrompt(r.marginAbove(label)) {
			break
		}
		// Only the spinner is drawn under the queue.
		if end-label > tallestSpinner || row.AtMargin() && !r.glyphs.Spinner.Open(row.Text) && !trailsOff(row.Text) {
			return
		}
	}
	var queued []judge.Block
	above, i := label, label-1
	for ; i >= 0; i-- {
		if i = r.messageStart(i); !r.Rows[i].AtMargin() {
			break
		}
		row := &r.Rows[i]
		text, found := r.cutPrompt(row.Text)
		if !found || r.colored && !row.StyleOf(text).Muted() && len(queued) > 0 {
			break
		}
		queued = append(queued, judge.Block{Kind: judge.Queued, Rows: page.Rows(i, above), Head: text})
		above = i
	}
	// With no open turn above the run, its first is the running turn's own prompt: that has no colour, or
	// in some versions is grey too until the answer starts.
	if len(queued) > 1 && !r.opensWithoutEnd(i) {
		queued = queued[:len(queued)-1]
	}
	slices.Reverse(queued)
	r.turn.queued = queued
}

func (r *reader) isQueueLabel(i int) bool {
	row := &r.Rows[i]
	if i == 0 || row.Indent != bodyIndent || r.Rows[i-1].Blank() || r.colored && !row.LeadStyle().Muted() {
		return false
	}
	return r.phrases.Queued.In(lex.Lower(row.Text))
}

// marginAbove is the nearest row at the margin above the given one, or the first row.
func (r *reader) marginAbove(i int) int {
	for i--; i > 0 && !r.Rows[i].AtMargin(); {
		i--
	}
	return max(i, 0)
}

// messageStart is the row at the margin above a message's last row. If a row between them can only be a
// running turn's, or the top of the capture comes first, it is that row.
func (r *reader) messageStart(last int) int {
	first := r.marginAbove(last + 1)
	for i := last; i > first; i-- {
		row := &r.Rows[i]
		switch {
		case row.Blank(), row.LeadStyle().BG != 0:
		case row.Indent == bodyIndent && r.countsHiddenRows(i): // it ends a tall message, and has no background
		case r.colored, r.glyphs.Result.Open(row.Trimmed()), r.isToolSummary(row):
			return i
		}
	}
	return first
}

// opensWithoutEnd reports whether a row belongs to a turn that shows no sign of having ended.
func (r *reader) opensWithoutEnd(i int) bool {
	if i < 0 {
		return r.Rows[0].Indent > 0
	}
	row := &r.Rows[i]
	if words, hangs := r.glyphs.Result.Cut(row.Trimmed()); hangs {
		parent, _ := r.cutPrompt(r.Rows[r.marginAbove(i)].Text)
		return !r.phrases.Interrupt.Open(words) && !r.phrases.Failure.Open(words) && !isCommand(parent)
	}
	return !row.AtMargin() && !r.glyphs.Banner.Open(row.Trimmed()) || r.glyphs.Reply.Open(row.Text) || r.isPrompt(i)
}

func (r *reader) boxOffersQueue() bool {
	text := r.box.firstLine()
	return r.phrases.Placeholder.Open(text) && r.phrases.PlaceholderQueued.In(lex.Lower(text))
}

// queuedAt is the queued message that starts at a row, or nil.
func (r *reader) queuedAt(row int) *judge.Block {
	at, found := slices.BinarySearchFunc(r.turn.queued, row, func(b judge.Block, row int) int { return b.Rows.From - row })
	if !found {
		return nil
	}
	return &r.turn.queued[at]
}
