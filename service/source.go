package service

import (
	"context"
	"slices"
	"time"

	"github.com/panesense/panesense/detector"
)

// Source is a terminal multiplexer whose panes can be read.
type Source interface {
	// Origin names it, and starts the ids of its sessions.
	Origin() Origin
	// Poll returns every pane that may show Claude Code. It returns when the context ends, and its
	// error holds no pane text.
	Poll(ctx context.Context) ([]Pane, error)
}

// Pane is one look at a pane of a [Source].
type Pane struct {
	// ID follows the origin in the session's id.
	ID string
	// Instance tells apart the panes that have had the same ID.
	Instance string
	Location Location
	// Screen is its capture, unless Unread says that it could not be read this time.
	Screen []byte
	Unread bool
	// IsClaude says that the source knows it for Claude Code's. Otherwise the screen must show that.
	IsClaude bool
	// KeysDiverted says that keys would not reach the program, as in tmux's copy mode.
	KeysDiverted bool
}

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

// watchedFrame is what a source knows about a frame besides its screen.
type watchedFrame struct {
	origin       Origin
	location     Location
	keysDiverted bool
}

func (f *Frame) origin() Origin {
	if f.watched == nil {
		return OriginPush
	}
	return f.watched.origin
}

// applyTo reports whether the pane has moved. A posted frame has a nil receiver.
func (w *watchedFrame) applyTo(s *session) (moved bool) {
	if w == nil {
		return false
	}
	forbid(&s.verdict, w.keysDiverted, detector.ReasonOverlay)
	if moved = s.state.Pane == nil || *s.state.Pane != w.location; moved {
		s.state.Pane = new(w.location)
	}
	return moved
}
