package track

import (
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

// box follows the text on its way into the transcript: typed, perhaps queued, and then gone from both.
// A box that is hidden is unknown and never empty, so such a frame changes nothing here.
type box struct {
	text string
	cut  bool
	// stillSince is when that text last changed, and zero while the box is empty or hidden.
	stillSince time.Time
	// isLate says that the text's turn has begun already, so that its leaving is no further prompt.
	isLate bool
	// sent is the last text to have left the box since a turn was armed or began. It may only have been erased.
	sent    string
	sentCut bool
	sentAt  time.Time
	// queued is the queue as last seen. waiting is the one on the last frame that showed the transcript,
	// and then whatever has left the box since.
	queued, waiting []string
	wereQueued      int
}

// mostWaiting bounds the texts that are kept while the transcript is out of sight.
const mostWaiting = 32

// see passes over [agent.Mark], which is in the box for a moment before a prompt and after it, and is no text of its own.
func (b *box) see(seen *verdict.Observation, at time.Time) {
	if seen.Verdict.Input.Kind == verdict.InputAbsent || isForeign(seen.Verdict.Surface.Overlay) {
		b.stillSince = time.Time{}
		return
	}
	text := Head(seen.BoxText, LongestText)
	if text != "" && strings.TrimSuffix(b.text, "\n"+agent.Mark) == text {
		text = b.text // its guard has just been cut, and Enter comes next
	}
	before, after := strings.TrimPrefix(b.text, agent.Mark), strings.TrimPrefix(text, agent.Mark)
	if before != "" && !b.isLate && !isEdit(before, after, b.cut || seen.BoxCut) {
		b.sent = b.text
		b.sentCut = b.cut
		b.sentAt = at
		b.waiting = append(slices.Clip(b.waiting[max(0, len(b.waiting)-mostWaiting):]), b.text)
	}
	if text == "" {
		b.stillSince = time.Time{}
	} else if text != b.text || b.stillSince.IsZero() {
		b.stillSince = at
	}
	b.isLate = b.isLate && text == b.text
	b.text = text
	b.cut = seen.BoxCut
	if seen.Readable {
		b.queued = seen.Verdict.Input.Queued
	}
}

// isForeign reports a view whose box belongs to another conversation.
func isForeign(overlay verdict.Overlay) bool {
	return overlay == verdict.OverlayAgents || overlay == verdict.OverlaySubagent
}

// isEdit tells a text that is being worked on from one that has given way to another.
func isEdit(before, after string, scrolls bool) bool {
	return after != "" && (scrolls || after[0] == before[0])
}

// departed is the texts that have left the box or the queue since the transcript was last seen, oldest first.
func (b *box) departed() []string { return b.waiting[:max(0, len(b.waiting)-len(b.queued))] }

// queueHasMoved reports that those, if there are any, left the queue and were not taken back into the box.
func (b *box) queueHasMoved() bool { return b.wereQueued > 0 && b.text == "" }

func (b *box) forgetDeparted() {
	b.waiting = b.queued
	b.wereQueued = len(b.queued)
}

func (b *box) forgetSent() { b.sent = "" }

func (b *box) size() int {
	size := len(b.text) + len(b.sent)
	for _, text := range b.waiting {
		size += len(text)
	}
	return size
}
