// Package herdr reads the panes of a herdr server over its socket, and can type into them. To read, it sends
// only ping, pane.list, pane.process_info and pane.read in the ANSI format, which has no side effect. It was written
// from herdr's source and schema, and has not met a live herdr.
package herdr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/service"
)

// Source is a herdr server. It serves one watcher: its other methods can be called beside Poll, but not Poll itself.
type Source struct {
	// Socket is the path of the server's socket. See [DefaultSocket].
	Socket string
	// Log gets herdr's version when it is first reached, and when that changes.
	Log zerolog.Logger

	greeted bool
	version string

	mu sync.Mutex
	// overdue has the terminals whose reads herdr keeps back.
	overdue map[string]*overdueRead
	// shells has the first process of each terminal, which never changes.
	shells map[string]processInfo
}

var (
	_ service.Typist        = (*Source)(nil)
	_ service.HistoryReader = (*Source)(nil)
)

// DefaultSocket is where herdr itself puts its socket, given the environment.
func DefaultSocket(getenv func(string) string) string {
	dir := filepath.Join(cmp.Or(getenv("XDG_CONFIG_HOME"), filepath.Join(getenv("HOME"), ".config")), "herdr")
	if name := getenv("HERDR_SESSION"); name != "" && name != "default" {
		dir = filepath.Join(dir, "sessions", name)
	}
	return cmp.Or(getenv("HERDR_SOCKET_PATH"), filepath.Join(dir, "herdr.sock"))
}

// Origin is herdr.
func (*Source) Origin() service.Origin { return service.OriginHerdr }

// Poll reads every pane, as herdr does not know of an agent that runs under a wrapper.
func (s *Source) Poll(ctx context.Context) ([]service.Pane, error) {
	if !s.greeted {
		if err := s.greet(ctx); err != nil {
			return nil, err
		}
	}
	panes, err := s.look(ctx, nil, 0)
	s.greeted = err == nil
	return panes, err
}

// greet logs the protocol number and does not check it, as it changes often.
func (s *Source) greet(ctx context.Context) error {
	pong, err := s.call(ctx, "ping", struct{}{}, "pong")
	if version := fmt.Sprint(pong.Version, " ", pong.Protocol); err == nil && version != s.version {
		s.version = version
		s.Log.Info().Str("version", pong.Version).Int("protocol", pong.Protocol).Msg("reached herdr")
	}
	return err
}

// ReadPanes reads some panes. It lists them first, as only the list says whether a person has scrolled one.
func (s *Source) ReadPanes(ctx context.Context, ids []string) ([]service.Pane, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return s.look(ctx, ids, 0)
}

// ReadHistory reads a pane's last 1,000 rows, which is the most that herdr gives.
func (s *Source) ReadHistory(ctx context.Context, id string) (service.Pane, error) {
	const rows = 1000
	panes, err := s.look(ctx, []string{id}, rows)
	switch {
	case err != nil:
		return service.Pane{}, err
	case len(panes) == 0 || panes[0].Unread:
		return service.Pane{}, errors.New("herdr: the pane has closed, or its reads are held back")
	}
	return panes[0], nil
}

// look lists and reads the panes with these ids, or all if ids is nil. Rows, unless 0, reaches into history.
func (s *Source) look(ctx context.Context, ids []string, rows int) ([]service.Pane, error) {
	began := time.Now()
	list, err := s.call(ctx, "pane.list", struct{}{}, "pane_list")
	if err != nil {
		return nil, err
	}
	listed := list.Panes
	if ids == nil {
		s.forgetAllBut(listed)
	} else {
		listed = slices.DeleteFunc(listed, func(pane listedPane) bool { return !slices.Contains(ids, pane.ID) })
	}
	// The list shows how quick herdr is just now.
	patience := min(leastPatience+5*time.Since(began), mostPatience)
	panes, err := s.readAll(ctx, listed, rows, patience)
	for i := range panes {
		panes[i].At = began // its title is from the list
	}
	return panes, err
}

func (pane *listedPane) unread() service.Pane {
	return service.Pane{
		ID: pane.ID, Instance: pane.TerminalID, Terminal: pane.TerminalID, Unread: true,
		Title: pane.Title, HasHistory: pane.Scroll.HistoryRows > 0,
		Location: service.Location{Name: cmp.Or(pane.Label, pane.ID), Directory: cmp.Or(pane.Directory, pane.ShellDirectory)},
	}
}
