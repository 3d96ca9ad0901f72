package track

import (
	"slices"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/shown"
)

// follow brings the last known turn up to date, and then takes each one that is new.
func (s *step) follow(c change) {
	switch {
	case s.isCompactedAway(c):
		s.transcript, s.turn.reply, s.turn.hasCompacted = newTranscript(c.frame), s.turn.reply.withGap(), false
		s.turn.see(&c.frame[len(c.frame)-1])
		return
	case s.isDrawnAnew(c):
		s.turn.reply = reply{}
		s.state = unplaced
		c = c.asUnrelated(1)
	case s.isUnderAnotherPrompt(c):
		s.turn.reply, s.turn.view, s.state, c.grown = reply{}, verdict.SeenTurn{}, unplaced, nil
	case s.isPlaced() && c.lastIsAtTop:
		sharesRows := s.turn.isStill(c.last) || s.turn.reply.overlaps(c.last)
		s.wantsHistory = !sharesRows && !showsStart(c.last) && c.last.Response != ""
		if s.mayBeALaterTurn(c, sharesRows) {
			c = c.asUnrelated(len(c.added) + 1)
		}
	}
	if s.isPlaced() && c.last != nil {
		s.turn.see(c.last)
	}
	switch {
	case c.kind == unrelated && s.isPlaced():
		s.finishUnseen()
	case c.grown != nil && !s.isPlaced() && s.isWakeUp(c):
		s.appear(c.grown)
	}
	for i := range c.added {
		if s.mayBeWaiting(c.added[i:]) {
			c = c.without(len(c.added) - i)
			break
		}
		if !c.added[i].Banner {
			s.appear(&c.added[i])
		}
	}
	s.transcript = s.transcript.after(c)
	// Its whole turn may have gone by. To let it expire would tell its caller to send it again.
	if c.kind == unrelated && s.claimHasLeft() && !s.MayHaveStarted() {
		s.giveUpClaim()
	}
}

// isCompactedAway reports that a compaction has taken the open turn's prompt off the screen, and that the turn goes on.
func (s *step) isCompactedAway(c change) bool {
	if !s.isPlaced() || !s.turn.hasCompacted || s.wasBlind || len(s.box.departed()) > 0 || c.kind != unrelated && len(c.added) == 0 {
		return false
	}
	prompt, _ := promptOf(&c.frame[len(c.frame)-1])
	return prompt == "" && !s.turn.view.Ended && !s.isCommand(s.turn.Prompt)
}

// isDrawnAnew reports that the open turn's prompt has appeared below the rows that were taken for that turn, though
// nothing more was sent. Those rows were a stale copy that a redraw has left in the history.
func (s *step) isDrawnAnew(c change) bool {
	if !s.isPlaced() || len(c.added) == 0 || s.wasBlind || len(s.box.departed()) > 0 {
		return false
	}
	prompt, cut := promptOf(&c.added[len(c.added)-1])
	if s.turn.drawn == "" {
		return shown.Prompt(s.turn.wanted, prompt, cut, s.habits)
	}
	return prompt == s.turn.drawn && c.lastHasNoOwnEnd
}

// isUnderAnotherPrompt reports that the rows which were taken for the armed turn, with no prompt in view, now show one
// that is not its own.
func (s *step) isUnderAnotherPrompt(c change) bool {
	return s.isPlaced() && s.turn.drawn == "" && c.last != nil && c.last.Prompt != "" && !c.last.Joined && s.contradicts(s.turn.wanted, s.turn.sent, c.last)
}

// mayBeALaterTurn reports rows at the top of the screen that nothing ties to the open turn, when another
// turn could have come between the two frames.
func (s *step) mayBeALaterTurn(c change, sharesRows bool) bool {
	unaccounted := s.box.departed()
	unaccounted = unaccounted[:max(0, len(unaccounted)-len(c.added))]
	hadTime := len(unaccounted) > 0 || s.wasBlind
	// Two turns can say the same, so shared rows do not outweigh a prompt that has left the queue.
	if sharesRows && (len(unaccounted) == 0 || !s.box.queueHasMoved()) {
		return false
	}
	if prompt, cut := promptOf(c.last); prompt != "" {
		return slices.ContainsFunc(unaccounted, func(text string) bool { return mayBeShownAs(text, prompt, cut, s.habits) })
	}
	return hadTime || s.turn.view.Ended
}

// mayBeWaiting reports prompts with no answer under a turn that is still at work. They may only be in its
// queue, so each frame judges them anew.
func (s *step) mayBeWaiting(prompts []verdict.SeenTurn) bool {
	return s.isPlaced() && s.isAtWork() &&
		!slices.ContainsFunc(prompts, func(next verdict.SeenTurn) bool { return next.Content != 0 || !s.joins(&next) })
}

// isWakeUp reports whether a finished turn that has grown is the agent at work again.
func (s *step) isWakeUp(c change) bool {
	if s.habits.Command(c.last.Prompt) == agent.ShellCommand && c.wasUnanswered {
		return false // the agent's word on a shell command belongs to that command
	}
	return c.grownByAReply || len(c.added) == 0 && (s.state == unplaced || s.isAtWork())
}
