package track

import (
	"cmp"
	"time"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/shown"
)

// longestRepaint is how long frames that may be torn are passed over.
const longestRepaint = 250 * time.Millisecond

// state is where the pane's latest turn stands. The package's comment draws the ways between them.
type state uint8

const (
	// idle has no open turn.
	idle state = iota
	// unplaced has a turn that the transcript does not show yet.
	unplaced
	// running has a turn that is the last of the known transcript.
	running
	// settling is running, where the last frame showed that turn finished.
	settling
	// picking has an armed command whose picker is open.
	picking
)

func (s *step) setState(next state) { s.state = next }

// move takes in a frame that shows an agent.
func (s *step) move() {
	switch {
	case s.Seen.Readable:
		s.read(turnsOf(s.Seen))
	case s.Seen.Verdict.Dialog != nil:
		s.stillness.interrupt()
		s.meetDialog(s.Seen.Verdict.Dialog.Kind)
	default: // a viewer neither starts nor finishes a turn
		s.stillness.interrupt()
	}
}

// read takes in a frame that shows the end of the transcript.
func (s *step) read(frame []verdict.SeenTurn) {
	c := s.transcript.compare(frame, s.hints())
	s.wantsHistory = c.kind != carriedOn && c.kind != firstSight
	switch {
	case s.passesOver(c):
		s.stillness.interrupt()
		return
	case c.kind == firstSight:
		s.adopt(frame)
	case s.isWithdrawn(c):
		s.finish(service.ResultInterrupted)
		s.adopt(frame)
	case c.kind == scrolled: // as with a viewer
		s.isScrolled = true
		s.stillness.interrupt()
		return
	case c.kind == endIsGone, c.kind == cleared:
		if !s.staysGone() {
			return
		}
		s.acceptLoss(c)
		s.adopt(frame)
	default:
		s.follow(c)
	}
	s.goneSince = time.Time{}
	s.wasBlind = false
	s.box.forgetDeparted()
	s.beginIfSent()
	s.conclude(frame)
}

// passesOver notes a frame that may be torn, and reports whether a repaint could still explain it.
func (s *step) passesOver(c change) bool {
	if !s.mayBeTorn(c) {
		s.tornSince = time.Time{}
		return false
	}
	if s.tornSince.IsZero() {
		s.tornSince = s.At
	}
	return s.At.Sub(s.tornSince) < longestRepaint
}

// mayBeTorn reports a frame that can be half of one screen and half of the next, as a capture can fall
// within a repaint, which goes from the top down.
func (s *step) mayBeTorn(c change) bool {
	if s.state == idle {
		// A new turn stands above a box into which the armed prompt is still going, or above the last turn's end.
		overBox := s.Armed() && s.phase() == verdict.PhaseReady && s.Seen.BoxText != "" && s.box.sent == ""
		return len(c.added) > 0 && (overBox || s.Frequent && s.transcript.endIsCopiedIn(&c.added[len(c.added)-1]))
	}
	// The open turn seems gone, and another look will come soon.
	seemsGone := s.Frequent && c.kind == unrelated
	return s.isPlaced() && (seemsGone || s.repeatsOpenPrompt(c))
}

// repeatsOpenPrompt reports the open turn's prompt drawn again below it, though none was seen to be sent.
func (s *step) repeatsOpenPrompt(c change) bool {
	last := len(c.added) - 1
	return last >= 0 && c.added[last].Prompt != "" && c.added[last].Prompt == s.turn.view.Prompt &&
		s.isAtWork() && len(s.box.departed()) == 0
}

// hints is what the transcript cannot know by itself.
func (s *step) hints() hints {
	return hints{
		lastIsOpen:    s.isPlaced(),
		carriesOn:     func(seen *verdict.SeenTurn) bool { return s.turn.reply.overlaps(seen) },
		sent:          s.sentTexts(),
		folds:         s.habits.Folds,
		busy:          s.state != idle || s.isAtWork() || s.reports.hasPrompt(),
		mayBeScrolled: s.Seen.MayBeScrolled,
		queueHasMoved: s.box.queueHasMoved(),
		boxIsEmpty:    s.Seen.BoxText == "",
	}
}

// sentTexts is what has left the box or the queue since the last frame. A frame that could be of older rows
// looks back a little further for the armed prompt, as an agent can empty its box some frames before it draws the turn.
func (s *step) sentTexts() []string {
	departed, box := s.box.departed(), &s.box
	if len(departed) == 0 && s.Seen.MayBeScrolled && s.At.Sub(box.sentAt) < blindAfter && shown.Typed(s.claim.wanted, box.sent, box.sentCut, s.habits) {
		return []string{box.sent}
	}
	return departed
}

// isAtWork reports a frame that shows the transcript, and that no turn is known to have ended in.
func (s *step) isAtWork() bool {
	return s.phase() == verdict.PhaseActive || s.phase() == verdict.PhaseUnknown && !s.Seen.OnlyEndInDoubt
}

func (s *step) isPlaced() bool { return s.state == running || s.state == settling }

// adopt accepts a transcript as it stands. Only a turn that is still under way gets a record, or the armed one.
func (s *step) adopt(frame []verdict.SeenTurn) {
	s.transcript = newTranscript(frame)
	if s.state == picking {
		s.finish(service.ResultCommand)
	}
	if last := len(frame) - 1; last >= 0 && !frame[last].Banner && (s.state == unplaced || s.isAtWork()) {
		s.appear(&frame[last])
	}
}

// isWithdrawn reports a prompt that the agent has put back in the box before any answer.
func (s *step) isWithdrawn(c change) bool {
	return s.state != idle && !s.isAtWork() && s.turn.view.Content == 0 && c.showsNoAnswer() && s.turn.isIn(s.Seen, s.habits)
}

// staysGone notes a transcript whose last turns are missing, and reports whether that is more than a repaint.
func (s *step) staysGone() bool {
	s.stillness.interrupt()
	if s.isAtWork() {
		s.beginIfSent()
		return false
	}
	if s.goneSince.IsZero() {
		s.goneSince = s.At
	}
	return s.At.Sub(s.goneSince) >= goneAfter
}

// acceptLoss ends what was open when a command cleared or rewound the conversation.
func (s *step) acceptLoss(c change) {
	if s.state == idle && c.kind == cleared && s.claim.acceptsCommand(s.habits) {
		s.beginUnplaced(mine, s.box.sent)
		s.finish(service.ResultCommand)
	} else if s.state != idle {
		s.finishUnseen()
	}
	s.lastSource = verdict.SourceSurfaceInference
}

// meetDialog takes in a frame whose transcript may be covered.
func (s *step) meetDialog(kind verdict.DialogKind) {
	switch {
	case s.isPlaced():
		s.setState(running)
	case kind == verdict.DialogMenu || kind == verdict.DialogSetup:
		s.meetPicker(kind == verdict.DialogMenu)
	case s.state == idle && kind != verdict.DialogUsageLimit && kind != verdict.DialogOther:
		// Only a running turn raises the other kinds.
		asker := s.transcript.newTurnAbove(turnsOf(s.Seen))
		if asker == nil {
			s.beginUnplaced(s.whoseBehindDialog(), "")
		} else {
			s.beginUnplaced(s.whose(asker), asker.Prompt)
		}
	}
}

// meetPicker forgets the transcript, as a picker can swap or rewind the conversation.
func (s *step) meetPicker(byCommand bool) {
	if s.state == unplaced && !s.isCommand(s.turn.Prompt) {
		return
	}
	s.transcript = transcript{}
	s.usesVim = false // a picker can turn that off, too
	if s.state == idle && byCommand && s.claim.acceptsCommand(s.habits) {
		s.beginUnplaced(mine, cmp.Or(s.box.text, s.box.sent))
	}
	if s.state == unplaced {
		s.setState(picking)
	}
}

func (s *step) isCommand(prompt string) bool { return s.habits.Command(prompt) != agent.NoCommand }
