// Package judge draws the conclusions from what a reader sees, in the same way for every agent.
//
// A [Reader] knows where things are on one agent's screens, and what they are. It says so in a [Layout].
// From that, [Verdict] decides the phase, the result and whether a prompt can be sent, [Observe] adds what a
// tracker needs, and [Explain] names the rows that decided.
package judge

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// Agent is all that the detector knows of one program. Each reader's package exports one.
type Agent struct {
	Name verdict.Agent
	// Vocabulary is its part of the built-in vocabulary file.
	Vocabulary string
	// NewReader returns a reader, which the detector reuses for one screen after another.
	NewReader func() Reader
	Habits    agent.Habits
}

// Reader reads one agent's screens. Find comes first. Only if its claim wins does Layout follow, once, and
// then the others. Text that is bound for a verdict shares no memory with the page.
type Reader interface {
	// Find looks for the agent's live box or dialog, from the bottom up. It is called on every agent's screens,
	// so it gives up early, and leaves the rows as they were. words points to the agent's Table.
	Find(p page.Page, words any) Claim
	// Layout fills in a blank layout.
	Layout(l *Layout)
	// Transcript reads further up than a verdict needs.
	Transcript(l *Layout) Transcript
	// Text is a block's rows as drawn, without its glyph and its indent.
	Text(b *Block) string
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
	NotShown     Certainty = iota
	Likely                 // a viewer, a panel or an excerpt
	Certain                // a live box, or a dialog with options
	Unmistakable           // the same, over last rows that no other agent draws, so that no other reader need be asked
)

// MostTurns bounds how far up a transcript goes.
const MostTurns = 48

// Transcript is all the turns on screen, and what else only a tracker asks for.
type Transcript struct {
	// Turns is oldest first.
	Turns []Turn
	// ShowsEnd says that the last of them is the latest, and that nothing covers it.
	ShowsEnd bool
	// MayBeScrolled says that they could as well be older ones, as the agent draws no sign of that.
	MayBeScrolled bool
	// BoxCut says that some of the box's text has scrolled out of it.
	BoxCut bool
	// DialogPlace fingerprints how far the turn had come when its dialog opened.
	DialogPlace uint64
}
