// Package agent is what the readers of all agents have in common: the contract between a reader and
// package detector, and the parts of a verdict that follow from the rest in the same way for each.
//
// A reader's package exports one [Agent]. The detector decodes a screen once, asks each reader whether it
// shows that reader's agent, and takes the verdict of the one that is surest.
package agent

import (
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// Agent is all that panesense knows of one program.
type Agent struct {
	Name verdict.Agent
	// Vocabulary is its part of the built-in vocabulary file.
	Vocabulary string
	// NewReader returns a reader, which the detector reuses for one screen after another.
	NewReader func() Reader
	Habits    Habits
}

// Reader reads one agent's screens. Find comes first; only if its claim wins does Verdict follow, and then
// either of the others. What they return shares no memory with the page.
type Reader interface {
	// Find looks for the agent's live box or dialog, from the bottom up. It is called on every agent's
	// screens, so it gives up early, and leaves the rows as they were unless it claims them.
	Find(Page) Claim
	Verdict() verdict.Verdict
	Explain(*verdict.Verdict) Explanation
	// Observe fills in the rest of an observation that has its verdict.
	Observe(*verdict.Observation)
}

// Page is the bottom of a screen.
type Page struct {
	Rows []screen.Row
	// Title is the pane's, if it is known. It can show that a turn runs, and never that a pane is ready.
	Title string
	// Words points to a filled-in copy of the agent's Table.
	Words any
}

// Claim is a reader's answer to "is this your agent?".
type Claim struct {
	Certainty Certainty
	// WantsMore says that a search ran past the first row. If the capture goes on above, Find is called again.
	WantsMore bool
}

// Certainty is how surely a screen shows an agent.
type Certainty uint8

// The certainties.
const (
	NotShown Certainty = iota
	Likely             // a viewer, a panel or an excerpt
	Certain            // a live box, or a dialog with options
)

// Explanation is the rows behind a verdict, by their index in the page.
type Explanation struct {
	// Evidence needs no text, and can be in any order.
	Evidence                        []verdict.Evidence
	LatestTurn, Box, Footer, Dialog Rows
}

// Rows is those in [From, To). The zero value is a region that is not on screen.
type Rows struct{ From, To int }
