// Package verdict holds the types in which every reader answers. Package detector exports them.
package verdict

import (
	"encoding/json"
	"time"
)

// Verdict is what one screen says.
type Verdict struct {
	Agent            Agent      `json:"agent" doc:"The program that the pane shows."`
	CanSend          bool       `json:"can_send" doc:"True only if typing a prompt and Enter now would submit exactly that prompt. False on doubt."`
	CannotSendReason Reason     `json:"cannot_send_reason" doc:"The first reason that applies."`
	Turn             Turn       `json:"turn" doc:"The latest turn."`
	LastTurn         LastTurn   `json:"last_turn" doc:"How the latest turn ended."`
	Surface          Surface    `json:"surface" doc:"What the pane would do with keys."`
	Input            Input      `json:"input" doc:"What the input box holds."`
	Dialog           *Dialog    `json:"dialog,omitempty" doc:"The open dialog. Only when the phase is blocked."`
	Background       Background `json:"background" doc:"Work that outlives the turn. It never changes the phase."`
	Warnings         []Warning  `json:"warnings" doc:"Doubts about this reading."`
	Evidence         []Evidence `json:"evidence,omitzero" doc:"The rows behind the verdict, from the top. Only with explain."`
	Regions          *Regions   `json:"regions,omitempty" doc:"Where each part of the screen is. Only with explain."`
	Screen           *Screen    `json:"screen,omitempty" doc:"The decoded screen, for drawing it. Only with explain."`
}

// Turn is the latest turn: from the last submitted prompt down to the box.
type Turn struct {
	Phase             Phase    `json:"phase" doc:"Where the turn stands."`
	Activity          Activity `json:"activity" doc:"What a running turn is doing."`
	StatusText        string   `json:"status_text,omitempty" doc:"The spinner row's words, while one shows." example:"Pondering…"`
	Prompt            string   `json:"prompt,omitempty" doc:"The latest submitted prompt, if on screen." example:"fix the sign"`
	PromptTruncated   bool     `json:"prompt_truncated,omitempty" doc:"A session has left out the end of that prompt, past 64 KiB."`
	Response          string   `json:"response,omitempty" doc:"The turn's last reply block, unindented, without tool rows. Partial while active." example:"It is fixed."`
	ResponseTruncated bool     `json:"response_truncated" doc:"The top of that block has scrolled off."`
	Question          string   `json:"question,omitempty" doc:"What the agent has asked a person while it goes on working. Only Codex does so." example:"Which database?"`
	Continues         bool     `json:"continues" doc:"The agent will go on by itself: it pursues a goal, or waits for a background agent or workflow, or for a limit to reset."`
}

// LastTurn is how the latest turn ended.
type LastTurn struct {
	Result  Result   `json:"result" doc:"The outcome. A draft in the box clears a success."`
	Source  Source   `json:"source" doc:"How the turn came to be known."`
	Failure *Failure `json:"failure,omitempty" doc:"Only when the result is failure."`
}

// Failure is why a turn failed.
type Failure struct {
	Kind     FailureKind `json:"kind" doc:"The cause."`
	Message  string      `json:"message" doc:"The message, as shown." example:"You've hit your session limit · resets 5am (UTC)"`
	Resets   string      `json:"resets,omitempty" doc:"When the limit lifts, as shown." example:"5am (UTC)"`
	ResetsAt time.Time   `json:"resets_at,omitzero" required:"false" doc:"That time, worked out when it was first seen. Only in a session."`
}

// Surface is what the pane would do with keys.
type Surface struct {
	AcceptingInput Answer  `json:"accepting_input" doc:"Typed text would reach the box."`
	EditingInput   Answer  `json:"editing_input" doc:"The box holds a draft."`
	ReadyPosture   Answer  `json:"ready_posture" doc:"A submitted prompt would start a turn and not be queued."`
	Overlay        Overlay `json:"overlay" doc:"What is open and takes keys away from the box."`
	Mode           Mode    `json:"mode" doc:"The permission mode."`
}

// Input is what the box holds. Its text is in the one field that matches Kind.
type Input struct {
	Kind               InputKind   `json:"kind" doc:"What the box holds."`
	Provenance         Provenance  `json:"provenance" doc:"Where its text came from."`
	Draft              string      `json:"draft,omitempty" doc:"Text that arrived as input." example:"now update the docs"`
	Suggestion         string      `json:"suggestion,omitempty" doc:"The agent's guess at the next prompt. Nobody typed it." example:"run the tests"`
	Placeholder        string      `json:"placeholder,omitempty" doc:"The agent's hint in an empty box." example:"Press up to edit queued messages"`
	Unattributed       string      `json:"unattributed,omitempty" doc:"Text whose origin the screen does not settle." example:"run the tests"`
	Truncated          bool        `json:"truncated,omitempty" doc:"A session has left out the end of the box's text or of the queue, past 64 KiB."`
	Basis              []Basis     `json:"basis" doc:"The cues that decided the kind."`
	EnvelopeViolations []Violation `json:"envelope_violations" doc:"Why the text cannot be a suggestion."`
	Queued             []string    `json:"queued" doc:"Messages waiting behind the running turn, oldest first."`
}

// Dialog is something that has replaced the box and waits for an answer.
type Dialog struct {
	Kind             DialogKind      `json:"kind" doc:"What it asks for."`
	Title            string          `json:"title" doc:"Its heading, as shown; empty if it has scrolled off." example:"Bash command"`
	Question         string          `json:"question" doc:"Its question, as shown; empty if it has none." example:"Do you want to proceed?"`
	Tool             string          `json:"tool,omitempty" doc:"The tool that asks, as shown. The arguments of an MCP call mean nothing without it." example:"Bash"`
	Subject          string          `json:"subject" doc:"The command, file or URL to approve, without its description. Rows are kept as shown." example:"touch out.txt"`
	SubjectTruncated bool            `json:"subject_truncated" doc:"Some or all of the subject is hidden."`
	Detail           string          `json:"detail,omitempty" doc:"The rest of what a person would judge by, as drawn: the diff, the file's body, the plan or a warning."`
	DetailTruncated  bool            `json:"detail_truncated" doc:"Some of the detail is hidden."`
	Input            json.RawMessage `json:"input,omitempty" doc:"The tool's exact arguments, from the agent's own record or report. Only in a session."`
	Directory        string          `json:"directory,omitempty" doc:"Where that call would run, if the agent's record or report says. Only with input." example:"/srv/shop"`
	Selected         int             `json:"selected" doc:"Which option has the pointer, from 1; 0 if none." example:"1"`
	Options          []Option        `json:"options" doc:"The options on screen."`
	Fingerprint      string          `json:"fingerprint" doc:"The same for the same question, tool, subject, detail and options, wherever the pointer is." example:"5d1c0a7e9b3f4a62c8e07b15d94f3a20"`
}

// Option is one choice in a dialog.
type Option struct {
	Label       string   `json:"label" doc:"Its words, without number or checkbox." example:"Yes"`
	Description string   `json:"description,omitempty" doc:"The words under or beside it."`
	Checked     *bool    `json:"checked,omitempty" doc:"Whether it is ticked. Only in a multi-select."`
	Role        Role     `json:"role" doc:"What choosing it does."`
	Keys        []string `json:"keys" doc:"Key names for tmux send-keys that choose it from here, to send one at a time. Empty if not sure." example:"[\"1\"]"`
}

// Background is work that outlives the turn.
type Background struct {
	Running bool `json:"running" doc:"Some is running: a shell, an agent, a monitor or a workflow."`
	Shells  int  `json:"shells" doc:"How many shells."`
	Agents  int  `json:"agents" doc:"How many agents."`
}

// Warning is a doubt about a reading.
type Warning struct {
	Code    WarningCode `json:"code" doc:"Which doubt."`
	Message string      `json:"message" doc:"What it means and what to do. It never holds pane text."`
}

// Evidence is a row behind the verdict.
type Evidence struct {
	Signal Signal `json:"signal" doc:"What was seen."`
	Role   Weight `json:"role" doc:"How much it counted."`
	Row    int    `json:"row" doc:"Its row in the capture, from 1." example:"7"`
	Text   string `json:"text" doc:"That row's text." example:"✻ Crunched for 9s"`
}

// Regions is where each part of the screen is. A part that is not on screen is nil.
type Regions struct {
	LatestTurn *Region `json:"latest_turn,omitempty" doc:"From the last submitted prompt down to the box or dialog."`
	Box        *Region `json:"box,omitempty" doc:"The input box, with its rules."`
	Footer     *Region `json:"footer,omitempty" doc:"Everything under the box."`
	Dialog     *Region `json:"dialog,omitempty" doc:"The dialog."`
}

// Region is a range of rows.
type Region struct {
	First int `json:"first" doc:"Its first row, from 1." example:"5"`
	Last  int `json:"last" doc:"Its last row." example:"9"`
}

// Screen is the rows that were read, with their styles.
type Screen struct {
	FirstRow int      `json:"first_row" doc:"The capture's row at which these start, from 1. Old scrollback is left out." example:"1"`
	Rows     [][]Span `json:"rows" doc:"Each row, as pieces of one style."`
}

// Span is a piece of a row in one style.
type Span struct {
	Text      string `json:"text" doc:"The text." example:"run the tests"`
	FG        string `json:"fg,omitempty" doc:"Its colour, unless that is the terminal's default." example:"#d77757"`
	BG        string `json:"bg,omitempty" doc:"Its background, unless that is the terminal's default." example:"#373737"`
	Bold      bool   `json:"bold,omitempty" doc:"SGR 1."`
	Faint     bool   `json:"faint,omitempty" doc:"SGR 2."`
	Italic    bool   `json:"italic,omitempty" doc:"SGR 3."`
	Underline bool   `json:"underline,omitempty" doc:"SGR 4."`
	Reverse   bool   `json:"reverse,omitempty" doc:"SGR 7."`
	Strike    bool   `json:"strike,omitempty" doc:"SGR 9."`
}
