package judge

import (
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// Layout is what a reader sees on one screen. With neither a box nor a dialog, it settles nothing.
type Layout struct {
	// Agent is filled in already. A reader clears it where the rows could be any program's.
	Agent verdict.Agent
	// Turn is the latest, and Queued the messages that wait behind it.
	Turn   Turn
	Queued []string
	Box    Box
	Dialog Dialog
	// Overlay is what takes keys away from the box.
	Overlay Overlay
	// Activity, StatusText and Question describe the turn, if it runs.
	Activity             verdict.Activity
	StatusText, Question string
	Background           verdict.Background
	// Failures is the agent's words for each kind of failure.
	Failures *FailureWords
	Doubts   Doubts

	signs []sign
}

// Box is the input box, with its footer.
type Box struct {
	Rows, Footer page.Span
	// TextRow is where its text starts.
	TextRow int
	Input   verdict.Input
	Mode    verdict.Mode
	// Own says that it is live, and that of the pane's own conversation.
	Own bool
	// Disabled says that typed text would not reach it.
	Disabled             bool
	ShellMode, VimInsert bool
}

// Overlay is something open, and the row that shows it. The zero value is none.
type Overlay struct {
	Kind verdict.Overlay
	Row  int
}

// Doubts is why a reading may be wrong. All but Unsure and EndOutOfView give a warning.
type Doubts struct {
	// Unsure forbids sending, where no other field says why.
	Unsure bool
	// AmbiguousEnd says that nothing tells a reply that is still streaming from a finished one.
	AmbiguousEnd bool
	// EndOutOfView says that the transcript goes on under the rows that show.
	EndOutOfView bool

	StyleDrift, UnfamiliarStatus, Excerpt, Unstyled bool
}

// sign is a row, other than a block of the turn, that bears on the phase.
type sign struct {
	signal verdict.Signal
	row    int
	// phase is the one that it proves, or empty if it only supports.
	phase verdict.Phase
}

// Reset makes the layout a blank one for an agent, and keeps its buffer.
func (l *Layout) Reset(name verdict.Agent) {
	*l = Layout{Agent: name, Activity: verdict.ActivityWorking, signs: l.signs[:0]}
	l.Box.Input = Input(verdict.InputAbsent, "")
	l.Box.Mode = verdict.ModeUnknown
}

// NoteRunning notes a row that proves that a turn runs, if it is seen.
func (l *Layout) NoteRunning(seen bool, signal verdict.Signal, row int) {
	l.note(seen, sign{signal, row, verdict.PhaseActive})
}

// NoteUnsettled notes a row because of which a turn could be running with no sign of it, if it is seen.
func (l *Layout) NoteUnsettled(seen bool, signal verdict.Signal, row int) {
	l.note(seen, sign{signal, row, verdict.PhaseUnknown})
}

// NoteHint notes a row that proves nothing by itself, if it is seen.
func (l *Layout) NoteHint(seen bool, signal verdict.Signal, row int) {
	l.note(seen, sign{signal: signal, row: row})
}

func (l *Layout) note(seen bool, s sign) {
	if seen {
		l.signs = append(l.signs, s)
	}
}

// Running reports whether anything so far proves that a turn runs.
func (l *Layout) Running() bool { return l.Turn.Status != nil || l.shows(verdict.PhaseActive) }

func (l *Layout) shows(phase verdict.Phase) bool {
	for _, s := range l.signs {
		if s.phase == phase {
			return true
		}
	}
	return false
}

// Input is a box that holds text of this kind, as the cues have decided.
func Input(kind verdict.InputKind, text string, cues ...verdict.Basis) verdict.Input {
	input := verdict.Input{
		Kind: kind, Provenance: verdict.ProvenanceNone,
		Basis: append([]verdict.Basis{}, cues...), EnvelopeViolations: []verdict.Violation{}, Queued: []string{},
	}
	switch kind {
	case verdict.InputDraft:
		input.Provenance, input.Draft = verdict.ProvenanceArrivedAsInput, text
	case verdict.InputSuggestion:
		input.Provenance, input.Suggestion = verdict.ProvenanceGenerated, text
	case verdict.InputPlaceholder:
		input.Provenance, input.Placeholder = verdict.ProvenanceGenerated, text
	case verdict.InputUnknown:
		input.Provenance, input.Unattributed = verdict.ProvenanceUnknown, text
	case verdict.InputEmpty, verdict.InputAbsent:
	}
	return input
}
