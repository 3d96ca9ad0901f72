package tmux

import (
	"bytes"
	"context"
	"crypto/rand"
	"strconv"
	"strings"

	"github.com/panesense/panesense/service"
)

// The fields that describe a pane, in order.
const (
	fieldID = iota
	fieldInstance
	fieldWidth
	fieldDead
	fieldDiverted
	fieldPID
	fieldTTY
	fieldName
	fieldDirectory
	fieldCount
)

// divertedFormat is 1 in a mode such as copy mode, with input disabled, and when keys are copied to another pane.
const divertedFormat = "#{||:#{||:#{pane_in_mode},#{pane_input_off}},#{&&:#{pane_synchronized},#{!=:#{window_panes},1}}}"

var formats = [fieldCount]string{
	fieldID:        "#{pane_id}",
	fieldWidth:     "#{pane_width}",
	fieldInstance:  "#{pid}-#{start_time}", // a new server numbers its panes from 0 again
	fieldDead:      "#{pane_dead}",
	fieldDiverted:  divertedFormat,
	fieldPID:       "#{pane_pid}",
	fieldTTY:       "#{pane_tty}",
	fieldName:      "#{session_name}:#{window_index}.#{pane_index} #{window_name}",
	fieldDirectory: "#{pane_current_path}",
}

// newMark makes what sets tmux's answers apart in one process's output. Names, paths and screens are the
// panes' to choose, so it must not be guessable.
func newMark() string { return rand.Text()[:16] }

// descriptionFormat prints a pane's fields, with a mark before, between and after them.
func descriptionFormat(mark string) string { return mark + strings.Join(formats[:], mark) + mark }

// cutMarked finds the next count fields that stand between marks. What comes before them is a hook's output.
func cutMarked(out, mark string, count int) (fields []string, rest string, found bool) {
	parts := strings.SplitN(out, mark, count+2)
	if len(parts) < count+2 {
		return nil, "", false
	}
	return parts[1 : count+1], parts[count+1], true
}

// describe fills in a pane from its fields, and reports whether its program still runs.
func describe(pane *service.Pane, fields []string) (alive bool) {
	pane.Instance = fields[fieldInstance]
	pane.Columns, _ = strconv.Atoi(fields[fieldWidth]) // 0 says that it is not known
	pane.Server, _, _ = strings.Cut(pane.Instance, "-")
	pane.KeysDiverted = fields[fieldDiverted] == "1"
	pane.PID, _ = strconv.Atoi(fields[fieldPID]) // a pane with no process has none
	pane.TTY = fields[fieldTTY]
	pane.Location = service.Location{Name: fields[fieldName], Directory: fields[fieldDirectory]}
	return fields[fieldDead] != "1"
}

// list returns the panes with no screens yet. A dead pane's screen stays blank, whatever it shows.
func (s *Source) list(ctx context.Context) ([]service.Pane, error) {
	mark, end := newMark(), newMark()
	out, err := s.run(ctx, nil, "list-panes", "-a", "-F", descriptionFormat(mark), ";", "display-message", "-p", end)
	// An error is a hook's if the list is whole. A server with no sessions has no target.
	if err != nil && !bytes.Contains(out, []byte(end)) && !says(err, "no current target") {
		return nil, err
	}
	var panes []service.Pane
	listed := map[string]bool{}
	for rest := string(out); ; {
		fields, after, found := cutMarked(rest, mark, fieldCount)
		if !found {
			return panes, nil
		}
		rest = after
		// A window that is linked into several sessions is listed once for each.
		if id := strings.TrimPrefix(fields[fieldID], "%"); isPaneID(id) && !listed[id] {
			listed[id] = true
			pane := service.Pane{ID: id}
			pane.Unread = describe(&pane, fields)
			panes = append(panes, pane)
		}
	}
}

// isPaneID admits only a number, as an id goes into tmux's commands.
func isPaneID(id string) bool {
	return id != "" && len(id) <= 10 && strings.Trim(id, "0123456789") == ""
}
