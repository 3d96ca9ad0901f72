// Command panesense reads the screens of Claude Code panes. Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

const usage = `panesense reads the screen of a Claude Code pane. It never sends a key.

Usage:
  panesense serve         run the HTTP service
  panesense classify      read one capture, with no server
  panesense vocabulary    print the built-in glyphs and phrases
  panesense openapi       print the OpenAPI document
  panesense healthcheck   ask a running server whether it is up
  panesense version       print the version

Examples:
  panesense serve --tmux
  tmux capture-pane -e -p -t %3 | curl -s --data-binary @- localhost:7263/classify
  tmux capture-pane -e -p -t %3 | panesense classify

Run "panesense COMMAND --help" for a command's flags.
`

// The exit codes besides 0.
const (
	exitFailure = 1
	exitUsage   = 2
)

// process is what a command gets from the system, so that a test can run it.
type process struct {
	getenv         func(string) string
	stdin          io.Reader
	stdout, stderr io.Writer
}

var commands = map[string]func(context.Context, []string, *process) error{
	"serve":       serve,
	"classify":    classify,
	"vocabulary":  printVocabulary,
	"openapi":     printOpenAPI,
	"healthcheck": healthcheck,
	"version":     printVersion,
	"--version":   printVersion,
}

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Getenv, os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, getenv func(string) string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		fmt.Fprint(stderr, usage)
		return exitUsage
	}
	name, args := args[0], args[1:]
	if name == "help" && len(args) > 0 {
		name, args = args[0], []string{"--help"}
	}
	if name == "help" || name == "--help" || name == "-help" || name == "-h" {
		fmt.Fprint(stdout, usage)
		return 0
	}
	command, known := commands[name]
	if !known {
		fmt.Fprintf(stderr, "panesense: there is no command %q; \"panesense --help\" lists them\n", name)
		return exitUsage
	}
	err := command(ctx, args, &process{getenv, stdin, stdout, stderr})
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	fmt.Fprintf(stderr, "panesense %s: %s\n", name, err)
	if _, misused := errors.AsType[usageError](err); misused {
		return exitUsage
	}
	return exitFailure
}

// untilSignal ends the context at the first SIGTERM or SIGINT. A second one kills the process.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
