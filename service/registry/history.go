package registry

import (
	"cmp"
	"slices"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

const (
	mostTurns = 50
	// historyBudget is the most bytes that all sessions together keep for their turns.
	historyBudget = 64 << 20
	// unreadFor is how long an armed turn's reply is kept for a caller who is between two waits.
	unreadFor = time.Minute
)

// history is a session's records.
type history struct {
	turns []service.Turn // oldest first
	// notes has an entry for each of them.
	notes map[string]*turnNote
	// changes counts changes of state, and dropped the records that have had to go.
	changes, dropped uint64
	// turnBytes is the size of the records, and weight what the session has added to the registry's total.
	turnBytes, weight int
}

type turnNote struct {
	// change is the count at its last change of state, and at the server's time then.
	change uint64
	at     time.Time
	// waits counts the open waits on it. delivered says that someone has fetched it since it finished.
	waits     int
	delivered bool
}

func (h *history) turnIndex(id string) int {
	return slices.IndexFunc(h.turns, func(turn service.Turn) bool { return turn.ID == id })
}

// record takes in a turn that is new, or has changed its state.
func (h *history) record(turn service.Turn) {
	if h.turnIndex(turn.ID) < 0 {
		if len(h.turns) >= mostTurns {
			h.drop(slices.IndexFunc(h.turns, func(t service.Turn) bool { return t.State == service.TurnFinished }))
		}
		if h.notes == nil {
			h.notes = map[string]*turnNote{}
		}
		h.turns = append(h.turns, turn)
		h.turnBytes += turnSize(&turn)
		h.notes[turn.ID] = new(turnNote)
	}
	h.update(turn)
	h.changes++
	h.notes[turn.ID].change = h.changes
	h.notes[turn.ID].at = time.Now()
}

// update reports whether the turn differs from its record.
func (h *history) update(turn service.Turn) (differs bool) {
	at := h.turnIndex(turn.ID)
	if differs = at >= 0 && h.turns[at] != turn; differs {
		h.turnBytes += turnSize(&turn) - turnSize(&h.turns[at])
		h.turns[at] = turn
	}
	return differs
}

func (h *history) remove(at int) {
	h.turnBytes -= turnSize(&h.turns[at])
	delete(h.notes, h.turns[at].ID)
	h.turns = slices.Delete(h.turns, at, at+1)
}

func (h *history) drop(at int) {
	h.remove(at)
	h.dropped++
}

// latest is the turn whose state changed last, or nil.
func (h *history) latest() *service.Turn {
	if len(h.turns) == 0 {
		return nil
	}
	return boundedTurn(slices.MaxFunc(h.turns, func(a, b service.Turn) int { return cmp.Compare(h.notes[a.ID].change, h.notes[b.ID].change) }))
}

// reweigh brings the registry's total up to date with what the session holds.
func (s *session) reweigh() {
	weight := s.turnBytes + s.tracker.Size()
	if s.closed {
		weight = 0
	}
	s.registry.weight.Add(int64(weight - s.weight))
	s.weight = weight
}

// oldTurn is a record that could go.
type oldTurn struct {
	session *session
	id      string
	at      time.Time
	// wanted says that its caller may be about to fetch it.
	wanted bool
}

// trimHistory keeps the sessions within their budget. The oldest finished turns go first, then what has been
// gathered for turns on which nobody waits, and last the replies that a caller has yet to fetch. A turn with
// an open wait stays. The caller holds no session's lock.
func (r *Registry) trimHistory() {
	const room = historyBudget / 8 // so that the next frame need not trim again
	if r.weight.Load() <= historyBudget {
		return
	}
	r.trimming.Lock()
	defer r.trimming.Unlock()
	isOver := func() bool { return r.weight.Load() > historyBudget-room }
	if !isOver() {
		return
	}
	var old []oldTurn
	r.eachLive(func(s *session) { old = s.appendOldTurns(old) })
	slices.SortFunc(old, func(a, b oldTurn) int { return a.at.Compare(b.at) })
	dropAll := func(wanted bool) {
		for _, turn := range old {
			if turn.wanted == wanted && isOver() {
				turn.session.dropTurn(turn.id)
			}
		}
	}
	dropAll(false)
	r.eachLive(func(s *session) {
		if isOver() && s.tracker.Size() > longestStateText && s.tracker.Running().Source != verdict.SourceExplicitInput && !s.hasEagerWaiter() {
			s.tracker = s.tracker.Shed()
			s.reweigh()
		}
	})
	dropAll(true)
}

func (s *session) appendOldTurns(old []oldTurn) []oldTurn {
	for i := range s.turns {
		turn, note := &s.turns[i], s.notes[s.turns[i].ID]
		if turn.State == service.TurnFinished {
			asked := turn.Source == verdict.SourceExplicitInput || turn.Follows != ""
			old = append(old, oldTurn{s, turn.ID, note.at, asked && !note.delivered && time.Since(note.at) < unreadFor})
		}
	}
	return old
}

func (s *session) dropTurn(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := s.turnIndex(id); at >= 0 && s.notes[id].waits == 0 {
		s.drop(at)
		s.state.TurnsDropped = s.dropped
		s.reweigh()
	}
}
