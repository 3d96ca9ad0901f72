package tmux

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// hungUp is what a client says when the server closes its connection.
const hungUp = "server exited unexpectedly"

// run returns what tmux printed, even if it then failed.
func (s *Source) run(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	// Without -u, tmux prints "_" for every non-ASCII character when the locale is not UTF-8.
	options := []string{"-u"}
	if s.Socket != "" {
		options = append(options, "-S", s.Socket)
	}
	cmd := exec.CommandContext(ctx, "tmux", append(options, args...)...) //nolint:gosec // No shell, and ids and keys are checked.
	cmd.Stdin = stdin
	// The client hands its output to the server, and a hung server keeps it open.
	cmd.WaitDelay = 500 * time.Millisecond
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	switch {
	case err == nil:
		return out, nil
	case says(err, "protocol version mismatch") || says(err, hungUp):
		// A server hangs up on a client that it cannot understand, and the client takes that for an exit.
		return out, fmt.Errorf("tmux: %w; if the server still runs, this tmux client is another version than it, probably older: "+
			"put the server's own tmux first in panesense's PATH", err)
	}
	return out, fmt.Errorf("tmux: %w", err)
}

// says looks for tmux's words in an error, as every failure has the same exit code.
func says(err error, words string) bool { return err != nil && strings.Contains(err.Error(), words) }
