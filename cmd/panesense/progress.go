package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/service"
)

const eraseLine = "\r\x1b[K"

// showProgress says on standard error what holds up a wait on some panes, or on all, until hide is called.
func (w *waiter) showProgress(ctx context.Context, tellsDialogs bool, ids ...string) (hide func()) {
	ctx, cancel := context.WithCancel(ctx)
	var showing sync.WaitGroup
	hasLine := len(ids) == 1 && isTerminal(w.stderr) && w.getenv("TERM") != "dumb"
	if hasLine {
		showing.Go(func() { drawProgress(ctx, w.stderr, w.server, ids[0]) })
	}
	if tellsDialogs {
		showing.Go(func() { w.tellDialogs(ctx, ids, hasLine) })
	}
	return func() {
		cancel()
		showing.Wait()
	}
}

// tellDialogs shows each dialog that the wait outlasts, once.
func (w *waiter) tellDialogs(ctx context.Context, ids []string, hasLine bool) {
	only, told := "", map[string]string{}
	if len(ids) == 1 {
		only = ids[0]
	}
	// If the server has gone, the wait itself says so.
	_ = w.server.Follow(ctx, only, func(event service.Event) {
		session := event.Session
		if session == nil || session.Verdict.Dialog == nil || session.DialogID == told[session.ID] || len(ids) > 0 && !slices.Contains(ids, session.ID) {
			return
		}
		// A dialog in the turn itself ends a wait that is not patient, which then shows it.
		if !w.patient && !pause(ctx, 500*time.Millisecond) {
			return
		}
		told[session.ID] = session.DialogID
		var notice strings.Builder
		if hasLine {
			notice.WriteString(eraseLine)
		}
		printDialog(&notice, session.Verdict.Dialog)
		fmt.Fprintf(&notice, "panesense: waiting for someone to answer that dialog, in the pane or with:\n  %s\n", w.answerLine(session.ID, session.DialogID))
		fmt.Fprint(w.stderr, notice.String())
	})
}

// drawProgress keeps a line on a terminal that says what the agent is doing.
func drawProgress(ctx context.Context, out io.Writer, server *client.Client, id string) {
	const noWrap, wrap = "\x1b[?7l", "\x1b[?7h"
	defer fmt.Fprint(out, eraseLine)
	for began := time.Now(); pause(ctx, 300*time.Millisecond); {
		if session, err := server.Session(ctx, id); err == nil {
			line := fmt.Sprint(paneName(id), " ", time.Since(began).Truncate(time.Second), " ", stateOf(&session), " ", session.Verdict.Turn.StatusText)
			fmt.Fprint(out, eraseLine, noWrap, oneLine(line), wrap)
		}
	}
}

// pause is false if the context ends first.
func pause(ctx context.Context, span time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(span):
		return true
	}
}
