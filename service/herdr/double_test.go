package herdr_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/panesense/panesense/service/internal/watchtest"
)

type object = map[string]any

type fakePane struct {
	id, terminal, agent, label, cwd, screen string
	scrolledUp, hangs                       bool
}

// double stands in for herdr, with the traps of the real one.
type double struct {
	socket string
	// check is told of each request and reply. It may be nil.
	check func(kind string, line []byte)

	mu       sync.Mutex
	panes    []fakePane
	listener net.Listener
}

// newDouble fails the test on any request that could have a side effect. If $HERDR_SCHEMA names herdr's
// own schema, every request and reply must fit that too.
func newDouble(t *testing.T, panes ...fakePane) *double {
	t.Helper()
	schemas := map[string]*jsonschema.Schema{}
	if path := os.Getenv("HERDR_SCHEMA"); path != "" {
		for _, kind := range []string{"request", "success_response", "error_response"} {
			schemas[kind] = jsonschema.NewCompiler().MustCompile(path + "#/schemas/" + kind)
		}
	}
	d := &double{socket: watchtest.SocketPath(t), panes: panes, check: func(kind string, line []byte) {
		var message object
		err := json.Unmarshal(line, &message)
		if err == nil && schemas[kind] != nil {
			err = schemas[kind].Validate(message)
		}
		params, _ := message["params"].(object)
		harmless := message["method"] == "ping" || message["method"] == "pane.list" || message["method"] == "pane.read" && params["format"] == "ansi"
		if err != nil || kind == "request" && !harmless {
			t.Errorf("%s %.200s: %v", kind, line, err)
		}
	}}
	t.Cleanup(d.stop)
	return d
}

func (d *double) start() error {
	listener, err := net.Listen("unix", d.socket)
	if err != nil {
		return err
	}
	d.listener = listener
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go d.serve(conn)
		}
	}()
	return nil
}

func (d *double) stop() {
	if d.listener != nil {
		_ = d.listener.Close()
	}
}

func (d *double) set(panes ...fakePane) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.panes = panes
}

type fakeRequest struct {
	Method string
	Params struct {
		PaneID string `json:"pane_id"`
		Source string
		Lines  int
	}
}

// serve answers one request, and does not repeat its id.
func (d *double) serve(conn net.Conn) {
	defer conn.Close()
	line, err := bufio.NewReader(conn).ReadBytes('\n')
	var request fakeRequest
	if err != nil || json.Unmarshal(line, &request) != nil {
		return
	}
	d.mu.Lock()
	panes := d.panes
	d.mu.Unlock()
	kind, reply := "success_response", object{"id": ""}
	at := slices.IndexFunc(panes, func(pane fakePane) bool { return pane.id == request.Params.PaneID })
	switch {
	case request.Method == "ping":
		reply["result"] = object{"type": "pong", "version": "0.9.0", "protocol": 999, "a_new_field": true}
	case request.Method == "pane.list":
		reply["result"] = object{"type": "pane_list", "panes": listed(panes)}
	case at < 0 || panes[at].screen == closedSinceTheList:
		kind, reply["error"] = "error_response", object{"code": "pane_not_found", "message": "pane not found"}
	case panes[at].hangs:
		_, _ = io.Copy(io.Discard, conn)
		return
	default:
		time.Sleep(time.Duration(at%10/9) * 100 * time.Millisecond) // one in ten meets herdr's sleep
		reply["result"] = object{"type": "pane_read", "read": panes[at].read(request)}
	}
	answer, err := json.Marshal(reply)
	if err != nil {
		return
	}
	if d.check != nil {
		d.check("request", line)
		d.check(kind, answer)
	}
	_, _ = conn.Write(append(answer, '\n'))
}

const (
	closedSinceTheList = "closed"
	viewportRows       = 40
)

// listed leaves out what is empty.
func listed(panes []fakePane) []object {
	list := []object{}
	for _, pane := range panes {
		entry := object{
			"pane_id": pane.id, "terminal_id": pane.terminal, "workspace_id": "w1", "tab_id": "w1:t1",
			"focused": false, "agent_status": "idle", "revision": 0,
		}
		for key, value := range map[string]string{"agent": pane.agent, "label": pane.label, "cwd": pane.cwd} {
			if value != "" {
				entry[key] = value
			}
		}
		if pane.scrolledUp {
			entry["scroll"] = object{"offset_from_bottom": 70, "max_offset_from_bottom": 200, "viewport_rows": viewportRows}
		}
		list = append(list, entry)
	}
	return list
}

func (pane *fakePane) read(request fakeRequest) object {
	text, source := pane.screen, request.Params.Source
	switch {
	case source == "detection":
		text = ansi.Strip(text)
	case pane.scrolledUp && (source != "recent" || request.Params.Lines != viewportRows):
		text = "old rows that a person is reading"
	}
	return object{
		"pane_id": pane.id, "workspace_id": "w1", "tab_id": "w1:t1", "source": source, "format": "ansi",
		"text": text, "revision": 0, "truncated": false,
	}
}
