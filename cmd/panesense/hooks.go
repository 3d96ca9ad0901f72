package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/record"
)

const (
	hooksHelp = `Usage: panesense hooks [flags] AGENT

Prints the file that makes an agent (claude, codex or opencode) run "panesense report" from its hooks. Sessions
then have its exact prompts and replies, in place of what the screen shows. It edits no file. It writes in
the flags that are on its command line. Their variables are read when the hook runs, from the agent's environment.

Example:
  panesense hooks claude > ~/panesense-hooks.json
  claude --settings ~/panesense-hooks.json
`
	reportHelp = `Usage: panesense report [flags] [JSON]

Posts what an agent's hook sends, from the last argument or standard input, to the session of the pane in which
it runs. It must never hold up the agent, so it prints nothing, and exits with 0 within a second whatever happens.
"panesense hooks" prints the settings that run it.
`
)

// reportLimit leaves the rest of a second for the process to start and end.
const reportLimit = 700 * time.Millisecond

func printHooks(_ context.Context, args []string, p *process) error {
	flags := newFlagSet("hooks", hooksHelp)
	server := flags.remoteFlags()
	// Variables are left for the hook to read: where the agent runs, they can have other values.
	unset := func(string) string { return "" }
	names, err := flags.parse(args, &process{getenv: unset, stdout: p.stdout}, 1)
	if err != nil {
		return err
	}
	// The hook runs in the agent's directory, and with its PATH.
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if path, isSocket := strings.CutPrefix(server.url, unixPrefix); isSocket {
		server.url = unixPrefix + absolute(path)
	}
	server.tokenFile = absolute(server.tokenFile)
	if _, err := (&remote{url: server.url}).client(unset); err != nil {
		return err // the hook itself would never say
	}
	settings, ok := record.Hooks(verdict.Agent(strings.Join(names, "")), append([]string{program, "report"}, server.flags()...))
	if !ok {
		return misuse("name the agent: one of %s", detector.AllAgents())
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

// report never fails: Claude Code takes a hook's output for context, and its exit code 2 for a refusal.
func report(ctx context.Context, args []string, p *process) error {
	flags := newFlagSet("report", reportHelp)
	server := flags.remoteFlags()
	verbose := flags.Bool("verbose", false, "say on standard error why a report was not taken")
	rest, err := flags.parse(args, p, math.MaxInt)
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, reportLimit)
		defer cancel()
		// Standard input may never end, and a read of it cannot be cancelled.
		done := make(chan error, 1)
		go func() { done <- postReport(ctx, server, rest, p) }()
		select {
		case err = <-done:
		case <-ctx.Done():
			err = fmt.Errorf("gave up after %s", reportLimit)
		}
	}
	if *verbose && err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(p.stderr, "panesense report:", inert(err.Error()))
	}
	return nil
}

func postReport(ctx context.Context, to *remote, args []string, p *process) (err error) {
	const longest = 64 << 20
	var sent []byte
	if len(args) > 0 {
		sent = []byte(args[len(args)-1])
	} else if sent, err = io.ReadAll(io.LimitReader(p.stdin, longest)); err != nil {
		return err
	}
	ids := ownSessions(p.getenv)
	if len(ids) == 0 {
		return errors.New("neither TMUX_PANE nor HERDR_PANE_ID is set")
	}
	server, err := to.client(p.getenv)
	if err != nil {
		return err
	}
	posted := make(chan error, len(ids))
	for _, id := range ids {
		go func() { posted <- server.Report(ctx, id, sent) }()
	}
	for range ids {
		err = errors.Join(err, <-posted)
	}
	return err
}

// ownSessions is those that can show this process's pane. One multiplexer can run inside the other.
func ownSessions(getenv func(string) string) (ids []string) {
	if pane := getenv("TMUX_PANE"); pane != "" {
		ids = append(ids, sessionID(pane))
	}
	if pane := getenv("HERDR_PANE_ID"); pane != "" {
		ids = append(ids, "herdr:"+pane)
	}
	return ids
}
