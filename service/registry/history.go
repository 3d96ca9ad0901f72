package registry

import (
	"container/list"
	"reflect"
	"slices"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

const (
	// mostTurns is how many turns a session keeps, besides older ones that their callers have yet to fetch.
	mostTurns = 50
	// mostUnfetchedTurns bounds those too, for a caller who never fetches.
	mostUnfetchedTurns = 1000
)

// history is a session's turns.
type history struct {
	turns []*keptTurn // oldest first
	// latest is the one whose state changed last, or nil.
	latest *keptTurn
	// dropped counts those that have had to go.
	dropped uint64
}

// keptTurn is a turn in a session's history. That session's lock guards it.
type keptTurn struct {
	service.Turn
	session *session
	// isUnfetched says that it has finished for a caller who armed it, and that nobody has fetched it since.
	isUnfetched bool

	// The lock of [finishedTurns] guards these. place is nil unless it counts there.
	place    *list.Element
	size     int
	queuedAt time.Time
}

// find looks from the newest turn back, as that is nearly always the one.
func (h *history) find(id string) *keptTurn {
	for _, turn := range slices.Backward(h.turns) {
		if turn.ID == id {
			return turn
		}
	}
	return nil
}

// record takes in a turn that is new, or has changed its state.
func (s *session) record(turn service.Turn) {
	kept := s.find(turn.ID)
	if kept == nil {
		kept = &keptTurn{session: s}
		s.turns = append(s.turns, kept)
		s.dropOldTurns()
	}
	kept.Turn = turn
	s.latest = kept
	if turn.State == service.TurnFinished {
		s.registry.finished.add(kept, turn.Source == verdict.SourceExplicitInput || turn.Follows != "")
	}
}

// update reports whether a running turn differs from what is kept of it.
func (h *history) update(turn service.Turn) (differs bool) {
	kept := h.find(turn.ID)
	if differs = kept != nil && !reflect.DeepEqual(&kept.Turn, &turn); differs {
		kept.Turn = turn
	}
	return differs
}

func (s *session) dropOldTurns() {
	for _, turn := range slices.Clone(s.turns[:max(len(s.turns)-mostTurns, 0)]) {
		if turn.State == service.TurnFinished && (!turn.isUnfetched || len(s.turns) > mostUnfetchedTurns) {
			s.drop(turn)
		}
	}
}

func (s *session) drop(turn *keptTurn) {
	if slices.Contains(s.turns, turn) {
		s.remove(turn)
		s.dropped++
		s.state.TurnsDropped = s.dropped
	}
}

func (s *session) remove(turn *keptTurn) {
	s.registry.finished.remove(turn)
	s.turns = slices.DeleteFunc(s.turns, func(other *keptTurn) bool { return other == turn })
	if s.latest == turn {
		s.latest = nil
		if len(s.turns) > 0 {
			s.latest = s.turns[len(s.turns)-1]
		}
	}
}

// latestTurn is the turn that a session's state shows, or nil.
func (h *history) latestTurn() *service.Turn {
	if h.latest == nil {
		return nil
	}
	return boundedTurn(h.latest.Turn)
}

// lastInChain goes on from a turn that continues to the one that follows it, and so on. withShells goes on from any turn.
func (h *history) lastInChain(turn *keptTurn, withShells bool) *keptTurn {
	for _, later := range h.turns {
		if (turn.Continues || withShells) && later.Follows == turn.ID {
			turn = later
		}
	}
	return turn
}
