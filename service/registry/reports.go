package registry

import (
	"errors"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/track"
	"github.com/panesense/panesense/service/record"
)

// ErrNotAReport is for a body that no agent's hook sends.
var ErrNotAReport = errors.New("this is not the JSON that an agent's hook sends")

// Report takes in the JSON that a hook of the session's agent has sent. It can supply a turn's exact prompt
// and reply, and a dialog's input, where those are tied to it. It never starts or ends a turn. If it names
// the server of its pane, a pane of another ignores it.
func (r *Registry) Report(id, server string, sent []byte) error {
	agent, told := record.ReadReport(sent)
	if agent == verdict.AgentUnknown {
		return ErrNotAReport
	}
	s, err := r.lock(id)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	if server != "" && s.server != "" && server != s.server {
		return nil
	}
	s.tracker = s.tracker.Report(agent, told, s.verdict.Dialog)
	s.publish(nil, false)
	return nil
}

// RecordWish is what the session wants of the next reading of its agent's record.
func (f *Feed) RecordWish() (wish track.RecordWish) {
	f.withSession(func(s *session) { wish = s.tracker.RecordWish() })
	return wish
}
