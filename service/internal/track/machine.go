package track

import "github.com/panesense/panesense/detector"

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
	// vanished waits to see whether the end of the transcript is gone for good.
	vanished
)

func (s *step) setState(next state) {
	if next != s.state {
		s.before = s.state
		s.state = next
		s.since = s.At
	}
}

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
func (s *step) read(frame []detector.SeenTurn) {
	away := s.state == vanished
	if away {
		s.state = s.before // for this frame, which vanish may yet decide otherwise
	}
	switch c := s.transcript.compare(frame, s.hints()); {
	case c.kind == firstSight:
		s.adopt(frame)
	case s.isWithdrawn(c):
		s.finish(ResultInterrupted)
		s.adopt(frame)
	case c.kind == scrolled: // as with a viewer
		s.stillness.interrupt()
		return
	case c.kind == endIsGone, c.kind == cleared:
		if !s.vanish(c, away) {
			return
		}
		s.adopt(frame)
	default:
		s.follow(c)
	}
	s.box.forgetDeparted()
	s.wasBlind = false
	s.beginIfSent()
	s.conclude(frame)
}

// hints is what the transcript cannot know by itself.
func (s *step) hints() hints {
	return hints{
		lastIsOpen:    s.isPlaced(),
		carriesOn:     func(seen *detector.SeenTurn) bool { return s.turn.reply.overlaps(seen) },
		sent:          s.box.departed(),
		folds:         s.habits.Folds,
		busy:          s.state != idle || s.isAtWork() || s.reports.hasPrompt(),
		mayBeScrolled: s.Seen.MayBeScrolled,
		boxIsEmpty:    s.Seen.BoxText == "",
	}
}

// isAtWork reports a frame that shows the transcript, and that no turn is known to have ended in.
func (s *step) isAtWork() bool {
	return s.phase() == detector.PhaseActive || s.phase() == detector.PhaseUnknown && !s.Seen.OnlyEndInDoubt
}

func (s *step) isPlaced() bool { return s.state == running || s.state == settling }

// adopt accepts a transcript as it stands. Only a turn that is still under way gets a record, or the armed one.
func (s *step) adopt(frame []detector.SeenTurn) {
	s.transcript = newTranscript(frame)
	if s.state == picking {
		s.finish(ResultCommand)
	}
	if len(frame) == 0 || frame[len(frame)-1].Banner {
		return
	}
	last := &frame[len(frame)-1]
	wasJustSent := s.box.lastSent() != "" && s.witness() == mine && anyIsShownAs([]string{s.box.lastSent()}, last.Prompt, false, s.habits)
	if s.state == unplaced || s.isAtWork() || wasJustSent {
		s.appear(last)
	}
}

// isWithdrawn reports a prompt that the agent has put back in the box before any answer.
func (s *step) isWithdrawn(c change) bool {
	return s.state != idle && s.phase() == detector.PhaseReady && s.turn.view.Content == 0 && c.showsNoAnswer() &&
		s.Seen.BoxText != "" && s.turn.couldBe(s.Seen.BoxText, s.habits)
}

// vanish handles a transcript whose last turns are gone, and reports whether that is final. It is a command
// that has cleared or rewound the conversation, or a repaint that will pass.
func (s *step) vanish(c change, wasAway bool) (final bool) {
	s.stillness.interrupt()
	s.wantsHistory = s.wantsHistory || s.state != idle
	if s.isAtWork() {
		s.beginIfSent()
		return false
	}
	sent := s.box.lastSent()
	if s.state == idle && s.claim.acceptsCommand(s.habits) && (c.kind == cleared || s.isCommand(sent)) {
		s.beginUnplaced(mine, sent)
		s.finish(ResultCommand)
		return true
	}
	if !s.isCommand(s.turn.Prompt) && !s.isCommand(sent) && (!wasAway || s.At.Sub(s.since) < goneAfter) {
		if wasAway {
			s.state = vanished
		}
		s.setState(vanished)
		return false
	}
	if s.state != idle {
		s.finishUnseen()
	}
	s.lastSource = detector.SourceSurfaceInference
	s.box.forgetSent()
	return true
}

// follow brings the last known turn up to date, and then takes each one that is new.
func (s *step) follow(c change) {
	if s.isPlaced() && c.last != nil && s.mayBeALaterTurn(c) {
		c = c.asUnrelated(len(c.added) + 1)
	}
	if s.isPlaced() && c.last != nil {
		s.wantsHistory = s.turn.see(c.last, s.state == settling) || s.wantsHistory
		c = s.withoutWaiting(c)
	}
	s.transcript = s.transcript.after(c)
	switch {
	case c.kind == unrelated && s.isPlaced():
		s.wantsHistory = true
		s.finishUnseen()
	case c.kind == redrawn:
		s.wantsHistory = true
	case c.grown != nil && !s.isPlaced() && s.isWakeUp(c):
		s.appear(c.grown)
	}
	for i := range c.added {
		if !c.added[i].Banner {
			s.appear(&c.added[i])
		}
	}
	// Its whole turn may have gone by. To let it expire would tell its caller to send it again.
	if c.kind == unrelated && s.Armed() && s.claimHasLeft() && !s.MayHaveStarted() {
		s.wantsHistory = true
		s.giveUpClaim()
	}
}

// mayBeALaterTurn reports rows at the top of the screen that nothing ties to the open turn, when another
// turn could have come between the two frames.
func (s *step) mayBeALaterTurn(c change) bool {
	if !c.lastIsAtTop {
		return false
	}
	unaccounted := s.box.departed()
	unaccounted = unaccounted[:max(0, len(unaccounted)-len(c.added))]
	hadTime := len(unaccounted) > 0 || s.wasBlind
	s.wantsHistory = s.wantsHistory || hadTime
	// Two turns can say the same, so shared rows do not outweigh a prompt that has left the queue.
	isTied := s.turn.reply.overlaps(c.last) || c.last.Content == s.turn.view.Content && c.last.Content != 0
	if isTied && (len(unaccounted) == 0 || !s.box.queueHasMoved()) {
		return false
	}
	if prompt, cut := promptOf(c.last); prompt != "" {
		return anyIsShownAs(unaccounted, prompt, cut, s.habits)
	}
	return hadTime || s.state == settling && s.turn.view.Ended
}

// withoutWaiting leaves out prompts with no answer under a turn that is still at work. They may only be
// waiting in its queue, so each frame judges them anew.
func (s *step) withoutWaiting(c change) change {
	for s.isAtWork() && len(c.added) > 0 {
		next := &c.added[len(c.added)-1]
		if next.Content != 0 || next.Ended || !next.Joined && (len(c.added) > 1 || s.turn.isOver(s.state, s.habits) || s.whose(next) == mine) {
			break
		}
		c.added = c.added[:len(c.added)-1]
	}
	return c
}

// isWakeUp reports whether a finished turn that has grown is the agent at work again.
func (s *step) isWakeUp(c change) bool {
	if s.habits.Command(c.last.Prompt) == detector.ShellCommand && c.wasUnanswered {
		return false // the agent's word on a shell command belongs to that command
	}
	return len(c.added) == 0 && (s.state == unplaced || s.phase() == detector.PhaseActive) || c.grownByAReply
}

// meetDialog takes in a frame whose transcript may be covered.
func (s *step) meetDialog(kind detector.DialogKind) {
	switch {
	case s.isPlaced():
		s.setState(running)
	case kind == detector.DialogMenu || kind == detector.DialogSetup:
		s.meetPicker(kind == detector.DialogMenu)
	case s.state == idle && kind != detector.DialogUsageLimit && kind != detector.DialogOther:
		// Only a running turn raises the other kinds. The box is hidden, so it is no witness.
		asker := s.transcript.newTurnAbove(turnsOf(s.Seen))
		if asker == nil {
			s.beginUnplaced(s.claim.withoutEvidence(), "")
		} else {
			s.beginUnplaced(s.whose(asker), asker.Prompt)
		}
	}
}

// meetPicker forgets the transcript, as a picker can swap or rewind the conversation.
func (s *step) meetPicker(byCommand bool) {
	if s.state == vanished || s.state == unplaced && !s.isCommand(s.turn.Prompt) {
		return
	}
	s.transcript = transcript{}
	if s.state == idle && byCommand && s.claim.acceptsCommand(s.habits) {
		s.beginUnplaced(mine, s.box.lastText())
	}
	if s.state == unplaced {
		s.setState(picking)
	}
}

func (s *step) isCommand(prompt string) bool { return s.habits.Command(prompt) != detector.NoCommand }
