package service

import (
	"strconv"
	"time"

	"github.com/panesense/panesense/detector"
)

// Spans of the frames' own time.
const (
	lostAfter         = 500 * time.Millisecond
	notSubmittedAfter = 3 * time.Second
)

// tracker follows the turns of one pane. It is a value with no clock: each change returns a new one,
// with the turns that started or finished, and leaves the old one as it was.
type tracker struct {
	settle   time.Duration
	idPrefix string
	issued   int

	// known is the transcript so far, oldest first. hasBaseline is false until a frame has shown it.
	known       []knownTurn
	hasBaseline bool
	endVerbs    [3]uint64 // of the last frame's last turns, the latest first
	armed       armedTurn
	running     runningTurn
	settling    settling

	// present says that Claude Code has been seen, and has not been lost since.
	present                      bool
	absentSince, rolledBackSince time.Time
	// typed is the last text seen in the box since a turn was armed or started.
	typed        string
	typedSince   time.Time
	notSubmitted bool
	usesVim      bool

	// lastSource and lastFailure are those of the latest turn on screen.
	lastSource  detector.Source
	lastFailure *detector.Failure
}

// runningTurn is the turn under way. Its ID is empty when there is none.
type runningTurn struct {
	Turn
	// view is the turn as last seen. Until placed is set, no frame has shown it in the transcript.
	view   detector.SeenTurn
	placed bool
	// wasReady says that its last frame showed it finished, and untraced that it is a command known only
	// by its effect: a picker, or a cleared screen.
	wasReady, untraced bool
	// joined counts the last known turns that are messages handed to it, and have no answer yet.
	joined int
}

// advance is one step under way.
type advance struct {
	tracker
	seen    *detector.Observation
	at      time.Time
	changed []Turn
}

// step takes in one frame.
func (t tracker) step(seen *detector.Observation, at time.Time) (tracker, []Turn) {
	a := advance{tracker: t, seen: seen, at: at}
	a.watchPresence()
	switch {
	case seen.Readable:
		a.follow()
	case seen.Verdict.Dialog != nil:
		a.settling.interrupt()
		a.followDialog(seen.Verdict.Dialog.Kind)
	default: // a viewer or half a repaint neither starts nor finishes a turn
		a.settling.interrupt()
	}
	a.watchBox()
	return a.tracker, a.changed
}

// abandon finishes every open turn as lost.
func (t tracker) abandon(at time.Time) (tracker, []Turn) {
	a := advance{tracker: t, at: at}
	a.loseTurns()
	return a.tracker, a.changed
}

func (a *advance) watchPresence() {
	switch {
	case a.seen.Verdict.Agent == detector.AgentClaude:
		a.present, a.absentSince = true, time.Time{}
	case a.absentSince.IsZero():
		a.absentSince = a.at
	case a.at.Sub(a.absentSince) >= lostAfter:
		a.loseTurns()
		// Whatever Claude Code shows here next is another conversation.
		a.tracker = tracker{settle: a.settle, idPrefix: a.idPrefix, issued: a.issued, absentSince: a.absentSince}
	}
}

func (a *advance) loseTurns() {
	if a.running.ID != "" {
		a.running.view = detector.SeenTurn{}
		a.finish(ResultLost)
	}
	if a.armed.ID != "" {
		a.changed = append(a.changed, a.armed.finished(ResultLost, a.at))
		a.armed = armedTurn{}
	}
}

func (a *advance) watchBox() {
	text := a.seen.BoxText
	if text == "" {
		a.typedSince = time.Time{}
	} else if text != a.typed || a.typedSince.IsZero() {
		a.typed, a.typedSince = text, a.at
	}
	a.notSubmitted = a.armed.ID != "" && text != "" && a.at.Sub(a.typedSince) >= notSubmittedAfter
	a.usesVim = a.usesVim || a.seen.VimInsert
}

func (a *advance) phase() detector.Phase { return a.seen.Verdict.Turn.Phase }

func (a *advance) newTurn(source detector.Source) Turn {
	a.issued++
	return Turn{ID: a.idPrefix + "-" + strconv.Itoa(a.issued), Source: source, Result: ResultNone}
}
