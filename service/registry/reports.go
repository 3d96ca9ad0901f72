package registry

import (
	"errors"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/track"
	"github.com/panesense/panesense/service/record"
)

// ErrNotAReport is for a body that no agent's hook sends.
var ErrNotAReport = errors.New("this is not the JSON that an agent's hook sends")

// Report takes in the JSON that a hook of the session's agent has sent. It can supply a turn's exact prompt
// and reply, and a dialog's input, where those agree with the screen. It never starts or ends a turn.
func (r *Registry) Report(id string, sent []byte) error {
	agent, told := record.ReadReport(sent)
	if agent == verdict.AgentUnknown {
		return ErrNotAReport
	}
	s, err := r.lock(id)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	s.tracker = s.tracker.Report(agent, told, s.verdict.Dialog)
	s.publish(nil, false)
	return nil
}

// SetRecord hands the session what its agent's record says now. A turn that waited for it ends at once.
func (f *Feed) SetRecord(record track.Record) {
	defer f.registry.finished.trim()
	f.mu.Lock()
	defer f.mu.Unlock()
	f.record = record
	f.withSession(func(s *session) {
		var outcome track.Outcome
		if s.tracker, outcome = s.tracker.Record(record, time.Now()); s.isLive() {
			s.publish(outcome.Turns, false)
		}
	})
}

// WantsRecord reports that the record is about to change, or that a turn or a dialog waits for it. The feed's wake
// is called when that comes to be so. Otherwise the record need be read only when the screen has changed.
func (f *Feed) WantsRecord() bool {
	s := f.session.Load()
	return s != nil && s.wantsRecord.Load()
}
