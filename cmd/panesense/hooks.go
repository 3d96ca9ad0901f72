package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/record"
)

func hooksCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "hooks AGENT", Args: takes(0, 1),
		Short: "Print the settings that make an agent report its text",
		Long: `Prints the file that makes an agent run "panesense report" from its hooks. Sessions then have its exact prompts
and replies even where its record cannot be read. It edits no file. It writes in the flags that are on its command
line. Their variables are read when the hook runs, from the agent's environment.`,
		Example: `  panesense hooks claude > ~/panesense-hooks.json
  claude --settings ~/panesense-hooks.json`,
		// Variables are left for the hook to read: where the agent runs, they can have other values.
		PersistentPreRun: func(*cobra.Command, []string) {},
	}
	var server remote
	server.addFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "for codex, print a hooks.json in place of a notify line")
	cmd.RunE = func(_ *cobra.Command, names []string) error {
		return printHooks(p, server, strings.Join(names, ""), *asJSON)
	}
	return cmd
}

func printHooks(p *process, server remote, agent string, asJSON bool) error {
	// The hook runs in the agent's directory, and with its PATH.
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if path, isSocket := strings.CutPrefix(server.url, unixPrefix); isSocket {
		server.url = unixPrefix + absolute(path)
	}
	server.tokenFile, server.stateDir = absolute(server.tokenFile), absolute(server.stateDir)
	if _, err := server.clientWith(server.address(p.getenv), ""); err != nil {
		return err // the hook itself would never say
	}
	command := append([]string{program, "report"}, server.flags()...)
	settings, ok := record.Hooks(verdict.Agent(agent), command)
	switch {
	case !ok:
		return misuse("name the agent: one of %s", strings.Join(record.AgentsWithHooks(), ", "))
	case asJSON && verdict.Agent(agent) != verdict.AgentCodex:
		return misuse("--json is only for codex")
	case asJSON:
		settings = record.CodexHooksJSON(command)
	}
	_, err = io.WriteString(p.stdout, settings)
	return err
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && path != "" {
		return whole
	}
	return path
}
