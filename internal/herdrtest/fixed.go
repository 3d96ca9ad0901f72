package herdrtest

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Pane is a pane that shows a fixed screen.
type Pane struct {
	ID, Terminal string
	// Agent is what herdr takes it to run. Under a wrapper it is empty.
	Agent, Label, Title            string
	Directory, ForegroundDirectory string
	// Screen and History, the rows above it, end their rows with "\n".
	Screen, History string
	// ScrolledUp is for a pane in which a person reads old rows.
	ScrolledUp bool
	// Closed is for one that is still listed, and gone by the time that it is read.
	Closed bool

	rows, historyRows int
}

// entry leaves out what is empty.
func (pane *Pane) entry() object {
	entry := object{
		"pane_id": pane.ID, "terminal_id": pane.Terminal, "workspace_id": "w1", "tab_id": "w1:t1",
		"focused": false, "agent_status": "idle", "revision": 0,
	}
	for key, value := range map[string]string{
		"agent": pane.Agent, "label": pane.Label, "terminal_title": pane.Title, "cwd": pane.Directory, "foreground_cwd": pane.ForegroundDirectory,
	} {
		if value != "" {
			entry[key] = value
		}
	}
	if history := cmp.Or(pane.historyRows, strings.Count(pane.History, "\n")); history > 0 {
		offset := 0
		if pane.ScrolledUp {
			offset = history
		}
		entry["scroll"] = object{
			"offset_from_bottom": offset, "max_offset_from_bottom": history, "viewport_rows": cmp.Or(pane.rows, strings.Count(pane.Screen, "\n")),
		}
	}
	return entry
}

type fixedPanes []Pane

func (panes fixedPanes) list() []Pane { return panes }

func (panes fixedPanes) find(id string) int {
	return slices.IndexFunc(panes, func(pane Pane) bool { return pane.ID == id && !pane.Closed })
}

func (panes fixedPanes) read(id string, p params) (text string, found bool) {
	at := panes.find(id)
	if at < 0 {
		return "", false
	}
	time.Sleep(time.Duration(at%10/9) * 100 * time.Millisecond) // one in ten meets herdr's sleep
	switch pane := &panes[at]; {
	case p.Source == "recent":
		text = lastLines(pane.History+pane.Screen, p.Lines)
	case pane.ScrolledUp:
		text = pane.History
	default:
		text = pane.Screen
	}
	return strings.ReplaceAll(text, "\n", "\r\n"), true
}

func (panes fixedPanes) processes(id string) (info object, found bool) {
	return object{"pane_id": id}, panes.find(id) >= 0
}

func (panes fixedPanes) write(id, _, _ string) bool { return panes.find(id) >= 0 }

func lastLines(text string, count int) string {
	lines := slices.Collect(strings.Lines(text))
	return strings.Join(lines[max(len(lines)-count, 0):], "")
}
