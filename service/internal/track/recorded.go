package track

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/panesense/panesense/service"
)

// Record is what the agent's own record says, as of one reading. None is changed once it has been handed over.
type Record struct {
	// Conversations is those that may be the pane's.
	Conversations []Conversation
	ReadAt        time.Time
	// WaitsForReply says that the agent writes a new conversation down only once its first reply is whole.
	WaitsForReply bool
}

// Conversation is one session or thread of an agent.
type Conversation struct {
	// ID is the agent's own, as its hooks give it too.
	ID string
	// IsOwn says that the pane's process is known to hold it. Otherwise it only has the pane's directory.
	IsOwn bool
	// IsBusy says that the agent declares itself to be at work on it.
	IsBusy bool
	// Turns is its last few, oldest first.
	Turns []RecordedTurn
	// SubagentCalls is the open calls of its subagents, which ask in its pane.
	SubagentCalls []RecordedCall
}

// RecordWish is what the next reading of the record should have.
type RecordWish struct {
	// Conversation is the one that is known to be the pane's, if any.
	Conversation string
	// Searches asks for the others in the pane's directory too, if they have changed since Since.
	Searches bool
	Since    time.Time
	// IsDue says that something waits for the record, even while the screen stands still.
	IsDue bool
}

// RecordWish is as of the last frame.
func (t *Tracker) RecordWish() RecordWish {
	isOpen := t.state != idle || t.Armed() || len(t.held) > 0 || !t.ties.startSeenAt.IsZero()
	return RecordWish{Conversation: t.ties.conversation, Searches: isOpen && t.state != recorded, Since: t.ties.since, IsDue: isOpen}
}

// ReplySource is where a turn's response is expected to come from.
func (t *Tracker) ReplySource() service.ResponseSource {
	if t.ties.isExpected() || t.reports.hooks == hooksHeard {
		return service.ResponseFromAgent
	}
	return service.ResponseFromScreen
}

// RecordedTurn is a prompt, or a waking, and what the agent has written down of it so far.
type RecordedTurn struct {
	// ID is the agent's own, and stays the same from one reading to the next.
	ID string
	// Prompt is as the agent stored it, which can differ in white space from what was typed. A slash command
	// that the model works on is "/name arguments". It is empty if the agent began the turn by itself.
	Prompt string
	// WokenBy is the background jobs whose end began this turn, or which it was told of on its way.
	WokenBy []string
	// Joined is the other prompts that the agent took into this turn.
	Joined []string
	// Blocks is the reply blocks, byte for byte. One that the model continued after its limit of tokens is one.
	Blocks []string
	// Cut says that the last block is not whole: the model stopped at that limit and did not go on, or the
	// text is over [LongestText]. Gaps says that an earlier block is cut or missing.
	Cut, Gaps bool
	// Calls is the tool calls that have no result yet, oldest first. A record
	// does not say which of them a dialog asks about, and a call can be written just after its dialog opens.
	Calls []RecordedCall
	// Jobs is the background shells and subagents that this turn started, and that have not reported back.
	Jobs []Job
	// Answered says that the model has ended its reply, and called no tool. A hook can still send it back to
	// work, so the turn is over only when Result or the screen says so. Some releases never give a Result.
	Answered bool
	// Result is empty while the turn is open, and then a success, a failure or an interrupt. It is unknown if
	// another turn began with no word of this one's end. An interrupt before any output can leave no word.
	Result service.TurnResult
	// IsLeftToScreen says that it has ended, and that the record does not say how.
	IsLeftToScreen bool
	// Failure is the agent's message, if that is the result. With Answered and no Result, the agent may yet try again.
	Failure string
	// StartedAt and EndedAt are by the agent's clock. EndedAt is set with Answered or Result.
	StartedAt, EndedAt time.Time
}

// prompts is the turn's own prompt and those that have joined it, in a list of its own.
func (t *RecordedTurn) prompts() []string {
	if t.Prompt == "" {
		return slices.Clone(t.Joined)
	}
	return append([]string{t.Prompt}, t.Joined...)
}

func (t *RecordedTurn) hasOutput() bool { return len(t.Blocks) > 0 || len(t.Calls) > 0 }

// RecordedCall is one use of a tool.
type RecordedCall struct {
	// ID tells two equal calls apart.
	ID, Tool string
	// Input is its exact arguments, as a JSON object.
	Input json.RawMessage
	// Drawn is the parts of that input which its dialog shows besides the subject, such as an edit's new text.
	Drawn []string
	// Files is those that a patch changes.
	Files []string
	// Detail is all that its dialog would show under the subject in a pane that was tall enough, if that is known.
	Detail string
	// Directory is where it would run.
	Directory string
}

// Job is work that goes on in the background, and wakes the agent when it ends.
type Job struct {
	// ID is what the woken turn has in WokenBy.
	ID string
	// IsShell tells a shell command from a subagent.
	IsShell bool
}

// Report is the agent's own word on a turn, from one of its hooks. A hook that says nothing of use gives
// one with no text.
type Report struct {
	// Conversation and Turn are the agent's ids, which tie reports together. Either can be empty.
	Conversation, Turn string
	// Prompt is what was submitted, and Response the last reply block, both byte for byte.
	Prompt, Response string
	// Call is the one for which the agent asks leave, if it has an Input.
	Call RecordedCall
}
