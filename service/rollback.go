package service

import (
	"time"

	"github.com/panesense/panesense/detector"
)

// followRollback handles a transcript whose last turns are gone, and reports whether this is one. That is
// a /clear, a prompt that Esc put back into the box, or a repaint that will pass.
func (a *advance) followRollback(placing alignment, frame []detector.SeenTurn) bool {
	ready := a.phase() == detector.PhaseReady
	cleared := len(frame) > 0 && frame[len(frame)-1].Banner && len(a.known) > 0 && !a.known[len(a.known)-1].banner
	gone := placing.shift < 0 || cleared
	unanswered := placing.shift == 0 && (len(frame) == 0 || frame[len(frame)-1].Content == 0)
	if ready && a.promptIsBackInBox() && (gone || placing.lastMayBeGone || unanswered) {
		a.finish(ResultInterrupted)
		a.acceptRollback(frame)
		return true
	}
	if !gone || !ready {
		a.rolledBackSince = time.Time{}
		if gone {
			a.settling.interrupt()
		}
		return gone
	}
	a.settling.interrupt()
	if a.rolledBackSince.IsZero() {
		a.rolledBackSince = a.at
	}
	if a.running.ID == "" && a.armed.acceptsCommand() && (cleared || detector.IsCommand(a.typed)) {
		a.startUnplaced(detector.SourceExplicitInput, a.commandText())
		a.running.untraced = true
	}
	byCommand := a.running.untraced || detector.IsCommand(a.running.Prompt) || detector.IsCommand(a.typed)
	if !byCommand && a.at.Sub(a.rolledBackSince) < lostAfter {
		return true
	}
	if a.running.ID != "" && !a.running.untraced {
		if !a.running.wasReady {
			a.running.view = detector.SeenTurn{}
		}
		a.finish(a.running.result())
	}
	a.acceptRollback(frame)
	return true
}

func (a *advance) acceptRollback(frame []detector.SeenTurn) {
	a.rolledBackSince, a.typed = time.Time{}, ""
	a.lastSource = detector.SourceSurfaceInference
	a.takeBaseline(frame)
	a.conclude(frame)
}

func (a *advance) promptIsBackInBox() bool {
	return a.running.placed && a.running.view.Content == 0 && a.seen.BoxText != "" && couldBe(a.seen.BoxText, a.running.Prompt)
}
