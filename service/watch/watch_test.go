package watch_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

func newRegistry(t *testing.T) *registry.Registry {
	t.Helper()
	sessions := registry.NewRegistry(registry.Config{})
	t.Cleanup(sessions.Close)
	return sessions
}

// waitEnd is how a wait ended, and how long it took.
type waitEnd struct {
	end   service.WaitEnd
	after time.Duration
}

func waitDuring(t *testing.T, happen func(), wait func() (service.WaitEnd, error)) (got waitEnd) {
	t.Helper()
	var waiting sync.WaitGroup
	waiting.Go(func() {
		began := time.Now()
		end, err := wait()
		if err != nil {
			t.Error(err)
		}
		got = waitEnd{end, time.Since(began)}
	})
	happen()
	waiting.Wait()
	return got
}

// watched is a source under a running watcher.
type watched struct {
	*registry.Registry
	log               bytes.Buffer
	polls, classified int

	mu    sync.Mutex
	panes []service.Pane
	err   error
}

var errHang = errors.New("never answers")

func (*watched) Origin() service.Origin { return service.OriginTmux }

func (w *watched) Poll(ctx context.Context) ([]service.Pane, error) {
	w.mu.Lock()
	w.polls++
	panes, err := w.panes, w.err
	w.mu.Unlock()
	if errors.Is(err, errHang) {
		<-ctx.Done()
	}
	return panes, err
}

func startWatching(t *testing.T) *watched {
	t.Helper()
	w := &watched{Registry: newRegistry(t)}
	watch.New(w.Registry).Start(t.Context(), w, watch.Options{Log: zerolog.New(&w.log), Classified: func(*verdict.Verdict) { w.classified++ }})
	return w
}

// answer sets what polls return, and lets time pass.
func (w *watched) answer(span time.Duration, err error, panes ...service.Pane) {
	w.mu.Lock()
	w.panes, w.err = panes, err
	w.mu.Unlock()
	time.Sleep(span)
	synctest.Wait()
}

func showing(id, screen string) service.Pane { return service.Pane{ID: id, Screen: []byte(screen)} }

func TestAWatchedSessionLastsAsLongAsItsPane(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startWatching(t)
		w.answer(5*time.Second, nil, showing("1", draw.Exchange("go", "Gone.")+draw.Idle), showing("2", draw.Shell))
		if list := w.List(); len(list) != 1 || list[0].ID != "tmux:1" || !list[0].Verdict.CanSend || w.classified != 1 {
			t.Fatalf("after %d readings: %+v", w.classified, list)
		}
		if _, err := w.Observe("tmux:1", registry.Frame{Seen: draw.Observe(t, draw.Idle)}); !errors.Is(err, registry.ErrWatched) {
			t.Errorf("posting to it: %v", err)
		}
		w.answer(time.Second, nil, showing("1", draw.Exchange("go", "Gone.")+draw.Prompt("more")+draw.Spinner+draw.Busy))
		w.answer(time.Second, nil, showing("1", draw.Shell))
		if state, err := w.Get("tmux:1"); err != nil || state.Turn.Result != service.ResultLost {
			t.Errorf("after an exit: %+v, %v", state, err)
		}
		w.answer(time.Second, nil, showing("1", strings.ReplaceAll(draw.Idle, "\n", "")))
		if state, err := w.Get("tmux:1"); err != nil || state.Verdict.Agent != verdict.AgentUnknown {
			t.Errorf("with a screen that the detector refuses: %+v, %v", state, err)
		}
		w.answer(time.Second, nil, service.Pane{ID: "1", Instance: "another", Screen: []byte(draw.Idle)})
		if state, err := w.Get("tmux:1"); err != nil || state.Turn != nil {
			t.Errorf("with another pane under its id: %+v, %v", state, err)
		}
		w.answer(time.Second, nil)
		if list, source := w.List(), w.Sources()[0]; len(list) > 0 || !source.OK || source.Panes != 0 {
			t.Errorf("with no panes: %+v, %+v", list, source)
		}
	})
}

func TestAStartedWatchListsItsSourceAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &watched{Registry: newRegistry(t), err: errHang}
		watcher := watch.New(w.Registry)
		watcher.Start(t.Context(), w, watch.Options{})
		if sources := w.Sources(); len(sources) != 1 || sources[0].OK || sources[0].Errors > 0 {
			t.Errorf("got %+v", sources)
		}
		w.Close()
		watcher.Wait()
	})
}

func TestASourceThatFailsOrHangs(t *testing.T) {
	for want, failure := range map[string]error{"no server": errors.New("no server"), "tmux did not answer within 5s": errHang} {
		synctest.Test(t, func(t *testing.T) {
			w, pane := startWatching(t), showing("1", draw.Prompt("a secret")+draw.Reply("Kept.")+draw.Ended+draw.Idle)
			w.answer(time.Second, nil, pane)
			w.polls = 0
			w.answer(6*time.Second, failure)
			if state, source := w.List()[0], w.Sources()[0]; !state.Stale || state.Verdict.CanSend || source.OK || source.Error != want {
				t.Errorf("got %+v and %+v", state, source)
			}
			w.answer(time.Minute, failure)
			if log := w.log.String(); w.polls > 20 || strings.Count(log, "cannot read") != 1 || strings.Contains(log, "secret") {
				t.Errorf("%d polls logged:\n%s", w.polls, log)
			}
			w.answer(11*time.Second, nil, pane)
			if state, source := w.List()[0], w.Sources()[0]; state.Stale || !state.Verdict.CanSend || !source.OK {
				t.Errorf("once it is back: %+v and %+v", state, source)
			}
		})
	}
}
