package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/prometheus/procfs"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
)

func healthcheckCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "healthcheck", Args: takes(0, 0),
		Short: "Ask whether the server is up",
		Long: `Prints a running server's /healthz, and exits with 1 if it does not answer. The container's HEALTHCHECK runs this,
and there it follows the --listen that serve was given.`,
		Example: "  panesense healthcheck --listen unix:/run/user/1000/panesense.sock",
	}
	address := cmd.Flags().String("listen", defaultAddress, "the server's `ADDRESS`, as given to serve")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, cancel := context.WithTimeout(cmd.Context(), 3*time.Second)
		defer cancel()
		if !cmd.Flags().Changed("listen") {
			*address = cmp.Or(containersListenFlag(), *address)
		}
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

// containersListenFlag is the --listen of the server in this container, as a HEALTHCHECK cannot be told it. It is empty
// outside the image, where a user can run several servers.
func containersListenFlag() string {
	if program, _ := os.Executable(); program != "/panesense" {
		return ""
	}
	ourRoot, _ := os.Stat("/")
	processes, _ := procfs.AllProcs() // with none, the variable or the default serves
	for _, process := range processes {
		// The container may see all of the machine's processes.
		args, _ := process.CmdLine()
		root, _ := os.Stat(fmt.Sprintf("/proc/%d/root", process.PID))
		if len(args) > 1 && args[1] == "serve" && os.SameFile(root, ourRoot) {
			if flags := serveCommand(nil).Flags(); flags.Parse(args[2:]) == nil && flags.Changed("listen") {
				return flags.Lookup("listen").Value.String()
			}
		}
	}
	return ""
}
