package track

import (
	"cmp"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/shown"
)

// event is what a frame means to the machine.
type event uint8

// The frames from which the transcript is not followed.
const (
	viewerIsOpen  event = iota // or the screen is scrolled up
	endIsMissing               // for so short a time that it may come back
	startIsUntold              // it shows a start, for which the record is given a moment
	turnAsks                   // a dialog that only a running turn raises
	menuOpens
	setupOpens
	noticeOpens // any other dialog

	// The frames from which it is.
	transcriptIsNew
	transcriptGoesOn
	transcriptIsOld // the record has no new turn, whatever is drawn
	promptIsPutBack // into the box, by an interrupt before any answer
	endIsLost       // a command has cleared or rewound the conversation
)

func (e event) showsTranscript() bool { return e >= transcriptIsNew }

// meaning compares the frame with what is known, and notes what it finds out on the way.
func (s *step) meaning() (event, change) {
	if !s.Seen.Readable {
		return meaningOfCover(s.Seen.Verdict.Dialog), change{}
	}
	c := s.transcript.compare(turnsOf(s.Seen), s.hints())
	if s.recordLeads() && c.kind != firstSight && c.kind != scrolled && c.kind != cleared && !s.showsARefusal(c) {
		if !s.showsAStart(c) {
			s.ties.startSeenAt = time.Time{}
			return transcriptIsOld, c
		}
		if s.ties.startSeenAt = cmp.Or(s.ties.startSeenAt, s.At); s.At.Sub(s.ties.startSeenAt) < recordLag {
			return startIsUntold, c
		}
	}
	s.wantsHistory = c.kind != carriedOn && c.kind != firstSight && s.state != recorded
	switch {
	case c.kind == firstSight:
		return transcriptIsNew, c
	case s.isPutBack(c):
		return promptIsPutBack, c
	case c.kind == scrolled:
		s.isScrolled = true
		return viewerIsOpen, c
	case c.kind != endIsGone && c.kind != cleared:
		return transcriptGoesOn, c
	case s.isAtWork():
		return endIsMissing, c
	case s.goneSince.IsZero():
		s.goneSince = s.At
	}
	if s.At.Sub(s.goneSince) < goneAfter {
		return endIsMissing, c
	}
	return endIsLost, c
}

func meaningOfCover(dialog *verdict.Dialog) event {
	if dialog == nil {
		return viewerIsOpen
	}
	switch dialog.Kind {
	case verdict.DialogMenu:
		return menuOpens
	case verdict.DialogSetup:
		return setupOpens
	case verdict.DialogUsageLimit, verdict.DialogOther:
		return noticeOpens
	default:
		return turnAsks
	}
}

// isPutBack reports a prompt that the agent has put back in the box before any answer.
func (s *step) isPutBack(c change) bool {
	return s.state != idle && !s.isAtWork() && s.turn.view.Content == 0 && c.showsNoAnswer() && s.turn.isIn(s.Seen, s.habits)
}

// isAtWork reports a frame in which no turn is known to have ended.
func (s *step) isAtWork() bool {
	return s.phase() == verdict.PhaseActive || s.phase() == verdict.PhaseUnknown && !s.Seen.OnlyEndInDoubt
}

// hints is what the transcript cannot know by itself.
func (s *step) hints() hints {
	return hints{
		lastIsOpen:       s.isPlaced() || s.state == recorded && s.turn.isOnScreen,
		carriesOn:        func(seen *verdict.SeenTurn) bool { return s.turn.reply.overlaps(seen) },
		answersOtherwise: func(seen *verdict.SeenTurn) bool { return s.turn.reply.isMissingFrom(seen) },
		sent:             s.sentTexts(),
		folds:            s.habits.Folds,
		busy:             s.state != idle || s.isAtWork() || s.reports.hasPrompt(),
		mayBeScrolled:    s.Seen.MayBeScrolled,
		queueHasMoved:    s.box.queueHasMoved(),
		boxIsEmpty:       s.Seen.BoxText == "",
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

// catchUp notes that the transcript has been followed up to this frame.
func (s *step) catchUp() {
	s.goneSince, s.wasBlind = time.Time{}, false
	s.box.forgetDeparted()
}
