package main

import (
	"github.com/spf13/cobra"

	"github.com/panesense/panesense/service"
)

func dismissCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "dismiss PANE", Args: takes(1, 1),
		Short: "Bring a pane back to its input box",
		Long: `Closes a menu, a viewer or help, scrolls to the end, and leaves vim's NORMAL mode. It answers no permission, question
or plan. A pane that is at its box already gets no key. The server needs --allow-input.`,
		Example: `  panesense dismiss %3
  panesense dismiss %3 --draft 'fix the si'`,
	}
	draft := cmd.Flags().String("draft", "", "also clear the box, if this is its `TEXT`")
	c := newCaller(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return c.act(cmd.Context(), args[0], func(id string) (service.Session, error) { return c.server.Dismiss(cmd.Context(), id, *draft) })
	}
	return cmd
}
