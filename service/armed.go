package service

import (
	"strings"
	"time"

	"github.com/panesense/panesense/detector"
)

// armedTurn is a turn whose prompt is about to be submitted. Its ID is empty when there is none.
type armedTurn struct {
	Turn
	// wanted is the only prompt that claims it; any does if this is empty.
	wanted string
	// mayWake says that background work was running, which can wake the agent with no prompt.
	mayWake bool
}

func (t tracker) arm(prompt string, backgroundWork bool) (tracker, Turn) {
	a := advance{tracker: t}
	turn := a.newTurn(detector.SourceExplicitInput)
	turn.State, turn.Prompt = TurnArmed, head(prompt, longestPrompt)
	a.armed, a.typed, a.notSubmitted = armedTurn{turn, strings.TrimSpace(prompt), backgroundWork}, "", false
	return a.tracker, turn
}

func (t tracker) disarm() tracker {
	t.armed, t.notSubmitted = armedTurn{}, false
	return t
}

func (t tracker) expire(at time.Time) (tracker, []Turn) {
	return t.disarm(), []Turn{t.armed.finished(ResultExpired, at)}
}

// claimsArmed reports whether a new turn is the armed one. Its prompt is empty when it is off screen,
// and the box is then the witness: text that stood there and is gone was submitted.
func (a *advance) claimsArmed(prompt string) bool {
	switch {
	case a.armed.ID == "":
		return false
	case prompt != "":
		return a.armed.wanted == "" || isShownAs(a.armed.wanted, prompt)
	case a.seen.BoxText != "" && a.seen.BoxText == a.typed:
		return false
	case a.typed != "":
		return a.armed.wanted == "" || couldBe(a.typed, a.armed.wanted)
	}
	return a.armed.wanted == "" && !a.armed.mayWake && a.seen.Verdict.Dialog == nil
}

func (t *armedTurn) acceptsCommand() bool {
	return t.ID != "" && (t.wanted == "" || detector.IsCommand(t.wanted))
}

// claimSilentCommand starts the armed turn for a command that left the box and no row in the transcript.
func (a *advance) claimSilentCommand() {
	if a.running.ID == "" && a.seen.BoxText == "" && detector.IsCommand(a.typed) && a.claimsArmed("") {
		a.startUnplaced(detector.SourceExplicitInput, a.typed)
	}
}

// commandText is the command that was seen in the box, if one was.
func (a *advance) commandText() string {
	if a.armed.wanted == "" && detector.IsCommand(a.typed) {
		return a.typed
	}
	return ""
}
