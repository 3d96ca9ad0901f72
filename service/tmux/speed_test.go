package tmux

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/panesense/panesense/service/internal/watchtest"
)

func BenchmarkWatch(b *testing.B) {
	s := newServer(b)
	var terminals []*os.File
	for range watchtest.Panes {
		terminals = append(terminals, s.open(watchtest.Screen("Still.")))
	}
	b.Run("still", func(b *testing.B) { watchtest.Measure(b, &s.Source, func() {}) })
	b.Run("changing", func(b *testing.B) {
		watchtest.Measure(b, &s.Source, func() {
			for _, terminal := range terminals {
				fmt.Fprint(terminal, "\x1b[28;3H", time.Now().UnixMilli())
			}
		})
	})
}

// BenchmarkReadPanes is one of the looks that a waiter adds between two polls.
func BenchmarkReadPanes(b *testing.B) {
	s := newServer(b)
	s.open(watchtest.Screen("Still."))
	for b.Loop() {
		if panes, err := s.ReadPanes(b.Context(), []string{"0"}); len(panes) != 1 {
			b.Fatal(err)
		}
	}
}
