package tmux

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/keys"
)

// Paste writes text as one bracketed paste. The text goes through a buffer of its own, as other users can see a
// command line.
func (s *Source) Paste(ctx context.Context, id, text string) error {
	if err := errors.Join(checkID(id), keys.CheckPaste(text)); err != nil || text == "" {
		return err
	}
	mark := newMark()
	buffer := "panesense-" + newMark()
	// From 3.7, tmux defuses an escape inside a buffer.
	bracket := func(code string) string { return fmt.Sprintf("send-keys -t %%%s -H % x", id, code) }
	paste := guarded(id, mark, bracket(keys.PasteStart)+" ; paste-buffer -d -b "+buffer+" -t %"+id+" ; "+bracket(keys.PasteEnd))
	out, err := s.run(ctx, strings.NewReader(text), append([]string{"load-buffer", "-b", buffer, "-", ";"}, paste...)...)
	if err = outcome(out, mark, err); err != nil {
		cleanUp, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_, _ = s.run(cleanUp, nil, "delete-buffer", "-b", buffer) // it may never have been made
	}
	return err
}

// Press writes keys in one go. It refuses a name that it does not know, which tmux would type letter by letter.
func (s *Source) Press(ctx context.Context, id string, names ...string) error {
	const keysPerCommand = 500
	if err := checkID(id); err != nil || len(names) == 0 {
		return err
	}
	for _, name := range names {
		if _, err := keys.Parse(name); err != nil {
			return err
		}
	}
	var sends []string
	for batch := range slices.Chunk(names, keysPerCommand) {
		sends = append(sends, "send-keys -t %"+id+" -- "+quote(batch))
	}
	// A script can be longer than a command line.
	mark := newMark()
	out, err := s.run(ctx, strings.NewReader(quote(guarded(id, mark, strings.Join(sends, " ; ")))+"\n"), "source-file", "-")
	return outcome(out, mark, err)
}

// LeaveMode ends copy mode, and any other mode of the pane.
func (s *Source) LeaveMode(ctx context.Context, id string) error {
	if err := checkID(id); err != nil {
		return err
	}
	_, err := s.run(ctx, nil, "copy-mode", "-q", "-t", "%"+id)
	return err
}

// guarded runs commands only if keys would reach the pane's program, and it alone. The server checks that and
// types in one step, so nothing can change between them.
func guarded(id, mark, commands string) []string {
	return []string{
		"if-shell", "-F", "-t", "%" + id, "#{||:#{pane_dead}," + divertedFormat + "}",
		"display-message -p -t %" + id + " '" + mark + "refused#{pane_dead}'",
		commands + " ; display-message -p " + mark + "typed",
	}
}

// outcome reads what a guarded command printed.
func outcome(out []byte, mark string, err error) error {
	switch {
	case says(err, "client is read-only"):
		return fmt.Errorf("tmux: %w: from 3.7 it takes no keys while a read-only client is its current one", service.ErrKeysDiverted)
	case bytes.Contains(out, []byte(mark+"typed")): // an error is then a hook's
		return nil
	case bytes.Contains(out, []byte(mark+"refused0")):
		return fmt.Errorf("tmux: %w: it is in a mode such as copy mode, synchronized, or has its input disabled", service.ErrKeysDiverted)
	case err == nil:
		return errors.New("tmux: the pane's program has ended")
	}
	return err
}

// quote spells words for tmux's parser, which expands nothing between single quotes.
func quote(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
	}
	return strings.Join(quoted, " ")
}

func checkID(id string) error {
	if !isPaneID(id) {
		return fmt.Errorf("tmux: %.32q is no pane's id", id)
	}
	return nil
}
