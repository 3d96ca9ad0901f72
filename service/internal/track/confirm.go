package track

import (
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/shown"
)

// A capture can fall within a repaint, and is then the top of one screen over the bottom of the last:
//
//	❯ go                 the new screen, as far as it is painted
//	● Looking.
//	❯ status             the old one, which now reads as a further turn that has ended the first
//	● All good.
//
// This file is all that the tracker knows of that. A frame is held back if it would decide something, or if it ends
// just as the last one did under a top that has changed. If a later frame comes to the same, the held one is
// taken in after all, with its time and its rows.

// Frames are held back for so many in a row, and for so long. A screen that never rests is then taken as it comes.
const (
	mostHeld       = 4
	longestRepaint = 250 * time.Millisecond
)

// Step takes in a frame.
func (t Tracker) Step(frame Frame) (Tracker, Outcome) {
	// sure has taken in the frames that are borne out. base has also seen the boxes of those that are still held.
	sure, base, held := t, t, t.held
	var decided []service.Turn
	if frame.outline = t.lastOutline; frame.Seen != t.lastSeen.Value() { // a pane at rest gives the same one again
		frame.outline = outlineOf(frame.Seen)
	}
	next := base.try(frame)
	for i, earlier := range t.held {
		if trial := base.try(earlier); !earlier.HalfPainted && !frame.HalfPainted && next.bearsOut(&trial, &base) {
			sure, base, held = trial.Tracker, trial.Tracker, t.held[i+1:]
			decided = append(decided, trial.changed...)
		} else {
			base = base.seeBox(earlier)
		}
		next = base.try(frame)
	}
	if next.wantsHistory && frame.HasHistory {
		return t, Outcome{ReadHistory: true}
	}
	if (len(held) < mostHeld || frame.At.Sub(held[0].At) < longestRepaint) && next.isDoubtful(&base) {
		sure.held = append(slices.Clone(held[:min(len(held), mostHeld-1)]), frame)
		return sure, Outcome{Turns: decided, Held: len(sure.held), LookAgain: true}
	}
	next.held = nil
	return next.Tracker, Outcome{Turns: append(decided, next.changed...), LookAgain: next.dialog.isWithheld()}
}

// seeBox keeps what a frame that is set aside has shown of the box: only there does a prompt leave a trace.
func (t Tracker) seeBox(frame Frame) Tracker {
	if frame.Seen.Verdict.Agent == t.agent {
		s := step{Tracker: t, Frame: frame}
		s.watchBox()
		t = s.Tracker
	}
	t.lastAt = frame.At
	return t
}

// isDoubtful reports a step that decides something which half a repaint could explain. A watched pane can be
// looked at again at once, so there it is any change. The next posted frame may be a second away, so there
// it takes a sign of the old screen.
func (s *step) isDoubtful(before *Tracker) bool {
	switch {
	case !before.Present():
		return false
	case s.HalfPainted, s.outline.mayHaveBottomOf(before.lastOutline):
		return true
	case before.state == settling && s.state == idle && len(s.changed) == 1:
		return false // several frames have shown this end
	case s.Watched:
		return len(s.changed) > 0 || s.begun != before.begun || !s.dialog.isSameAs(&before.dialog) || s.phase() != before.lastPhase
	case s.Seen.Verdict.Dialog != nil:
		return false
	}
	return s.begun != before.begun && (s.isStillInBox(before) || s.repeatsRows(before))
}

// isStillInBox reports a turn that has begun above a box which still holds the armed prompt.
func (s *step) isStillInBox(before *Tracker) bool {
	return before.Armed() && s.phase() == verdict.PhaseReady && s.box.text != "" && s.box.sent == ""
}

// repeatsRows reports a last turn that may be the rows of an earlier one, drawn again further down.
func (s *step) repeatsRows(before *Tracker) bool {
	if len(s.Seen.Transcript) == 0 || len(before.box.departed())+len(before.box.queued) > 0 {
		return false
	}
	last := &s.Seen.Transcript[len(s.Seen.Transcript)-1]
	if before.isPlaced() && last.Prompt != "" && last.Prompt == before.turn.view.Prompt {
		return true
	}
	return last.Ended && slices.ContainsFunc(before.transcript.known, func(k knownTurn) bool { return k.isCopiedIn(last) })
}

// bearsOut reports whether this step has decided all that an earlier frame would have, from the same start.
func (s *step) bearsOut(earlier *step, start *Tracker) bool {
	isSame := func(a, b service.Turn) bool {
		return a.ID == b.ID && a.Result == b.Result && a.Prompt == b.Prompt && a.Response == b.Response
	}
	switch {
	case earlier.outline.mayHaveBottomOf(start.lastOutline) && earlier.outline != s.outline:
		return false
	case earlier.try(s.Frame).begun > s.begun: // by way of it, this frame would be one more turn
		return false
	case earlier.begun != start.begun && s.isStillInBox(start):
		return s.At.Sub(earlier.At) >= longestRepaint && s.outline == earlier.outline
	case s.outline.end == earlier.outline.end && s.outline.end != 0 && s.phase() == earlier.phase():
		return true // although its top may have been pushed off since
	case len(s.changed) < len(earlier.changed), !slices.EqualFunc(s.changed[:len(earlier.changed)], earlier.changed, isSame):
		return false
	case s.begun < earlier.begun, !earlier.dialog.isSameAs(&start.dialog) && !earlier.dialog.isSameAs(&s.dialog):
		return false
	}
	return earlier.begun != start.begun || len(earlier.changed) > 0 || s.phase() == earlier.phase()
}

// outline is two hashes of a frame's transcript: of all its rows, and of its last two. Both are 0 if it shows none.
type outline struct{ whole, end uint64 }

func outlineOf(seen *verdict.Observation) (o outline) {
	if !seen.Readable {
		return o
	}
	add := func(hash uint64) { o = outline{maphash.Comparable(rowSeed, [2]uint64{o.whole, hash}), hash} }
	addText := func(text string) {
		if text = strings.TrimSpace(text); text != "" {
			add(maphash.String(rowSeed, text))
			add(maphash.String(rowSeed, shown.Squeeze(lastRows(text))))
		}
	}
	for i := range seen.Transcript {
		turn := &seen.Transcript[i]
		addText(turn.Prompt + turn.PromptEnd)
		for _, block := range turn.Blocks {
			addText(block.Text)
		}
		if turn.Ended && len(turn.Marks) > 0 {
			add(o.end ^ turn.Marks[len(turn.Marks)-1] ^ turn.EndVerb)
		}
	}
	return o
}

// lastRows is two that are not blank. One alone, such as "}", ends too many frames.
func lastRows(text string) string {
	above := strings.TrimRight(text[:strings.LastIndexByte(text, '\n')+1], " \n")
	return text[strings.LastIndexByte(above, '\n')+1:]
}

func (o outline) mayHaveBottomOf(last outline) bool {
	return o.end == last.end && o.whole != last.whole
}

// heldSize is about how many bytes the held frames have.
func (t *Tracker) heldSize() (size int) {
	for _, frame := range t.held {
		for i := range frame.Seen.Transcript {
			size += len(frame.Seen.Transcript[i].Prompt) + 2*len(frame.Seen.Transcript[i].Response)
		}
	}
	return size
}
