package api_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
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
	method, target, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(p.b.Context(), method, "http://"+p.address+target, strings.NewReader(body))
	if err != nil {
		p.b.Error(err)
		return nil
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		p.b.Error(err)
		return nil
	}
	defer reply.Body.Close()
	data, err := io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode != http.StatusOK {
		p.b.Errorf("%s: got %d %.300s, %v", line, reply.StatusCode, data, err)
	}
	return data
}
