package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/service"
)

// waiter is what ask and wait share: a deadline, and what a wait for a turn goes on through.
type waiter struct {
	*replier
	timeout             time.Duration
	deadline            time.Time
	patient, background bool
}

func newWaiter(p *process, cmd *cobra.Command) *waiter {
	w, flags := &waiter{}, cmd.Flags()
	durationFlag(flags, &w.timeout, "timeout", 30*time.Minute, "the `DURATION` after which to stop waiting; the agent goes on")
	flags.BoolVar(&w.patient, "patient", false, "at a dialog, say so and keep waiting for someone else to answer it")
	flags.BoolVar(&w.background, "background", false, "also wait for the turns that the turn's background shells wake")
	w.replier = newReplier(p, cmd)
	cmd.PreRun = func(*cobra.Command, []string) {
		w.deadline = time.Now().Add(w.timeout)
		for _, option := range w.options() {
			w.waitFlags = append(w.waitFlags, "--"+string(option))
		}
	}
	return w
}

func (w *waiter) options() (options []client.Option) {
	if w.patient {
		options = append(options, client.Patient)
	}
	if w.background {
		options = append(options, client.Background)
	}
	return options
}

// nextWait is the time that is left, up to the longest that the server takes in one request.
func (w *waiter) nextWait() time.Duration {
	return min(max(time.Until(w.deadline), time.Millisecond), time.Hour)
}

// waitOn takes a long poll's outcome, and goes on waiting while there is time.
func (w *waiter) waitOn(ctx context.Context, id string, turn client.Turn) (_ client.Turn, err error) {
	for err == nil && turn.Wait == service.WaitTimeout && time.Now().Before(w.deadline) {
		turn, err = w.server.WaitTurn(ctx, id, turn.ID, w.nextWait(), w.options()...)
	}
	return turn, err
}
