package registry

import (
	"container/list"
	"sync"
	"time"

	"github.com/panesense/panesense/detector/verdict"
)

// Finished and running turns have a budget each, so that a crowd of running ones never costs a finished reply.
const (
	finishedBudget = 64 << 20
	runningBudget  = 32 << 20
	// newFor is how long a turn that nobody armed is worth more than an old one that was never fetched.
	newFor = time.Minute
)

// finishedTurns is the finished turns of all sessions, in the order in which they make room for others.
type finishedTurns struct {
	// mu is taken after a session's lock, and never before.
	mu               sync.Mutex
	plain, unfetched list.List
	bytes            int
}

func (f *finishedTurns) add(turn *keptTurn, isUnfetched bool) {
	f.remove(turn)
	f.mu.Lock()
	defer f.mu.Unlock()
	turn.isUnfetched = isUnfetched
	turn.size, turn.queuedAt = turnSize(&turn.Turn), time.Now()
	turn.place = f.queueOf(turn).PushBack(turn)
	f.bytes += turn.size
}

func (f *finishedTurns) remove(turn *keptTurn) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.unlink(turn)
}

// noteFetched makes a turn a plain one, now that its caller has it.
func (f *finishedTurns) noteFetched(turn *keptTurn) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if turn.isUnfetched && turn.place != nil {
		f.unfetched.Remove(turn.place)
		turn.isUnfetched = false
		turn.place = f.plain.PushBack(turn)
	}
}

func (f *finishedTurns) queueOf(turn *keptTurn) *list.List {
	if turn.isUnfetched {
		return &f.unfetched
	}
	return &f.plain
}

func (f *finishedTurns) unlink(turn *keptTurn) {
	if turn.place != nil {
		f.queueOf(turn).Remove(turn.place)
		f.bytes -= turn.size
		turn.place = nil
	}
}

// trim drops turns until the rest fit the budget. The caller holds no session's lock.
func (f *finishedTurns) trim() {
	for turn := f.takeSurplus(); turn != nil; turn = f.takeSurplus() {
		turn.session.mu.Lock()
		turn.session.drop(turn)
		turn.session.mu.Unlock()
	}
}

// takeSurplus returns the next turn to go, or nil if all fit.
func (f *finishedTurns) takeSurplus() *keptTurn {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.bytes <= finishedBudget {
		return nil
	}
	turn, unfetched := oldestIn(&f.plain), oldestIn(&f.unfetched)
	if turn == nil || unfetched != nil && time.Since(turn.queuedAt) < newFor && time.Since(unfetched.queuedAt) >= newFor {
		turn = unfetched
	}
	f.unlink(turn)
	return turn
}

func oldestIn(queue *list.List) *keptTurn {
	if queue.Len() == 0 {
		return nil
	}
	return queue.Front().Value.(*keptTurn)
}

// weighRunningTurn brings the registry's total up to date with what the tracker holds. Past the budget, a long
// turn that nobody has armed or waits on loses the rows that have been gathered for it.
func (s *session) weighRunningTurn() {
	size := s.tracker.Size()
	isOver := s.registry.gathered.Load()+int64(size-s.gathered) > runningBudget
	if isOver && size > longestStateText && s.tracker.Running().Source != verdict.SourceExplicitInput && !s.hasEagerWaiter() {
		s.tracker = s.tracker.Shed()
		size = s.tracker.Size()
	}
	if s.closed {
		size = 0
	}
	s.registry.gathered.Add(int64(size - s.gathered))
	s.gathered = size
}
