package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func tokenCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "token", Args: takes(0, 0),
		Short:   "Print the server's token",
		Long:    "Prints the token that the other commands would send: the one that you gave, or else the one that the running server made.",
		Example: "  export PANESENSE_TOKEN=$(panesense token)",
	}
	var server remote
	server.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// A token on disk may be one that a killed server left, so the server that is starting must answer first.
		if p.getenv(tokenVariable) == "" && server.tokenFile == "" {
			if _, err := server.connect(cmd.Context(), p); err != nil {
				return err
			}
		}
		address, token, err := server.token(p.getenv)
		if err != nil {
			return err
		}
		if token == "" {
			return fmt.Errorf("the server at %s has left no token here: it was given one in %s or --token-file, has another --state-dir, "+
				"or could not write one", address, tokenVariable)
		}
		_, err = fmt.Fprintln(p.stdout, token)
		return err
	}
	return cmd
}
