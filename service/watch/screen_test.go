package watch_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

func TestAScreenIsCapturedAtTheCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := &multiplexer{Registry: newRegistry(t), panes: []service.Pane{showing("1", draw.Idle)}}
		watcher := watch.New(m.Registry)
		watcher.Start(t.Context(), m, watch.Options{Poll: time.Minute})
		synctest.Wait()
		m.showing(0, showing("1", "\x1b]0;a title\a$ \x1b[1mmake\x1b[m\n\n"))

		if plain, err := watcher.Screen(t.Context(), "herdr:1", watch.ScreenOptions{}); plain.Text != "$ make" || plain.Rows != nil {
			t.Errorf("got %+v, %v", plain, err)
		}
		if styled, err := watcher.Screen(t.Context(), "herdr:1", watch.ScreenOptions{Styles: true}); err != nil || !styled.Rows[0][1].Bold {
			t.Errorf("got %+v, %v", styled, err)
		}
		m.showing(0)
		if _, err := watcher.Screen(t.Context(), "herdr:1", watch.ScreenOptions{}); !errors.Is(err, watch.ErrUnread) {
			t.Errorf("a pane that has just gone: %v", err)
		}
		_, _ = m.Observe("posted", registry.Frame{Seen: draw.Observe(t, draw.Idle)})
		if _, err := watcher.Screen(t.Context(), "posted", watch.ScreenOptions{}); !errors.Is(err, watch.ErrNotWatched) {
			t.Errorf("a posted session: %v", err)
		}
	})
}

func TestAScreenCanStartWithItsHistory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := &multiplexer{Registry: newRegistry(t), above: draw.Numbered("old", 1, 900) + "\n", panes: []service.Pane{{ID: "1", Screen: []byte(draw.Idle), HasHistory: true}}}
		watcher := watch.New(m.Registry)
		watcher.Start(t.Context(), m, watch.Options{})
		synctest.Wait()
		for history, want := range map[bool]string{false: "───", true: "old line 606"} {
			if screen, err := watcher.Screen(t.Context(), "herdr:1", watch.ScreenOptions{History: history}); !strings.HasPrefix(screen.Text, want) {
				t.Errorf("with history: %t, got %.40q, %v", history, screen.Text, err)
			}
		}
	})
}
