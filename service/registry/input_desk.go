package registry

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/drive"
)

// desk is what the callers who type into one pane share. Its zero value works.
type desk struct {
	// asks is held from the front of the queue until the prompt is in, and keyboard only while one types.
	asks, keyboard queue
	keys           keyring
	// asked is the last prompt that went in. The keyboard guards it.
	asked drive.Asked

	// The session's lock guards these. draftAt is when a person's draft was last seen.
	draftAt  time.Time
	leftover *drive.Leftover
}

// note is told each frame's verdict. A draft that shows while a caller has the keyboard is that one's.
func (d *desk) note(v *verdict.Verdict) {
	if v.Input.Kind == verdict.InputDraft && !d.keyboard.isHeld() {
		d.draftAt = time.Now()
	}
}

func (s *session) keepLeftover(left *drive.Leftover) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.desk.leftover = left
}

// showsLeftover reports a draft that may be an earlier ask's, and that keys would now reach.
func (s *session) showsLeftover() bool {
	return s.desk.leftover != nil && s.state.Verdict.CannotSendReason == verdict.ReasonDraft
}

// takeLeftover gives each leftover once, when it may be in the box. One that a free box shows to be gone is dropped.
func (s *session) takeLeftover() (left *drive.Leftover) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.showsLeftover() {
		left = s.desk.leftover
	}
	if left != nil || s.state.Verdict.CanSend {
		s.desk.leftover = nil
	}
	return left
}

// drain waits until nobody is typing. At a shutdown, that is when a half-typed prompt has been taken back.
func (d *desk) drain() {
	_ = d.keyboard.enter(context.Background()) // it fails only with its context
	d.keyboard.leave()
}

// queue is a lock that serves its callers in order, and for which they can stop waiting.
type queue struct {
	mu sync.Mutex
	// line has a channel for each caller, which is closed when it comes to the front.
	line []chan struct{}
}

// enter succeeds at once if nobody is ahead, even with a context that has ended.
func (q *queue) enter(ctx context.Context) error {
	place := make(chan struct{})
	q.mu.Lock()
	q.line = append(q.line, place)
	isFirst := len(q.line) == 1
	q.mu.Unlock()
	if isFirst {
		return nil
	}
	select {
	case <-place:
		return nil
	case <-ctx.Done():
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.remove(slices.Index(q.line, place))
	return context.Cause(ctx)
}

func (q *queue) leave() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.remove(0)
}

func (q *queue) isHeld() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.line) > 0
}

func (q *queue) remove(at int) {
	if q.line = slices.Delete(q.line, at, at+1); at == 0 && len(q.line) > 0 {
		close(q.line[0])
	}
}
