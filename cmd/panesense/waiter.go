package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/service"
)

const exitCodesHelp = `
Exit codes:
  0  a whole reply, or the condition holds
  1  an error, such as no server        2  a mistake in the command line
  3  a dialog waits for an answer       4  the reply is printed, but some of it is missing
  5  the turn ended without success     6  the time ran out`

// waiter is what ask and wait share: a server, a deadline, and the way from a turn to output and an exit code.
type waiter struct {
	*caller
	timeout  time.Duration
	deadline time.Time
}

func newWaiter(p *process, cmd *cobra.Command) *waiter {
	w := &waiter{}
	durationFlag(cmd.Flags(), &w.timeout, "timeout", 30*time.Minute, "the `DURATION` after which to stop waiting; the agent goes on")
	w.caller = newCaller(p, cmd)
	return w
}

// connect starts the clock, and waits for the server and the sessions to exist.
func (w *waiter) connect(ctx context.Context, ids ...string) (err error) {
	if w.server, err = w.remote.connect(ctx, w.process); err != nil {
		return err
	}
	w.deadline = time.Now().Add(w.timeout)
	for _, id := range ids {
		if err := awaitSession(ctx, w.server, id, w.timeout); err != nil {
			return err
		}
	}
	return nil
}

// nextWait is the time that is left, up to the longest that the server takes in one request.
func (w *waiter) nextWait() time.Duration {
	return min(max(time.Until(w.deadline), time.Millisecond), time.Hour)
}

// finish waits on while there is time, and then prints the turn.
func (w *waiter) finish(ctx context.Context, id string, turn client.Turn) error {
	for turn.Wait == service.WaitTimeout && time.Now().Before(w.deadline) {
		hide := w.showProgress(ctx, id)
		later, err := w.server.WaitTurn(ctx, id, turn.ID, w.nextWait())
		hide()
		if err != nil {
			return err
		}
		turn = later
	}
	var err error
	if w.asJSON {
		err = printJSON(w.stdout, turn)
	} else if hasAnswer(&turn) {
		err = printReply(w.stdout, turn.Response)
	}
	return cmp.Or(err, w.outcome(ctx, id, &turn))
}

// hasAnswer is also true of a command that has run, as that is all that was asked for.
func hasAnswer(turn *client.Turn) bool {
	ended := turn.Wait == service.WaitMatched && !turn.Continues
	return ended && (turn.Result == service.ResultSuccess || turn.Result == service.ResultCommand)
}

// outcome is nil for a whole answer. Otherwise it has the exit code, and says what to do next.
func (w *waiter) outcome(ctx context.Context, id string, turn *client.Turn) error {
	resume := w.remote.commandLine("wait", paneName(id), "--turn", turn.ID)
	switch {
	case hasAnswer(turn) && turn.ResponseTruncated:
		return exit(exitCut, "some of the reply is missing, as the screen never showed all of it. "+
			"For exact replies of any length, start the agent with its hooks: see \"panesense hooks --help\"")
	case hasAnswer(turn):
		return nil
	case turn.Wait == service.WaitDialog:
		return exit(exitDialog, "the agent waits for an answer. Give it, and go on to the reply:\n  %s\n  %s", w.showDialog(ctx, id), resume)
	case turn.Wait == service.WaitTimeout && turn.Failure != nil:
		return exit(exitTimeout, "%s. The agent will go on by itself, so do not ask again. Wait on:\n  %s", oneLine(turn.Failure.Message), resume)
	case turn.Wait == service.WaitTimeout:
		return exit(exitTimeout, "no reply after %s. Wait on, or stop the turn:\n  %s\n  %s",
			w.timeout, resume, w.remote.commandLine("interrupt", paneName(id)))
	case turn.Continues && turn.Wait == service.WaitMatched:
		return exit(exitNoSuccess, "the agent said that it would go on by itself, and no later turn could be tied to this one. "+
			"Look at the pane for the answer: to ask again may do the work twice")
	case turn.Failure != nil:
		return exit(exitNoSuccess, "the turn failed (%s): %s. Ask again once that is put right", turn.Failure.Kind, oneLine(turn.Failure.Message))
	case turn.State == service.TurnFinished && turn.Result != service.ResultSuccess:
		return exit(exitNoSuccess, "the turn's result is %s, so it has no reply. Look at the pane before you ask again: some of the work may be done", turn.Result)
	}
	return fmt.Errorf("the wait ended as %s, with no reply yet. Look at the pane and the server, then wait on:\n  %s", turn.Wait, resume)
}

// showDialog prints a session's dialog beside the advice, and returns the command that answers it.
func (w *waiter) showDialog(ctx context.Context, id string) string {
	session, err := w.server.Session(ctx, id)
	if err == nil && session.Verdict.Dialog != nil {
		printDialog(w.stderr, session.Verdict.Dialog)
	}
	return w.remote.commandLine("answer", paneName(id), cmp.Or(session.DialogID, "DIALOG_ID"), "NUMBER")
}

// showProgress keeps a line on a terminal that says what the agent is doing, until hide is called.
func (w *waiter) showProgress(ctx context.Context, id string) (hide func()) {
	if !isTerminal(w.stderr) || w.getenv("TERM") == "dumb" {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var drawing sync.WaitGroup
	drawing.Go(func() { drawProgress(ctx, w.stderr, w.server, id) })
	return func() {
		cancel()
		drawing.Wait()
	}
}

func drawProgress(ctx context.Context, out io.Writer, server *client.Client, id string) {
	const erase, noWrap, wrap = "\r\x1b[K", "\x1b[?7l", "\x1b[?7h"
	defer fmt.Fprint(out, erase)
	for began, ticks := time.Now(), time.Tick(300*time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if session, err := server.Session(ctx, id); err == nil {
			line := fmt.Sprint(paneName(id), " ", time.Since(began).Truncate(time.Second), " ", stateOf(&session), " ", session.Verdict.Turn.StatusText)
			fmt.Fprint(out, erase, noWrap, oneLine(line), wrap)
		}
	}
}
