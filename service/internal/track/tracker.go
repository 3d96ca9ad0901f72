// Package track follows the turns of one pane: frames and reports in, turns out. It has no clock, no lock
// and no agent of its own. What differs between agents comes with each frame, and from their habits.
//
// Four parts share the work:
//
//   - the transcript (transcript.go, align.go) says what has happened between two frames;
//   - the claim (claim.go, box.go) says whether a new turn is the one that a caller has armed;
//   - the reply (reply.go, reports.go) puts a turn's text together, and knows its gaps;
//   - the machine (machine.go, follow.go, turns.go, settle.go) takes their word.
//
// The machine's states are these:
//
//	       a prompt appears              it looks finished
//	idle ───────────────────▶ running ◀───────────────────▶ settling ── it has stood ──▶ idle
//	  │                          ▲           it goes on
//	  │ a dialog, or a           │ its rows appear
//	  │ sent prompt              │
//	  └─────────────────────▶ unplaced ── a command's picker ──▶ picking ── the box is back ──▶ idle
//
// A turn also finishes when it fails or is interrupted, when another prompt follows it, and when the end of
// the transcript stays gone, or the agent does.
//
// When it cannot tell whose turn has ended, the result is unknown, and never another turn's reply.
package track

import (
	"slices"
	"strconv"
	"strings"
	"time"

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
	// lastAt is the time of the last frame, and absentSince that of the first in a row to show no agent.
	lastAt, absentSince time.Time
	record              Record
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
	sequel     sequel
	reports    reports
	dialog     opening
	// usesVim says that the box has vim's modes, and inserts that the last frame showed INSERT.
	usesVim, inserts bool
	// isScrolled says that the last frame showed older rows.
	isScrolled bool
	// wasBlind says that frames have paused since the transcript was last followed.
	wasBlind bool
	// tornSince is the first of the frames in a row that may be half a repaint, or zero.
	tornSince time.Time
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
}

// Outcome is what a frame has led to.
type Outcome struct {
	// Turns is those that it started or finished, in that order.
	Turns []service.Turn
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

// Step takes in a frame.
func (t Tracker) Step(frame Frame) (Tracker, Outcome) {
	s := step{Tracker: t, Frame: frame}
	s.run()
	if s.wantsHistory && frame.HasHistory {
		return t, Outcome{ReadHistory: true}
	}
	return s.Tracker, Outcome{Turns: s.changed}
}

// Abandon finishes every open turn as lost.
func (t Tracker) Abandon(at time.Time) (Tracker, []service.Turn) {
	s := step{Tracker: t, Frame: Frame{At: at}}
	s.loseConversation()
	return s.Tracker, s.changed
}

func (s *step) run() {
	if s.watchAgent() {
		s.wasBlind = s.wasBlind || s.At.Sub(s.lastAt) > blindAfter
		s.box.see(s.Seen, s.At)
		s.usesVim = s.usesVim || s.UsesVim || s.Seen.VimInsert
		s.inserts, s.isScrolled = s.Seen.VimInsert, false
		s.move()
	}
	s.watchDialog()
	s.lastAt = s.At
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
	return t.turn.size() + t.reports.size() + len(t.claim.wanted) + t.box.size()
}

// Shed lets go of what has been gathered for the turn under way. Its reply will have a gap.
func (t Tracker) Shed() Tracker {
	t.turn.reply, t.turn.earlier = reply{}.withGap(), reply{}
	t.turn.view.Response = Tail(t.turn.view.Response, longestFailure)
	t.turn.view.ResponseTruncated = true
	t.reports = reports{hooks: t.reports.hooks}
	return t
}
