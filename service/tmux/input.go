package tmux

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/keys"
)

// Paste writes text as one paste, in brackets if the pane's program has asked for them. The text goes through
// a buffer of its own, as other users can see a command line.
func (s *Source) Paste(ctx context.Context, id, text string) error {
	if err := keys.CheckPaste(text); err != nil || text == "" {
		return err
	}
	buffer := "panesense-" + newMark()
	// Without -r, line ends become Enter's byte, and would submit in a program that has not asked for brackets.
	err := s.typeInto(ctx, id, "paste-buffer -p -r -d -b "+buffer+" -t %"+id, text, "load-buffer", "-b", buffer, "-", ";")
	if err != nil {
		cleanUp, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_, _ = s.run(cleanUp, nil, "delete-buffer", "-b", buffer) // it may never have been made
	}
	return err
}

// Press writes keys in one go. It refuses a name that it does not know, which tmux would type letter by letter.
func (s *Source) Press(ctx context.Context, id string, names ...string) error {
	if len(names) == 0 {
		return nil
	}
	quoted := make([]string, len(names))
	for i, name := range names {
		if _, err := keys.Parse(name); err != nil {
			return err
		}
		quoted[i] = "'" + strings.ReplaceAll(name, "'", `'"'"'`) + "'"
	}
	return s.typeInto(ctx, id, "send-keys -t %"+id+" -- "+strings.Join(quoted, " "), "")
}

// typeInto runs a command only if keys would reach the pane's program, and it alone. The server checks that
// and types in one step, so nothing can change between them. The commands in first run before, and can read stdin.
func (s *Source) typeInto(ctx context.Context, id, command, stdin string, first ...string) error {
	if !isPaneID(id) {
		return fmt.Errorf("tmux: %.32q is no pane's id", id)
	}
	mark := newMark()
	out, err := s.run(ctx, strings.NewReader(stdin), append(first,
		"if-shell", "-F", "-t", "%"+id, "#{||:#{pane_dead},"+divertedFormat+"}",
		"display-message -p -t %"+id+" '"+mark+"refused#{pane_dead}'",
		command+" ; display-message -p "+mark+"typed")...)
	switch {
	case bytes.Contains(out, []byte(mark+"typed")): // an error is then a hook's
		return nil
	case bytes.Contains(out, []byte(mark+"refused0")):
		return fmt.Errorf("tmux: %w: it is in a mode such as copy mode, synchronized, or has its input disabled", service.ErrKeysDiverted)
	case err == nil:
		return errors.New("tmux: the pane's program has ended")
	}
	return err
}
