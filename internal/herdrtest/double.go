// Package herdrtest is a stand-in for herdr, with the traps of the real one. Its panes are either fixed
// screens, or those of a real tmux, so that a real agent can be read and driven through herdr's protocol:
//
//	double := herdrtest.New(t)
//	double.Front(tmuxSocket) // pane %3 is now w1:p3
//	double.Start()           // and panesense serve --herdr-socket double.Socket watches it
//
// If $HERDR_SCHEMA names herdr's own schema, every request and reply must fit that.
package herdrtest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

type object = map[string]any

// Double is a herdr server.
type Double struct {
	// Socket is the path at which it listens, once it is started.
	Socket string

	tb      testing.TB
	schemas map[string]*jsonschema.Schema
	serving sync.WaitGroup

	mu       sync.Mutex
	panes    backend
	listener net.Listener
	stopped  chan struct{}
	methods  map[string]bool
	held     map[string]chan struct{}
	typed    map[string]string
}

// backend is where the panes are.
type backend interface {
	list() []Pane
	read(id string, p params) (text string, found bool)
	processes(id string) (info object, found bool)
	// write gives a pane a paste and then bytes, in one go.
	write(id, paste, keys string) (found bool)
}

// New returns a double with fixed panes. It stops with the test.
func New(tb testing.TB, panes ...Pane) *Double {
	tb.Helper()
	dir, err := os.MkdirTemp("", "herdr") // a test's own folder can be too long for a socket
	if err != nil {
		tb.Fatal(err)
	}
	d := &Double{
		Socket: filepath.Join(dir, "herdr.sock"), tb: tb, panes: fixedPanes(panes), schemas: map[string]*jsonschema.Schema{},
		methods: map[string]bool{}, held: map[string]chan struct{}{}, typed: map[string]string{},
	}
	if path := os.Getenv("HERDR_SCHEMA"); path != "" {
		for _, kind := range []string{"request", "success_response", "error_response"} {
			d.schemas[kind] = jsonschema.NewCompiler().MustCompile(path + "#/schemas/" + kind)
		}
	}
	tb.Cleanup(func() {
		d.Stop()
		_ = os.RemoveAll(dir)
	})
	return d
}

// Start listens, at first or after Stop.
func (d *Double) Start() {
	d.tb.Helper()
	listener, err := net.Listen("unix", d.Socket)
	if err != nil {
		d.tb.Fatal(err)
	}
	stopped := make(chan struct{})
	d.listener = listener
	d.stopped = stopped
	d.serving.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			d.serving.Go(func() { d.serve(conn, stopped) })
		}
	})
}

// Stop removes the socket, and drops the reads that are held.
func (d *Double) Stop() {
	if d.listener != nil && d.listener.Close() == nil {
		close(d.stopped)
		d.serving.Wait()
	}
}

// Set replaces the panes.
func (d *Double) Set(panes ...Pane) { d.use(fixedPanes(panes)) }

// Front shows the panes of a tmux server, with no word on which run an agent.
func (d *Double) Front(tmuxSocket string) { d.use(tmuxPanes(tmuxSocket)) }

func (d *Double) use(panes backend) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.panes = panes
}

// Hold keeps back the reads of a pane, as herdr does while another client reads its history.
func (d *Double) Hold(id string) (release func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	released := make(chan struct{})
	d.held[id] = released
	return sync.OnceFunc(func() { close(released) })
}

// Methods is those that have been called, sorted.
func (d *Double) Methods() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Sorted(maps.Keys(d.methods))
}

// Typed is the bytes that a pane has been sent, if its program asks for pastes in brackets.
func (d *Double) Typed(id string) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.typed[id]
}

// serve answers one request, and does not repeat its id.
func (d *Double) serve(conn net.Conn, stopped <-chan struct{}) {
	const longestRequest = 1 << 20
	defer conn.Close()
	line, err := bufio.NewReader(conn).ReadBytes('\n')
	var asked request
	if err != nil || len(line) > longestRequest || json.Unmarshal(line, &asked) != nil {
		return
	}
	d.check("request", line)
	d.mu.Lock()
	d.methods[asked.Method] = true
	held := d.held[asked.Params.PaneID]
	d.mu.Unlock()
	if held != nil && asked.Method == "pane.read" {
		select {
		case <-held:
		case <-stopped:
			return
		}
	}
	kind, reply := "success_response", object{"id": ""}
	if result, refusal := d.answer(asked); refusal == "" {
		reply["result"] = result
	} else {
		kind = "error_response"
		reply["error"] = object{"code": refusal, "message": fmt.Sprint(asked.Params.PaneID, ": ", refusal)}
	}
	line, _ = json.Marshal(reply) // strings and numbers never fail
	d.check(kind, line)
	_, _ = conn.Write(append(line, '\n'))
}

func (d *Double) check(kind string, line []byte) {
	if d.schemas[kind] == nil {
		return
	}
	var message object
	_ = json.Unmarshal(line, &message) // it has been decoded before
	if err := d.schemas[kind].Validate(message); err != nil {
		d.tb.Errorf("%s %.200s: %v", kind, line, err)
	}
}
