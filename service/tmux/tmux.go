// Package tmux reads the panes of a tmux server, and can type into them. To read, it runs only list-panes,
// display-message and capture-pane. It never starts a server.
package tmux

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/panesense/panesense/service"
)

// Source is a tmux server. The zero value is the one that a plain tmux command would reach.
type Source struct {
	// Socket is the path of the server's socket.
	Socket string

	reached atomic.Bool
}

var (
	_ service.Typist        = (*Source)(nil)
	_ service.ModeLeaver    = (*Source)(nil)
	_ service.HistoryReader = (*Source)(nil)
)

// Origin is tmux.
func (*Source) Origin() service.Origin { return service.OriginTmux }

// Poll reads every pane, with one process for the list and one for each 100 screens.
func (s *Source) Poll(ctx context.Context) ([]service.Pane, error) {
	panes, err := s.poll(ctx)
	if says(err, hungUp) && s.reached.Load() { // it may have exited in mid-poll
		panes, err = s.poll(ctx)
	}
	if s.hasExited(err) {
		return nil, nil
	}
	return panes, err
}

func (s *Source) poll(ctx context.Context) ([]service.Pane, error) {
	panes, err := s.list(ctx)
	if err != nil {
		return nil, err
	}
	s.reached.Store(true)
	var live []*service.Pane
	for i := range panes {
		if panes[i].Unread {
			live = append(live, &panes[i])
		}
	}
	err = s.capture(ctx, live, query{mark: newMark()})
	if errors.Is(err, errHookOutput) {
		for _, pane := range live {
			*pane = service.Pane{ID: pane.ID, Instance: pane.Instance, Unread: true}
		}
		err = s.capture(ctx, live, query{mark: newMark(), describe: true})
	}
	if err != nil {
		return nil, err
	}
	return panes, nil
}

// ReadPanes reads up to 20 panes with one process.
func (s *Source) ReadPanes(ctx context.Context, ids []string) ([]service.Pane, error) {
	return s.read(ctx, ids, 0)
}

// ReadHistory reads a pane with the rows that have scrolled off it.
func (s *Source) ReadHistory(ctx context.Context, id string) (service.Pane, error) {
	const historyRows = 10_000
	panes, err := s.read(ctx, []string{id}, historyRows)
	if len(panes) == 1 && !panes[0].HasHistory {
		// The rows above a fullscreen program are not its own, but those of the shell that started it.
		panes, err = s.read(ctx, []string{id}, 0)
	}
	if err != nil {
		return service.Pane{}, err
	}
	if len(panes) == 0 {
		return service.Pane{}, errors.New("tmux: the pane has closed")
	}
	return panes[0], nil
}

func (s *Source) read(ctx context.Context, ids []string, historyRows int) ([]service.Pane, error) {
	var asked []*service.Pane
	for _, id := range ids {
		if isPaneID(id) {
			asked = append(asked, &service.Pane{ID: id, Unread: true})
		}
	}
	if err := s.capture(ctx, asked, query{mark: newMark(), describe: true, historyRows: historyRows}); s.hasExited(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var panes []service.Pane
	for _, pane := range asked {
		if !pane.Unread {
			s.reached.Store(true)
			panes = append(panes, *pane)
		}
	}
	return panes, nil
}

// hasExited tells a server that went with its last pane, which is no fault, from one that was never there.
func (s *Source) hasExited(err error) bool {
	return says(err, "no server running") && s.reached.Load()
}
