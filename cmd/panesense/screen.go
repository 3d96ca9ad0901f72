package main

import (
	"context"

	"github.com/spf13/cobra"
)

func screenCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "screen PANE", Args: takes(1, 1),
		Short:   "Print what a pane shows",
		Long:    "Captures a watched pane now, and prints its text. With --json, the rows also have their styles.",
		Example: "  panesense screen %3",
	}
	c := newCaller(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.screen(cmd.Context(), args[0]) }
	return cmd
}

func (c *caller) screen(ctx context.Context, pane string) error {
	id, err := c.reach(ctx, pane)
	if err != nil {
		return err
	}
	screen, err := c.server.Screen(ctx, id, c.asJSON)
	switch {
	case err != nil:
		return err
	case c.asJSON:
		return printJSON(c.stdout, screen)
	}
	return printReply(c.stdout, screen.Text)
}
