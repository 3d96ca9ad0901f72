// Command panesense reads the screens of coding agents. Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// The exit codes besides 0.
const (
	exitFailure = iota + 1
	exitUsage
	exitDialog
	exitInexact
	exitNoSuccess
	exitTimeout
	exitJoined
)

// exitError is an outcome that a script can tell by its code.
type exitError struct {
	error
	code int
}

func exit(code int, format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), code}
}

// misuse is a mistake in the command line or its variables.
func misuse(format string, args ...any) error { return exit(exitUsage, format, args...) }

// process is what a command gets from the system, so that a test can run it.
type process struct {
	getenv         func(string) string
	stdin          io.Reader
	stdout, stderr io.Writer
}

func main() {
	os.Exit(run(context.Background(), os.Args[1:], &process{os.Getenv, os.Stdin, os.Stdout, os.Stderr}))
}

func run(ctx context.Context, args []string, p *process) int {
	root := rootCommand(p)
	if len(args) == 0 {
		fmt.Fprint(p.stderr, root.UsageString())
		return exitUsage
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintf(p.stderr, "%s: %s\n", cmd.CommandPath(), inert(err.Error()))
	if outcome, ok := errors.AsType[exitError](err); ok {
		return outcome.code
	}
	if cmd == root { // there is no such command
		return exitUsage
	}
	return exitFailure
}

func rootCommand(p *process) *cobra.Command {
	root := &cobra.Command{
		Use:  "panesense",
		Long: "panesense reads the screens of coding agents in tmux and herdr panes. It types only under serve --allow-input.",
		Example: `  tmux capture-pane -e -p -t %3 | panesense classify
  panesense serve --tmux --allow-input &
  panesense ask %3 'run the tests'`,
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.HasParent() { // PANESENSE_VERSION is no setting
				return nil
			}
			return readVariables(cmd, p.getenv)
		},
	}
	root.SetOut(p.stdout)
	root.SetErr(p.stderr)
	// Cobra's own flag needs a template for this wording, and a template keeps the linker from dropping unused methods.
	wantsVersion := root.Flags().BoolP("version", "v", false, "print the version")
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if *wantsVersion {
			printVersion(p.stdout)
			return nil
		}
		return cmd.Help()
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return misuse("%w; put -- before an argument that starts with a dash, or see \"%s --help\"", err, cmd.CommandPath())
	})
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			describeVariables(cmd)
			root.AddCommand(cmd)
		}
	}
	group("To read panes:", serveCommand(p), classifyCommand(p))
	group("With a server running:", lsCommand(p), screenCommand(p), replyCommand(p), waitCommand(p), watchCommand(p),
		tokenCommand(p), healthcheckCommand(p))
	group("With a server that has --allow-input:", askCommand(p), answerCommand(p), interruptCommand(p), dismissCommand(p))
	group("For an agent to run:", mcpCommand(p), hooksCommand(p), reportCommand(p))
	group("About this build:", vocabularyCommand(p), openAPICommand(p), versionCommand(p))
	return root
}

// untilSignal ends the context at the first signal to stop. A second one kills the process.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{syscall.SIGTERM, os.Interrupt}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
