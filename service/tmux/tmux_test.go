package tmux

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/watchtest"
)

// server is a real tmux on a private socket. It starts with its first pane.
type server struct {
	Source
	tb testing.TB
}

func newServer(tb testing.TB) *server {
	tb.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		tb.Skip("tmux is not installed")
	}
	s := &server{Source{Socket: watchtest.SocketPath(tb)}, tb}
	tb.Cleanup(func() { _ = exec.Command("tmux", "-S", s.Socket, "kill-server").Run() })
	return s
}

func (s *server) tmux(args ...string) string {
	s.tb.Helper()
	out, err := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", s.Socket}, args...)...).CombinedOutput()
	if err != nil {
		s.tb.Fatalf("tmux %s: %v: %s", args[0], err, out)
	}
	return strings.TrimSpace(string(out))
}

// open makes a pane, and returns its terminal for drawing on.
func (s *server) open(screen string, options ...string) *os.File {
	s.tb.Helper()
	args := append([]string{"new-session", "-d", "-x", "100", "-y", "40", "-P", "-F", "#{pane_tty}"}, options...)
	terminal, err := os.OpenFile(s.tmux(append(args, "cat")...), os.O_WRONLY|syscall.O_NOCTTY, 0)
	if err != nil {
		s.tb.Fatal(err)
	}
	s.tb.Cleanup(func() { _ = terminal.Close() })
	draw(terminal, screen)
	return terminal
}

func draw(terminal *os.File, screen string) { fmt.Fprint(terminal, "\x1b[H\x1b[J"+screen) }

func (s *server) watch() *service.Registry {
	return watchtest.Watch(s.tb, &s.Source, service.WatchOptions{Poll: 20 * time.Millisecond})
}

func TestPanesComeAndGo(t *testing.T) {
	t.Setenv("LC_ALL", "C") // as under cron or systemd
	s, dir := newServer(t), t.TempDir()
	first, second := s.open(watchtest.Screen("Één."), "-s", "work", "-n", "api", "-c", dir), s.open("$ ls\n")
	registry := s.watch()
	watchtest.Expect(t, registry, "tmux:0=Één.")
	if pane := registry.List()[0].Pane; pane.Name != "work:0.0 api" || filepath.Base(pane.Directory) != filepath.Base(dir) {
		t.Errorf("it is at %+v", pane)
	}
	draw(second, watchtest.Screen("Two."))
	watchtest.Expect(t, registry, "tmux:0=Één.", "tmux:1=Two.")
	s.tmux("copy-mode", "-t", "%1")
	fmt.Fprint(first, "Killed\n$ ")
	watchtest.Expect(t, registry, "tmux:0=(not_claude)", "tmux:1=(overlay)")
	s.tmux("kill-pane", "-t", "%0")
	watchtest.Expect(t, registry, "tmux:1=(overlay)")
}

func TestAServerThatIsMissingHangsAndRestarts(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	if _, err := s.Poll(t.Context()); err == nil || !strings.Contains(err.Error(), s.Socket) {
		t.Errorf("with no server: %v", err)
	}
	registry := s.watch()
	s.open(watchtest.Screen("Before."))
	watchtest.Expect(t, registry, "tmux:0=Before.")

	pid, err := strconv.Atoi(s.tmux("display-message", "-p", "#{pid}"))
	if err != nil || syscall.Kill(pid, syscall.SIGSTOP) != nil {
		t.Fatalf("cannot stop the server: %v", err)
	}
	func() {
		defer func() { _ = syscall.Kill(pid, syscall.SIGCONT) }()
		watchtest.Expect(t, registry, "tmux:0=(stale)")
	}()
	watchtest.Expect(t, registry, "tmux:0=Before.")

	s.tmux("kill-pane", "-t", "%0") // the server exits with its last pane
	watchtest.Expect(t, registry)
	s.open(watchtest.Screen("After."))
	watchtest.Expect(t, registry, "tmux:0=After.")
}

func TestAPaneCannotPoseAsAnother(t *testing.T) {
	const separator = "LEAKED"
	s := newServer(t)
	s.open(separator+"%1 40\n%1 40\n"+separator+"%2 1\n", "-n", "x\n%9")
	s.open(watchtest.Screen("Mine."))
	watchtest.Expect(t, s.watch(), "tmux:1=Mine.")
	// Even a pane that knew the separator gains nothing, and one that has closed costs the others nothing.
	panes := []*service.Pane{{ID: "0"}, {ID: "77", Unread: true}, {ID: "1"}}
	if err := s.capture(t.Context(), panes, query{mark: separator}); err != nil {
		t.Fatal(err)
	}
	if own := string(panes[2].Screen); !panes[1].Unread || !strings.Contains(own, "Mine.") || strings.Contains(own, separator) {
		t.Errorf("the last pane shows %q", own)
	}
}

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
