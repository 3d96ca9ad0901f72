package service

import (
	"time"

	"github.com/panesense/panesense/detector/verdict"
)

// Turn is one prompt and what came of it.
type Turn struct {
	ID                    string           `json:"id" doc:"Opaque, and never reused, even after a restart." example:"k3xq7rmw2b5ndy4h-1"`
	State                 TurnState        `json:"state" doc:"How far it has come."`
	Source                verdict.Source   `json:"source" doc:"Whether it was armed or only seen."`
	Result                TurnResult       `json:"result" doc:"How it ended; none until it has."`
	Prompt                string           `json:"prompt,omitempty" doc:"Its prompt, as shown or as the agent reported it; while it is armed, the one that it waits for." example:"run the tests"`
	PromptTruncated       bool             `json:"prompt_truncated,omitempty" doc:"The end of that prompt is left out: past 1 MiB, or in a session past 64 KiB."`
	JoinedPrompts         []string         `json:"joined_prompts,omitempty" doc:"Other prompts that the agent took into this turn, so that the response may answer them. One is empty if its text is not known." example:"[\"may I go to lunch?\"]"`
	Response              string           `json:"response,omitempty" doc:"Its last reply block, once it has finished, up to 1 MiB." example:"All 12 tests pass."`
	ResponseTruncated     bool             `json:"response_truncated" doc:"Some of that block may be missing: the screen did not show it all, or the model stopped at its limit of tokens."`
	ResponseSource        ResponseSource   `json:"response_source,omitempty" doc:"Where the response comes from. Only with a response."`
	FullResponse          string           `json:"full_response,omitempty" doc:"Every reply block of the turn, in order, with a blank line between, up to 1 MiB." example:"I will run them.\n\nAll 12 tests pass."`
	FullResponseTruncated bool             `json:"full_response_truncated" doc:"Some of those blocks, or of their rows, may be missing."`
	FullResponseRendered  bool             `json:"full_response_rendered,omitempty" doc:"Only the last of those blocks is the agent's own text, from a hook. The others were read off the screen."`
	Continues             bool             `json:"continues" doc:"When it finished, the screen said that the agent would go on by itself."`
	Follows               string           `json:"follows,omitempty" doc:"On a turn that the agent began by itself, the id of the turn that it carries on." example:"k3xq7rmw2b5ndy4h-1"`
	Failure               *verdict.Failure `json:"failure,omitempty" doc:"Only when the result is failure."`
	StartedAt             time.Time        `json:"started_at,omitzero" required:"false" doc:"The time of the first frame that showed it."`
	FinishedAt            time.Time        `json:"finished_at,omitzero" required:"false" doc:"The time of the frame that decided it."`
}

// TurnState is how far a turn has come.
type TurnState string

// The states.
const (
	TurnArmed    TurnState = "armed"
	TurnRunning  TurnState = "running"
	TurnFinished TurnState = "finished"
)

// TurnResult is how a turn ended.
type TurnResult string

// The results.
const (
	ResultNone        TurnResult = "none"
	ResultSuccess     TurnResult = "success"
	ResultInterrupted TurnResult = "interrupted"
	ResultFailure     TurnResult = "failure"
	ResultCommand     TurnResult = "command"
	ResultLost        TurnResult = "lost"
	ResultExpired     TurnResult = "expired"
	ResultUnknown     TurnResult = "unknown"
)

// ResponseSource is where a turn's response comes from.
type ResponseSource string

// The sources of a response.
const (
	ResponseFromScreen ResponseSource = "screen"
	ResponseFromAgent  ResponseSource = "agent"
)
