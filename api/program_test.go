package api_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// program is panesense serve in a process of its own, so that its time and memory are not the clients'.
type program struct {
	b       *testing.B
	address string
	pid     int
}

func startProgram(b *testing.B) program {
	b.Helper()
	binary := filepath.Join(b.TempDir(), "panesense")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", binary, "../cmd/panesense").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	serve := exec.CommandContext(b.Context(), binary, "serve", "--listen", "127.0.0.1:0")
	serve.Env = []string{} // no PANESENSE_ variable of the caller's
	log, err := serve.StderrPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = serve.Wait() }) // the context has ended it
	for lines := bufio.NewScanner(log); lines.Scan(); {
		var record struct{ Address string }
		if json.Unmarshal(lines.Bytes(), &record) == nil && record.Address != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return program{b, record.Address, serve.Process.Pid}
		}
	}
	b.Fatal("the server did not start")
	return program{}
}

// fetch takes a line such as "GET /sessions", and returns the body of its 200.
func (p program) fetch(line, body string) []byte {
	p.b.Helper()
	status, reply := p.send(line, body)
	if status != http.StatusOK {
		p.b.Errorf("%s: got %d %.300s", line, status, reply)
	}
	return reply
}

// feed sends large bodies. Those may have to take turns with others, so it tries again as a 503 asks.
func (p program) feed(line string, bodies ...string) {
	p.b.Helper()
	for _, body := range bodies {
		status, reply := p.send(line, body)
		for tries := 0; status == http.StatusServiceUnavailable && tries < 30; tries++ {
			time.Sleep(time.Second)
			status, reply = p.send(line, body)
		}
		if status != http.StatusOK {
			p.b.Errorf("%s: got %d %.300s", line, status, reply)
		}
	}
}

func (p program) send(line, body string) (status int, data []byte) {
	method, target, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(p.b.Context(), method, "http://"+p.address+target, strings.NewReader(body))
	if err != nil {
		return 0, []byte(err.Error())
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, []byte(err.Error())
	}
	defer reply.Body.Close()
	if data, err = io.ReadAll(reply.Body); err != nil {
		return 0, []byte(err.Error())
	}
	return reply.StatusCode, data
}

// dialStalled sends a request on a connection that takes in little, and reads nothing.
func dialStalled(tb testing.TB, address string, request []byte) net.Conn {
	tb.Helper()
	conn, err := net.Dial("tcp", address)
	if err != nil {
		tb.Error(err)
		conn, _ = net.Pipe()
		return conn
	}
	_ = conn.(*net.TCPConn).SetReadBuffer(4 << 10)
	if _, err := conn.Write(request); err != nil {
		tb.Error(err)
	}
	return conn
}
