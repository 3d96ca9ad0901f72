package herdr

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/herdrtest"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/watchtest"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

func claude(id, reply string) herdrtest.Pane {
	return herdrtest.Pane{ID: id, Terminal: "term_" + id, Agent: "claude", Screen: watchtest.Screen(reply)}
}

func start(t *testing.T, panes ...herdrtest.Pane) (*herdrtest.Double, *Source) {
	t.Helper()
	d := herdrtest.New(t, panes...)
	d.Start()
	return d, &Source{Socket: d.Socket}
}

func startWatching(t *testing.T, source *Source) *registry.Registry {
	t.Helper()
	return watchtest.Watch(t, source, watch.Options{Poll: 20 * time.Millisecond})
}

func TestEachTrap(t *testing.T) {
	t.Parallel()
	labelled, scrolled, large, blank := claude("w1:p1", "One."), claude("w1:p2", "Two."), claude("w1:p3", "Three."), claude("w1:p4", "")
	closed, shell, wrapped := claude("w1:p6", ""), claude("w1:p7", ""), claude("w1:p8", "Wrapped.")
	labelled.Label = "api"
	labelled.Directory = "/home"
	labelled.ForegroundDirectory = "/srv/shop"
	scrolled.Directory = "/home"
	scrolled.ScrolledUp = true
	scrolled.History = watchtest.Screen("An old one.")
	large.Screen = strings.Repeat("a long row\n", 10_000) + large.Screen
	blank.Screen = ""
	closed.Closed = true
	shell.Agent = ""
	shell.Screen = "$ ls\n"
	wrapped.Agent = ""
	d, source := start(t, labelled, scrolled, large, blank, closed, shell, wrapped)
	registry := startWatching(t, source)
	watchtest.Expect(t, registry, "herdr:w1:p1=One.", "herdr:w1:p2=Two.", "herdr:w1:p3=Three.", "herdr:w1:p8=Wrapped.")
	list := registry.List()
	if *list[0].Pane != (service.Location{Name: "api", Directory: "/srv/shop"}) || *list[1].Pane != (service.Location{Name: "w1:p2", Directory: "/home"}) {
		t.Errorf("they are at %+v and %+v", list[0].Pane, list[1].Pane)
	}
	d.Set(claude("w1:p2", "Changed with the same revision."))
	watchtest.Expect(t, registry, "herdr:w1:p2=Changed with the same revision.")
}

func TestOnePaneAndItsHistoryAreReadWithNoSideEffect(t *testing.T) {
	t.Parallel()
	pane := claude("w1:p2", "Two.")
	pane.Title = "⠋ shop"
	pane.History = "gone\n" + strings.Repeat("kept\n", 1000-strings.Count(pane.Screen, "\n"))
	d, source := start(t, claude("w1:p1", "One."), pane)
	watchtest.Expect(t, startWatching(t, source), "herdr:w1:p1=One.", "herdr:w1:p2=Two.")
	before := time.Now()
	panes, err := source.ReadPanes(t.Context(), []string{"w1:p2", "w1:p9"})
	if err != nil || len(panes) != 1 {
		t.Fatalf("%d panes, %v", len(panes), err)
	}
	if got := panes[0]; got.Title != pane.Title || !got.HasHistory || got.Terminal != pane.Terminal || got.At.Before(before) || strings.Contains(string(got.Screen), "kept") {
		t.Errorf("got %+v", got)
	}
	whole, err := source.ReadHistory(t.Context(), "w1:p2")
	if want := strings.ReplaceAll(strings.TrimPrefix(pane.History, "gone\n")+pane.Screen, "\n", "\r\n"); err != nil || string(whole.Screen) != want {
		t.Errorf("the history is %.40q, %v", whole.Screen, err)
	}
	if _, err := source.ReadHistory(t.Context(), "w1:p9"); err == nil {
		t.Error("a pane that is gone has a history")
	}
	if got := d.Methods(); !slices.Equal(got, []string{"pane.list", "pane.process_info", "pane.read", "ping"}) {
		t.Errorf("herdr got %q", got)
	}
}

func TestAHeldReadCostsNeitherTheSourceNorOtherPanes(t *testing.T) {
	t.Parallel()
	d, source := start(t, claude("w1:p1", "One."), claude("w1:p2", "Two."))
	states := func() string {
		panes, err := source.Poll(t.Context())
		if err != nil {
			return "failing"
		}
		var words []string
		for _, pane := range panes {
			words = append(words, map[[2]bool]string{{}: "read", {true, true}: "held", {true, false}: "unread"}[[2]bool{pane.Unread, pane.Held}])
		}
		return strings.Join(words, " ")
	}
	releaseFirst := d.Hold("w1:p1")
	watchtest.Eventually(t, "held read", states)
	open := source.overdue["term_w1:p1"]
	watchtest.Eventually(t, "held read", states)
	if source.overdue["term_w1:p1"] != open {
		t.Error("a later poll waited for the held pane again")
	}
	releaseSecond := d.Hold("w1:p2")
	watchtest.Eventually(t, "held held", states)

	// Past the longest hold, something is wrong.
	open.since = open.since.Add(-longestHold)
	watchtest.Eventually(t, "failing", states)
	releaseSecond()
	watchtest.Eventually(t, "unread read", states)
	releaseFirst()
	watchtest.Eventually(t, "read read", states)
}

func TestANewTerminalUnderAnOldIDIsANewSession(t *testing.T) {
	t.Parallel()
	pane := claude("w1:p1", "Same.")
	d, source := start(t, pane)
	registry := startWatching(t, source)
	watchtest.Expect(t, registry, "herdr:w1:p1=Same.")
	turn, err := registry.Arm(t.Context(), "herdr:w1:p1", "", time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	pane.Terminal = "term_new"
	d.Set(pane)
	watchtest.Expect(t, registry, "herdr:w1:p1=Same.")
	if old, _, err := registry.WaitTurn(t.Context(), "herdr:w1:p1", turn.ID, time.Minute); old.Result != service.ResultLost {
		t.Errorf("the old session's turn is %+v, %v", old, err)
	}
	if turns, _ := registry.Turns("herdr:w1:p1"); slices.ContainsFunc(turns, func(each service.Turn) bool { return each.ID == turn.ID }) {
		t.Error("the new session has the old one's turn")
	}
}

func TestAPaneKeepsItsTurnWhenItMovesOrIsHeld(t *testing.T) {
	t.Parallel()
	pane := claude("w1:p1", "Same.")
	d, source := start(t, pane)
	registry := startWatching(t, source)
	watchtest.Expect(t, registry, "herdr:w1:p1=Same.")
	turn, err := registry.Arm(t.Context(), "herdr:w1:p1", "", time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	pane.ID = "w2:p1"
	d.Set(pane)
	watchtest.Expect(t, registry, "herdr:w2:p1=(armed)")
	d.Hold(pane.ID)
	watchtest.Expect(t, registry, "herdr:w2:p1=(stale)")
	if _, end, err := registry.WaitTurn(t.Context(), "herdr:w2:p1", turn.ID, 50*time.Millisecond); end != service.WaitTimeout || !registry.Sources()[0].OK {
		t.Errorf("the wait ends as %q, %v; the source is %+v", end, err, registry.Sources())
	}
}

func TestAHerdrThatIsMissingAndRestarts(t *testing.T) {
	t.Parallel()
	d := herdrtest.New(t, claude("w1:p1", "Here."))
	source := &Source{Socket: d.Socket}
	if _, err := source.Poll(t.Context()); err == nil || !strings.Contains(err.Error(), d.Socket) {
		t.Errorf("with no socket: %v", err)
	}
	registry := startWatching(t, source)
	for range 2 {
		d.Start()
		watchtest.Expect(t, registry, "herdr:w1:p1=Here.")
		d.Stop()
		watchtest.Expect(t, registry, "herdr:w1:p1=(stale)")
	}
}

func TestTextAndKeysArriveUnchanged(t *testing.T) {
	t.Parallel()
	const id, text = "w1:p1", "-n <日本> 🙂\n\tEnter\\"
	d, source := start(t, claude(id, ""))
	ctx := t.Context()
	err := errors.Join(source.Paste(ctx, id, text), source.Paste(ctx, id, ""), source.Press(ctx, id),
		source.Press(ctx, id, "1", "_", "+", " ", "C-u", "M-b", "BTab", "BSpace", "Down", "Escape", "Enter"),
		source.Press(ctx, id, "C-a", "DC", "Left", "é"))
	if err != nil {
		t.Fatal(err)
	}
	for name, err := range map[string]error{
		"a closed pane":         source.Paste(ctx, "w1:p9", "text"),
		"a word as a key":       source.Press(ctx, id, "x", "hello"),
		"keys of both kinds":    source.Press(ctx, id, "S-Enter", "DC"),
		"the end of a paste":    source.Paste(ctx, id, "a\x1b[201~b"),
		"more than it can take": source.Paste(ctx, id, strings.Repeat("a", longestRequest)),
	} {
		if err == nil {
			t.Errorf("%s is not refused", name)
		}
	}
	if got, want := d.Typed(id), "\x1b[200~"+strings.ReplaceAll(text, "\n", "\r")+"\x1b[201~1_+ \x15\x1bb\x1b[Z\x7f\x1b[B\x1b\r"+"\x01\x1b[3~\x1b[Dé"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheDoubleFrontsARealTmux(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	socket := watchtest.SocketPath(t)
	t.Cleanup(func() { _ = exec.Command("tmux", "-S", socket, "kill-server").Run() })
	err := exec.Command("tmux", "-u", "-f", "/dev/null", "-S", socket, "new-session", "-d", "-x", "100", "-y", "40",
		"sh", "-c", `stty -echo; echo first; seq 50; read -r line; printf "$0" "$(echo "$line" | tr -dc A-Za-z.)"; stty -icanon; exec cat`, strings.NewReplacer("%", "%%", "@", "%s").Replace(watchtest.Screen("@"))).Run()
	if err != nil {
		t.Fatal(err)
	}
	d, source := start(t)
	d.Front(socket)
	if err := errors.Join(source.Paste(t.Context(), "w1:p0", "Typed."), source.Press(t.Context(), "w1:p0", "Enter")); err != nil {
		t.Fatal(err)
	}
	watchtest.Expect(t, startWatching(t, source), herdrtest.SessionID("%0")+"=Typed.")
	if whole, err := source.ReadHistory(t.Context(), "w1:p0"); err != nil || !strings.Contains(string(whole.Screen), "first\x1b[0m\r\n") {
		t.Errorf("the history is %.80q, %v", whole.Screen, err)
	}
}

func TestDefaultSocket(t *testing.T) {
	for want, env := range map[string]map[string]string{
		"/h/.config/herdr/herdr.sock":        {"HOME": "/h", "HERDR_SESSION": "default"},
		"/x/herdr/sessions/night/herdr.sock": {"HOME": "/h", "XDG_CONFIG_HOME": "/x", "HERDR_SESSION": "night"},
		"/run/h.sock":                        {"HERDR_SOCKET_PATH": "/run/h.sock", "HERDR_SESSION": "night"},
	} {
		if got := DefaultSocket(func(name string) string { return env[name] }); got != want {
			t.Errorf("%v: got %s, want %s", env, got, want)
		}
	}
}
