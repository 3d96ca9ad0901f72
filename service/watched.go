package service

import "github.com/panesense/panesense/detector"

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
