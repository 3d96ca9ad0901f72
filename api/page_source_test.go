package api_test

import (
	"context"
	"slices"
	"strings"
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
	// scenes has the screen that follows each key.
	scenes map[string]string
	// box is drawn into a screen that has an empty one. A deaf agent takes no key.
	box       editor
	submitted []string
	isDeaf    bool
}

// editor has the keys with which panesense types into Claude Code's box.
type editor struct{ before, after, cut string }

func (e *editor) press(key string) {
	lineStart := strings.LastIndex(e.before, "\n") + 1
	last := max(0, len(e.before)-1)
	switch key {
	case "Left":
		e.before, e.after = e.before[:last], e.before[last:]+e.after
	case "C-a":
		e.before, e.after = e.before[:lineStart], e.before[lineStart:]+e.after
	case "End", "C-e":
		e.before, e.after = e.before+e.after, ""
	case "BSpace":
		e.before = e.before[:last]
	case "DC":
		e.after = e.after[min(1, len(e.after)):]
	case "C-u":
		e.before, e.cut = e.before[:lineStart], e.before[lineStart:]
	case "C-y":
		e.before += e.cut
	case "C-j":
		e.before += "\n"
	case "_":
		e.before += key
	}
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

func (s *stage) leaveDraft(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.box = editor{before: text}
}

func (s *stage) deafen(isDeaf bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isDeaf = isDeaf
}

func (s *stage) prompts() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.submitted)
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
	screen := strings.Replace(s.screen, "❯ \n"+rule, "❯ "+indented(s.box.before+s.box.after)+"\n"+rule, 1)
	return []service.Pane{{ID: "1", Screen: []byte(screen), Location: service.Location{Name: "work:1.0 api", Directory: "/srv/shop"}}}, nil
}

func (s *stage) ReadPanes(ctx context.Context, _ []string) ([]service.Pane, error) {
	return s.Poll(ctx)
}

func (s *stage) Paste(_ context.Context, _, text string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.typed = append(s.typed, text)
	s.box.before += text
	return nil
}

func (s *stage) Press(_ context.Context, _ string, keys ...string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range keys {
		s.typed = append(s.typed, key)
		if s.isDeaf {
			continue
		}
		if s.box.press(key); key == "Enter" && s.box.before != "" {
			s.submitted = append(s.submitted, strings.TrimSpace(s.box.before))
			s.box.before = ""
		}
		if next, changes := s.scenes[key]; changes {
			s.screen = next
		}
	}
	return nil
}
