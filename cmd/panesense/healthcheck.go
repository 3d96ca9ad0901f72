package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
)

func healthcheckCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "healthcheck", Args: takes(0, 0),
		Short:   "Ask whether the server is up",
		Long:    "Prints a running server's /healthz, and exits with 1 if it does not answer. The container's HEALTHCHECK runs this.",
		Example: "  panesense healthcheck --listen unix:/run/user/1000/panesense.sock",
	}
	address := cmd.Flags().String("listen", defaultAddress, "the server's `ADDRESS`, as given to serve")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, cancel := context.WithTimeout(cmd.Context(), 3*time.Second)
		defer cancel()
		server, err := client.New(urlOf(*address), "")
		if err != nil {
			return err
		}
		health, err := server.Health(ctx)
		if err == nil {
			_, err = fmt.Fprintln(p.stdout, inert(string(health)))
		}
		return err
	}
	return cmd
}
