package registry

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

const (
	// closePoll is how often a pane is read while someone waits on its turn.
	closePoll = 40 * time.Millisecond
	// closeRest is how much longer the watcher rests after such a look than the look took. It bounds their
	// cost, however many panes are waited on.
	closeRest = 2
)

// The errors of a call that would type.
var (
	ErrInputOff   = errors.New("input is off, so panesense sends no key")
	ErrNotWatched = errors.New("only a watched pane takes input, and this session's frames are posted or its source cannot type")
	ErrUnread     = errors.New("the pane cannot be read now")
)

// lookClosely reads the panes on whose turns someone waits, between the polls, until the context ends.
func (w *watcher) lookClosely(ctx context.Context, reader service.PaneReader) {
	for ctx.Err() == nil {
		awaited := w.awaitedPanes()
		if len(awaited) == 0 {
			select {
			case <-w.wanted:
			case <-ctx.Done():
			}
			continue
		}
		began := time.Now()
		limited, cancel := context.WithTimeout(ctx, pollTimeout)
		panes, _ := reader.ReadPanes(limited, slices.Sorted(maps.Keys(awaited))) // the poll reports a source that fails
		cancel()
		for i := range panes {
			if known := awaited[panes[i].ID]; known != nil {
				known.offer(ctx, &panes[i], began)
			}
		}
		took := time.Since(began)
		pauseFor(ctx, max(closePoll-took, min(closeRest*took, w.Poll)))
	}
}

func (w *watcher) awaitedPanes() map[string]*watchedPane {
	w.mu.Lock()
	defer w.mu.Unlock()
	awaited := map[string]*watchedPane{}
	for id, pane := range w.panes {
		if s := pane.session.Load(); s != nil && s.awaited.Load() {
			awaited[id] = pane
		}
	}
	return awaited
}

// watchedPane is the pane behind a session.
func (r *Registry) watchedPane(id string) (*watchedPane, error) {
	s, err := r.lock(id)
	if err != nil {
		return nil, err
	}
	defer s.mu.Unlock()
	if s.pane == nil {
		return nil, ErrNotWatched
	}
	return s.pane, nil
}

// look captures a watched pane now, and takes that frame into its session.
func (r *Registry) look(ctx context.Context, id string) (service.Session, *verdict.Observation, error) {
	p, err := r.watchedPane(id)
	if err != nil {
		return service.Session{}, nil, err
	}
	reader, can := p.watcher.source.(service.PaneReader)
	if !can {
		return service.Session{}, nil, ErrNotWatched
	}
	select {
	case p.busy <- struct{}{}:
		defer func() { <-p.busy }()
	case <-ctx.Done():
		return service.Session{}, nil, ctx.Err()
	}
	limited, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	began := time.Now()
	panes, err := reader.ReadPanes(limited, []string{*p.id.Load()})
	switch {
	case ctx.Err() != nil:
		return service.Session{}, nil, ctx.Err()
	case err != nil:
		return service.Session{}, nil, fmt.Errorf("%w: %s", ErrUnread, printable(err.Error()))
	case len(panes) == 0:
		return service.Session{}, nil, ErrUnread
	}
	seen := p.take(ctx, &panes[0], began)
	if seen == nil {
		return service.Session{}, nil, ErrUnread
	}
	state, err := r.Get(id)
	return state, seen, err
}

// keyboard is the only way to a [Typist]. The pane's id there changes when it moves, so ask for each step.
func (r *Registry) keyboard(id string) (typist service.Typist, paneID string, err error) {
	if !r.config.AllowInput {
		return nil, "", ErrInputOff
	}
	p, err := r.watchedPane(id)
	if err != nil {
		return nil, "", err
	}
	typist, can := p.watcher.source.(service.Typist)
	if !can {
		return nil, "", ErrNotWatched
	}
	return typist, *p.id.Load(), nil
}
