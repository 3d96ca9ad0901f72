// Package watch reads the panes of tmux or herdr, and keeps a session for each one that shows an agent.
//
//	sessions := registry.NewRegistry(registry.Config{})
//	watcher := watch.New(sessions)
//	watcher.Start(ctx, &tmux.Source{}, watch.Options{})
//	...
//	sessions.Close()
//	watcher.Wait()
//
// A pane is captured in three ways. The poll reads all panes a few times a second (poll.go). Between polls, a
// second loop reads those on which someone waits, and those whose last capture needs confirming (frequent.go).
// A caller who types takes captures of its own ([Pane.Look]). Nothing that one pane needs holds up another.
package watch

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/record"
	"github.com/panesense/panesense/service/registry"
)

// DefaultPoll is how often a watcher reads its panes.
const DefaultPoll = 250 * time.Millisecond

// The errors of a call that needs the pane itself.
var (
	ErrNotWatched = errors.New("this needs a watched pane, and the session's frames are posted or its source cannot do it")
	ErrUnread     = errors.New("the pane cannot be read now")
)

// Options adjusts the watching of one source. The zero value works.
type Options struct {
	Poll       time.Duration
	Vocabulary *detector.Vocabulary
	// Agents is those whose panes get a session.
	Agents detector.Agents
	// NoRecords leaves the agents' records unread.
	NoRecords bool
	// Log gets one line when the source fails, and one when it is back.
	Log zerolog.Logger
	// Classified, if set, is called with the verdict of each changed screen that has a session, one call at a time.
	Classified func(*verdict.Verdict)
}

// Watcher watches any number of sources for one registry.
type Watcher struct {
	sessions *registry.Registry
	running  sync.WaitGroup
	// panes has each *Pane by its *registry.Feed.
	panes   sync.Map
	records record.Cache
}

// New returns a watcher with no source yet.
func New(sessions *registry.Registry) *Watcher { return &Watcher{sessions: sessions} }

// Start polls a source until the context ends or the registry closes. A source that cannot be read makes its
// sessions stale, and is tried again with back-off. The registry lists the source at once, so that nobody takes
// one that has not been read yet for one with no panes.
func (w *Watcher) Start(ctx context.Context, source service.Source, opts Options) {
	opts.Poll = cmp.Or(opts.Poll, DefaultPoll)
	opts.Log = opts.Log.With().Str("source", string(source.Origin())).Logger()
	p := newPoller(w, source, opts)
	ctx, cancel := w.sessions.UntilClosed(ctx)
	if reader, can := source.(service.PaneReader); can {
		w.running.Go(func() { p.lookFrequently(ctx, reader) })
	}
	w.running.Go(func() {
		defer cancel()
		p.run(ctx)
	})
}

// Wait returns once every source's watching has ended.
func (w *Watcher) Wait() { w.running.Wait() }

// Pane is the pane behind a session.
func (w *Watcher) Pane(session registry.Handle) (*Pane, error) {
	if pane, ok := w.panes.Load(session.Feed()); ok {
		return pane.(*Pane), nil
	}
	if session.IsClosed() {
		return nil, registry.ErrNoSession
	}
	return nil, ErrNotWatched
}
