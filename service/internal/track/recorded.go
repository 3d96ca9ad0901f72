package track

import (
	"encoding/json"
	"time"

	"github.com/panesense/panesense/service"
)

// Record is what the agent's own record says, as of one reading. Each replaces the one before, and none is
// changed once it has been handed over. The zero value says that the pane has no record.
type Record struct {
	// Expected says that a record is within reach, so that a turn's text is worth a short wait. It can be
	// true with no turns: before the first prompt, and until a conversation is known to be this pane's.
	Expected bool
	// Conversation is the agent's id for the pane's conversation, as its hooks give it too.
	Conversation string
	// Turns is the last few of that conversation, oldest first. Some can be older than the session.
	Turns []RecordedTurn
}

// Record takes in what the agent's record says now.
func (t Tracker) Record(record Record, _ time.Time) (Tracker, Outcome) {
	t.record = record
	return t, Outcome{}
}

// AwaitsRecord reports that a turn or a dialog waits for the record's next word.
func (t *Tracker) AwaitsRecord() bool { return t.record.Expected && t.state == settling }

// ReplySource is where a turn's response is expected to come from.
func (t *Tracker) ReplySource() service.ResponseSource {
	if t.record.Expected || t.reports.hooks == hooksHeard {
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
	// Calls is the tool calls that have no result yet, oldest first, with those of its subagents. A record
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
	// Failure is the agent's message, if that is the result.
	Failure string
	// StartedAt and EndedAt are by the agent's clock. EndedAt is set with Answered or Result.
	StartedAt, EndedAt time.Time
}

// RecordedCall is one use of a tool.
type RecordedCall struct {
	// ID tells two equal calls apart.
	ID, Tool string
	// Input is its exact arguments, as a JSON object.
	Input json.RawMessage
	// Drawn is the parts of that input which its dialog shows besides the subject, such as an edit's new text.
	Drawn []string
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
	// Tool and Input are the call for which the agent asks leave.
	Tool  string
	Input json.RawMessage
	// Drawn is the parts of that input which its dialog shows besides the subject, such as an edit's new text.
	Drawn []string
	// Directory is where the agent is, if the hook says.
	Directory string
}
