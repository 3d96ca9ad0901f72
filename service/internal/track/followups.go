package track

import (
	"cmp"
	"slices"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// lapseAfter is how long the screen must show no background work before none is waited for.
const lapseAfter = 3 * time.Second

// followUps knows which finished turn the agent would be carrying on, were it to wake by itself.
type followUps struct {
	awaited []awaitedWork
	// starter is the last turn to have begun any background work, or with none running the last turn.
	starter string
	// work is the background work when the last turn finished.
	work verdict.Background
	// agentsSeenAt and workSeenAt are when a frame last showed something to wait for.
	agentsSeenAt, workSeenAt time.Time
}

// awaitedWork is background work that a finished turn has left. Its job has no ID if only the screen tells of it.
type awaitedWork struct {
	Job
	turnID string
}

// note takes in a turn that has finished. One that merely ends while an earlier turn's agent is at work
// says that it continues too, but the answer that follows is not its own.
func (f *followUps) note(turn *service.Turn, work verdict.Background, jobs []Job) {
	const mostAwaited = 64
	f.awaited = slices.Clone(f.awaited[max(0, len(f.awaited)-mostAwaited):])
	for i := range f.awaited {
		if f.awaited[i].turnID == turn.Follows {
			f.awaited[i].turnID = turn.ID
		}
	}
	if len(jobs) == 0 && work.Shells > f.work.Shells {
		jobs = []Job{{IsShell: true}}
	}
	hasAgent := slices.ContainsFunc(jobs, func(job Job) bool { return !job.IsShell })
	if turn.Continues && !hasAgent && (len(f.promised()) == 0 || work.Agents > f.work.Agents) {
		jobs = append(slices.Clip(jobs), Job{})
	}
	for _, job := range jobs {
		f.awaited = append(f.awaited, awaitedWork{job, turn.ID})
	}
	if !f.work.Running || work.Agents > f.work.Agents || work.Shells > f.work.Shells {
		f.starter = turn.ID
	}
	f.work, f.agentsSeenAt, f.workSeenAt = work, turn.FinishedAt, turn.FinishedAt
}

// promised is the turns that began the work for which the agent says that it waits.
func (f *followUps) promised() (turnIDs []string) {
	for _, each := range f.awaited {
		if !each.IsShell && !slices.Contains(turnIDs, each.turnID) {
			turnIDs = append(turnIDs, each.turnID)
		}
	}
	return turnIDs
}

// takeOver is the id of the turn that a waking carries on, given the jobs that are known to have woken the agent,
// and an earlier guess. It is empty if that could be one of several.
func (f *followUps) takeOver(wokenBy []string, guess string) string {
	if at := slices.IndexFunc(f.awaited, func(each awaitedWork) bool { return slices.Contains(wokenBy, each.ID) }); at >= 0 {
		return f.awaited[at].turnID
	}
	promised := f.promised()
	if guess != "" || len(promised) > 1 {
		return guess
	}
	id := cmp.Or(append(promised, f.starter)...)
	f.remove(func(each awaitedWork) bool {
		return each.turnID == id && each.ID == "" && each.IsShell == (len(promised) == 0)
	})
	if f.work.Shells > 0 && len(promised) == 0 {
		f.work.Shells = 0 // so that the waking turn is awaited for any shells that are left
	}
	return id
}

// drop forgets the jobs that have reported back.
func (f *followUps) drop(jobIDs []string) {
	f.remove(func(each awaitedWork) bool { return slices.Contains(jobIDs, each.ID) })
}

func (f *followUps) remove(isOver func(awaitedWork) bool) {
	if slices.ContainsFunc(f.awaited, isOver) {
		f.awaited = slices.DeleteFunc(slices.Clone(f.awaited), isOver)
	}
}

// lapse takes in a frame with no turn under way.
func (f *followUps) lapse(v *verdict.Verdict, at time.Time) {
	if v.Turn.Continues || v.Background.Agents > 0 {
		f.agentsSeenAt = at
	}
	if v.Background.Running {
		f.workSeenAt = at
	}
	f.remove(func(each awaitedWork) bool {
		return each.IsShell && at.Sub(f.workSeenAt) > lapseAfter || !each.IsShell && at.Sub(f.agentsSeenAt) > lapseAfter
	})
}

// Awaits reports whether a finished turn may still be carried on by another: one that its subagents wake, or
// withShells also its background shells.
func (t *Tracker) Awaits(turnID string, withShells bool) bool {
	return slices.ContainsFunc(t.followUps.awaited, func(each awaitedWork) bool { return each.turnID == turnID && (withShells || !each.IsShell) })
}
