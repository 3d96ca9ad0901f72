package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
)

func lsCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "ls", Args: takes(0, 0),
		Short: "List the panes, and what each is doing",
		Long: `Lists the panes that a server knows: each one's agent, state, directory and name, why it needs a person, whether its
replies are the agent's own text or read off the screen, and the dialog that is open in it.
It exits with 1 if tmux or herdr cannot be read, as the list may then be out of date.`,
	}
	c := newCaller(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return c.ls(cmd.Context()) }
	return cmd
}

func (c *caller) ls(ctx context.Context) error {
	server, err := c.connect(ctx, c.process)
	if err != nil {
		return err
	}
	list, err := server.Sessions(ctx)
	if err != nil {
		return err
	}
	if c.asJSON {
		err = printJSON(c.stdout, list)
	} else {
		err = printTable(c.stdout, list.Sessions)
	}
	return errors.Join(err, sourceErrors(list))
}

func sourceErrors(list client.List) (err error) {
	for _, source := range list.Sources {
		if !source.OK {
			err = errors.Join(err, fmt.Errorf("the server cannot read %s (%s)", source.Origin, source.Error))
		}
	}
	return err
}
