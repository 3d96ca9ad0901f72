package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector/verdict"
)

func askCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "ask PANE [PROMPT]", Args: takes(1, 2),
		Short: "Submit a prompt, and print the reply",
		Long: `Submits a prompt once the pane is free, waits for the agent, and prints its reply. With no PROMPT, it reads one
from standard input. A PANE is %3, tmux:3 or herdr:w1:p2. The server needs --allow-input.
` + exitCodesHelp,
		Example: `  panesense ask %3 'run the tests'
  git diff | panesense ask %3
  panesense ask %3 -- '-v is ignored: find out why'`,
	}
	var prompt client.Prompt
	cmd.Flags().BoolVar(&prompt.Command, "command", false, "allow a leading / or !, which the agent runs as a command")
	cmd.Flags().StringVar(&prompt.Key, "idempotency-key", "", "a `KEY` whose repeat gives the first ask's turn, and types nothing (default: a random one)")
	w := newWaiter(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return w.ask(cmd.Context(), args[0], args[1:], prompt) }
	return cmd
}

func (w *waiter) ask(ctx context.Context, pane string, words []string, prompt client.Prompt) (err error) {
	if prompt.Text, err = readPrompt(words, w.stdin); err != nil {
		return err
	}
	if prompt.Key == "" {
		prompt.Key = rand.Text()
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	id := sessionID(pane)
	if err := w.connect(ctx, id); err != nil {
		return err
	}
	hide := w.showProgress(ctx, id)
	turn, err := w.server.Ask(ctx, id, prompt, w.nextWait())
	hide()
	if err != nil {
		return w.explainRefusal(ctx, id, prompt.Key, err)
	}
	return w.finish(ctx, id, turn)
}

func readPrompt(args []string, stdin io.Reader) (string, error) {
	const longest = 8 << 20
	text := strings.Join(args, "")
	if len(args) == 0 && !isTerminal(stdin) || text == "-" {
		read, err := io.ReadAll(io.LimitReader(stdin, longest+1))
		if err != nil {
			return "", fmt.Errorf("cannot read the prompt: %w", err)
		}
		if len(read) > longest {
			return "", errors.New("the prompt is too long: put it in a file, and ask the agent to read that")
		}
		// A file's line ends and byte order mark are not part of what it says.
		text = strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(string(read), "\ufeff"), "\r\n", "\n"), "\n")
	}
	if !utf8.ValidString(text) {
		return "", errors.New("the prompt is not UTF-8, so nothing was typed")
	}
	if strings.TrimSpace(text) == "" {
		return "", misuse("no prompt: give one after the pane, in quotes, or on standard input")
	}
	return text, nil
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
