package opencode

import (
	"slices"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
)

func (r *reader) Transcript(l *judge.Layout) judge.Transcript {
	found := judge.Transcript{Turns: r.turns()}
	switch {
	case l.Box.Own:
		found.BoxCut = r.boxIsFull()
		found.ShowsEnd = !l.Doubts.EndOutOfView && (r.footer.state == footerIdle || r.footer.state == footerBusy) && r.isSteady()
		found.MayBeScrolled = !r.version2 && !r.transcript.roomy && !r.turnIsOpen() // while a turn runs, its own row is the last in view
	case r.view == viewQuestion:
		found.DialogPlace = r.questionPlace()
	default:
		found.DialogPlace = judge.Place(r, &l.Turn)
	}
	return found
}

// turns is those on screen, up to the first that a toast lies on.
func (r *reader) turns() (turns []judge.Turn) {
	blocks, _ := r.cutWaiting()
	whole := r.transcript.roomy && (len(blocks) == 0 || !blocks[0].cut)
	for len(blocks) > 0 {
		earlier, last := cutLastTurn(blocks)
		woken := r.wakesAt(last)
		earlier, last = blocks[:len(earlier)+woken], last[woken:]
		t := r.turnOf(nil, last, len(turns) > 0 || !r.turnIsOpen())
		if r.isHidden(&t) {
			whole = false
			break
		}
		t.Woken, t.Joined = woken > 0, woken == 0 && r.goesOn(earlier)
		turns, blocks = append(turns, t.Turn), earlier
	}
	if whole {
		turns = append(turns, judge.TurnOf([]judge.Block{{Kind: judge.Banner}}))
	}
	slices.Reverse(turns)
	return turns
}

// goesOn reports blocks after which a prompt starts no turn. Prompts with nothing between them go out
// together, and OpenCode repeats a prompt once it has compacted a context that the prompt overflowed.
func (r *reader) goesOn(blocks []block) bool {
	n := len(blocks)
	if n >= 3 && blocks[n-1].ending.summary && blocks[n-1].ending.timed && blocks[n-2].kind == blockCompaction {
		return blocks[n-3].kind != blockEnd // after a turn's end it was asked for, with /compact
	}
	return n > 0 && (blocks[n-1].kind == blockPrompt || r.version2 && blocks[n-1].kind != blockEnd)
}

// wakesAt is where the last turn starts that version 2 began by itself, at a report of background work, or 0.
func (r *reader) wakesAt(blocks []block) int {
	for i := len(blocks) - 1; i > 0 && r.version2; i-- {
		if blocks[i].kind == blockTool && blocks[i-1].ending.last != "" && !blocks[i-1].ending.summary {
			return i
		}
	}
	return 0
}

// isSteady is false while a toast lies on the latest turn or has come ahead of its error, and while its
// reply or the one before has yet to be drawn. All soon pass, and until then the turn would seem to be another.
func (r *reader) isSteady() bool {
	latest := &r.latest
	if r.transcript.toast && !r.turnIsOpen() && latest.end != nil && latest.end.ending.last == "" && !latest.Stopped() {
		return false
	}
	sent, _ := r.cutWaiting()
	earlier, _ := cutLastTurn(sent)
	older, blocks := cutLastTurn(earlier)
	before := r.turnOf(nil, blocks, true)
	undrawn := func(t *turn) bool { return t.Reply == nil && r.awaitsDrawing(t) }
	return !r.isHidden(latest) && !undrawn(latest) && !undrawn(&before) && !r.isDrawnTwice(older, &before)
}

// isDrawnTwice reports a capture that has caught the transcript as it scrolls. Its upper rows have moved and
// its lower ones have not, so the running turn's prompt stands above itself. Between the two there is no
// end row, one that only a latest turn can have, or a second copy of the one from further up.
func (r *reader) isDrawnTwice(older []block, before *turn) bool {
	switch {
	case r.version2 || !r.turnIsOpen() || before.Prompt == nil || r.Text(before.Prompt) != r.Text(r.latest.Prompt):
		return false
	case before.end == nil:
		return !before.Stopped()
	}
	return before.end.ending.last == "" || len(older) > 0 && older[len(older)-1].kind == blockEnd && older[len(older)-1].ending == before.end.ending
}

func (r *reader) isHidden(t *turn) bool {
	return len(t.blocks) > 0 && r.anyHidden(r.withGaps(page.Rows(t.blocks[0].rows.From, t.blocks[len(t.blocks)-1].rows.To)))
}

// questionPlace takes only the last row of the output just before the question, such as an earlier answer.
// A question grows when its text field opens, and pushes the turn's first rows out of view.
func (r *reader) questionPlace() uint64 {
	fromEnd := 2 // before the question's own row, and any end row
	if r.latest.end != nil {
		fromEnd++
	}
	if blocks := r.latest.blocks; len(blocks) >= fromEnd {
		if b := &blocks[len(blocks)-fromEnd]; b.kind == blockTool && !b.text.Empty() {
			return agent.Hash(r.lines[b.text.To-1].words())
		}
	}
	return 0
}
