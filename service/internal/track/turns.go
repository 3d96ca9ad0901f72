package track

import (
	"cmp"
	"slices"
	"time"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/shown"
)

// openTurn is the turn under way.
type openTurn struct {
	// Turn is its record, which has no ID while the owner is undecided.
	service.Turn
	owner owner
	// wanted is the prompt that it was armed for, and sent what left the box for it. Either can be empty.
	wanted, sent string
	// armedAt is zero unless it was armed. outputAt is when the screen first showed more of it than its prompt.
	armedAt, outputAt                 time.Time
	isWoken, wasResized, hasCompacted bool
	// drawn is its prompt on screen, or if drawnCut is set the end of that.
	drawn    string
	drawnCut bool
	// view is the turn as last seen, without its blocks. Those are in reply.
	view  verdict.SeenTurn
	reply reply

	// hasRivals says that several recorded turns fit it, and isContradicted that the pane's own record has another
	// prompt where this one should be.
	hasRivals, isContradicted bool
	// The rest is for a turn that is tied to the record. restsSince is when the screen stopped showing work, and
	// endToldAt when the record first had it end at toldEnd.
	isOnScreen, agentIsBusy        bool
	restsSince, endToldAt, toldEnd time.Time
}

func (t *openTurn) size() int {
	return len(t.wanted) + len(t.sent) + len(t.drawn) + len(t.view.Response) + t.reply.size
}

// see takes a further look at the turn.
func (t *openTurn) see(seen *verdict.SeenTurn) {
	if !t.isStill(seen) {
		t.reply = t.reply.with(seen)
	}
	t.view = *seen
	t.view.Blocks = nil
}

// isStill reports a look at an ended turn that adds nothing. A draft or a resize can push its top off.
func (t *openTurn) isStill(seen *verdict.SeenTurn) bool {
	return t.view.Ended && seen.Content == t.view.Content && !showsStart(seen)
}

// isIn reports whether the box holds the turn's prompt: as it left the box, as it was armed, or as it is drawn.
func (t *openTurn) isIn(seen *verdict.Observation, habits *agent.Habits) bool {
	box := seen.BoxText
	return box != "" && (box == t.sent || shown.Typed(t.wanted, box, seen.BoxCut, habits) || mayBeShownAs(box, t.drawn, t.drawnCut, habits))
}

// result is how the turn ended, given that it has.
func (t *openTurn) result(habits *agent.Habits) service.TurnResult {
	switch command := habits.Command(t.Prompt); {
	case t.view.Result == verdict.ResultInterrupted:
		return service.ResultInterrupted
	case t.view.Result == verdict.ResultFailure:
		return service.ResultFailure
	// A slash command that made the agent work is a turn like any other.
	case command == agent.ShellCommand, command == agent.SlashCommand && t.view.Content == 0:
		return service.ResultCommand
	// Without its shading, the end of a tall prompt looks like that of a reply.
	case !t.view.Ended && t.view.ResponseTruncated && shown.Prompt(t.wanted, t.view.Response, true, habits):
	case t.view.Result == verdict.ResultSuccessCandidate:
		return service.ResultSuccess
	}
	return service.ResultUnknown
}

// appear handles a turn that is new on screen.
func (s *step) appear(seen *verdict.SeenTurn) {
	if s.state == unplaced && s.turn.owner == mine && (s.contradicts(s.turn.wanted, s.turn.sent, seen) || s.wasBlind && !showsStart(seen)) {
		s.finishUnseen()
	}
	whose := s.whose(seen)
	switch {
	case s.state == unplaced:
		s.place(seen)
		return
	case s.isPlaced() && s.joins(seen):
		s.turn.reply = s.turn.reply.underNewPrompt()
		s.turn.noteJoined(seen)
		s.turn.see(seen)
		s.state = running
		return
	case s.isPlaced():
		if whose == mine {
			s.turn.owner = theirs // if that was undecided
		}
		s.finish(s.turn.result(s.habits))
	}
	command := s.habits.Command(seen.Prompt)
	if whose != mine && (command == agent.ShellCommand || command == agent.SlashCommand && seen.Content == 0) {
		s.lastSource = verdict.SourceSurfaceInference
		s.box.forgetSent()
		return
	}
	s.begin(whose)
	s.place(seen)
	// A prompt that was in the box before, while no other has left it, is what this turn came from.
	s.box.isLate = s.turn.isIn(s.Seen, s.habits) && s.box.stillSince.Before(s.At) && s.turn.sent == "" && len(s.box.departed()) == 0
}

// joins reports whether a prompt that follows the open turn was handed to it, and so starts no other.
func (s *step) joins(next *verdict.SeenTurn) bool {
	view := &s.turn.view
	isOver := view.Ended || view.Result != verdict.ResultNone || s.turn.result(s.habits) == service.ResultCommand
	return s.whose(next) != mine && (next.Joined || !isOver)
}

// beginIfSent starts the armed turn when its text has left the box and the transcript does not show it: a
// command that prints nothing, or a prompt whose rows cannot be told from others.
func (s *step) beginIfSent() {
	sent := s.box.sent
	if s.state == idle && s.Armed() && sent != "" && (s.isAtWork() || s.isCommand(sent)) && s.whoseByBox() == mine {
		s.beginUnplaced(mine, sent)
	}
}

func (s *step) begin(whose owner) {
	s.begun++
	s.ties.startSeenAt = time.Time{}
	s.turn = openTurn{Turn: service.Turn{StartedAt: s.At}, owner: whose, sent: s.box.sent}
	s.stillness = stillness{}
	s.lastFailure = nil
	s.box.forgetSent()
}

// beginUnplaced starts a turn that the transcript does not show yet.
func (s *step) beginUnplaced(whose owner, prompt string) {
	if whose == mine {
		prompt = cmp.Or(s.claim.Prompt, prompt)
	}
	s.begin(whose)
	s.turn.Prompt = Head(prompt, LongestText)
	s.state = unplaced
	s.announce()
}

// place ties the open turn to one on screen.
func (s *step) place(seen *verdict.SeenTurn) {
	if s.state == unplaced {
		s.reconsider(seen)
	}
	if s.turn.isWoken = seen.Woken; seen.Woken {
		s.turn.Follows = s.followUps.takeOver(nil, "")
	}
	s.turn.notePrompt(seen)
	s.turn.see(seen)
	s.state = running
	s.announce()
}

func (t *openTurn) notePrompt(seen *verdict.SeenTurn) {
	t.drawn, t.drawnCut = promptOf(seen)
	t.Prompt = cmp.Or(Head(seen.Prompt, LongestText), t.Prompt)
}

// noteJoined takes in a further prompt that the screen shows inside the turn.
func (t *openTurn) noteJoined(seen *verdict.SeenTurn) {
	const mostJoined = 64
	if drawn, _ := promptOf(seen); drawn != "" && drawn != t.drawn && len(t.JoinedPrompts) < mostJoined {
		t.JoinedPrompts = append(slices.Clip(t.JoinedPrompts), Head(drawn, longestFailure))
	}
}

// announce gives the open turn its record, as soon as it is known whose it is.
func (s *step) announce() {
	if s.turn.ID != "" || s.turn.owner == undecided {
		return
	}
	record := s.claim.Turn
	if s.turn.owner == mine {
		s.turn.wanted, s.turn.armedAt = s.claim.wanted, s.claim.armedAt
		s.claim = claim{}
	} else {
		record = s.newTurn(verdict.SourceSurfaceInference)
	}
	record.State = service.TurnRunning
	record.StartedAt = s.turn.StartedAt
	record.Prompt = cmp.Or(s.turn.Prompt, record.Prompt)
	record.Follows, record.JoinedPrompts = s.turn.Follows, s.turn.JoinedPrompts
	s.turn.Turn = record
	s.lastSource = record.Source
	s.changed = append(s.changed, record)
}

// finishUnseen finishes a turn that has left the screen. Unless it looked finished, or nearly so, its last
// view may be half a reply, and only the agent's own report of that very turn can say more.
func (s *step) finishUnseen() {
	result := s.turn.result(s.habits)
	if s.state == settling || s.turn.view.Ended || s.turn.view.Closing && !s.wasBlind || result == service.ResultCommand {
		s.finish(result)
		return
	}
	seenSoFar := s.turn.reply.lastBlock()
	s.turn.view = verdict.SeenTurn{}
	s.turn.reply = s.turn.reply.withGap()
	if text := s.reports.replyByID(&s.turn, seenSoFar, s.habits); text != "" {
		s.turn.view.Response = text
		s.turn.reply = s.turn.reply.with(&verdict.SeenTurn{Blocks: []verdict.SeenBlock{{Text: text, Cut: true}}})
		s.finish(service.ResultSuccess)
		return
	}
	s.finish(service.ResultUnknown)
}

// finish closes the open turn. If it may have been the armed one, that ends too, with no reply.
func (s *step) finish(result service.TurnResult) {
	if s.turn.ID == "" {
		if s.turn.owner == undecided && s.Armed() && !s.claimIsWaiting() {
			defer s.giveUpClaim()
		}
		s.turn.owner = theirs
		s.announce()
	}
	if s.turn.isContradicted && result == service.ResultSuccess {
		result, s.turn.view, s.turn.reply = service.ResultUnknown, verdict.SeenTurn{}, reply{}
	}
	if s.state != recorded {
		s.ties.since = s.At
		s.ties.isSilent = s.ties.isSilent || s.ties.isInReach && result == service.ResultSuccess && !s.turn.hasRivals && !s.isCommand(s.turn.Prompt)
	}
	record := finished(s.turn.Turn, result, s.At)
	s.addText(&record)
	record.Failure = s.datedFailure(s.turn.view.Failure, s.At)
	record.Continues = s.turn.view.Continues
	s.close(record, nil)
}

// close hands out a finished turn, and the background jobs that it is known to leave.
func (s *step) close(turn service.Turn, jobs []Job) {
	s.followUps.note(&turn, s.Seen.Verdict.Background, jobs)
	s.changed = append(s.changed, turn)
	s.turn, s.state = openTurn{}, idle
}

func (s *step) giveUpClaim() {
	s.changed = append(s.changed, finished(s.claim.Turn, service.ResultUnknown, s.At))
	s.claim = claim{}
}

func finished(turn service.Turn, result service.TurnResult, at time.Time) service.Turn {
	turn.State = service.TurnFinished
	turn.Result = result
	turn.FinishedAt = at
	return turn
}

// promptOf is what a frame shows of a turn's prompt.
func promptOf(seen *verdict.SeenTurn) (drawn string, cut bool) {
	if seen.Prompt != "" {
		return seen.Prompt, false
	}
	return seen.PromptEnd, true
}

// mayBeShownAs reports whether a text from the box or the queue can be a prompt in the transcript. Either can
// be folded, and a chip cannot be told from the end of any tall prompt.
func mayBeShownAs(text, prompt string, cut bool, habits *agent.Habits) bool {
	return shown.Prompt(text, prompt, cut, habits) || shown.Typed(prompt, text, false, habits) || prompt != "" && cut && len(habits.Folds(text)) > 0
}
