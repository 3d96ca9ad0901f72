package service

import (
	"time"

	"github.com/panesense/panesense/detector/verdict"
)

// Session is one pane as it stands now.
type Session struct {
	ID           string          `json:"id" doc:"The session's id." example:"tmux:3"`
	Seq          uint64          `json:"seq" doc:"Rises when the verdict's meaning or a turn's state changes, and not with a spinner's frame." example:"12"`
	Origin       Origin          `json:"origin" doc:"Where its frames come from."`
	Pane         *Location       `json:"pane,omitempty" doc:"Where the pane is. Only for a watched one."`
	ObservedAt   time.Time       `json:"observed_at" doc:"The time of the last frame."`
	Since        time.Time       `json:"since" doc:"When the phase last changed."`
	DraftSince   time.Time       `json:"draft_since,omitzero" required:"false" doc:"When the draft in the box first appeared. Only while there is one."`
	Stale        bool            `json:"stale" doc:"No frame has come for 10 s, or the pane's source cannot be read."`
	Verdict      verdict.Verdict `json:"verdict" doc:"The last frame's verdict, with what the session knows besides. Each of its texts is cut to 64 KiB."`
	ReplySource  ResponseSource  `json:"reply_source" doc:"Where a turn's response is expected to come from: the agent, if its record or its hooks are within reach."`
	TurnsDropped uint64          `json:"turns_dropped" doc:"How many of its oldest turns are no longer kept, for lack of room."`
	DialogID     string          `json:"dialog_id,omitempty" doc:"Names this opening of a dialog. The next has another, even if it reads the same. Absent with no dialog." example:"k3xq7rmw2b5ndy4h-d1"`
	Attention    *Attention      `json:"attention,omitempty" doc:"Why the pane needs a person. Absent if it needs nobody."`
	Turn         *Turn           `json:"turn,omitempty" doc:"The turn whose state changed last, if any. Its texts are cut to 64 KiB here; the turn's own route has all of them."`
}

// Attention is one need for a person. A new need has a new Since, even if its reason is the same.
type Attention struct {
	Reason AttentionReason `json:"reason" doc:"What is needed."`
	Since  time.Time       `json:"since" doc:"When this need was first seen."`
}

// AttentionReason is why a pane needs a person.
type AttentionReason string

// The reasons.
const (
	AttentionDialog      AttentionReason = "dialog"
	AttentionQuestion    AttentionReason = "question"
	AttentionFailure     AttentionReason = "failure"
	AttentionLost        AttentionReason = "lost"
	AttentionDraft       AttentionReason = "draft"
	AttentionInterrupted AttentionReason = "interrupted"
)

// Screen is what a watched pane shows.
type Screen struct {
	Text string           `json:"text" doc:"Its rows, without styles or the blank rows at the end." example:"❯ run the tests"`
	Rows [][]verdict.Span `json:"rows,omitempty" doc:"The same rows, each as pieces of one style. Only with styles=true."`
}

// Location tells a person where a watched pane is.
type Location struct {
	Name      string `json:"name" doc:"In tmux, session:window.pane and the window's name; in herdr, the label or else the pane's id." example:"work:1.0 api"`
	Directory string `json:"directory" doc:"Its working directory; empty if the source does not say." example:"/srv/shop"`
}

// Origin is where a session's frames come from.
type Origin string

// The origins.
const (
	OriginPush  Origin = "push"
	OriginTmux  Origin = "tmux"
	OriginHerdr Origin = "herdr"
)

// Condition is what a long poll on a session waits for.
type Condition string

// The conditions.
const (
	UntilCanSend   Condition = "can_send"
	UntilDialog    Condition = "dialog"
	UntilNoDialog  Condition = "no_dialog"
	UntilAttention Condition = "attention"
	UntilChange    Condition = "change"
)

// WaitEnd is why a long poll returned.
type WaitEnd string

// The ends of a wait.
const (
	WaitMatched      WaitEnd = "matched"
	WaitTimeout      WaitEnd = "timeout"
	WaitDialog       WaitEnd = "dialog"
	WaitNotSubmitted WaitEnd = "not_submitted"
	WaitStale        WaitEnd = "stale"
	WaitClosed       WaitEnd = "closed"
	WaitShutdown     WaitEnd = "shutdown"
)
