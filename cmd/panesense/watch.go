package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
)

func watchCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch [PANE...]",
		Short: "Say when a pane needs a person or finishes a turn",
		Long: `Prints one line each time that one of the panes, or any if none is named, comes to need a person or finishes a turn.
It starts with those that need someone now, tells each need once, and goes on after a restart of the server.
With --json, each line is an object.`,
		Example: `  panesense watch
  panesense watch --json | jq -r 'select(.event == "attention") | .session'
  panesense watch --exec ./notify-me`,
	}
	program := cmd.Flags().String("exec", "", "a `PROGRAM` to run for each event, with no shell, and with the event's JSON on its standard input")
	c := newCaller(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, panes []string) error { return c.watch(cmd.Context(), panes, *program) }
	return cmd
}

func (c *caller) watch(ctx context.Context, panes []string, program string) (err error) {
	ctx, stop := untilSignal(ctx)
	defer stop()
	programs, err := newRunner(program, c.stderr)
	if err != nil {
		return err
	}
	defer programs.wait()
	if c.server, err = c.connect(ctx, c.process); err != nil {
		return err
	}
	ids, err := findPanes(ctx, c.server, panes, agentStart)
	if err != nil {
		return err
	}
	var unprinted error
	err = c.followAcrossRestarts(ctx, newLookout(func(news *paneNews) {
		if len(ids) > 0 && !slices.Contains(ids, news.Session) {
			return
		}
		if err := c.printNews(news); err != nil {
			unprinted = err
			stop()
		}
		programs.start(ctx, news)
	}))
	return cmp.Or(unprinted, err)
}

// followAcrossRestarts fails only if the server refuses it at the start, as for want of the token.
func (c *caller) followAcrossRestarts(ctx context.Context, l *lookout) error {
	for isFirst := true; ; isFirst = false {
		err := l.follow(ctx, c.server)
		if _, refused := errors.AsType[*client.Problem](err); refused && isFirst {
			return err
		}
		if ctx.Err() == nil {
			fmt.Fprintf(c.stderr, "panesense watch: %s; trying again\n", inert(err.Error()))
		}
		for c.server = nil; c.server == nil; c.server, _ = c.reconnect(ctx, c.process) {
			if !pause(ctx, time.Second) {
				return nil
			}
		}
	}
}

// printNews starts a line with three words for scripts: the pane, what has happened, and the id of its dialog or turn.
func (c *caller) printNews(news *paneNews) error {
	if c.asJSON {
		return printIndented(c.stdout, news, "")
	}
	what, id, detail := "finished", "-", ""
	if news.Attention != nil {
		what = string(news.Attention.Reason)
	}
	switch turn := news.Turn; {
	case news.Dialog != nil:
		id, detail = news.DialogID, summaryOf(news.Dialog)
	case turn == nil:
		detail = news.Draft
	case turn.Failure != nil:
		id, detail = turn.ID, string(turn.Result)+": "+turn.Failure.Message
	default:
		id, detail = turn.ID, strings.TrimSuffix(string(turn.Result)+": "+turn.Response, ": ")
	}
	if news.Pane != nil && news.Pane.Name != "" {
		id += " [" + news.Pane.Name + "]"
	}
	_, err := fmt.Fprintln(c.stdout, oneLine(fmt.Sprint(paneName(news.Session), " ", what, " ", id, " ", excerpt(detail))))
	return err
}
