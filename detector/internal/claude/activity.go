package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// activity is whether a turn is running, and which cues say so.
type activity struct {
	kind       verdict.Activity
	statusText string
	greyMarker bool
	// byHint says that only the footer's hint, beside an open turn, shows it.
	byHint bool
}

func (a *activity) running() bool { return a.kind != verdict.ActivityNone }

func (r *reader) activity(out *outcome) activity {
	now := activity{kind: verdict.ActivityNone}
	// The marker stays grey while a finished turn waits for its background agents.
	waiting := out.end != nil && out.end.kind == blockWaiting
	now.greyMarker = r.box.marked && muted(leadStyle(&r.box.body[0])) && !waiting
	switch {
	case out.spinner != nil:
		now.kind, now.statusText = r.readSpinner(out.spinner)
	case now.greyMarker, !r.colored && !r.footer.idle && r.endsOnRunningTool():
		now.kind = verdict.ActivityWorking
	case r.hintShowsRunning(out):
		now.kind = verdict.ActivityWorking
		now.byHint = true
	}
	if now.kind == verdict.ActivityWorking && r.retryHangsLast() {
		now.kind = verdict.ActivityRetrying
	}
	return now
}

func (r *reader) readSpinner(spinner *block) (verdict.Activity, string) {
	text := r.sentence(spinner.text, spinner.rows)
	words, _, trails := strings.Cut(text, ellipsis)
	switch {
	case r.phrases.Retrying.In(lex.Lower(text)):
		return verdict.ActivityRetrying, text
	case trails:
		text = text[:len(words)+len(ellipsis)]
	}
	if r.phrases.Compacting.Open(text) {
		return verdict.ActivityCompacting, text
	}
	return verdict.ActivityWorking, text
}

// hintShowsRunning covers a streaming reply where no grey marker can be seen. A hint alone is not enough.
func (r *reader) hintShowsRunning(out *outcome) bool {
	open := len(r.blocks) > 0 && out.end == nil && out.result != verdict.ResultInterrupted && out.result != verdict.ResultFailure
	if !open && !r.turn.scrolledUp {
		return false
	}
	if len(r.turn.queued) > 0 || !r.colored && r.boxOffersQueue() {
		return true
	}
	// A draft hides the real hint, so beside one those words are a status line's.
	return r.footer.busy && (r.box.firstLine() == "" || r.boxStyle().generated() || r.boxOffersQueue())
}

// endsOnRunningTool reports the offer to move a tool to the background, which goes when the tool ends.
func (r *reader) endsOnRunningTool() bool {
	const tallestOffer = 3
	if len(r.blocks) == 0 {
		return false
	}
	last := &r.blocks[len(r.blocks)-1]
	if last.kind != blockTool && last.kind != blockAside {
		return false
	}
	end := span{max(last.rows.from, last.rows.to-tallestOffer), last.rows.to}
	return r.phrases.ToolRunning.In(lex.Lower(r.sentence(r.rows[end.from].Text, end)))
}

// retryHangsLast reports the "⎿ … Retrying in 3 seconds" that older versions draw above the spinner.
func (r *reader) retryHangsLast() bool {
	for _, b := range slices.Backward(r.blocks) {
		switch b.kind {
		case blockAside, blockFailure:
			if r.isRetry(b.rows.from) {
				return true
			}
		case blockSpinner, blockQueued:
		default:
			return false
		}
	}
	return false
}

// isRetry reports whether the "⎿" rows that start at a row announce a retry.
func (r *reader) isRetry(i int) bool {
	const tallestError = 12
	rows := r.paragraph(i, span{i, min(i+tallestError, len(r.rows))})
	return r.phrases.Retrying.In(lex.Lower(r.sentence(r.rows[i].Text, rows)))
}
