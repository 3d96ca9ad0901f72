//go:build live

package live

import (
	"cmp"
	"crypto/rand"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// Patience is how long a wait lasts before it fails the test. It allows for a very busy machine.
var Patience = patience()

func patience() time.Duration {
	given, err := time.ParseDuration(cmp.Or(os.Getenv("LIVE_PATIENCE"), "2m"))
	if err != nil {
		panic("LIVE_PATIENCE: " + err.Error())
	}
	return given
}

// Seed is that of the tests that are random.
func Seed() uint64 { return uint64(number("LIVE_SEED", 4)) } //nolint:gosec // Any will do.

// Rounds is how often such a test repeats itself: as usual, or as LIVE_ROUNDS says.
func Rounds(usual int) int { return number("LIVE_ROUNDS", usual) }

func number(variable string, usual int) int {
	given, err := strconv.Atoi(cmp.Or(os.Getenv(variable), strconv.Itoa(usual)))
	if err != nil {
		panic(variable + ": " + err.Error())
	}
	return given
}

// A running agent mostly waits, but one that starts takes a whole core. A fleet takes one slot whatever
// its size, since fleets that each hold some of the slots they need would wait for each other forever.
var (
	fleetSlots = make(chan struct{}, 2*runtime.GOMAXPROCS(0))
	startSlots = make(chan struct{}, runtime.GOMAXPROCS(0))
)

const tmuxConfig = `set -g status off
set -g default-terminal tmux-256color
set -s escape-time 0
`

// Fleet is one tmux server, and the panesense that watches it.
type Fleet struct {
	// Socket is the path of tmux's socket.
	Socket string
	// Binary is the path of panesense, which is the same inside the sandboxes.
	Binary string
	// Token is the server's bearer token. To run with none, clear it before Serve and Start.
	Token string

	t      testing.TB
	dir    string
	tmux   *os.Process
	server atomic.Pointer[server]
}

// NewFleet starts a tmux with no panes, and no panesense yet. That tmux outlives its last pane, unless
// the test sets its option exit-empty.
func NewFleet(tb testing.TB) *Fleet {
	tb.Helper()
	must(tb, checkTools())
	programs, err := build()
	must(tb, err)
	fleetSlots <- struct{}{}
	tb.Cleanup(func() { <-fleetSlots })

	dir, err := os.MkdirTemp("", "live") // a test's own folder can be too long a path for a socket
	must(tb, err)
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	f := &Fleet{
		Socket: filepath.Join(dir, "tmux.sock"), Binary: filepath.Join(programs, "panesense"), Token: rand.Text(),
		t: tb, dir: dir,
	}
	config := filepath.Join(dir, "tmux.conf")
	must(tb, os.WriteFile(config, []byte(tmuxConfig), 0o600))
	tmux := f.tmuxCommand("-f", config, "-D")
	f.spawn(tmux)
	f.tmux = tmux.Process
	f.WaitFor("tmux to start", func() bool { return f.tmuxCommand("show", "-s").Run() == nil })
	return f
}

// Start runs one agent in a fleet of its own, under a panesense with these flags of serve.
func Start(tb testing.TB, options Options, flags ...string) *Pane {
	tb.Helper()
	return NewFleet(tb).Serve(flags...).Start(options)
}

// EachRenderer runs a test in both of Claude Code's renderers, in parallel.
func EachRenderer(t *testing.T, test func(t *testing.T, renderer Renderer)) {
	t.Helper()
	for _, renderer := range []Renderer{Inline, Fullscreen} {
		t.Run(string(renderer), func(t *testing.T) {
			t.Parallel()
			test(t, renderer)
		})
	}
}

// Tmux runs a tmux command in the fleet, and returns what it printed.
func (f *Fleet) Tmux(args ...string) string {
	f.t.Helper()
	out, err := output(f.tmuxCommand(args...))
	if err != nil {
		f.t.Error(err)
	}
	return out
}

// TmuxProcess is for a test that signals tmux's server.
func (f *Fleet) TmuxProcess() *os.Process { return f.tmux }

// tmuxCommand has a bare environment, because the panes inherit it.
func (f *Fleet) tmuxCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("tmux", append([]string{"-u", "-S", f.Socket}, args...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	cmd.Dir = f.dir
	return cmd
}

// WaitFor returns once the condition holds. What names it, to follow "waited for".
func (f *Fleet) WaitFor(what string, holds func() bool) {
	f.t.Helper()
	start := time.Now()
	for !holds() {
		waited := time.Since(start)
		if waited > Patience {
			f.t.Fatalf("waited %v for %s", Patience, what)
		}
		time.Sleep(min(20*time.Millisecond+waited/20, 250*time.Millisecond))
	}
}

// spawn starts a program that ends with the test, even if the test's process is killed. The function
// that it returns ends it sooner.
func (f *Fleet) spawn(cmd *exec.Cmd) (stop func()) {
	f.t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	must(f.t, cmd.Start())
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Process.Signal(syscall.SIGCONT) // the test may have paused it
		kill := time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() })
		defer kill.Stop()
		_ = cmd.Wait()
	})
	f.t.Cleanup(stop)
	return stop
}

// listen serves HTTP on a unix socket, which is how a sandbox reaches the test.
func (f *Fleet) listen(socket string, handler http.Handler) {
	f.t.Helper()
	listener, err := net.Listen("unix", socket)
	must(f.t, err)
	server := &http.Server{Handler: handler, ReadHeaderTimeout: Patience}
	go func() { _ = server.Serve(listener) }()
	f.t.Cleanup(func() { _ = server.Close() })
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// squeeze drops white space, so that text compares equal however it was wrapped.
func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
