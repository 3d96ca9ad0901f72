// Package panetest is a source whose panes play a small Claude Code, for tests that type and need no real agent.
//
//	pane := &panetest.Pane{ID: "1"}
//	watcher.Start(ctx, panetest.Source{pane}, watch.Options{})
package panetest

import (
	"context"
	"fmt"
	"slices"

	"github.com/panesense/panesense/service"
)

// Source stands in for tmux.
type Source []*Pane

// Origin is tmux's.
func (Source) Origin() service.Origin { return service.OriginTmux }

// Poll draws every pane.
func (s Source) Poll(context.Context) (captures []service.Pane, _ error) {
	for _, pane := range s {
		captures = append(captures, pane.capture())
	}
	return captures, nil
}

// ReadPanes draws some panes.
func (s Source) ReadPanes(ctx context.Context, ids []string) ([]service.Pane, error) {
	captures, err := s.Poll(ctx)
	return slices.DeleteFunc(captures, func(capture service.Pane) bool { return !slices.Contains(ids, capture.ID) }), err
}

// Paste puts text in a pane's box.
func (s Source) Paste(_ context.Context, id, text string) error {
	return s.send(id, func(pane *Pane) { pane.insert(text) }, text)
}

// Press sends a pane keys.
func (s Source) Press(_ context.Context, id string, keys ...string) error {
	return s.send(id, func(pane *Pane) {
		for _, key := range keys {
			pane.press(key)
		}
	}, keys...)
}

func (s Source) send(id string, take func(*Pane), inputs ...string) error {
	at := slices.IndexFunc(s, func(pane *Pane) bool { return pane.ID == id })
	if at < 0 {
		return fmt.Errorf("no pane %s", id)
	}
	s[at].Do(func(pane *Pane) {
		pane.inputs = append(pane.inputs, inputs...)
		take(pane)
	})
	return nil
}
