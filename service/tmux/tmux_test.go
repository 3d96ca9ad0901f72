package tmux

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/watchtest"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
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
	args := append([]string{"new-session", "-d", "-P", "-F", "#{pane_tty} #{window_id}"}, options...)
	tty, window, _ := strings.Cut(s.tmux(append(args, "exec cat")...), " ")
	s.tmux("resize-window", "-t", window, "-x", "100", "-y", "40") // 3.2a takes no size from new-session
	terminal, err := os.OpenFile(tty, os.O_WRONLY|syscall.O_NOCTTY, 0)
	if err != nil {
		s.tb.Fatal(err)
	}
	asAnAgentDoes := exec.Command("stty", "-icanon", "-echo")
	asAnAgentDoes.Stdin = terminal
	if err := asAnAgentDoes.Run(); err != nil {
		s.tb.Fatal(err)
	}
	s.tb.Cleanup(func() { _ = terminal.Close() })
	draw(terminal, screen)
	return terminal
}

func draw(terminal *os.File, screen string) { fmt.Fprint(terminal, "\x1b[H\x1b[J"+screen) }

func (s *server) watch() *registry.Registry {
	return watchtest.Watch(s.tb, &s.Source, watch.Options{Poll: 20 * time.Millisecond})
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
	watchtest.Expect(t, registry, "tmux:0=(no_agent)", "tmux:1=(overlay)")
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

	turn, err := registry.Arm(t.Context(), "tmux:0", "", time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan service.Turn)
	go func() {
		last, _, _ := registry.WaitTurn(t.Context(), "tmux:0", turn.ID, time.Minute)
		ended <- last
	}()
	watchtest.Eventually(t, "1", func() string { return fmt.Sprint(registry.Stats().Waiters) })
	s.tmux("kill-pane", "-t", "%0") // the server exits with its last pane
	watchtest.Expect(t, registry)
	if last := <-ended; last.Result != service.ResultLost {
		t.Errorf("its turn is %+v", last)
	}
	s.open(watchtest.Screen("After."))
	watchtest.Expect(t, registry, "tmux:0=After.")
}

func TestAPaneCannotPoseAsAnother(t *testing.T) {
	const separator = "LEAKED"
	s := newServer(t)
	dir := filepath.Join(t.TempDir(), "x\n%9")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	s.open(separator+"%1 40\n%1 40\n"+separator+"%2 1\n", "-c", dir)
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

// screens is what a read gives, as entries such as "0=its,words".
func screens(panes []service.Pane, err error) string {
	if err != nil {
		return err.Error()
	}
	var entries []string
	for _, pane := range panes {
		entries = append(entries, fmt.Sprint(pane.ID, "=", strings.Join(strings.Fields(string(pane.Screen)), ",")))
	}
	return strings.Join(entries, " ")
}

func TestHooksThatPrintChangeNoScreen(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.open("top\x1b[40Hbottom")
	s.open("one\x1b[40Htwo")
	const want = "0=top,bottom 1=one,two"
	watchtest.Eventually(t, want, func() string { return screens(s.Poll(t.Context())) })
	for _, hook := range []string{"after-capture-pane", "after-display-message", "after-list-panes"} {
		for _, command := range []string{"display-message -p '%%1 40 0 0 x'", "capture-pane -p -t %0", "run-shell true", "select-pane -t %77"} {
			s.tmux("set-hook", "-g", hook, command)
			if got := screens(s.Poll(t.Context())); got != want {
				t.Errorf("with %s %q, a poll gives %q", hook, command, got)
			}
			if got := screens(s.ReadPanes(t.Context(), []string{"0", "77", "1"})); got != want {
				t.Errorf("with %s %q, a read gives %q", hook, command, got)
			}
		}
		s.tmux("set-hook", "-g", hook, "display-message -p stays")
	}
}

func TestMorePanesThanOneProcessTakes(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.open("here")
	watchtest.Eventually(t, "0=here", func() string { return screens(s.Poll(t.Context())) })
	const count = 120
	if got := screens(s.ReadPanes(t.Context(), slices.Repeat([]string{"0"}, count))); strings.Count(got, "0=here") != count {
		t.Errorf("got %s", got)
	}
	// The longest ids make the longest command.
	for _, q := range []query{{mark: newMark()}, {mark: newMark(), describe: true, historyRows: 10_000}} {
		if words := slices.Repeat(q.commands("9999999"), q.panesPerProcess()); len(words) > 1000 || len(strings.Join(words, " ")) > 16_000 {
			t.Errorf("%+v takes %d words, and %d bytes", q, len(words), len(strings.Join(words, " ")))
		}
	}
}

func TestTitleAndHistory(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	terminal := s.open("\x1b]2;⠋ a #{title}\x07first" + strings.Repeat("\n", 50) + "last")
	history := func() string {
		pane, err := s.ReadHistory(t.Context(), "0")
		return fmt.Sprint(screens([]service.Pane{pane}, err), " ", pane.HasHistory, " ", pane.Title)
	}
	watchtest.Eventually(t, "0=first,last true ⠋ a #{title}", history)
	before := time.Now()
	if panes, err := s.Poll(t.Context()); screens(panes, err) != "0=last" || !panes[0].HasHistory || panes[0].Title == "" || panes[0].At.Before(before) {
		t.Errorf("got %+v, %v", panes, err)
	}
	fmt.Fprint(terminal, "\x1b[?1049hfullscreen")
	watchtest.Eventually(t, "0=fullscreen false ⠋ a #{title}", history)
	if _, err := s.ReadHistory(t.Context(), "7"); err == nil {
		t.Error("a pane that is gone has a history")
	}
}

// fakeTmux puts a script in tmux's place.
func fakeTmux(t *testing.T, script string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "tmux"), []byte("#!/bin/sh\n"+script), 0o700); err != nil { //nolint:gosec // It must run.
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

func TestReadingRunsOnlyReadCommands(t *testing.T) {
	s, log := newServer(t), filepath.Join(t.TempDir(), "log")
	s.open(watchtest.Screen("One."))
	program, _ := exec.LookPath("tmux")
	// Each command is the word after the socket, or after a ";".
	fakeTmux(t, fmt.Sprintf(`for word; do case $last in ';'|%[1]s) echo "$word" >>%[2]s;; esac; last=$word; done; exec %[3]s "$@"`, s.Socket, log, program))
	watchtest.Expect(t, s.watch(), "tmux:0=One.")
	_, readErr := s.ReadPanes(t.Context(), []string{"0"})
	_, historyErr := s.ReadHistory(t.Context(), "0")
	logged, logErr := os.ReadFile(log)
	ran := slices.Compact(slices.Sorted(strings.FieldsSeq(string(logged))))
	if err := errors.Join(readErr, historyErr, logErr); err != nil || !slices.Equal(ran, []string{"capture-pane", "display-message", "list-panes"}) {
		t.Errorf("it ran %q: %v", ran, err)
	}
}

func TestAClientOfAnotherVersionIsExplained(t *testing.T) {
	for _, words := range []string{"protocol version mismatch (client 7, server 8)", "server exited unexpectedly"} {
		fakeTmux(t, "echo '"+words+"' >&2; exit 1")
		if _, err := (&Source{Socket: watchtest.SocketPath(t)}).Poll(t.Context()); !says(err, words) || !says(err, "first in panesense's PATH") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAServerThatExitsInMidPollIsNoFault(t *testing.T) {
	fakeTmux(t, `if mkdir "$0.gone" 2>/dev/null; then echo '`+hungUp+`'; else echo 'no server running on it'; fi >&2; exit 1`)
	source := Source{Socket: watchtest.SocketPath(t)}
	source.reached.Store(true)
	if panes, err := source.Poll(t.Context()); len(panes) > 0 || err != nil {
		t.Errorf("got %v, %v", panes, err)
	}
}
