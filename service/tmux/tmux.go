// Package tmux reads the panes of a tmux server. It runs only list-panes, display-message and
// capture-pane, and never starts a server.
package tmux

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/panesense/panesense/service"
)

// panesPerProcess keeps a command under the 16 KiB that tmux accepts.
const panesPerProcess = 100

// Source is a tmux server. The zero value is the one that a plain tmux command would reach.
type Source struct {
	// Socket is the path of the server's socket.
	Socket string
}

// Origin is tmux.
func (*Source) Origin() service.Origin { return service.OriginTmux }

// Poll reads every pane, with one process for the list and one for each 100 screens.
func (s *Source) Poll(ctx context.Context) ([]service.Pane, error) {
	// Names, paths and screens are the panes' to choose. What separates them must not be guessable.
	separator := rand.Text()
	panes, err := s.list(ctx, separator)
	if err != nil {
		return nil, err
	}
	var live []*service.Pane
	for i := range panes {
		if panes[i].Unread {
			live = append(live, &panes[i])
		}
	}
	for batch := range slices.Chunk(live, panesPerProcess) {
		if err := s.capture(ctx, batch, separator); err != nil {
			return nil, err
		}
	}
	return panes, nil
}

// The fields of a listed pane, in order.
const (
	fieldID = iota
	fieldInstance
	fieldDead
	fieldDiverted
	fieldName
	fieldDirectory
	fieldCount
)

var formats = [fieldCount]string{
	fieldID:        "#{pane_id}",
	fieldInstance:  "#{pid}-#{start_time}", // a new server numbers its panes from 0 again
	fieldDead:      "#{pane_dead}",
	fieldDiverted:  "#{||:#{pane_in_mode},#{pane_input_off}}",
	fieldName:      "#{session_name}:#{window_index}.#{pane_index} #{window_name}",
	fieldDirectory: "#{pane_current_path}",
}

// list returns the panes with no screens yet. A dead pane's screen stays blank, whatever it shows.
func (s *Source) list(ctx context.Context, separator string) ([]service.Pane, error) {
	out, err := s.run(ctx, "list-panes", "-a", "-F", strings.Join(formats[:], separator)+separator)
	if err != nil && !strings.Contains(err.Error(), "no current target") { // a server with no sessions
		return nil, err
	}
	var panes []service.Pane
	listed := map[string]bool{}
	for fields := range slices.Chunk(strings.Split(string(out), separator), fieldCount) {
		id, isPane := strings.CutPrefix(strings.TrimSpace(fields[fieldID]), "%")
		// A window that is linked into several sessions is listed once for each.
		if len(fields) < fieldCount || !isPane || listed[id] {
			continue
		}
		listed[id] = true
		panes = append(panes, service.Pane{
			ID: id, Instance: fields[fieldInstance], Unread: fields[fieldDead] != "1", KeysDiverted: fields[fieldDiverted] == "1",
			Location: service.Location{Name: fields[fieldName], Directory: fields[fieldDirectory]},
		})
	}
	return panes, nil
}

// capture fills in the screens. tmux stops at a pane that has closed since the list, so the rest are
// asked for again.
func (s *Source) capture(ctx context.Context, panes []*service.Pane, separator string) error {
	for len(panes) > 0 {
		var args []string
		for _, pane := range panes {
			args = append(args,
				"display-message", "-p", "-t", "%"+pane.ID, separator+"#{pane_id} #{pane_height}", ";",
				"capture-pane", "-e", "-p", "-t", "%"+pane.ID, ";")
		}
		out, err := s.run(ctx, args[:len(args)-1]...)
		read := cutScreens(out, panes, separator)
		switch {
		case err == nil && read < len(panes):
			return errors.New("tmux: capture-pane printed fewer rows than the pane has")
		case err != nil && !strings.Contains(err.Error(), "can't find pane"):
			return err
		}
		panes = panes[min(read+1, len(panes)):]
	}
	return nil
}

// cutScreens hands out the screens in order, and returns how many it found. It counts each one's rows
// and never searches, so no text in a pane can pose as the start of another, even with the separator.
func cutScreens(out []byte, panes []*service.Pane, separator string) int {
	for i, pane := range panes {
		header, rest, _ := bytes.Cut(out, []byte{'\n'})
		rows, isHeader := strings.CutPrefix(string(header), separator+"%"+pane.ID+" ")
		height, err := strconv.Atoi(rows)
		if !isHeader || err != nil {
			return i
		}
		end := 0
		for range height {
			length := bytes.IndexByte(rest[end:], '\n')
			if length < 0 {
				return i
			}
			end += length + 1
		}
		pane.Screen, pane.Unread, out = rest[:end], false, rest[end:]
	}
	return len(panes)
}

// run returns what tmux printed, even if it then failed.
func (s *Source) run(ctx context.Context, args ...string) ([]byte, error) {
	// Without -u, tmux prints "_" for every non-ASCII character when the locale is not UTF-8.
	options := []string{"-u"}
	if s.Socket != "" {
		options = append(options, "-S", s.Socket)
	}
	cmd := exec.CommandContext(ctx, "tmux", append(options, args...)...) //nolint:gosec // No shell, and pane ids come from tmux.
	// The client hands its output to the server, and a hung server keeps it open.
	cmd.WaitDelay = 500 * time.Millisecond
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return out, fmt.Errorf("tmux: %s", bytes.TrimSpace(exit.Stderr))
	}
	if err != nil {
		return out, fmt.Errorf("tmux: %w", err)
	}
	return out, nil
}
