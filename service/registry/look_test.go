package registry_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/corpus"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

// multiplexer is a source that can also read single panes, and their history.
type multiplexer struct {
	*registry.Registry

	mu    sync.Mutex
	panes []service.Pane
	// above is the rows that have scrolled off every pane.
	above string
	// beforeHistory, if set, changes the source in the instant before a history is read.
	beforeHistory func()
	// slowness is how long a poll's answer is under way.
	slowness         time.Duration
	looks, histories int
}

func watchMultiplexer(t *testing.T, panes ...service.Pane) *multiplexer {
	t.Helper()
	m := &multiplexer{Registry: newRegistry(t, registry.Config{}), panes: panes}
	go m.Watch(t.Context(), m, registry.WatchOptions{Agents: detector.AllAgents()})
	return m.then(time.Second, func() {})
}

// then changes the source, and lets time pass.
func (m *multiplexer) then(span time.Duration, change func()) *multiplexer {
	m.mu.Lock()
	change()
	m.mu.Unlock()
	time.Sleep(span)
	synctest.Wait()
	return m
}

func (m *multiplexer) showing(span time.Duration, panes ...service.Pane) {
	m.then(span, func() { m.panes = panes })
}

func (*multiplexer) Origin() service.Origin { return service.OriginHerdr }

func (m *multiplexer) Poll(context.Context) ([]service.Pane, error) {
	m.mu.Lock()
	panes, slowness := slices.Clone(m.panes), m.slowness
	m.mu.Unlock()
	time.Sleep(slowness)
	return panes, nil
}

func (m *multiplexer) ReadPanes(_ context.Context, ids []string) ([]service.Pane, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.looks++
	return slices.DeleteFunc(slices.Clone(m.panes), func(p service.Pane) bool { return !slices.Contains(ids, p.ID) }), nil
}

func (m *multiplexer) ReadHistory(context.Context, string) (service.Pane, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.histories++
	if m.beforeHistory != nil {
		m.beforeHistory()
	}
	pane := m.panes[0]
	pane.Screen = []byte(m.above + string(pane.Screen))
	return pane, nil
}

// arm arms the prompt "go" in the pane 1.
func (m *multiplexer) arm(t *testing.T) service.Turn {
	t.Helper()
	turn, err := m.Arm(t.Context(), "herdr:1", "go", 0)
	if err != nil {
		t.Fatal(err)
	}
	return turn
}

func TestHistoryIsReadOnlyToFillAGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scrolled := func(screen string) service.Pane {
			return service.Pane{ID: "1", Screen: []byte(screen), HasHistory: true}
		}
		old := banner + exchange("status", "All good.")
		m := watchMultiplexer(t, scrolled(old+idle))
		turn := m.arm(t)
		m.showing(time.Second, scrolled(old+prompt("go")+tallReply(numbered("a", 1, 9))+busy))
		m.showing(time.Second, scrolled(indented(numbered("a", 5, 12))+busy))
		if m.histories != 0 {
			t.Errorf("history was read %d times while frames overlapped", m.histories)
		}
		// It is read at the gap, as by the turn's end the top may have left history too.
		m.then(time.Second, func() {
			m.above = old + prompt("go") + strings.TrimSuffix(tallReply(numbered("a", 1, 900)), "\n")
			m.panes = []service.Pane{scrolled(indented(numbered("a", 901, 908)) + busy)}
		})
		m.then(time.Second, func() {
			m.above = ""
			m.panes = []service.Pane{scrolled(indented(numbered("a", 903, 910)) + ended + idle)}
		})
		if turn, _, _ = m.WaitTurn(t.Context(), "herdr:1", turn.ID, 0); turn.Response != numbered("a", 1, 910) || turn.ResponseTruncated || m.histories != 1 {
			t.Errorf("after %d readings of history: %d bytes, cut: %v", m.histories, len(turn.Response), turn.ResponseTruncated)
		}
	})
}

func TestAPaneIsReadMoreOftenOnlyWhileSomeoneWaitsOnItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", prompt("go")+spinner+busy))
		state, _, _ := m.WaitSession(t.Context(), "herdr:1", service.UntilDialog, nil, time.Second)
		if m.looks != 0 {
			t.Errorf("%d looks with nobody waiting on the turn", m.looks)
		}
		got := waitDuring(t, func() {
			time.Sleep(time.Second + time.Millisecond)
			m.showing(time.Second, showing("1", exchange("go", "Gone.")+idle))
		}, func() (service.WaitEnd, error) {
			_, end, err := m.WaitTurn(t.Context(), "herdr:1", state.Turn.ID, time.Minute)
			return end, err
		})
		looks := m.looks
		if m.then(time.Second, func() {}); got.end != service.WaitMatched || got.after > 1150*time.Millisecond || m.looks != looks {
			t.Errorf("got %v, and %d looks after it", got, m.looks-looks)
		}
	})
}

func TestAFrameIsAsOldAsTheStartOfItsCapture(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", idle))
		m.then(3300*time.Millisecond, func() { m.slowness = 3 * time.Second })
		if _, err := m.Arm(t.Context(), "herdr:1", "", 0); refusal(err) != verdict.ReasonStale {
			t.Errorf("got %v", err)
		}
		m.then(3*time.Second, func() { m.slowness = 0 })
	})
}

func TestASlowPollDoesNotUndoALaterLook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", banner+idle))
		turn := m.arm(t)
		m.then(300*time.Millisecond, func() { m.slowness = time.Second })
		m.showing(time.Second, showing("1", banner+exchange("go", "Gone.")+idle))
		if state, _ := m.Get("herdr:1"); state.Turn.ID != turn.ID || state.Verdict.Turn.Response != "Gone." {
			t.Errorf("got %+v", state)
		}
		m.then(time.Second, func() { m.slowness = 0 })
	})
}

func TestAHeldPaneIsStaleAndItsTurnsWaitGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", prompt("go")+spinner+busy))
		state, _ := m.Get("herdr:1")
		got := waitDuring(t, func() {
			m.showing(20*time.Second, service.Pane{ID: "1", Unread: true, Held: true})
			if held, _ := m.Get("herdr:1"); !held.Stale || !m.Sources()[0].OK {
				t.Errorf("got %+v", held)
			}
			m.showing(time.Second, showing("1", exchange("go", "Gone.")+idle))
		}, func() (service.WaitEnd, error) {
			_, end, err := m.WaitTurn(t.Context(), "herdr:1", state.Turn.ID, time.Minute)
			return end, err
		})
		if got.end != service.WaitMatched {
			t.Errorf("got %v", got)
		}
	})
}

func TestAMovedPaneKeepsItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		at := func(id, terminal, screen string) service.Pane {
			return service.Pane{ID: id, Terminal: terminal, Instance: terminal, Screen: []byte(screen)}
		}
		m := watchMultiplexer(t, at("1", "a", banner+idle), at("2", "b", banner+idle))
		turn := m.arm(t)
		m.showing(time.Second, at("3", "a", prompt("go")+spinner+busy), at("2", "b", banner+idle))
		if moved, _, err := m.WaitTurn(t.Context(), "herdr:1", turn.ID, 0); err != nil || moved.State != service.TurnRunning || len(m.List()) != 2 {
			t.Errorf("by its former id: %+v, %v", moved, err)
		}
		m.showing(time.Second, at("2", "a", exchange("go", "Gone.")+idle), at("3", "b", banner+idle))
		if list := m.List(); len(list) != 2 || list[0].ID != "herdr:2" || list[0].Turn.ID != turn.ID || list[0].Turn.Response != "Gone." || list[1].Turn != nil {
			t.Errorf("after a swap: %+v", list)
		}
	})
}

func TestHistoryIsReadForWhatTheScreenLeavesOpen(t *testing.T) {
	old, text := banner+exchange("status", "All good."), numbered("a", 1, 9)
	head := strings.TrimSuffix(tallReply(numbered("a", 1, 4)), "\n")
	for name, test := range map[string]struct{ before, above, screen, want string }{
		"whose a turn is":            {old + idle, old + prompt("go") + head, indented(numbered("a", 5, 9)), text},
		"the blocks before the last": {prompt("go") + spinner + busy, old + prompt("go") + reply("Looking."), tool + tool + reply("Done."), "Looking.\n\nDone."},
		"an answer under a tall prompt": {
			prompt("go") + spinner + queued(chip(69)) + busy, old + exchange("go", "Gone.") + strings.TrimSuffix(prompt("log"), "\n"), promptEnd(text) + reply("LGTM"), "Gone.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				m := watchMultiplexer(t, showing("1", old+idle))
				turn := m.arm(t)
				m.showing(time.Second, showing("1", test.before))
				m.then(3*time.Second, func() {
					m.above = test.above
					m.panes = []service.Pane{{ID: "1", Screen: []byte(test.screen + ended + idle), HasHistory: true}}
				})
				if turn, _, _ = m.WaitTurn(t.Context(), "herdr:1", turn.ID, 0); turn.FullResponse != test.want || turn.FullResponseTruncated {
					t.Errorf("got %+v", turn)
				}
			})
		})
	}
}

func TestHistoryIsReadOnlyWhereItCanHelp(t *testing.T) {
	running, toolOutput := prompt("go")+spinner+busy, tool+tool+busy
	for name, test := range map[string]struct {
		before, screen string
		reads          int
	}{
		"a prompt at the top":           {running, prompt("go") + reply("Looking.") + busy, 0},
		"a screenful of tools":          {running, toolOutput, 0},
		"unless it may be a later turn": {prompt("go") + spinner + queued("next") + busy, toolOutput, 1},
		"a picker that closes":          {picker, exchange("go", "Gone.") + idle, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			m := watchMultiplexer(t, showing("1", test.before))
			if m.showing(time.Second, service.Pane{ID: "1", Screen: []byte(test.screen), HasHistory: true}); m.histories != test.reads {
				t.Errorf("%s: history was read %d times", name, m.histories)
			}
		})
	}
}

func TestADialogThatOpensAsHistoryIsReadHasOneID(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", prompt("go")+spinner+busy))
		m.then(time.Second, func() {
			m.above = prompt("go") + tool
			m.panes = []service.Pane{{ID: "1", Screen: []byte(indented(numbered("a", 5, 9)) + busy), HasHistory: true}}
			m.beforeHistory = func() { m.panes = []service.Pane{showing("1", permission)} }
		})
		if state, _ := m.Get("herdr:1"); m.histories != 1 || !strings.HasSuffix(state.DialogID, "-d1") {
			t.Errorf("after %d readings of history, the dialog is %q", m.histories, state.DialogID)
		}
	})
}

func TestAnOldTurnUnderAHalfPaintedOneDoesNotEndIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		old := exchange("status", "All good.")
		m := watchMultiplexer(t, showing("1", old+prompt("go")+spinner+busy))
		time.Sleep(registry.DefaultPoll - 5*time.Millisecond)
		m.showing(10*time.Millisecond, showing("1", prompt("go")+reply("Looking.")+old+busy))
		m.showing(time.Second, showing("1", prompt("go")+reply("Looking.")+tool+reply("Gone.")+ended+idle))
		if turns, _ := m.Turns("herdr:1"); len(turns) != 1 || turns[0].Response != "Gone." {
			t.Errorf("got %+v", turns)
		}
	})
}

func TestADialogThatIsHalfPaintedOverIsNoFurtherOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", prompt("go")+permission))
		time.Sleep(registry.DefaultPoll - 5*time.Millisecond)
		m.showing(10*time.Millisecond, showing("1", prompt("go")+tool+strings.TrimPrefix(permission, rule+" Bash command\n\n")))
		m.showing(50*time.Millisecond, showing("1", prompt("go")+tool+spinner+busy))
		if state, _ := m.Get("herdr:1"); state.DialogID != "" {
			t.Errorf("got %+v", state.Verdict.Dialog)
		}
	})
}

func TestACaptureInTheMiddleOfARepaintIsNoFrame(t *testing.T) {
	set, err := corpus.Load("opencode/1.19.5")
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(set.Cases, func(c corpus.Case) bool { return c.Expect["dialog.kind"] == "permission" && c.Capture == corpus.Styled })
	whole := string(set.Cases[at].Frame)
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", whole))
		before, _ := m.Get("herdr:1")
		time.Sleep(registry.DefaultPoll - 5*time.Millisecond)
		m.showing(10*time.Millisecond, showing("1", whole[:len(whole)/2]))
		m.showing(time.Second, showing("1", whole))
		if after, _ := m.Get("herdr:1"); before.DialogID == "" || after.DialogID != before.DialogID {
			t.Errorf("the dialog's id went from %q to %q", before.DialogID, after.DialogID)
		}
	})
}
