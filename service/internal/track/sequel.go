package track

import (
	"slices"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// lapseAfter is how long the screen must show nothing to wait for before a promise to go on counts as void.
const lapseAfter = 3 * time.Second

// sequel knows which finished turn the agent would be carrying on, were it to wake by itself.
type sequel struct {
	// promised is the turns that began the work for which the agent says that it waits.
	promised []string
	// starter is the last turn to have begun any background work, or with none running the last turn.
	starter string
	// work is the background work when the last turn finished.
	work       verdict.Background
	quietSince time.Time
}

// note takes in a turn that has finished. One that merely ends while an earlier turn's agent is at work
// says that it continues too, but the answer that follows is not its own.
func (q *sequel) note(turn *service.Turn, work verdict.Background) {
	const mostPromised = 16
	if turn.Continues && (len(q.promised) == 0 || work.Agents > q.work.Agents) {
		q.promised = append(slices.Clip(q.promised[max(0, len(q.promised)-mostPromised):]), turn.ID)
	}
	if !q.work.Running || work.Agents > q.work.Agents || work.Shells > q.work.Shells {
		q.starter = turn.ID
	}
	q.work = work
	q.quietSince = time.Time{}
}

// takeOver is the id of the turn that a wake-up carries on. It is empty if that could be one of several.
func (q *sequel) takeOver() string {
	switch len(q.promised) {
	case 0:
		return q.starter
	case 1:
		id := q.promised[0]
		q.promised = nil
		return id
	}
	return ""
}

// lapse takes in a frame with no turn under way.
func (q *sequel) lapse(v *verdict.Verdict, at time.Time) {
	switch {
	case v.Turn.Continues || v.Background.Agents > 0:
		q.quietSince = time.Time{}
	case q.quietSince.IsZero():
		q.quietSince = at
	case at.Sub(q.quietSince) >= lapseAfter:
		q.promised = nil
	}
}

// Awaits reports whether a finished turn may still be carried on by another.
func (t *Tracker) Awaits(turnID string) bool { return slices.Contains(t.sequel.promised, turnID) }
