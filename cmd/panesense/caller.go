package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/service"
)

// caller is a command that calls the server, and can print its reply as JSON.
type caller struct {
	*process
	remote
	asJSON bool
	server *client.Client
}

func newCaller(p *process, cmd *cobra.Command) *caller {
	c := &caller{process: p}
	cmd.Flags().BoolVar(&c.asJSON, "json", false, "print the server's reply as JSON")
	c.addFlags(cmd)
	return c
}

// reach connects, and finds the session of a pane.
func (c *caller) reach(ctx context.Context, pane string) (id string, err error) {
	if c.server, err = c.connect(ctx, c.process); err != nil {
		return "", err
	}
	return lookUpPane(ctx, c.server, pane)
}

// act does one thing to a pane, and prints nothing unless JSON is asked for.
func (c *caller) act(ctx context.Context, pane string, do func(id string) (service.Session, error)) error {
	id, err := c.reach(ctx, pane)
	if err != nil {
		return err
	}
	session, err := do(id)
	if err != nil || !c.asJSON {
		return err
	}
	return printJSON(c.stdout, session)
}
