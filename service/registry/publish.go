package registry

import (
	"reflect"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// publish records the turns that changed, brings the state up to date, and tells whoever listens.
// It never blocks.
func (s *session) publish(changed []service.Turn, force bool) {
	for _, turn := range changed {
		s.record(turn)
		s.announce(turn)
	}
	// A running turn's prompt, and the turn that it follows, can come into view after its start.
	if running := s.tracker.Running(); running.ID != "" && s.update(running) {
		force = true
	}
	before := s.state
	s.state.Stale = s.feedState != feedOK || time.Since(s.capturedAt) >= staleAfter
	s.state.Verdict = s.currentVerdict()
	s.state.DialogID = s.tracker.DialogID()
	if s.state.DialogID != before.DialogID {
		s.dialogSince = time.Now()
	}
	s.state.TurnsDropped = s.dropped
	s.state.ReplySource = s.tracker.ReplySource()
	s.noteAttention()
	if force || len(changed) > 0 || !sameMeaning(before, s.state) {
		s.state.Seq++
		s.state.Turn = s.latestTurn()
		if !s.closed {
			s.registry.events.send(service.Event{Kind: service.EventState, SessionID: s.state.ID, Session: new(s.state)})
		}
		s.registry.fleetWaits.offer(s)
	}
	for w := range s.waiters {
		if w.isOver(s) {
			delete(s.waiters, w)
			close(w.done)
		}
	}
	s.noteAudience()
	s.weighRunningTurn()
}

func (s *session) announce(turn service.Turn) {
	switch turn.State {
	case service.TurnRunning:
		s.registry.events.send(service.Event{Kind: service.EventTurnStarted, SessionID: s.state.ID, Turn: &turn})
	case service.TurnFinished:
		s.registry.countResult(turn.Result)
		s.registry.events.send(service.Event{Kind: service.EventTurnFinished, SessionID: s.state.ID, Turn: &turn})
	case service.TurnArmed:
	}
}

// currentVerdict is the tracker's, with what has come since its frame: time, an arming, and reports.
func (s *session) currentVerdict() verdict.Verdict {
	v := s.verdict
	track.Forbid(&v, s.state.Stale || time.Since(s.capturedAt) >= freshFor, verdict.ReasonStale)
	track.Forbid(&v, s.tracker.Armed(), verdict.ReasonArmed)
	if call := s.tracker.DialogCall(); v.Dialog != nil && call != nil && len(call.Input) <= longestDialogInput {
		v.Dialog = new(*v.Dialog)
		v.Dialog.Input, v.Dialog.Directory = call.Input, call.Directory
		if v.Dialog.DetailTruncated && call.Detail != "" {
			v.Dialog.Detail, v.Dialog.DetailTruncated = call.Detail, false
			cutEnd(&v.Dialog.Detail, &v.Dialog.DetailTruncated)
		}
	}
	return v
}

// noteAudience asks for frequent looks while a turn is about to start or to end, and someone would hear of it.
func (s *session) noteAudience() {
	if s.feed == nil {
		return
	}
	wanted := s.tracker.Armed()
	switch s.state.Verdict.CannotSendReason {
	case verdict.ReasonNone, verdict.ReasonDialog:
	case verdict.ReasonActive, verdict.ReasonSettling, verdict.ReasonStale:
		wanted = wanted || s.hasEagerWaiter()
	default:
		wanted = wanted || s.tracker.Running().ID != "" && s.hasEagerWaiter()
	}
	wanted = wanted && !s.closed && s.feedState == feedOK
	if s.awaited.Swap(wanted) != wanted {
		s.feed.wake()
	}
}

// signal wakes whoever reads a channel with room for one, and never blocks.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// sameMeaning leaves out the spinner's words. Of a retry's, it leaves out only the countdown.
func sameMeaning(a, b service.Session) bool {
	for _, turn := range []*verdict.Turn{&a.Verdict.Turn, &b.Verdict.Turn} {
		if turn.Activity == verdict.ActivityRetrying {
			turn.StatusText = withoutDurations(turn.StatusText)
		} else {
			turn.StatusText = ""
		}
	}
	return a.Stale == b.Stale && a.DialogID == b.DialogID && a.ReplySource == b.ReplySource && a.Attention == b.Attention && reflect.DeepEqual(&a.Verdict, &b.Verdict)
}

// withoutDurations drops words such as "4s" and "1m", and the number before "seconds".
func withoutDurations(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		unit := strings.Trim(word, "()[]0123456789.,…")
		counted := strings.ContainsAny(word, "0123456789")
		if counted && len(unit) == 1 && strings.ContainsAny(unit, "smhd") {
			words[i] = ""
		} else if i > 0 && strings.HasPrefix(word, "second") {
			words[i-1] = ""
			words[i] = ""
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}
