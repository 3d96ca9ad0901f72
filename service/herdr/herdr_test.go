package herdr_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/herdr"
	"github.com/panesense/panesense/service/internal/watchtest"
)

func claude(id, reply string) fakePane {
	return fakePane{id: id, terminal: "term_" + id, agent: "claude", screen: strings.ReplaceAll(watchtest.Screen(reply), "\n", "\r\n")}
}

func (d *double) watch(t *testing.T) *service.Registry {
	t.Helper()
	return watchtest.Watch(t, &herdr.Source{Socket: d.socket}, service.WatchOptions{Poll: 20 * time.Millisecond})
}

func (d *double) mustStart(t *testing.T) {
	t.Helper()
	if err := d.start(); err != nil {
		t.Fatal(err)
	}
}

func TestEachTrap(t *testing.T) {
	t.Parallel()
	labelled, scrolled, large, blank := claude("w1:p1", "One."), claude("w1:p2", "Two."), claude("w1:p3", "Three."), claude("w1:p4", "")
	hung, closed, other, none := claude("w1:p5", ""), claude("w1:p6", ""), claude("w1:p7", ""), claude("w1:p8", "")
	labelled.label, labelled.cwd = "api", "/srv/shop"
	scrolled.scrolledUp, large.screen, blank.screen = true, strings.Repeat("a long row\r\n", 10_000)+large.screen, ""
	hung.hangs, closed.screen, other.agent, none.agent = true, closedSinceTheList, "codex", ""
	d := newDouble(t, labelled, scrolled, large, blank, hung, closed, other, none)
	d.mustStart(t)
	registry := d.watch(t)
	watchtest.Expect(t, registry, "herdr:w1:p1=One.", "herdr:w1:p2=Two.", "herdr:w1:p3=Three.", "herdr:w1:p4=(not_claude)")
	if list := registry.List(); *list[0].Pane != (service.Location{Name: "api", Directory: "/srv/shop"}) || list[1].Pane.Name != "w1:p2" {
		t.Errorf("they are at %+v and %+v", list[0].Pane, list[1].Pane)
	}
	d.set(claude("w1:p2", "Changed with the same revision."))
	watchtest.Expect(t, registry, "herdr:w1:p2=Changed with the same revision.")
}

func TestANewTerminalUnderAnOldIDIsANewSession(t *testing.T) {
	t.Parallel()
	pane := claude("w1:p1", "Same.")
	d := newDouble(t, pane)
	d.mustStart(t)
	registry := d.watch(t)
	watchtest.Expect(t, registry, "herdr:w1:p1=Same.")
	turn, err := registry.Arm(t.Context(), "herdr:w1:p1", "", time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	pane.terminal = "term_new"
	d.set(pane)
	watchtest.Expect(t, registry, "herdr:w1:p1=Same.")
	if _, _, err := registry.WaitTurn(t.Context(), "herdr:w1:p1", turn.ID, 0); err == nil {
		t.Error("the new session has the old one's turn")
	}
}

func TestAHerdrThatIsMissingRestartsAndHangs(t *testing.T) {
	t.Parallel()
	pane := claude("w1:p1", "Here.")
	d := newDouble(t, pane)
	if _, err := (&herdr.Source{Socket: d.socket}).Poll(t.Context()); err == nil || !strings.Contains(err.Error(), d.socket) {
		t.Errorf("with no socket: %v", err)
	}
	registry := d.watch(t)
	for range 2 {
		d.mustStart(t)
		watchtest.Expect(t, registry, "herdr:w1:p1=Here.")
		d.stop()
		watchtest.Expect(t, registry, "herdr:w1:p1=(stale)")
	}
	d.mustStart(t)
	watchtest.Expect(t, registry, "herdr:w1:p1=Here.")
	pane.hangs = true
	d.set(pane)
	watchtest.Expect(t, registry, "herdr:w1:p1=(stale)")
	if source := registry.Sources()[0]; source.OK || source.Error == "" {
		t.Errorf("the source is %+v", source)
	}
}

func TestDefaultSocket(t *testing.T) {
	for want, env := range map[string]map[string]string{
		"/h/.config/herdr/herdr.sock":        {"HOME": "/h", "HERDR_SESSION": "default"},
		"/x/herdr/sessions/night/herdr.sock": {"HOME": "/h", "XDG_CONFIG_HOME": "/x", "HERDR_SESSION": "night"},
		"/run/h.sock":                        {"HERDR_SOCKET_PATH": "/run/h.sock", "HERDR_SESSION": "night"},
	} {
		if got := herdr.DefaultSocket(func(name string) string { return env[name] }); got != want {
			t.Errorf("%v: got %s, want %s", env, got, want)
		}
	}
}

// TestMain can be the benchmark's double, whose work must not count as the watcher's. Each byte on its
// standard input changes every screen.
func TestMain(m *testing.M) {
	d := double{socket: os.Getenv("DOUBLE_SOCKET")}
	if d.socket == "" {
		os.Exit(m.Run())
	}
	for err := d.start(); err == nil; _, err = io.ReadFull(os.Stdin, make([]byte, 1)) {
		panes := make([]fakePane, watchtest.Panes)
		for i := range panes {
			panes[i] = claude(fmt.Sprint("w1:p", i), time.Now().String())
		}
		d.set(panes...)
		fmt.Print("\n")
	}
}

func BenchmarkWatch(b *testing.B) {
	socket, child := watchtest.SocketPath(b), exec.CommandContext(b.Context(), os.Args[0])
	child.Env = append(os.Environ(), "DOUBLE_SOCKET="+socket)
	changes, _ := child.StdinPipe()
	ready, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = child.Wait() })
	if _, err := ready.Read(make([]byte, 1)); err != nil {
		b.Fatal(err)
	}
	b.Run("still", func(b *testing.B) { watchtest.Measure(b, &herdr.Source{Socket: socket}, func() {}) })
	b.Run("changing", func(b *testing.B) {
		watchtest.Measure(b, &herdr.Source{Socket: socket}, func() { fmt.Fprint(changes, "\n") })
	})
}
