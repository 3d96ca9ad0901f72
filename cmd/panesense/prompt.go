package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"
)

// readPrompt takes the arguments after the pane: the words, a dash for standard input, or both.
func readPrompt(ctx context.Context, p *process, args []string) (string, error) {
	if len(args) == 2 && (args[1] != "-" || args[0] == "-") {
		return "", misuse("unexpected argument %q: put the prompt in quotes", args[1])
	}
	parts := slices.Clone(args)
	if len(parts) == 0 && !isTerminal(p.stdin) {
		parts = []string{"-"}
	}
	if at := slices.Index(parts, "-"); at >= 0 {
		var err error
		if parts[at], err = readPiped(ctx, p.stdin); err != nil {
			return "", err
		}
		// The command before the pipe has probably failed, and the agent would review nothing.
		if at > 0 && strings.TrimSpace(parts[at]) == "" {
			return "", misuse("standard input is empty, so nothing was typed")
		}
	} else if isPipe(p.stdin) {
		fmt.Fprintln(p.stderr, "panesense ask: standard input is a pipe, and is not sent: add - after the prompt to send it too, or </dev/null to hide this")
	}
	text := strings.Join(parts, "\n\n")
	if line := slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool { return !utf8.ValidString(line) }); line >= 0 {
		return "", fmt.Errorf("line %d of the prompt is not UTF-8, so nothing was typed", line+1)
	}
	if strings.TrimSpace(text) == "" {
		return "", misuse("no prompt: give one after the pane, in quotes, or on standard input")
	}
	return text, nil
}

func readPiped(ctx context.Context, stdin io.Reader) (string, error) {
	const longest = 8 << 20
	read, err := readUntilDone(ctx, io.LimitReader(stdin, longest+1))
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "", exit(exitTimeout, "standard input was still open when the time ran out, so nothing was typed")
	case err != nil:
		return "", fmt.Errorf("cannot read the prompt: %w", err)
	case len(read) > longest:
		return "", errors.New("the prompt is too long: put it in a file, and ask the agent to read that")
	}
	// A file's line ends and byte order mark are not part of what it says.
	return strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(string(read), "\ufeff"), "\r\n", "\n"), "\n"), nil
}

func isPipe(stream io.Reader) bool {
	file, isFile := stream.(*os.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().Type() == fs.ModeNamedPipe
}
