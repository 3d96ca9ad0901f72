package track

import (
	"cmp"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// state is where the pane's latest turn stands.
//
//	       a prompt appears              it looks finished
//	idle ───────────────────▶ running ◀───────────────────▶ settling ── it has stood still ──▶ idle
//	  │                          ▲           it goes on
//	  │ a dialog, or a           │ its rows appear
//	  │ sent prompt              │
//	  └─────────────────────▶ unplaced ── a command's picker ──▶ picking ── the box is back ──▶ idle
//
//	any state ── the agent's record has the turn ──▶ recorded ── the record has its end ──▶ idle
type state uint8

const (
	// idle has no open turn. It goes to running, unplaced, picking or recorded when one begins.
	idle state = iota
	// unplaced has a turn whose rows are not on screen yet, as behind a dialog. It goes to running when they
	// appear, to picking if it is a command that opens a menu, and to idle if it ends unseen.
	unplaced
	// running has a turn that is the last on screen. It goes to settling when that looks finished, and straight to
	// idle when it fails, is interrupted or is gone.
	running
	// settling has a turn that looks finished. It goes to idle once that has stood still, or back to running.
	settling
	// picking has an armed command whose menu is open. It goes to idle when that closes.
	picking
	// recorded has a turn that is tied to one in the agent's record. The screen can then only say when it has ended.
	recorded
)

// move takes in a frame that shows an agent.
func (s *step) move() {
	s.readRecord()
	event, change := s.meaning()
	switch s.state {
	case idle:
		switch event {
		case turnAsks:
			s.beginBehindDialog()
		case menuOpens, setupOpens:
			s.forgetTranscript()
			if event == menuOpens && s.claim.acceptsCommand(s.habits) {
				s.beginUnplaced(mine, cmp.Or(s.box.text, s.box.sent))
				s.state = picking
			}
		case endIsLost:
			if change.kind == cleared && s.claim.acceptsCommand(s.habits) {
				s.beginUnplaced(mine, s.box.sent)
				s.finish(service.ResultCommand)
			}
			s.startOver(change.frame)
		case transcriptIsNew:
			s.adopt(change.frame)
		case transcriptIsOld:
			s.transcript = newTranscript(change.frame)
		case transcriptGoesOn:
			s.follow(change)
		default:
		}

	case unplaced, picking:
		switch event {
		case menuOpens, setupOpens:
			if s.state == picking || s.isCommand(s.turn.Prompt) {
				s.forgetTranscript()
				s.state = picking
			}
		case promptIsPutBack:
			s.finish(service.ResultInterrupted)
			s.adopt(change.frame)
		case endIsLost:
			s.finishUnseen()
			s.startOver(change.frame)
		case transcriptIsNew:
			if s.state == picking {
				s.finish(service.ResultCommand)
			}
			s.adopt(change.frame)
		case transcriptGoesOn:
			s.follow(change)
		default:
		}

	case running, settling:
		switch event {
		case turnAsks, menuOpens, setupOpens, noticeOpens:
			s.state = running
		case promptIsPutBack:
			s.finish(service.ResultInterrupted)
			s.adopt(change.frame)
		case endIsLost:
			s.finishUnseen()
			s.startOver(change.frame)
		case transcriptGoesOn:
			s.follow(change)
		default:
		}

	case recorded:
		s.followRecorded(event, change)
	}
	s.conclude(event, change.frame)
}

func (t *Tracker) isPlaced() bool { return t.state == running || t.state == settling }

// adopt accepts a transcript as it stands. Only a turn that is still under way gets a record, or the armed one.
func (s *step) adopt(frame []verdict.SeenTurn) {
	s.transcript = newTranscript(frame)
	if last := len(frame) - 1; last >= 0 && !frame[last].Banner && (s.state == unplaced || s.isAtWork()) {
		s.appear(&frame[last])
	}
}

// startOver is adopt after a command has cleared or rewound the conversation.
func (s *step) startOver(frame []verdict.SeenTurn) {
	s.lastSource, s.ties.conversation = verdict.SourceSurfaceInference, ""
	s.adopt(frame)
}

// forgetTranscript is for a menu, which can swap or rewind the conversation, and turn vim's keys off.
func (s *step) forgetTranscript() {
	s.transcript, s.ties.conversation, s.usesVim = transcript{}, "", false
}

// beginBehindDialog starts the turn that has raised a dialog before its rows were seen.
func (s *step) beginBehindDialog() {
	if asker := s.transcript.newTurnAbove(turnsOf(s.Seen)); asker != nil {
		s.beginUnplaced(s.whose(asker), asker.Prompt)
	} else {
		s.beginUnplaced(s.whoseBehindDialog(), "")
	}
}

func (s *step) isCommand(prompt string) bool { return s.habits.Command(prompt) != agent.NoCommand }
