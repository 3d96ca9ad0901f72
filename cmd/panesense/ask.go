package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector/verdict"
)

func askCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "ask PANE [PROMPT] [-]", Args: takes(1, 3),
		Short: "Submit a prompt, and print the reply",
		Long: `Submits a prompt once the pane is free, waits for the agent, and prints its reply. With no PROMPT, it reads one
from standard input. With a PROMPT and a -, it sends both. A PANE is %3, herdr:w1:p2, or a name that ls shows.
The server needs --allow-input.
` + exitCodesHelp,
		Example: `  panesense ask %3 'run the tests'
  git diff | panesense ask api 'Review this' -
  panesense ask %3 -- '-v is ignored: find out why'`,
	}
	var prompt client.Prompt
	cmd.Flags().BoolVar(&prompt.Command, "command", false, "allow a prompt that the agent runs as a command, such as /clear or !make")
	cmd.Flags().StringVar(&prompt.Key, "idempotency-key", "", "a `KEY` whose repeat gives the first ask's turn, and types nothing (default: a random one)")
	w := newWaiter(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return w.ask(cmd.Context(), args[0], args[1:], prompt) }
	return cmd
}

func (w *waiter) ask(ctx context.Context, pane string, args []string, prompt client.Prompt) (err error) {
	reading, cancel := context.WithDeadline(ctx, w.deadline)
	defer cancel()
	if prompt.Text, err = readPrompt(reading, w.process, args); err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	if w.server, err = w.connect(ctx, w.process); err != nil {
		return err
	}
	id, err := findPane(ctx, w.server, pane, w.nextWait())
	if errors.Is(err, noPaneError(pane)) && prompt.Key != "" {
		// The first ask with that key may have had its turn before the pane closed.
		if turn, err := w.server.Ask(ctx, sessionID(pane), prompt, time.Millisecond); err == nil {
			return w.report(ctx, sessionID(pane), &turn)
		}
	}
	if err != nil {
		return err
	}
	prompt.Key = cmp.Or(prompt.Key, rand.Text())
	hide := w.showProgress(ctx, true, id)
	turn, err := w.server.Ask(ctx, id, prompt, w.nextWait(), w.options()...)
	if err == nil {
		turn, err = w.waitOn(ctx, id, turn)
	}
	hide()
	if err != nil {
		return w.explainRefusal(ctx, id, prompt.Key, err)
	}
	return w.report(ctx, id, &turn)
}

// explainRefusal says what an ask that gave no turn has left behind.
func (w *waiter) explainRefusal(ctx context.Context, id, key string, err error) error {
	problem, refused := errors.AsType[*client.Problem](err)
	if !refused {
		return fmt.Errorf("%w; if the prompt was submitted, its turn goes on. To get that turn without typing the prompt twice, "+
			"ask again with --idempotency-key %s", err, key)
	}
	if w.asJSON {
		_ = printJSON(w.stdout, problem) // the refusal is the error that matters
	}
	switch {
	case problem.Status != http.StatusConflict || problem.Reason == "" || problem.Step != "" && problem.Step != "wait":
		return err
	case problem.Reason == verdict.ReasonDialog:
		return exit(exitDialog, "nothing was typed, as a dialog is open. Answer it, and ask again:\n  %s", w.showDialog(ctx, id))
	case time.Now().Before(w.deadline):
		return err
	}
	return exit(exitTimeout, "%s was not free in time (%s), so nothing was typed: look at it, or ask again with a longer --timeout",
		paneName(id), problem.Reason)
}
