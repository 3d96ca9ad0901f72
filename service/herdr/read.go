package herdr

import (
	"context"
	"errors"
	"maps"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/panesense/panesense/service"
)

const (
	// herdr can sleep 100 ms on a connection, so panes are read side by side.
	parallelReads = 64
	// A read that takes longer than this is taken to be held, and the other panes do not wait for it.
	leastPatience = 500 * time.Millisecond
	mostPatience  = 1500 * time.Millisecond
	// While another client reads a fullscreen pane's history, herdr holds our reads of it for up to 20 s.
	longestHold = 25 * time.Second
)

var (
	errHeld = errors.New("herdr: pane.read: held back")
	errHung = errors.New("herdr: pane.read: no answer for longer than herdr holds a read back")
)

// overdueRead stays open, so that its answer tells when the hold is over. No other is sent until then.
type overdueRead struct {
	since time.Time
	// pending has its outcome, once it has one.
	pending <-chan reading
}

type reading struct {
	screen []byte
	shell  processInfo
	err    error
}

// readAll leaves a pane that fails unread. Only if all do is the source at fault.
func (s *Source) readAll(ctx context.Context, listed []listedPane, rows int, patience time.Duration) ([]service.Pane, error) {
	readings := make([]reading, len(listed))
	var reads errgroup.Group
	reads.SetLimit(parallelReads)
	for i := range listed {
		reads.Go(func() error {
			readings[i] = s.read(ctx, &listed[i], rows, patience)
			if readings[i].err == nil {
				readings[i].shell = s.shellOf(ctx, &listed[i], patience)
			}
			return nil
		})
	}
	_ = reads.Wait() // each read keeps its own error
	panes := make([]service.Pane, len(listed))
	var failure error
	answers := false
	for i, read := range readings {
		panes[i] = listed[i].unread()
		switch refusal, refused := errors.AsType[*refusalError](read.err); {
		case read.err == nil:
			panes[i].Screen = read.screen
			panes[i].PID, panes[i].TTY = read.shell.PID, read.shell.TTY
			panes[i].Unread = false
			answers = true
		case errors.Is(read.err, errHeld):
			panes[i].Held = true
		case refused && refusal.Code == "pane_not_found": // it has closed or moved, and the next list will say which
		default:
			failure = read.err
		}
	}
	if !answers && failure != nil {
		return nil, failure
	}
	return panes, ctx.Err()
}

// read waits no longer than its patience, and not at all for a pane that is known to be held.
func (s *Source) read(ctx context.Context, pane *listedPane, rows int, patience time.Duration) reading {
	since, isHeld := s.checkOverdue(pane.TerminalID)
	if isHeld {
		return unanswered(since)
	}
	outcome := make(chan reading, 1)
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestHold)
		defer cancel()
		result, err := s.call(ctx, "pane.read", pane.readParams(rows), "pane_read")
		if err != nil && ctx.Err() != nil {
			err = errHung
		}
		outcome <- reading{screen: []byte(result.Read.Text), err: err}
	}()
	select {
	case read := <-outcome:
		return read
	case <-ctx.Done():
		return reading{err: ctx.Err()}
	case <-time.After(patience):
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.overdue == nil {
		s.overdue = map[string]*overdueRead{}
	}
	s.overdue[pane.TerminalID] = &overdueRead{since, outcome}
	return unanswered(since)
}

// checkOverdue returns since when a terminal has given no answer, and whether a read of it is still open.
func (s *Source) checkOverdue(terminal string) (since time.Time, isOpen bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	overdue := s.overdue[terminal]
	if overdue == nil {
		return time.Now(), false
	}
	select {
	case late := <-overdue.pending: // its screen is too old to use
		delete(s.overdue, terminal)
		if errors.Is(late.err, errHung) {
			return overdue.since, false
		}
		return time.Now(), false
	default:
		return overdue.since, true
	}
}

func unanswered(since time.Time) reading {
	if time.Since(since) < longestHold {
		return reading{err: errHeld}
	}
	return reading{err: errHung}
}

func (s *Source) forgetAllBut(listed []listedPane) {
	s.mu.Lock()
	defer s.mu.Unlock()
	stays := make(map[string]bool, len(listed))
	for i := range listed {
		stays[listed[i].TerminalID] = true
	}
	maps.DeleteFunc(s.overdue, func(terminal string, _ *overdueRead) bool { return !stays[terminal] })
	maps.DeleteFunc(s.shells, func(terminal string, _ processInfo) bool { return !stays[terminal] })
}

func (pane *listedPane) readParams(rows int) readParams {
	params := readParams{PaneID: pane.ID, Source: "recent", Format: "ansi"}
	switch {
	case rows > 0 && pane.Scroll.HistoryRows > 0:
		params.Lines = rows
	case pane.Scroll.OffsetFromBottom > 0: // "visible" follows a person who has scrolled up
		params.Lines = pane.Scroll.ViewportRows
	default:
		params.Source = "visible"
	}
	return params
}
