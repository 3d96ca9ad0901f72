package track

import (
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/shown"
)

// notSubmittedAfter is how long a draft stands still under an armed turn before its Enter counts as lost.
const notSubmittedAfter = 3 * time.Second

// claim is the armed turn, whose prompt is about to be submitted. It lives beside anyone else's turn. Its
// ID is empty when there is none.
type claim struct {
	service.Turn
	// wanted is the only prompt that takes it; any does if this is empty.
	wanted  string
	armedAt time.Time
	// mayWake says that background work was running, which can wake the agent with no prompt.
	mayWake bool
}

// owner is whose a turn is.
type owner uint8

const (
	theirs owner = iota // anyone's but the claim's
	mine
	// undecided is a turn that shows nothing of its prompt. The claim waits to see more.
	undecided
)

// Arm claims the turn of a prompt that is about to be submitted, or of any prompt if that is empty.
func (t Tracker) Arm(prompt string, backgroundWork bool, at time.Time) (Tracker, service.Turn) {
	turn := t.newTurn(verdict.SourceExplicitInput)
	turn.State = service.TurnArmed
	turn.Prompt, turn.PromptTruncated = Head(strings.ToValidUTF8(prompt, "\ufffd"), LongestText), len(prompt) > LongestText
	// A record's times are cut to the millisecond.
	t.claim = claim{Turn: turn, wanted: strings.TrimSpace(prompt), armedAt: at.Truncate(time.Millisecond), mayWake: backgroundWork}
	t.box.forgetSent()
	t.reports = reports{hooks: t.reports.hooks}
	return t, turn
}

// Disarm drops the claim.
func (t Tracker) Disarm() Tracker {
	t.claim = claim{}
	return t
}

// Expire finishes the claim as expired.
func (t Tracker) Expire(at time.Time) (Tracker, service.Turn) {
	return t.Disarm(), finished(t.claim.Turn, service.ResultExpired, at)
}

// Armed reports whether there is a claim.
func (t *Tracker) Armed() bool { return t.claim.ID != "" }

// MayHaveStarted reports a claim whose prompt may have been taken: it is in the queue, or the turn under way
// may be its own. Such a claim must not expire, or its caller would send the prompt again.
func (t *Tracker) MayHaveStarted() bool {
	return t.Armed() && (t.turn.owner == undecided || t.claimIsQueued() || t.state == recorded && t.claimHasJoined(t.ties.last))
}

// NotSubmitted reports a draft that has stood still, as when the Enter for an armed turn is lost.
func (t *Tracker) NotSubmitted() bool {
	return !t.box.stillSince.IsZero() && t.lastAt.Sub(t.box.stillSince) >= notSubmittedAfter
}

func (c *claim) acceptsCommand(habits *agent.Habits) bool {
	return c.ID != "" && (c.wanted == "" || habits.Command(c.wanted) != agent.NoCommand)
}

// whoseBehindDialog judges a turn of which only a dialog shows. That hides the box, which tells only if
// a text was seen to leave it before.
func (s *step) whoseBehindDialog() owner {
	switch {
	case !s.Armed():
		return theirs
	case s.box.sent != "":
		return s.whoseByBox()
	}
	return undecided
}

// whose judges a turn that is new on screen by the best evidence that there is: its prompt, then the agent's
// report of that, then the box.
func (s *step) whose(seen *verdict.SeenTurn) owner {
	switch {
	case !s.Armed():
		return theirs
	case s.contradicts(s.claim.wanted, s.box.sent, seen):
		if s.recordMayClaim(seen) {
			return undecided
		}
		return theirs
	case seen.Prompt != "", s.reports.onlyPromptIs(s.claim.wanted, s.habits):
		return mine
	case seen.PromptEnd == "":
		return s.whoseByBox()
	// Two long prompts can end alike, and differ in the size of their chips.
	case len(s.habits.Folds(s.box.sent)) > 0 && s.whoseByBox() == theirs:
		return theirs
	}
	return mine
}

// recordMayClaim reports that the record is about to say whose a turn is, which beats however its prompt is drawn.
func (s *step) recordMayClaim(seen *verdict.SeenTurn) bool {
	isNew := s.turn.owner != undecided || s.At.Sub(s.turn.StartedAt) < firstWordLag
	return s.ties.isExpected() && isNew && !seen.Woken && !s.claimIsWaiting() && !s.isCommand(seen.Prompt)
}

// contradicts reports a turn that is shown not to be the wanted prompt's. sent is what has left the box.
func (s *step) contradicts(wanted, sent string, seen *verdict.SeenTurn) bool {
	prompt, cut := promptOf(seen)
	if wanted == "" || prompt == "" {
		return seen.Woken
	}
	isDrawn := shown.Prompt(wanted, prompt, cut, s.habits) || s.wentAlone(wanted, sent, prompt) && shown.Resembles(wanted, prompt, cut, s.habits)
	return !isDrawn || s.reports.tellApart(wanted, prompt, cut, s.habits)
}

// wentAlone reports that the wanted prompt is known to have been submitted as it is, however an agent has
// rendered it: by the agent's report, or since it left the box under a guard whose row stayed behind.
func (s *step) wentAlone(wanted, sent, drawn string) bool {
	text, guarded := strings.CutSuffix(sent, "\n"+agent.Mark)
	stayed := !strings.HasPrefix(drawn[strings.LastIndexByte(drawn, '\n')+1:], agent.Mark)
	return s.reports.onlyPromptIs(wanted, s.habits) || guarded && stayed && shown.Typed(wanted, text, true, s.habits)
}

// whoseByBox judges a turn that shows no prompt by the box: text that stood there and is gone was submitted.
func (s *step) whoseByBox() owner {
	sent := s.box.sent
	switch {
	case s.claimIsWaiting():
		return theirs
	case s.wasBlind:
		return undecided
	case s.claim.wanted == "" && !s.claim.mayWake, sent != "" && s.isWanted(sent, s.box.sentCut):
		return mine
	case strings.HasPrefix(shown.Squeeze(s.claim.wanted), shown.Squeeze(sent)):
		return undecided // it was last seen half typed, or not at all
	}
	return theirs
}

// claimIsWaiting reports a wanted prompt that is still in the box or the queue.
func (s *step) claimIsWaiting() bool {
	inBox := s.Seen.BoxText != "" && s.box.sent == "" && s.isWanted(s.Seen.BoxText, s.Seen.BoxCut)
	return inBox || s.claimIsQueued()
}

// claimHasLeft reports a wanted prompt that has left the box or the queue since the transcript was last seen.
func (s *step) claimHasLeft() bool {
	return s.claim.wanted != "" && slices.ContainsFunc(s.box.departed(), func(text string) bool { return s.isWanted(text, false) })
}

func (t *Tracker) claimIsQueued() bool {
	return slices.ContainsFunc(t.box.queued, func(text string) bool {
		return t.claim.wanted == "" || shown.Prompt(t.claim.wanted, text, false, t.habits)
	})
}

// isWanted allows for the row with which a caller can guard its prompt.
func (s *step) isWanted(boxText string, cut bool) bool {
	unguarded, guarded := strings.CutSuffix(boxText, "\n"+agent.Mark)
	return s.claim.wanted == "" || shown.Typed(s.claim.wanted, boxText, cut, s.habits) || guarded && shown.Typed(s.claim.wanted, unguarded, cut, s.habits)
}

// reconsider judges an undecided turn again, now that more of it shows or the claim is gone.
func (s *step) reconsider(seen *verdict.SeenTurn) {
	if s.turn.owner == undecided {
		s.turn.owner = s.whose(seen)
		s.turn.notePrompt(seen)
		s.box.forgetSent()
	}
}
