package api_test

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/watch"
)

// stage is a source with one pane, tmux:1, whose screen the test sets.
type stage struct {
	mu     sync.Mutex
	screen string // empty once the pane has been killed
	broken error
	typed  []string
	// scenes has the screen that follows each key or paste.
	scenes map[string]string
}

func (s *site) watch(screen string, scenes map[string]string) *stage {
	source := &stage{screen: screen, scenes: scenes}
	s.watcher.Start(s.t.Context(), source, watch.Options{Poll: 25 * time.Millisecond})
	return source
}

func (s *stage) show(screen string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.screen = screen
}

func (s *stage) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.broken = err
}

func (s *stage) keys() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.typed)
}

func (*stage) Origin() service.Origin { return service.OriginTmux }

func (s *stage) Poll(context.Context) ([]service.Pane, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.screen == "" || s.broken != nil {
		return nil, s.broken
	}
	return []service.Pane{{ID: "1", Screen: []byte(s.screen), Location: service.Location{Name: "work:1.0 api", Directory: "/srv/shop"}}}, nil
}

func (s *stage) ReadPanes(ctx context.Context, _ []string) ([]service.Pane, error) {
	return s.Poll(ctx)
}

func (s *stage) Paste(ctx context.Context, id, text string) error { return s.Press(ctx, id, text) }

func (s *stage) Press(_ context.Context, _ string, keys ...string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range keys {
		s.typed = append(s.typed, key)
		if next, changes := s.scenes[key]; changes {
			s.screen = next
		}
	}
	return nil
}
