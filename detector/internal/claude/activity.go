package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// noteActivity notes whatever shows that a turn runs.
func (r *reader) noteActivity(l *judge.Layout) {
	t := &l.Turn
	// The marker stays grey while a finished turn waits for its background agents.
	l.NoteRunning(r.box.marked && r.box.body[0].LeadStyle().Muted() && !r.waits(t.End), verdict.SignalGreyMarker, r.box.textRow)
	if !r.colored && !r.footer.idle && r.endsOnRunningTool() {
		l.NoteRunning(true, verdict.SignalTool, r.blocks[len(r.blocks)-1].Rows.To-1)
	}
	// These cover a streaming reply where no grey marker can be seen. Beside a turn that has ended, they are not enough.
	open := r.turn.scrolledUp || len(r.blocks) > 0 && t.End == nil && !t.Stopped()
	// The title also turns while a finished turn waits for its background agents, and some versions keep it still.
	l.NoteRunning(open && !r.colored && !r.footer.idle && (lex.OpensWithBraille(r.Title) || r.glyphs.TitleSpinner.Open(r.Title)), verdict.SignalTitle, r.box.textRow)
	l.NoteRunning(open && !l.Running() && (len(l.Queued) > 0 || !r.colored && r.boxOffersQueue()), verdict.SignalQueued, r.box.textRow)
	// A draft hides the real hint, so beside one those words are a status line's.
	byHint := open && r.footer.busy && !l.Running() && (r.box.firstLine() == "" || r.boxStyle().generated() || r.boxOffersQueue())
	l.NoteRunning(byHint, verdict.SignalBusyHint, r.footer.hintRow)
	l.NoteHint(r.footer.busy && !byHint, verdict.SignalBusyHint, r.footer.hintRow)
	l.NoteHint(r.footer.idle, verdict.SignalIdleHint, r.footer.hintRow)
	l.NoteHint(r.footer.mode != verdict.ModeUnknown, verdict.SignalMode, r.footer.hintRow)
	if t.Status != nil {
		l.Activity, l.StatusText = r.readSpinner(t.Status)
	}
	if l.Running() && l.Activity == verdict.ActivityWorking && r.retryHangsLast() {
		l.Activity = verdict.ActivityRetrying
	}
}

func (r *reader) readSpinner(spinner *judge.Block) (verdict.Activity, string) {
	text := r.Sentence(spinner.Head, spinner.Rows)
	words, _, trails := strings.Cut(text, lex.Ellipsis)
	switch {
	case r.phrases.Retrying.In(lex.Lower(text)):
		return verdict.ActivityRetrying, text
	case trails:
		text = text[:len(words)+len(lex.Ellipsis)]
	}
	if r.phrases.Compacting.Open(text) {
		return verdict.ActivityCompacting, text
	}
	return verdict.ActivityWorking, text
}

// endsOnRunningTool reports the offer to move a tool to the background, which goes when the tool ends.
func (r *reader) endsOnRunningTool() bool {
	const tallestOffer = 3
	if len(r.blocks) == 0 {
		return false
	}
	last := &r.blocks[len(r.blocks)-1]
	if last.Kind != judge.Tool && last.Kind != judge.Notice {
		return false
	}
	end := page.Rows(max(last.Rows.From, last.Rows.To-tallestOffer), last.Rows.To)
	return r.phrases.ToolRunning.In(r.Lowered(r.Rows[end.From].Text, end))
}

// retryHangsLast reports the "⎿ … Retrying in 3 seconds" that older versions draw above the spinner.
func (r *reader) retryHangsLast() bool {
	for _, b := range slices.Backward(r.blocks) {
		switch b.Kind {
		case judge.Notice, judge.Failure:
			if r.isRetry(b.Rows.From) {
				return true
			}
		case judge.Status, judge.Queued:
		default:
			return false
		}
	}
	return false
}

// isRetry reports whether the "⎿" rows that start at a row announce a retry.
func (r *reader) isRetry(i int) bool {
	const tallestError = 12
	rows := r.Paragraph(i, page.Rows(i, min(i+tallestError, len(r.Rows))))
	return r.phrases.Retrying.In(r.Lowered(r.Rows[i].Text, rows))
}
