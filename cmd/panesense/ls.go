package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/panesense/panesense/api/client"
)

const lsHelp = `Usage: panesense ls [flags]

Lists the panes that a server knows: each one's agent, state and directory, and the dialog that is open in it.
It exits with 1 if tmux or herdr cannot be read, as the list may then be out of date.
`

func (f flagSet) jsonFlag() *bool { return f.Bool("json", false, "print the server's reply as JSON") }

func ls(ctx context.Context, args []string, p *process) error {
	flags := newFlagSet("ls", lsHelp)
	to, asJSON := flags.remoteFlags(), flags.jsonFlag()
	if _, err := flags.parse(args, p, 0); err != nil {
		return err
	}
	server, err := to.connect(ctx, p.getenv)
	if err != nil {
		return err
	}
	list, err := server.Sessions(ctx)
	if err != nil {
		return err
	}
	if *asJSON {
		err = printJSON(p.stdout, list)
	} else {
		err = printTable(p.stdout, list.Sessions)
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
