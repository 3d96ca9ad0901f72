package tmux

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/panesense/panesense/service"
)

// query is what a process asks about each of its panes. tmux answers a pane's commands in one go, and the
// user's hooks can print after each:
//
//	MARK fields MARK                                 the description, if it is asked for
//	(after-display-message)                          so this is how many lines that hook prints
//	MARK%3 height history fullscreen painting title  the header
//	(after-display-message)
//	the rows                                         counted and never searched, so they cannot pose as another pane's
//	(after-capture-pane)
//
// A query with no description is the cheaper one, but cannot tell a hook's lines from the rows.
type query struct {
	mark        string
	describe    bool
	historyRows int
}

var errHookOutput = errors.New("tmux: a hook has printed among the screens")

// panesPerProcess keeps a command line under the 16 KiB and 1,000 words that tmux accepts.
func (q query) panesPerProcess() int {
	if q.describe {
		return 20
	}
	return 100
}

func (q query) commands(id string) (commands []string) {
	// A poll has no room for the flag, and whatever it finds is confirmed by a look that has.
	painting := "-"
	if q.describe {
		painting = "#{synchronized_output_flag}"
		commands = []string{"display-message", "-pt%" + id, descriptionFormat(q.mark), ";"}
	}
	commands = append(commands,
		"display-message", "-pt%"+id, q.mark+"#{pane_id} #{pane_height} #{history_size} #{alternate_on} "+painting+" #{pane_title}", ";",
		"capture-pane", "-ept%"+id)
	if q.historyRows > 0 {
		commands = append(commands, "-S", strconv.Itoa(-q.historyRows))
	}
	return append(commands, ";")
}

// capture fills in the screens, and leaves a pane that has closed unread. tmux stops at such a pane, so the
// rest are asked for again.
func (s *Source) capture(ctx context.Context, panes []*service.Pane, q query) error {
	for len(panes) > 0 {
		batch := panes[:min(len(panes), q.panesPerProcess())]
		var args []string
		for _, pane := range batch {
			args = append(args, q.commands(pane.ID)...)
		}
		began := time.Now()
		out, err := s.run(ctx, nil, args[:len(args)-1]...)
		read, rest := q.cutPanes(out, batch, began)
		switch {
		case !q.describe && rest != "" && !strings.HasPrefix(rest, q.mark):
			return errHookOutput
		case read == len(batch): // an error is then a hook's
		case err == nil:
			return errors.New("tmux: capture-pane printed fewer rows than the pane has")
		case says(err, "can't find pane") || says(err, "no current target"):
			read++
		default:
			return err
		}
		panes = panes[read:]
	}
	return nil
}

// cutPanes hands out the answers in order. It returns how many it found, and the output that follows them.
func (q query) cutPanes(out []byte, panes []*service.Pane, began time.Time) (read int, rest string) {
	rest = string(out)
	for i, pane := range panes {
		answer, found := q.cutAnswer(rest, pane.ID)
		if !found {
			return i, rest
		}
		rest = answer.rest
		if !q.describe || describe(pane, answer.fields) {
			end := len(out) - len(rest)
			pane.Screen = out[end-answer.screenSize : end : end]
			pane.Title = strings.Clone(answer.title)
			pane.HasHistory = answer.hasHistory
			pane.HalfPainted = answer.halfPainted
		}
		pane.Unread = false
		pane.At = began
	}
	return len(panes), rest
}

// answer is what tmux printed for one pane. Its screen is the screenSize bytes before rest.
type answer struct {
	fields      []string
	title       string
	hasHistory  bool
	halfPainted bool
	screenSize  int
	rest        string
}

func (q query) cutAnswer(out, id string) (a answer, found bool) {
	hookLines := 0
	if q.describe {
		if a.fields, out, found = cutMarked(out, q.mark, fieldCount); !found {
			return a, false
		}
		var between string
		between, out, _ = strings.Cut(out, q.mark)
		hookLines = strings.Count(between, "\n") - 1
	} else if out, found = strings.CutPrefix(out, q.mark); !found {
		return a, false
	}
	header, out, _ := strings.Cut(out, "\n")
	words := strings.SplitN(header, " ", 6)
	if len(words) < 6 || words[0] != "%"+id {
		return a, false
	}
	height, badHeight := strconv.Atoi(words[1])
	history, badHistory := strconv.Atoi(words[2])
	if badHeight != nil || badHistory != nil {
		return a, false
	}
	a.halfPainted, a.title = words[4] == "1", words[5]
	a.hasHistory = history > 0 && words[3] != "1"
	screen, _ := skipLines(out, hookLines)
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
