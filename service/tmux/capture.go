package tmux

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/panesense/panesense/service"
)

// query is what one process asks about each of its panes. tmux answers three commands in one go, and the
// user's hooks can print after each:
//
//	MARK fields MARK                        the description, or no field if the list has given them
//	(after-display-message)                 so this is how many lines that hook prints
//	MARK%3 height history fullscreen title  the header
//	(after-display-message)
//	the rows                                counted and never searched, so they cannot pose as another pane's
//	(after-capture-pane)
type query struct {
	mark        string
	describe    bool
	historyRows int
}

func (q query) commands(id string) []string {
	description := q.mark
	if q.describe {
		description = descriptionFormat(q.mark)
	}
	commands := []string{
		"display-message", "-pt%" + id, description, ";",
		"display-message", "-pt%" + id, q.mark + "#{pane_id} #{pane_height} #{history_size} #{alternate_on} #{pane_title}", ";",
		"capture-pane", "-ept%" + id,
	}
	if q.historyRows > 0 {
		commands = append(commands, "-S", strconv.Itoa(-q.historyRows))
	}
	return append(commands, ";")
}

// capture fills in the screens, and leaves a pane that has closed unread. tmux stops at such a pane, so the
// rest are asked for again.
func (s *Source) capture(ctx context.Context, panes []*service.Pane, q query) error {
	for len(panes) > 0 {
		var args []string
		for _, pane := range panes {
			args = append(args, q.commands(pane.ID)...)
		}
		began := time.Now()
		out, err := s.run(ctx, nil, args[:len(args)-1]...)
		read := q.cutPanes(out, panes, began)
		switch {
		case read == len(panes): // an error is then a hook's
			return nil
		case err == nil:
			return errors.New("tmux: capture-pane printed fewer rows than the pane has")
		case !says(err, "can't find pane") && !says(err, "no current target"):
			return err
		}
		panes = panes[read+1:]
	}
	return nil
}

// cutPanes hands out the answers in order, and returns how many it found.
func (q query) cutPanes(out []byte, panes []*service.Pane, began time.Time) int {
	rest := string(out)
	for i, pane := range panes {
		answer, found := q.cutAnswer(rest, pane.ID)
		if !found {
			return i
		}
		rest = answer.rest
		if !q.describe || describe(pane, answer.fields) {
			end := len(out) - len(rest)
			pane.Screen = out[end-answer.screenSize : end : end]
			pane.Title = strings.Clone(answer.title)
			pane.HasHistory = answer.hasHistory
		}
		pane.Unread = false
		pane.At = began
	}
	return len(panes)
}

// answer is what tmux printed for one pane. Its screen is the screenSize bytes before rest.
type answer struct {
	fields     []string
	title      string
	hasHistory bool
	screenSize int
	rest       string
}

func (q query) cutAnswer(out, id string) (a answer, found bool) {
	count := 0
	if q.describe {
		count = fieldCount
	}
	if a.fields, out, found = cutMarked(out, q.mark, count); !found {
		return a, false
	}
	hookOutput, out, _ := strings.Cut(out, q.mark)
	header, out, _ := strings.Cut(out, "\n")
	words := strings.SplitN(header, " ", 5)
	if len(words) < 5 || words[0] != "%"+id {
		return a, false
	}
	var height, history int
	if _, err := fmt.Sscan(words[1]+" "+words[2], &height, &history); err != nil {
		return a, false
	}
	a.title = words[4]
	a.hasHistory = history > 0 && words[3] != "1"
	screen, _ := skipLines(out, strings.Count(hookOutput, "\n")-1)
	a.rest, found = skipLines(screen, height+min(history, q.historyRows))
	a.screenSize = len(screen) - len(a.rest)
	return a, found
}

func skipLines(text string, count int) (rest string, found bool) {
	for range count {
		if _, text, found = strings.Cut(text, "\n"); !found {
			return "", false
		}
	}
	return text, true
}
