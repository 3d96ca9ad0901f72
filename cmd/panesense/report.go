package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// reportLimit leaves the rest of a second for the process to start and end.
const reportLimit = 700 * time.Millisecond

// reportCommand never fails: Claude Code takes a hook's output for context, and its exit code 2 for a refusal.
func reportCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [JSON]",
		Short: "The command that those settings run",
		Long: `Posts what an agent's hook sends, from the last argument or standard input, to the session of the pane in which
it runs. It must never hold up the agent, so it prints nothing, and exits with 0 within a second whatever happens.
"panesense hooks" prints the settings that run it.`,
		PersistentPreRun: func(*cobra.Command, []string) {}, // a bad variable must not fail it either
	}
	var server remote
	server.addFlags(cmd)
	verbose := cmd.Flags().Bool("verbose", false, "say on standard error why a report was not taken")
	forgive := func(err error) {
		if *verbose && err != nil {
			fmt.Fprintln(p.stderr, "panesense report:", inert(err.Error()))
		}
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		forgive(err)
		return nil
	})
	cmd.Run = func(cmd *cobra.Command, args []string) {
		ctx, cancel := context.WithTimeoutCause(cmd.Context(), reportLimit, fmt.Errorf("gave up after %s", reportLimit))
		defer cancel()
		err := readVariables(cmd, p.getenv)
		if err == nil {
			err = postReport(ctx, &server, args, p)
		}
		forgive(err)
	}
	return cmd
}

func postReport(ctx context.Context, to *remote, args []string, p *process) (err error) {
	const longest = 64 << 20
	var sent []byte
	if len(args) > 0 {
		sent = []byte(args[len(args)-1])
	} else if sent, err = readUntilDone(ctx, io.LimitReader(p.stdin, longest)); err != nil {
		return err
	}
	ids := ownSessions(p.getenv)
	if len(ids) == 0 {
		return errors.New("neither TMUX_PANE nor HERDR_PANE_ID is set")
	}
	server, err := to.client(p.getenv)
	if err != nil {
		return err
	}
	posted := make(chan error, len(ids))
	for _, id := range ids {
		go func() {
			// TMUX is the socket, the server's pid and the session's number.
			if fields := strings.Split(p.getenv("TMUX"), ","); len(fields) >= 3 && strings.HasPrefix(id, "tmux:") {
				posted <- server.ReportFromTmux(ctx, id, fields[len(fields)-2], sent)
			} else {
				posted <- server.Report(ctx, id, sent)
			}
		}()
	}
	for range ids {
		err = errors.Join(err, <-posted)
	}
	return err
}

// readUntilDone gives up on an input that stays open. The read itself cannot be cancelled, and ends with the process.
func readUntilDone(ctx context.Context, input io.Reader) ([]byte, error) {
	var read []byte
	done := make(chan error, 1)
	go func() {
		var err error
		read, err = io.ReadAll(input)
		done <- err
	}()
	select {
	case err := <-done:
		return read, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
