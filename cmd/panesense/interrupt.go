package main

import (
	"github.com/spf13/cobra"

	"github.com/panesense/panesense/service"
)

func interruptCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "interrupt PANE", Args: takes(1, 1),
		Short:   "Stop a running turn",
		Long:    "Stops the turn that runs in a pane. With none running, it sends no key and exits with 1. The server needs --allow-input.",
		Example: "  panesense interrupt %3",
	}
	c := newCaller(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return c.act(cmd.Context(), args[0], func(id string) (service.Session, error) { return c.server.Interrupt(cmd.Context(), id) })
	}
	return cmd
}
