// Package herdr reads the panes of a herdr server over its socket. Whoever connects to that socket can
// also type, so this package sends only ping, pane.list and pane.read in the ANSI format, which has no
// side effect. It was written from herdr's source and schema, and has not met a live herdr.
package herdr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/panesense/panesense/service"
)

const (
	// herdr can sleep 100 ms on a connection, so panes are read side by side.
	parallelReads = 64
	readTimeout   = 1500 * time.Millisecond
	// hungPause keeps a pane that does not answer from slowing every poll of the others.
	hungPause = 5 * time.Second
)

// Source is a herdr server. It serves one watcher: Poll is not safe for concurrent use.
type Source struct {
	// Socket is the path of the server's socket. See [DefaultSocket].
	Socket string
	// Log gets herdr's version when it is first reached, and when that changes.
	Log zerolog.Logger

	greeted bool
	version string
	hungAt  map[string]time.Time // by terminal
}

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

// Poll reads every pane whose agent is claude.
func (s *Source) Poll(ctx context.Context) ([]service.Pane, error) {
	if !s.greeted {
		pong, err := s.call(ctx, "ping", struct{}{}, "pong")
		if err != nil {
			return nil, err
		}
		// The protocol number changes often, so it is logged and not checked.
		if version := fmt.Sprint(pong.Version, " ", pong.Protocol); version != s.version {
			s.version = version
			s.Log.Info().Str("version", pong.Version).Int("protocol", pong.Protocol).Msg("reached herdr")
		}
	}
	list, err := s.call(ctx, "pane.list", struct{}{}, "pane_list")
	if s.greeted = err == nil; err != nil {
		return nil, err
	}
	var listed []listedPane
	for _, pane := range list.Panes {
		if pane.Agent == "claude" {
			listed = append(listed, pane)
		}
	}
	return s.readAll(ctx, listed)
}

// readAll leaves a pane that fails unread. Only if all do is the source at fault.
func (s *Source) readAll(ctx context.Context, listed []listedPane) ([]service.Pane, error) {
	panes, failures := make([]service.Pane, len(listed)), make([]error, len(listed))
	hungAt := map[string]time.Time{}
	var reads errgroup.Group
	reads.SetLimit(parallelReads)
	for i, pane := range listed {
		panes[i] = service.Pane{
			ID: pane.ID, Instance: pane.TerminalID, IsClaude: true, Unread: true,
			Location: service.Location{Name: cmp.Or(pane.Label, pane.ID), Directory: pane.Directory},
		}
		if since := s.hungAt[pane.TerminalID]; time.Since(since) < hungPause {
			hungAt[pane.TerminalID] = since
			continue
		}
		reads.Go(func() error {
			panes[i].Screen, failures[i] = s.read(ctx, pane)
			panes[i].Unread = failures[i] != nil
			return nil
		})
	}
	_ = reads.Wait() // each read keeps its own error
	var failure error
	anyRead := false
	for i, err := range failures {
		anyRead = anyRead || !panes[i].Unread
		if errors.Is(err, os.ErrDeadlineExceeded) {
			hungAt[panes[i].Instance] = time.Now()
		}
		// A pane that has closed since the list is missing from the next one.
		if refusal, refused := errors.AsType[*refusalError](err); err != nil && (!refused || refusal.Code != "pane_not_found") {
			failure = err
		}
	}
	if !anyRead && failure != nil {
		s.hungAt = nil
		return nil, failure
	}
	s.hungAt = hungAt
	return panes, nil
}

func (s *Source) read(ctx context.Context, pane listedPane) ([]byte, error) {
	params := readParams{PaneID: pane.ID, Source: "visible", Format: "ansi"}
	// "visible" follows a person who has scrolled up.
	if pane.Scroll.OffsetFromBottom > 0 {
		params.Source, params.Lines = "recent", pane.Scroll.ViewportRows
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	result, err := s.call(ctx, "pane.read", params, "pane_read")
	return []byte(result.Read.Text), err
}
