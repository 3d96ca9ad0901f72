package watch_test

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
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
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
	m := &multiplexer{Registry: newRegistry(t), panes: panes}
	watch.New(m.Registry).Start(t.Context(), m, watch.Options{Agents: detector.AllAgents()})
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
		old := draw.Banner + draw.Exchange("status", "All good.")
		m := watchMultiplexer(t, scrolled(old+draw.Idle))
		turn := m.arm(t)
		m.showing(time.Second, scrolled(old+draw.Prompt("go")+draw.TallReply(draw.Numbered("a", 1, 9))+draw.Busy))
		m.showing(time.Second, scrolled(draw.Indented(draw.Numbered("a", 5, 12))+draw.Busy))
		if m.histories != 0 {
			t.Errorf("history was read %d times while frames overlapped", m.histories)
		}
		// It is read at the gap, as by the turn's end the top may have left history too.
		m.then(time.Second, func() {
			m.above = old + draw.Prompt("go") + strings.TrimSuffix(draw.TallReply(draw.Numbered("a", 1, 900)), "\n")
			m.panes = []service.Pane{scrolled(draw.Indented(draw.Numbered("a", 901, 908)) + draw.Busy)}
		})
		m.then(time.Second, func() {
			m.above = ""
			m.panes = []service.Pane{scrolled(draw.Indented(draw.Numbered("a", 903, 910)) + draw.Ended + draw.Idle)}
		})
		if turn, _, _ = m.WaitTurn(t.Context(), "herdr:1", turn.ID, 0); turn.Response != draw.Numbered("a", 1, 910) || turn.ResponseTruncated || m.histories != 1 {
			t.Errorf("after %d readings of history: %d bytes, cut: %v", m.histories, len(turn.Response), turn.ResponseTruncated)
		}
	})
}

func TestAPaneIsReadMoreOftenOnlyWhileSomeoneWaitsOnItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", draw.Prompt("go")+draw.Spinner+draw.Busy))
		state, _, _ := m.WaitSession(t.Context(), "herdr:1", service.UntilDialog, nil, time.Second)
		if m.looks != 0 {
			t.Errorf("%d looks with nobody waiting on the turn", m.looks)
		}
		got := waitDuring(t, func() {
			time.Sleep(time.Second + time.Millisecond)
			m.showing(time.Second, showing("1", draw.Exchange("go", "Gone.")+draw.Idle))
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
		m := watchMultiplexer(t, showing("1", draw.Idle))
		m.then(3300*time.Millisecond, func() { m.slowness = 3 * time.Second })
		if state, _ := m.Get("herdr:1"); state.Verdict.CannotSendReason != verdict.ReasonStale {
			t.Errorf("got %+v", state)
		}
		m.then(3*time.Second, func() { m.slowness = 0 })
	})
}

func TestASlowPollDoesNotUndoALaterLook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", draw.Banner+draw.Idle))
		turn := m.arm(t)
		m.then(300*time.Millisecond, func() { m.slowness = time.Second })
		m.showing(time.Second, showing("1", draw.Banner+draw.Exchange("go", "Gone.")+draw.Idle))
		if state, _ := m.Get("herdr:1"); state.Turn.ID != turn.ID || state.Verdict.Turn.Response != "Gone." {
			t.Errorf("got %+v", state)
		}
		m.then(time.Second, func() { m.slowness = 0 })
	})
}

func TestAHeldPaneIsStaleAndItsTurnsWaitGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", draw.Prompt("go")+draw.Spinner+draw.Busy))
		state, _ := m.Get("herdr:1")
		got := waitDuring(t, func() {
			m.showing(20*time.Second, service.Pane{ID: "1", Unread: true, Held: true})
			if held, _ := m.Get("herdr:1"); !held.Stale || !m.Sources()[0].OK {
				t.Errorf("got %+v", held)
			}
			m.showing(time.Second, showing("1", draw.Exchange("go", "Gone.")+draw.Idle))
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
		m := watchMultiplexer(t, at("1", "a", draw.Banner+draw.Idle), at("2", "b", draw.Banner+draw.Idle))
		turn := m.arm(t)
		m.showing(time.Second, at("3", "a", draw.Prompt("go")+draw.Spinner+draw.Busy), at("2", "b", draw.Banner+draw.Idle))
		if moved, _, err := m.WaitTurn(t.Context(), "herdr:1", turn.ID, 0); err != nil || moved.State != service.TurnRunning || len(m.List()) != 2 {
			t.Errorf("by its former id: %+v, %v", moved, err)
		}
		m.showing(time.Second, at("2", "a", draw.Exchange("go", "Gone.")+draw.Idle), at("3", "b", draw.Banner+draw.Idle))
		if list := m.List(); len(list) != 2 || list[0].ID != "herdr:2" || list[0].Turn.ID != turn.ID || list[0].Turn.Response != "Gone." || list[1].Turn != nil {
			t.Errorf("after a swap: %+v", list)
		}
	})
}

func TestHistoryIsReadForWhatTheScreenLeavesOpen(t *testing.T) {
	old, text := draw.Banner+draw.Exchange("status", "All good."), draw.Numbered("a", 1, 9)
	head := strings.TrimSuffix(draw.TallReply(draw.Numbered("a", 1, 4)), "\n")
	for name, test := range map[string]struct{ before, above, screen, want string }{
		"whose a turn is":            {old + draw.Idle, old + draw.Prompt("go") + head, draw.Indented(draw.Numbered("a", 5, 9)), text},
		"the blocks before the last": {draw.Prompt("go") + draw.Spinner + draw.Busy, old + draw.Prompt("go") + draw.Reply("Looking."), draw.Tool + draw.Tool + draw.Reply("Done."), "Looking.\n\nDone."},
		"an answer under a tall prompt": {
			draw.Prompt("go") + draw.Spinner + draw.Queued(draw.Chip(69)) + draw.Busy, old + draw.Exchange("go", "Gone.") + strings.TrimSuffix(draw.Prompt("log"), "\n"), draw.PromptEnd(text) + draw.Reply("LGTM"), "Gone.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				m := watchMultiplexer(t, showing("1", old+draw.Idle))
				turn := m.arm(t)
				m.showing(time.Second, showing("1", test.before))
				m.then(3*time.Second, func() {
					m.above = test.above
					m.panes = []service.Pane{{ID: "1", Screen: []byte(test.screen + draw.Ended + draw.Idle), HasHistory: true}}
				})
				if turn, _, _ = m.WaitTurn(t.Context(), "herdr:1", turn.ID, 0); turn.FullResponse != test.want || turn.FullResponseTruncated {
					t.Errorf("got %+v", turn)
				}
			})
		})
	}
}

func TestHistoryIsReadOnlyWhereItCanHelp(t *testing.T) {
	running, toolOutput := draw.Prompt("go")+draw.Spinner+draw.Busy, draw.Tool+draw.Tool+draw.Busy
	for name, test := range map[string]struct {
		before, screen string
		reads          int
	}{
		"a prompt at the top":           {running, draw.Prompt("go") + draw.Reply("Looking.") + draw.Busy, 0},
		"a screenful of tools":          {running, toolOutput, 0},
		"unless it may be a later turn": {draw.Prompt("go") + draw.Spinner + draw.Queued("next") + draw.Busy, toolOutput, 1},
		"a picker that closes":          {draw.Picker, draw.Exchange("go", "Gone.") + draw.Idle, 0},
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
		m := watchMultiplexer(t, showing("1", draw.Prompt("go")+draw.Spinner+draw.Busy))
		m.then(time.Second, func() {
			m.above = draw.Prompt("go") + draw.Tool
			m.panes = []service.Pane{{ID: "1", Screen: []byte(draw.Indented(draw.Numbered("a", 5, 9)) + draw.Busy), HasHistory: true}}
			m.beforeHistory = func() { m.panes = []service.Pane{showing("1", draw.Permission)} }
		})
		if state, _ := m.Get("herdr:1"); m.histories != 1 || !strings.HasSuffix(state.DialogID, "-d1") {
			t.Errorf("after %d readings of history, the dialog is %q", m.histories, state.DialogID)
		}
	})
}

func TestAnOldTurnUnderAHalfPaintedOneDoesNotEndIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		old := draw.Exchange("status", "All good.")
		m := watchMultiplexer(t, showing("1", old+draw.Prompt("go")+draw.Spinner+draw.Busy))
		time.Sleep(watch.DefaultPoll - 5*time.Millisecond)
		m.showing(10*time.Millisecond, showing("1", draw.Prompt("go")+draw.Reply("Looking.")+old+draw.Busy))
		m.showing(time.Second, showing("1", draw.Prompt("go")+draw.Reply("Looking.")+draw.Tool+draw.Reply("Gone.")+draw.Ended+draw.Idle))
		if turns, _ := m.Turns("herdr:1"); len(turns) != 1 || turns[0].Response != "Gone." {
			t.Errorf("got %+v", turns)
		}
	})
}

func TestADialogThatIsHalfPaintedOverIsNoFurtherOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", draw.Prompt("go")+draw.Permission))
		time.Sleep(watch.DefaultPoll - 5*time.Millisecond)
		m.showing(10*time.Millisecond, showing("1", draw.Prompt("go")+draw.Tool+strings.TrimPrefix(draw.Permission, draw.Rule+" Bash command\n\n")))
		m.showing(100*time.Millisecond, showing("1", draw.Prompt("go")+draw.Tool+draw.Spinner+draw.Busy))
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
		time.Sleep(watch.DefaultPoll - 5*time.Millisecond)
		m.showing(10*time.Millisecond, showing("1", whole[:len(whole)/2]))
		m.showing(time.Second, showing("1", whole))
		if after, _ := m.Get("herdr:1"); before.DialogID == "" || after.DialogID != before.DialogID {
			t.Errorf("the dialog's id went from %q to %q", before.DialogID, after.DialogID)
		}
	})
}

func TestATornHistoryEndsNoTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		old := draw.Exchange("status", "All good.")
		m := watchMultiplexer(t, showing("1", old+draw.Idle))
		m.arm(t)
		m.showing(time.Second, showing("1", old+draw.Prompt("go")+draw.Spinner+draw.Busy))
		m.then(time.Second, func() {
			whole := []service.Pane{{ID: "1", Screen: []byte(draw.Indented(draw.Numbered("a", 5, 9)) + draw.Busy), HasHistory: true}}
			m.panes = whole
			m.beforeHistory = func() {
				m.panes = []service.Pane{showing("1", draw.Prompt("go")+draw.Reply("Looking.")+old+draw.Busy)}
				m.beforeHistory = nil
				time.AfterFunc(time.Millisecond, func() {
					m.mu.Lock()
					defer m.mu.Unlock()
					m.panes = whole
				})
			}
		})
		m.showing(2*time.Second, showing("1", draw.Prompt("go")+draw.TallReply(draw.Numbered("a", 1, 9))+draw.Tool+draw.Reply("Gone.")+draw.Ended+draw.Idle))
		if turns, _ := m.Turns("herdr:1"); len(turns) != 1 || turns[0].Response != "Gone." {
			t.Errorf("got %+v", turns)
		}
	})
}

func TestAWaiterCostsATurnNoneOfItsBlocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", draw.Banner+draw.Idle))
		turn := m.arm(t)
		m.showing(time.Second, showing("1", draw.Prompt("go")+draw.Spinner+draw.Busy))
		time.AfterFunc(time.Second, func() {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.above = draw.Banner + draw.Prompt("go") + draw.Reply("Looking.")
			m.panes = []service.Pane{{ID: "1", Screen: []byte(draw.Tool + draw.Tool + draw.Reply("Done.") + draw.Ended + draw.Idle), HasHistory: true}}
		})
		if turn, _, _ = m.WaitTurn(t.Context(), "herdr:1", turn.ID, time.Minute); turn.FullResponse != "Looking.\n\nDone." || turn.FullResponseTruncated {
			t.Errorf("got %+v", turn)
		}
	})
}

func TestAReportFromAnotherServersPaneIsIgnored(t *testing.T) {
	for server, want := range map[string]string{"7": "**85%**", "8": "85%"} {
		synctest.Test(t, func(t *testing.T) {
			pane := func(screen string) service.Pane { return service.Pane{ID: "1", Server: "7", Screen: []byte(screen)} }
			m := watchMultiplexer(t, pane(draw.Prompt("go")+draw.Spinner+draw.Busy))
			if err := m.Report("herdr:1", server, []byte(`{"hook_event_name": "Stop", "last_assistant_message": "**85%**"}`)); err != nil {
				t.Fatal(err)
			}
			m.showing(2*time.Second, pane(draw.Exchange("go", "85%")+draw.Idle))
			if turns, _ := m.Turns("herdr:1"); turns[0].Response != want {
				t.Errorf("from the server %s: got %q", server, turns[0].Response)
			}
		})
	}
}

func TestADialogIsAnnouncedOnceItIsDrawn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", draw.Prompt("go")+draw.Spinner+draw.Busy))
		m.showing(time.Second, showing("1", draw.Prompt("go")+strings.Replace(draw.Permission, "make", "…", 1)))
		if state, _ := m.Get("herdr:1"); state.DialogID != "" || state.Verdict.Dialog != nil || state.Verdict.CanSend {
			t.Errorf("half of it gives %+v", state)
		}
		m.showing(time.Second, showing("1", draw.Prompt("go")+draw.Permission))
		if state, _ := m.Get("herdr:1"); !strings.HasSuffix(state.DialogID, "-d1") || state.Verdict.Dialog.Subject != "make" {
			t.Errorf("all of it gives %+v", state)
		}
	})
}

func TestAGoAheadIsWithdrawnWhileFramesStayInDoubt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := watchMultiplexer(t, showing("1", draw.Banner+draw.Idle))
		m.showing(0, service.Pane{ID: "1", Screen: []byte(draw.Banner + draw.Idle), HalfPainted: true})
		for before := m.looks; m.looks == before; {
			m.then(time.Millisecond, func() {})
		}
		if session, _ := m.Get("herdr:1"); session.Verdict.CannotSendReason != verdict.ReasonSettling {
			t.Errorf("after a second look: %+v", session.Verdict)
		}
		m.showing(time.Second, showing("1", draw.Banner+draw.Idle))
		if session, _ := m.Get("herdr:1"); !session.Verdict.CanSend {
			t.Errorf("once it is painted: %+v", session.Verdict)
		}
	})
}
