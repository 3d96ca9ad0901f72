// Package track follows the turns of one pane: frames, records and reports in, turns out. It has no clock, no lock
// and no agent of its own. What differs between agents comes with each frame, and from their habits.
//
// A frame goes through these parts, in this order:
//
//   - the gate (confirm.go) holds it back if it would decide something, and may be half a repaint;
//   - the ties (tie.go, recorded_turn.go) find the turn in the agent's own record, which then says what it holds;
//   - the transcript (transcript.go, align.go) says what has happened on screen since the last frame;
//   - the machine (events.go, machine.go, follow.go, turns.go, settle.go) starts and finishes turns.
//
// The machine asks the claim (claim.go, box.go) whether a new turn is the one that a caller has armed. For a turn
// with no record, the reply (reply.go, reports.go) puts the text together, and knows its gaps.
//
// When it cannot tell whose turn has ended, the result is unknown, and never another turn's reply.
package track

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"weak"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// Spans of the frames' own time.
const (
	// goneAfter is how long an agent, or the end of its transcript, can be missing in a repaint.
	goneAfter = 500 * time.Millisecond
	// blindAfter is a pause between two frames in which a whole turn could have passed unseen.
	blindAfter = 2 * time.Second
)

// Tracker follows one pane. It is a value: each change returns a new one and leaves the old as it was, so a
// frame can be tried and then set aside.
type Tracker struct {
	// Settle is how long frames must show the same finished turn before it is a success.
	Settle time.Duration

	idPrefix       string
	turns, dialogs int // how many ids have been issued
	// begun also counts the turns that have no id yet.
	begun int
	// lastAt is the time of the last frame, and absentSince that of the first in a row to show no agent.
	lastAt, absentSince time.Time
	lastSeen            weak.Pointer[verdict.Observation]
	lastOutline         outline
	lastPhase           verdict.Phase
	// held is the frames that wait for another to bear them out, oldest first.
	held []Frame
	conversation
}

// conversation is what is forgotten when the agent leaves the pane.
type conversation struct {
	// agent is empty until one has been seen.
	agent   verdict.Agent
	tenancy int
	habits  *agent.Habits

	state state
	// goneSince is when the end of the transcript went missing, while it is.
	goneSince time.Time

	transcript transcript
	box        box
	claim      claim
	turn       openTurn
	stillness  stillness
	followUps  followUps
	ties       ties
	columns    int
	reports    reports
	dialog     opening
	// usesVim says that the box has vim's modes, and inserts that the last frame showed INSERT.
	usesVim, inserts bool
	// isScrolled says that the last frame showed older rows.
	isScrolled bool
	// wasBlind says that frames have paused since the transcript was last followed.
	wasBlind bool
	// lastSource and lastFailure are those of the latest turn on screen.
	lastSource  verdict.Source
	lastFailure *verdict.Failure
}

// New returns a tracker whose ids start with a prefix.
func New(idPrefix string, settle time.Duration) Tracker {
	return Tracker{Settle: settle, idPrefix: idPrefix}
}

// Frame is one look at a pane.
type Frame struct {
	Seen *verdict.Observation
	At   time.Time
	// Record is the agent's own, or nil if none is within reach.
	Record *Record
	// Frequent says that it is one of a run of frames a few hundredths of a second apart.
	Frequent bool
	// Watched says that another look can be wished for, and HasHistory that the rows above this one can.
	Watched, HasHistory bool
	// WithHistory says that it starts with those rows.
	WithHistory bool
	// HalfPainted says that the terminal knows it to be from the middle of a repaint.
	HalfPainted bool
	// Columns is the pane's width, or 0 if the source does not say.
	Columns int
	// Tenancy changes when another run of an agent takes the pane.
	Tenancy int
	// UsesVim says that the agent's settings turn vim's keys on.
	UsesVim bool
	// AgentLives says that the agent's process is known to be there, although it may be stopped or behind an editor.
	AgentLives bool

	outline outline
}

// Outcome is what a frame has led to.
type Outcome struct {
	// Turns is those that it started or finished, in that order.
	Turns []service.Turn
	// Held is how many frames in a row, ending with this one, have not been taken in yet.
	Held int
	// LookAgain wishes for another frame soon.
	LookAgain bool
	// ReadHistory wishes for a frame with the rows that have scrolled off, in place of this one.
	ReadHistory bool
}

// step is a tracker while it takes in one frame.
type step struct {
	Tracker
	Frame
	// changed is the turns that have started or finished, in that order.
	changed []service.Turn
	// wantsHistory says that the rows above the frame could fill a gap, or settle a doubt.
	wantsHistory bool
}

// try takes in a frame with no doubts.
func (t Tracker) try(frame Frame) step {
	s := step{Tracker: t, Frame: frame}
	if s.watchAgent() {
		s.watchBox()
		s.watchWidth()
		s.move()
	}
	s.watchDialog()
	s.lastAt, s.lastPhase, s.lastOutline = s.At, s.phase(), s.outline
	if s.Watched && s.Seen != s.lastSeen.Value() {
		s.lastSeen = weak.Make(s.Seen)
	}
	return s
}

// Abandon finishes every open turn as lost.
func (t Tracker) Abandon(at time.Time) (Tracker, []service.Turn) {
	s := step{Tracker: t, Frame: Frame{At: at, Seen: new(verdict.Observation)}}
	s.loseConversation()
	s.held = nil
	return s.Tracker, s.changed
}

func (s *step) watchBox() {
	s.wasBlind = s.wasBlind || s.At.Sub(s.lastAt) > blindAfter
	s.box.see(s.Seen, s.At)
	s.usesVim = s.usesVim || s.UsesVim || s.Seen.VimInsert
	s.inserts, s.isScrolled = s.Seen.VimInsert, false
}

// watchWidth notes a resize, after which no row can be joined to one from before.
func (s *step) watchWidth() {
	if s.Columns != s.columns && s.state != idle {
		s.turn.wasResized = true
	}
	s.columns = s.Columns
}

// watchAgent reports whether the frame shows an agent. One that stays away, or gives way to another, takes
// its conversation with it.
func (s *step) watchAgent() (shown bool) {
	agent := s.Seen.Verdict.Agent
	habits := detector.HabitsOf(agent)
	if habits == nil {
		s.stillness.interrupt()
		if s.absentSince.IsZero() {
			s.absentSince = s.At
		}
		if s.At.Sub(s.absentSince) >= goneAfter && !s.AgentLives {
			s.loseConversation()
		}
		return false
	}
	if agent != s.agent || s.Tenancy != s.tenancy {
		s.loseConversation()
	}
	s.absentSince = time.Time{}
	s.agent, s.tenancy = agent, s.Tenancy
	s.habits = habits
	return true
}

func (s *step) loseConversation() {
	if s.state == recorded {
		if s.refreshRecorded(); s.ties.last.Answered || s.ties.last.Result != "" {
			s.finishRecorded()
		}
	}
	for _, open := range []service.Turn{s.turn.Turn, s.claim.Turn} {
		switch {
		case open.ID == "":
		case slices.Contains(s.habits.Keyboard.Quits, strings.TrimSpace(open.Prompt)):
			s.changed = append(s.changed, finished(open, service.ResultCommand, s.At))
		default:
			s.changed = append(s.changed, finished(open, service.ResultLost, s.At))
		}
	}
	s.conversation = conversation{}
}

func (s *step) phase() verdict.Phase { return s.Seen.Verdict.Turn.Phase }

func (t *Tracker) newTurn(source verdict.Source) service.Turn {
	t.turns++
	return service.Turn{ID: t.idPrefix + "-" + strconv.Itoa(t.turns), Source: source, Result: service.ResultNone}
}

// Present reports whether an agent has been seen, and has not been lost since.
func (t *Tracker) Present() bool { return t.agent != "" }

// InNormalMode reports vim's NORMAL mode, in which the screen looks ordinary and keys are commands.
func (t *Tracker) InNormalMode() bool { return t.usesVim && !t.inserts }

// IsScrolled reports that the last frame showed older rows, in an agent that draws no sign of that.
func (t *Tracker) IsScrolled() bool { return t.isScrolled }

// Running is the turn under way. Its ID is empty if there is none, or while it is not known whose it is.
func (t *Tracker) Running() service.Turn { return t.turn.Turn }

// Size is about how many bytes of text the tracker holds.
func (t *Tracker) Size() int {
	return t.turn.size() + t.reports.size() + len(t.claim.wanted) + t.box.size() + t.heldSize()
}

// Shed lets go of what has been gathered for the turn under way. Its reply will have a gap.
func (t Tracker) Shed() Tracker {
	t.turn.reply = reply{}.withGap()
	t.turn.view.Response = Tail(t.turn.view.Response, longestFailure)
	t.turn.view.ResponseTruncated = true
	t.reports, t.held = reports{hooks: t.reports.hooks}, nil
	return t
}
