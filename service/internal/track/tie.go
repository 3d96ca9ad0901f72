package track

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/shown"
)

// recordLag is longer than an agent takes to write down a prompt that it has drawn, or to draw one that it has written.
const recordLag = 5 * time.Second

// ties is what is known of the pane's place in the agent's record.
type ties struct {
	// conversation is the one to which the last turn was tied. In a store that panes share, nothing else says
	// which is this pane's.
	conversation string
	// last is that turn, and since the earliest start of a recorded turn that can still be new.
	last  *RecordedTurn
	since time.Time
	// startSeenAt is when the screen first showed a start of which the record has yet to tell.
	startSeenAt time.Time
	// isInReach says that the last frame came with a record, and isSilent that this has failed the last turn.
	isInReach, isSilent bool
}

func (t *ties) isExpected() bool { return t.isInReach && !t.isSilent }

// isSure reports a conversation that is known to be this pane's.
func (t *ties) isSure(talk Conversation) bool { return talk.IsOwn || talk.ID == t.conversation }

// candidate is a recorded turn that no turn is tied to yet.
type candidate struct {
	*RecordedTurn
	conversation string
	// isSure says that its conversation is this pane's, and isLatest that no turn has followed it there.
	isSure, isLatest bool
}

// candidates is oldest first.
func (s *step) candidates() (found []candidate) {
	if s.Record == nil {
		return nil
	}
	for _, talk := range s.Record.Conversations {
		from := 0
		if s.ties.last != nil {
			from = 1 + slices.IndexFunc(talk.Turns, func(turn RecordedTurn) bool { return turn.ID == s.ties.last.ID })
		}
		for i := from; i < len(talk.Turns); i++ {
			if turn := &talk.Turns[i]; !turn.StartedAt.Before(s.ties.since) {
				found = append(found, candidate{turn, talk.ID, s.ties.isSure(talk), i == len(talk.Turns)-1})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return a.StartedAt.Compare(b.StartedAt) })
	return found
}

// readRecord ties the open turn to the record, or starts the turns that the record shows to have begun. A turn that
// another has followed there is over, whatever the screen says.
func (s *step) readRecord() {
	s.ties.isInReach = s.Record != nil
	if s.state != idle && s.state != recorded {
		s.tieOpenTurn()
	}
	// What a first frame finds in the record is old, unless the screen shows it to be under way.
	for s.state == recorded || s.state == idle && s.transcript.started {
		if s.state == recorded {
			s.refreshRecorded()
		}
		all := s.candidates()
		at := slices.IndexFunc(all, func(c candidate) bool { return c.isSure })
		if at < 0 {
			return
		}
		if s.state == recorded {
			s.finishRecorded()
		}
		s.beginRecorded(all[at])
	}
}

func (s *step) beginRecorded(c candidate) {
	whose := theirs
	if s.claim.fits(c) {
		whose = mine
	}
	s.begin(whose)
	s.tie(c)
}

// tieOpenTurn finds the turn that the screen has begun.
func (s *step) tieOpenTurn() {
	var unsure []candidate
	for _, c := range s.candidates() {
		switch {
		case !c.isSure:
			if s.mayBe(c) && (s.turn.outputAt.IsZero() || !c.StartedAt.After(s.turn.outputAt)) {
				unsure = append(unsure, c)
			}
		case s.claim.fits(c) && s.turn.ID != "": // the screen has taken it for someone else's
			s.finish(service.ResultUnknown)
			s.beginRecorded(c)
			return
		case s.mayBe(c):
			s.tie(c)
			return
		case s.turn.owner == mine && !c.StartedAt.Before(s.turn.armedAt) && c.Prompt != "":
			s.turn.isContradicted = true
		}
	}
	// The turn is among these once it must have been written. With two that fit, neither is used.
	s.turn.hasRivals = len(unsure) > 1
	if len(unsure) == 1 && s.mustBeWritten() {
		s.tie(unsure[0])
	}
}

// mayBe reports whether a recorded turn can be the open one.
func (s *step) mayBe(c candidate) bool {
	turn := &s.turn
	switch {
	case turn.wanted != "":
		return !c.StartedAt.Before(turn.armedAt) && (c.has(turn.wanted) || c.isSure && c.Prompt != "" && s.isCommand(turn.wanted))
	case s.claim.fits(c) && turn.owner == undecided:
		return true
	case c.StartedAt.Before(turn.armedAt), s.isCommand(turn.Prompt) && !c.has(turn.Prompt):
		return false
	case c.Result != "" && c.EndedAt.Before(turn.StartedAt.Add(-blindAfter)), !c.isLatest && c.StartedAt.Before(turn.StartedAt.Add(-blindAfter)):
		return false
	}
	return c.isSure || s.hasPromptDrawnAs(c.RecordedTurn, turn.drawn, turn.drawnCut)
}

// mustBeWritten reports that the record was read late enough to have the open turn's prompt.
func (s *step) mustBeWritten() bool {
	by := s.turn.outputAt
	switch {
	case s.Record.WaitsForReply:
		by = s.stillness.since
	case by.IsZero():
		by = s.turn.StartedAt.Add(recordLag)
	}
	return !by.IsZero() && s.Record.ReadAt.After(by)
}

func (s *step) hasPromptDrawnAs(turn *RecordedTurn, drawn string, cut bool) bool {
	return drawn != "" && slices.ContainsFunc(turn.prompts(), func(prompt string) bool { return shown.Prompt(prompt, drawn, cut, s.habits) })
}

// fits reports whether a recorded turn is the armed one.
func (c *claim) fits(turn candidate) bool {
	switch {
	case c.ID == "", turn.StartedAt.Before(c.armedAt):
		return false
	case c.wanted == "":
		return turn.isSure && turn.Prompt != ""
	}
	return turn.has(c.wanted)
}

// has reports whether a text is one of the turn's prompts.
func (t *RecordedTurn) has(text string) bool {
	return slices.ContainsFunc(t.prompts(), func(prompt string) bool { return isSamePrompt(prompt, text) })
}

// isSamePrompt allows for what agents do to a prompt on its way into their record: they trim it, spell its tabs
// as spaces, and drop characters that have no width.
func isSamePrompt(a, b string) bool {
	return shown.Squeeze(Head(a, LongestText)) == shown.Squeeze(Head(b, LongestText))
}

func (s *step) tie(c candidate) {
	if s.turn.owner == undecided {
		s.turn.owner = theirs
		if s.claim.fits(c) {
			s.turn.owner = mine
		}
	}
	s.turn.isOnScreen = s.isPlaced()
	s.state, s.stillness = recorded, stillness{}
	s.ties.conversation, s.ties.last, s.ties.since = c.conversation, c.RecordedTurn, c.StartedAt
	if c.Prompt == "" {
		s.turn.Follows = s.followUps.takeOver(c.WokenBy, s.turn.Follows)
	}
	s.noteRecordedPrompts()
	s.announce()
}

// noteRecordedPrompts gives the open turn its prompt, and the others that the agent has taken into it.
func (s *step) noteRecordedPrompts() {
	wanted := s.turn.wanted
	if s.turn.ID == "" && s.turn.owner == mine {
		wanted = s.claim.wanted
	}
	s.turn.Prompt, s.turn.JoinedPrompts = s.ties.last.promptsFor(wanted)
}

// promptsFor parts the turn's prompts into the wanted one, or else the first, and the others.
func (t *RecordedTurn) promptsFor(wanted string) (own string, others []string) {
	all := t.prompts()
	at := slices.IndexFunc(all, func(prompt string) bool { return isSamePrompt(prompt, wanted) })
	if at < 0 || strings.TrimSpace(wanted) == "" {
		return t.Prompt, t.Joined
	}
	own = all[at]
	return own, slices.Delete(all, at, at+1)
}

// recordLeads reports that the record would tell of the next turn by itself, so that no turn need be believed from
// the screen. A resize can make that draw old ones again as if they were new. Commands leave no word in a record.
func (s *step) recordLeads() bool {
	isKnown := s.Record != nil && slices.ContainsFunc(s.Record.Conversations, s.ties.isSure)
	awaitsCommand := s.Armed() && s.isCommand(cmp.Or(s.claim.wanted, s.box.sent))
	return isKnown && s.state == idle && !s.ties.isSilent && !awaitsCommand
}

// showsAStart reports a frame in which a turn has begun, or the armed prompt has left the box.
func (s *step) showsAStart(c change) bool {
	return s.isAtWork() || s.Armed() && (s.box.sent != "" || s.claim.wanted == "" && len(c.added) > 0)
}

// showsARefusal reports a new failure under an armed turn. A prompt that a hook refuses leaves no word in a record.
func (s *step) showsARefusal(c change) bool {
	isNew := len(c.added) > 0 || c.grown != nil || c.kind == unrelated
	return s.Armed() && isNew && len(c.frame) > 0 && c.frame[len(c.frame)-1].Result == verdict.ResultFailure
}
