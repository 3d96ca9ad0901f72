package herdrtest

import (
	"strings"
	"unicode/utf8"
)

type request struct {
	Method string
	Params params
}

type params struct {
	PaneID               string `json:"pane_id"`
	Source, Format, Text string
	Lines                int
	Keys                 []string
}

// mostLines is the most that herdr gives in one read.
const mostLines = 1000

// answer returns a result, or else the code of an error.
func (d *Double) answer(asked request) (result object, refusal string) {
	d.mu.Lock()
	panes := d.panes
	d.mu.Unlock()
	p := asked.Params
	switch asked.Method {
	case "ping":
		return object{"type": "pong", "version": "0.9.0", "protocol": 999, "a_new_field": true}, ""
	case "pane.list":
		listed := []object{}
		for _, pane := range panes.list() {
			listed = append(listed, pane.entry())
		}
		return object{"type": "pane_list", "panes": listed}, ""
	case "pane.read":
		if p.Format != "ansi" || p.Source == "detection" {
			d.tb.Errorf("a read of %q as %q loses styles, and can scroll the agent", p.Source, p.Format)
		}
		p.Lines = min(p.Lines, mostLines)
		text, found := panes.read(p.PaneID, p)
		if !found {
			return nil, "pane_not_found"
		}
		return object{"type": "pane_read", "read": object{
			"pane_id": p.PaneID, "workspace_id": "w1", "tab_id": "w1:t1", "source": p.Source, "format": p.Format,
			"text": text, "revision": 0, "truncated": false,
		}}, ""
	case "pane.process_info":
		info, found := panes.processes(p.PaneID)
		if !found {
			return nil, "pane_not_found"
		}
		return object{"type": "pane_process_info", "process_info": info}, ""
	case "pane.send_input", "pane.send_keys":
		keys, known := encodeKeys(p.Keys)
		if !known {
			return nil, "invalid_key"
		}
		return d.write(panes, p.PaneID, p.Text, keys)
	case "pane.send_text":
		return d.write(panes, p.PaneID, "", p.Text)
	}
	d.tb.Errorf("panesense has no business with %s", asked.Method)
	return nil, "invalid_request"
}

func (d *Double) write(panes backend, id, paste, keys string) (result object, refusal string) {
	if !panes.write(id, paste, keys) {
		return nil, "pane_not_found"
	}
	if paste != "" {
		paste = "\x1b[200~" + paste + "\x1b[201~"
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.typed[id] += paste + keys
	return object{"type": "ok"}, ""
}

// namedKeys is the names that herdr knows. It has none for Delete, Home, End or the page keys.
var namedKeys = map[string]string{
	"enter": "\r", "esc": "\x1b", "tab": "\t", "shift+tab": "\x1b[Z", "backspace": "\x7f", "space": " ", "plus": "+",
	"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
}

func encodeKeys(names []string) (keys string, known bool) {
	var encoded strings.Builder
	for _, name := range names {
		name, alt := strings.CutPrefix(name, "alt+")
		if alt {
			encoded.WriteByte('\x1b')
		}
		letter, ctrl := strings.CutPrefix(name, "ctrl+")
		switch {
		case namedKeys[name] != "":
			encoded.WriteString(namedKeys[name])
		case ctrl && len(letter) == 1:
			encoded.WriteByte(letter[0] & 0x1f)
		case utf8.RuneCountInString(name) == 1 && name != " ":
			encoded.WriteString(name)
		default:
			return "", false
		}
	}
	return encoded.String(), true
}
