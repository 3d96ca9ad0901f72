package record

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// Bounds on what is kept of a conversation. The oldest goes first.
const (
	mostTurns = 16
	// mostOldBytes is for the turns before the last two, which only a restarted server asks for.
	mostOldBytes   = track.LongestText
	mostReplyBytes = 2 * track.LongestText
	mostListed     = 64 // of a turn's calls, jobs and joined prompts
	longestInput   = 256 << 10
)

// conversation puts turns together from what a record says, in the order in which it says it. A copy stays as it
// is, as no method changes what a slice already holds.
type conversation struct {
	id, directory string
	turns         []track.RecordedTurn
	// pending is a start that may turn out to be no turn, such as a command that the agent runs by itself.
	pending *track.RecordedTurn
	// endsInText says that no call has followed the open turn's last block.
	endsInText bool
}

func (c *conversation) isOpen() bool { return len(c.turns) > 0 && c.turns[len(c.turns)-1].Result == "" }

func (c *conversation) isAtWork() bool {
	return c.isOpen() && !c.last().Answered && !c.last().IsLeftToScreen
}

// last is the latest turn, or a zero one.
func (c *conversation) last() track.RecordedTurn {
	if len(c.turns) == 0 {
		return track.RecordedTurn{}
	}
	return c.turns[len(c.turns)-1]
}

// change does nothing with no open turn: what belongs to none is dropped.
func (c *conversation) change(do func(*track.RecordedTurn)) {
	if c.isOpen() {
		c.turns = slices.Clone(c.turns)
		do(&c.turns[len(c.turns)-1])
	}
}

// begin starts a turn. Its prompt is empty if the agent has woken by itself.
func (c *conversation) begin(id, prompt string, at time.Time) {
	c.expect(id, prompt, at)
	c.confirm()
}

// expect notes a start that counts only once it is confirmed.
func (c *conversation) expect(id, prompt string, at time.Time) {
	c.leave(at)
	c.pending = &track.RecordedTurn{ID: c.id + "/" + id, Prompt: track.Head(prompt, track.LongestText), StartedAt: at}
}

func (c *conversation) confirm() {
	if c.pending == nil {
		return
	}
	keep, size := min(len(c.turns), 1), 0
	for ; keep < min(len(c.turns), mostTurns-1); keep++ {
		older := &c.turns[len(c.turns)-1-keep]
		if size += len(older.Prompt) + totalSize(older.Blocks); size > mostOldBytes {
			break
		}
	}
	c.turns = append(slices.Clone(c.turns[len(c.turns)-keep:]), *c.pending)
	c.pending, c.endsInText = nil, false
}

// leave closes a turn that something else follows with no word of its end.
func (c *conversation) leave(at time.Time) {
	c.pending = nil
	switch last := c.last(); {
	case last.Answered && last.Failure != "":
		c.end(service.ResultFailure, last.EndedAt)
	case last.Answered:
		c.end(service.ResultSuccess, last.EndedAt)
	default:
		c.end(service.ResultUnknown, at)
	}
}

// join adds a prompt that the open turn has taken in.
func (c *conversation) join(prompt string) {
	c.resume()
	c.change(func(t *track.RecordedTurn) { t.Joined = appendBounded(t.Joined, track.Head(prompt, track.LongestText)) })
}

// resume takes back an answer, as the model has been sent back to work.
func (c *conversation) resume() {
	c.change(func(t *track.RecordedTurn) { t.Answered, t.Failure = false, "" })
}

// say adds a reply block, or the rest of one that was cut.
func (c *conversation) say(text string) {
	if strings.TrimSpace(text) == "" && !c.last().Cut {
		return
	}
	c.change(func(t *track.RecordedTurn) {
		blocks := slices.Clone(t.Blocks)
		if last := len(blocks) - 1; t.Cut && c.endsInText {
			blocks[last] += text
		} else {
			blocks, t.Gaps = append(blocks, text), t.Gaps || t.Cut
		}
		// One byte too many is kept, so that whoever cuts it to size says so.
		blocks[len(blocks)-1] = track.Tail(blocks[len(blocks)-1], track.LongestText+8)
		for totalSize(blocks) > mostReplyBytes {
			blocks, t.Gaps = blocks[1:], true
		}
		t.Blocks, t.Cut, t.Answered, t.Failure, c.endsInText = blocks, false, false, "", true
	})
}

// cut notes that the model has stopped at its limit of tokens.
func (c *conversation) cut() {
	c.change(func(t *track.RecordedTurn) { t.Cut = len(t.Blocks) > 0 })
}

func (c *conversation) call(call track.RecordedCall) {
	c.resume()
	c.endsInText = false
	if len(call.Input) > 0 && len(call.Input) <= longestInput {
		c.change(func(t *track.RecordedTurn) { t.Calls = appendBounded(t.Calls, call) })
	}
}

// settleCalls drops a call that asks for leave no longer, with its parts such as "id#2". An empty id drops all.
func (c *conversation) settleCalls(id string) {
	if len(c.last().Calls) > 0 {
		c.change(func(t *track.RecordedTurn) {
			t.Calls = slices.DeleteFunc(slices.Clone(t.Calls), func(call track.RecordedCall) bool {
				own, _, _ := strings.Cut(call.ID, "#")
				return id == "" || own == id
			})
		})
	}
}

func (c *conversation) startJob(job track.Job) {
	c.change(func(t *track.RecordedTurn) { t.Jobs = appendBounded(t.Jobs, job) })
}

// hearFromJob notes that a background job has reported back in the open turn.
func (c *conversation) hearFromJob(id string) {
	c.change(func(t *track.RecordedTurn) {
		t.WokenBy = appendBounded(t.WokenBy, id)
		t.Jobs = slices.DeleteFunc(slices.Clone(t.Jobs), func(job track.Job) bool { return job.ID == id })
	})
}

// answer notes that the model has stopped, with a failure if that is not empty. The agent may yet go on.
func (c *conversation) answer(failure string, at time.Time) {
	const longestFailure = 4 << 10
	c.change(func(t *track.RecordedTurn) {
		t.Answered, t.Failure, t.EndedAt = true, track.Head(failure, longestFailure), at
	})
}

func (c *conversation) fail(message string, at time.Time) {
	c.answer(cmp.Or(message, "the agent gave no reason"), at)
	c.end(service.ResultFailure, at)
}

// leaveToScreen notes an end of which the record does not say what kind it is.
func (c *conversation) leaveToScreen() {
	c.change(func(t *track.RecordedTurn) { t.IsLeftToScreen, t.Calls = true, nil })
}

func (c *conversation) end(result service.TurnResult, at time.Time) {
	c.change(func(t *track.RecordedTurn) { t.Result, t.EndedAt, t.Calls = result, at, nil })
}

func (c *conversation) asRead() track.Conversation {
	return track.Conversation{ID: c.id, Turns: c.turns}
}

func appendBounded[T any](list []T, next T) []T {
	return append(slices.Clone(list[max(0, len(list)-mostListed+1):]), next)
}

func totalSize(texts []string) (size int) {
	for _, text := range texts {
		size += len(text)
	}
	return size
}
