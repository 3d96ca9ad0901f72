// Command panesense reads the screens of coding agents. Run it with --help for its commands.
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

const usage = `panesense reads the screens of coding agents in tmux and herdr panes. It types only under serve --allow-input.

Usage:
  panesense serve         run the HTTP service
  panesense classify      read one capture, with no server

With a server running:
  panesense ls            list the panes, and what each is doing
  panesense ask           submit a prompt, and print the reply
  panesense wait          wait for a dialog, a free pane or a turn's reply
  panesense answer        answer a dialog
  panesense interrupt     stop a running turn
  panesense healthcheck   ask whether the server is up

For exact replies:
  panesense hooks         print the settings that make an agent report its text
  panesense report        the command that those settings run

About this build:
  panesense vocabulary    print the built-in glyphs and phrases
  panesense openapi       print the OpenAPI document
  panesense version       print the version

Examples:
  tmux capture-pane -e -p -t %3 | panesense classify
  panesense serve --tmux --allow-input &
  panesense ask %3 'run the tests'

Run "panesense COMMAND --help" for a command's flags.
`

// The exit codes besides 0.
const (
	exitFailure = iota + 1
	exitUsage
	exitDialog
	exitCut
	exitNoSuccess
	exitTimeout
)

// exitError is an outcome that a script can tell by its code.
type exitError struct {
	error
	code int
}

func exit(code int, format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), code}
}

// process is what a command gets from the system, so that a test can run it.
type process struct {
	getenv         func(string) string
	stdin          io.Reader
	stdout, stderr io.Writer
}

var commands = map[string]func(context.Context, []string, *process) error{
	"serve":       serve,
	"classify":    classify,
	"ls":          ls,
	"ask":         ask,
	"wait":        wait,
	"answer":      answer,
	"interrupt":   interrupt,
	"hooks":       printHooks,
	"report":      report,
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
	fmt.Fprintf(stderr, "panesense %s: %s\n", name, inert(err.Error()))
	if outcome, ok := errors.AsType[exitError](err); ok {
		return outcome.code
	}
	return exitFailure
}

// untilSignal ends the context at the first SIGTERM or SIGINT. A second one kills the process.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
