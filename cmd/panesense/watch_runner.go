package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// runner runs the program of watch --exec. One pane's events take turns, and a slow run holds up no other pane's.
type runner struct {
	// program is empty if there is none.
	program string
	output  io.Writer
	// lastDone is closed when a pane's latest run has ended.
	lastDone map[string]chan struct{}
	running  sync.WaitGroup
}

func newRunner(program string, output io.Writer) (*runner, error) {
	if program != "" {
		if _, err := exec.LookPath(program); err != nil {
			return nil, misuse("--exec takes one program, with no arguments, as no shell runs it: %w", err)
		}
	}
	return &runner{program: program, output: output, lastDone: map[string]chan struct{}{}}, nil
}

func (r *runner) start(ctx context.Context, news *paneNews) {
	if r.program == "" {
		return
	}
	earlier, done := r.lastDone[news.Session], make(chan struct{})
	r.lastDone[news.Session] = done
	r.running.Go(func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		if err := r.run(ctx, news); err != nil && ctx.Err() == nil {
			fmt.Fprintf(r.output, "panesense watch: %s failed for %s: %s\n", r.program, paneName(news.Session), err)
		}
	})
}

// run hands the news over on standard input alone, so that no text from a pane becomes an argument or a variable.
func (r *runner) run(ctx context.Context, news *paneNews) error {
	var input bytes.Buffer
	if err := printIndented(&input, news, ""); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, r.program) //nolint:gosec // The user names the program.
	cmd.Stdin, cmd.Stdout, cmd.Stderr = &input, r.output, r.output
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = time.Second
	// It may leave something running that holds its output.
	if err := cmd.Run(); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}

func (r *runner) wait() { r.running.Wait() }
