// Package watchtest runs a watcher for the tests and benchmarks of its sources.
package watchtest

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

// Panes is how many a benchmark watches.
const Panes = 200

// Screen is a finished turn with the given reply, at the size of a real styled capture.
func Screen(reply string) string {
	rule := "\x1b[38;2;136;136;136m" + strings.Repeat("─", 100) + "\x1b[0m\n"
	older := strings.Repeat("\x1b[48;2;55;55;55m❯ run the tests\x1b[0m\n\n\x1b[38;2;78;186;101m●\x1b[0m \x1b[1mBash\x1b[0m(go test ./...)\n"+
		"\x1b[38;2;153;153;153m  ⎿  \x1b[0mok  example.com/shop/cart  0.312s  coverage: 91.4% of statements\n\n", 5)
	return older + "❯ go\n\n● " + reply + "\n\n✻ Worked for 2s\n\n" + rule + "❯ \n" + rule + "  ? for shortcuts\n"
}

// SocketPath is a private place for a socket, for which a test's own folder can be too long.
func SocketPath(tb testing.TB) string {
	tb.Helper()
	dir, err := os.MkdirTemp("", "source")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	return filepath.Join(dir, "socket")
}

// Watch runs a watcher until the test ends.
func Watch(tb testing.TB, source service.Source, opts watch.Options) *registry.Registry {
	tb.Helper()
	sessions := registry.NewRegistry(registry.Config{Settle: 40 * time.Millisecond})
	watcher := watch.New(sessions)
	watcher.Start(tb.Context(), source, opts)
	tb.Cleanup(func() {
		sessions.Close()
		watcher.Wait()
	})
	return sessions
}

// Expect waits until the sessions, as entries such as "tmux:0=the reply" or "tmux:0=(stale)", are the wanted ones.
func Expect(tb testing.TB, sessions *registry.Registry, want ...string) {
	tb.Helper()
	var got []string
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		got = got[:0]
		for _, session := range sessions.List() {
			shown := session.Verdict.Turn.Response
			if !session.Verdict.CanSend {
				shown = "(" + string(session.Verdict.CannotSendReason) + ")"
			}
			got = append(got, session.ID+"="+shown)
		}
		if strings.Join(got, "\n") == strings.Join(want, "\n") {
			return
		}
	}
	tb.Fatalf("the sessions are %q, want %q; the source is %+v", got, want, sessions.Sources())
}

// Measure reports the share of one core that this process, and the ones that it starts, take to watch
// a source at the default poll. It calls change once a poll.
func Measure(b *testing.B, source service.Source, change func()) {
	b.Helper()
	var readings atomic.Int64
	sessions := Watch(b, source, watch.Options{Classified: func(*verdict.Verdict) { readings.Add(1) }})
	time.Sleep(2 * time.Second)
	used := func(who int) float64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
	}
	readings.Store(0)
	self, children := used(syscall.RUSAGE_SELF), used(syscall.RUSAGE_CHILDREN)
	for b.Loop() {
		change()
		time.Sleep(watch.DefaultPoll)
	}
	if count, status := len(sessions.List()), sessions.Sources()[0]; count != Panes || status.Errors > 0 {
		b.Fatalf("%d sessions, from %+v", count, status)
	}
	seconds := b.Elapsed().Seconds()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric((used(syscall.RUSAGE_SELF)-self)/seconds, "cores")
	b.ReportMetric((used(syscall.RUSAGE_CHILDREN)-children)/seconds, "child-cores")
	b.ReportMetric(float64(readings.Load())/seconds, "readings/s")
}

// Eventually waits until a text is the wanted one.
func Eventually(tb testing.TB, want string, text func() string) {
	tb.Helper()
	for deadline := time.Now().Add(30 * time.Second); text() != want; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("got %.400q, want %.400q", text(), want)
		}
	}
}
