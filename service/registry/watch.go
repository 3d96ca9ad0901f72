package registry

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// DefaultPoll is how often a watcher reads its panes.
const DefaultPoll = 250 * time.Millisecond

const (
	pollTimeout    = 5 * time.Second
	longestBackoff = 5 * time.Second
	// downAfter lets one failed poll pass without ending every wait.
	downAfter = time.Second
)

// WatchOptions adjusts a watcher. The zero value works.
type WatchOptions struct {
	Poll       time.Duration
	Vocabulary *detector.Vocabulary
	// Agents is those whose panes get a session.
	Agents detector.Agents
	// Log gets one line when the source fails, and one when it is back.
	Log zerolog.Logger
	// Classified, if set, is called with the verdict of each changed screen that has a session, one call at a time.
	Classified func(*verdict.Verdict)
}

// watcher keeps a session for each pane of one source that shows an agent.
type watcher struct {
	WatchOptions
	registry *Registry
	source   service.Source
	seed     maphash.Seed
	// wanted is signalled when someone starts to wait on one of its panes.
	wanted     chan struct{}
	warnFull   sync.Once
	classified sync.Mutex

	// Only the polling goroutine uses these.
	status  service.SourceStatus
	failing bool

	// mu guards the map, which each poll replaces, and the ids of the panes in it.
	mu    sync.Mutex
	panes map[string]*watchedPane
}

// Watch polls a source until the context ends or the registry closes. A source that cannot be read
// makes its sessions stale, and is tried again with back-off.
func (r *Registry) Watch(ctx context.Context, source service.Source, opts WatchOptions) {
	r.newWatcher(source, opts).run(ctx)
}

// StartWatch is Watch in the background. When it returns, Sources lists the source, so that nobody takes
// one that has not been read yet for one with no panes. wait returns once the watcher has ended.
func (r *Registry) StartWatch(ctx context.Context, source service.Source, opts WatchOptions) (wait func()) {
	var running sync.WaitGroup
	w := r.newWatcher(source, opts)
	running.Go(func() { w.run(ctx) })
	return running.Wait
}

func (r *Registry) newWatcher(source service.Source, opts WatchOptions) *watcher {
	opts.Poll = cmp.Or(opts.Poll, DefaultPoll)
	opts.Log = opts.Log.With().Str("source", string(source.Origin())).Logger()
	w := &watcher{
		WatchOptions: opts, registry: r, source: source, seed: maphash.MakeSeed(), wanted: make(chan struct{}, 1),
		status: service.SourceStatus{Origin: source.Origin(), Error: "the first poll has not answered yet", Since: time.Now()},
	}
	r.setSource(w.status)
	return w
}

func (w *watcher) run(ctx context.Context) {
	var closeLooks sync.WaitGroup
	defer closeLooks.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(w.registry.shutdown, cancel)()
	if reader, can := w.source.(service.PaneReader); can {
		closeLooks.Go(func() { w.lookClosely(ctx, reader) })
	}
	for pause := w.Poll; ctx.Err() == nil; {
		began := time.Now()
		if w.poll(ctx) {
			pause = w.Poll
			pauseFor(ctx, pause-time.Since(began))
		} else {
			pause = max(min(2*pause, longestBackoff), w.Poll)
			pauseFor(ctx, pause)
		}
	}
}

func pauseFor(ctx context.Context, span time.Duration) {
	timer := time.NewTimer(span)
	defer timer.Stop()
	select {
	case <-ctx.Done():
	case <-timer.C:
	}
}

func (w *watcher) poll(ctx context.Context) (ok bool) {
	limited, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	began := time.Now()
	panes, err := w.source.Poll(limited)
	if ctx.Err() != nil {
		return false
	}
	if err != nil {
		if limited.Err() != nil {
			err = fmt.Errorf("%s did not answer within %s", w.source.Origin(), pollTimeout)
		}
		w.fail(err, began)
		return false
	}
	w.status.Panes = 0
	for i, known := range w.match(panes) {
		known.offer(ctx, &panes[i], began)
		if known.session.Load() != nil {
			w.status.Panes++
		}
	}
	if !w.status.OK {
		w.failing = false
		w.status = service.SourceStatus{Origin: w.status.Origin, OK: true, Panes: w.status.Panes, Since: time.Now(), Errors: w.status.Errors}
		w.Log.Info().Int("panes", w.status.Panes).Msg("watching")
	}
	w.registry.setSource(w.status)
	return true
}

func (w *watcher) fail(err error, began time.Time) {
	if !w.failing {
		w.failing = true
		w.status.Since = began
		w.Log.Warn().Err(err).Msg("cannot read the source; retrying")
	}
	w.status.OK = false
	w.status.Error = printable(err.Error())
	w.status.Errors++
	w.registry.setSource(w.status)
	if time.Since(w.status.Since) < downAfter {
		return
	}
	for _, pane := range w.panes {
		pane.withSession(func(s *session) { s.setFeed(feedDown) })
	}
}

// match returns what is known of each listed pane. It closes the sessions of those that are gone, and
// renames the sessions of those that have moved.
func (w *watcher) match(listed []service.Pane) []*watchedPane {
	byTerminal := map[string]*watchedPane{}
	for _, known := range w.panes {
		if known.terminal != "" {
			byTerminal[known.terminal] = known
		}
	}
	matched, kept := make([]*watchedPane, len(listed)), make(map[*watchedPane]bool, len(listed))
	panes := make(map[string]*watchedPane, len(listed))
	for i := range listed {
		pane := &listed[i]
		known := cmp.Or(byTerminal[pane.Terminal], w.panes[pane.ID])
		if known == nil || !known.is(pane) || kept[known] {
			known = newWatchedPane(w, pane)
		}
		matched[i] = known
		kept[known] = true
		panes[pane.ID] = known
	}
	for _, known := range w.panes {
		if !kept[known] {
			known.retire()
		}
	}
	for id, known := range panes {
		known.moveTo(id)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.panes = panes
	return matched
}
