package service

import (
	"slices"
	"time"
)

// SourceStatus tells "no panes" from "cannot read the source".
type SourceStatus struct {
	Origin Origin    `json:"origin" doc:"Which source."`
	OK     bool      `json:"ok" doc:"Its last poll worked. While this is false, its list of sessions may be out of date."`
	Error  string    `json:"error,omitempty" doc:"Why it cannot be read." example:"tmux: no server running on /tmp/tmux-1000/default"`
	Panes  int       `json:"panes" doc:"How many of its panes had a session at the last poll that worked." example:"3"`
	Since  time.Time `json:"since" doc:"When ok last changed."`
	Errors uint64    `json:"errors" doc:"How many polls have failed since the start."`
}

// Sources returns the status of every watched source.
func (r *Registry) Sources() []SourceStatus {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return append([]SourceStatus{}, r.sources...)
}

func (r *Registry) setSource(status SourceStatus) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if at := slices.IndexFunc(r.sources, func(s SourceStatus) bool { return s.Origin == status.Origin }); at >= 0 {
		r.sources[at] = status
	} else {
		r.sources = append(r.sources, status)
	}
}
