package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// server is "panesense serve" in this process.
type server struct {
	address, firstLog string
	// exit waits for it to end, and returns its code.
	exit func() int
}

func startServer(t *testing.T, line string) server {
	t.Helper()
	log, logged := io.Pipe()
	code := make(chan int, 1)
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		args, getenv := parseLine(line)
		code <- run(ctx, args, &process{getenv, nil, io.Discard, logged})
		_ = logged.Close()
	}()
	s := server{exit: sync.OnceValue(func() int { return <-code })}
	t.Cleanup(func() { stop(); s.exit() })
	first, _ := bufio.NewReader(log).ReadString('\n')
	go func() { _, _ = io.Copy(io.Discard, log) }()
	var record struct{ Address string }
	if err := json.Unmarshal([]byte(first), &record); err != nil {
		t.Fatalf("the log starts with %q", first)
	}
	s.address = record.Address
	s.firstLog = first
	return s
}

func (s server) call(t *testing.T, line, body string) string {
	t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, _ := http.NewRequestWithContext(t.Context(), method, "http://"+s.address+path, strings.NewReader(body))
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return err.Error()
	}
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body)
	return string(text)
}

func (s server) await(t *testing.T, line, want string) {
	t.Helper()
	for tries := 0; !strings.Contains(s.call(t, line, ""), want); tries++ {
		if time.Sleep(10 * time.Millisecond); tries == 2000 {
			t.Fatalf("%s never has %s: %s", line, want, s.call(t, line, ""))
		}
	}
}

// shortDir is for sockets, for which a test's own folder can be too long.
func shortDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "ps")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func TestASignalEndsEveryWaitAndStream(t *testing.T) {
	for _, stop := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(stop) {
			stopsCleanlyOn(t, stop)
		}
	}
}

func stopsCleanlyOn(t *testing.T, stop syscall.Signal) {
	t.Helper()
	s := startServer(t, "PANESENSE_LISTEN=127.0.0.1:0 serve")
	s.call(t, "POST /sessions/a/frames", readFile(t, samplePath))
	wait, stream := make(chan string), make(chan string)
	go func() { wait <- s.call(t, "GET /sessions/a?until=dialog&wait=1h", "") }()
	go func() { stream <- s.call(t, "GET /events", "") }()
	s.await(t, "GET /metrics", "panesense_waiters 1")
	s.await(t, "GET /metrics", "panesense_subscribers 1")
	expect(t, "healthcheck --listen "+s.address, "", 0, `"status":"ok"`)
	if err := syscall.Kill(os.Getpid(), stop); err != nil {
		t.Fatal(err)
	}
	if waited, streamed, code := <-wait, <-stream, s.exit(); !strings.Contains(waited, `"wait":"shutdown"`) || !strings.HasPrefix(streamed, "event: state") || code != 0 {
		t.Errorf("exit %d, after %s and %s", code, waited, streamed)
	}
	expect(t, "healthcheck --listen "+s.address, "", 1, "no answer from")
}

func TestAUnixSocketIsPrivateAndReplacesOnlyADeadOne(t *testing.T) {
	path := filepath.Join(shortDir(t), "s")
	dead, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		t.Fatal(err)
	}
	dead.SetUnlinkOnClose(false)
	_ = dead.Close()
	startServer(t, "serve --listen unix:"+path)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
	expect(t, "healthcheck --listen unix:"+path, "", 0, `"ok"`)
	expect(t, "serve --listen unix:"+path, "", 1, "in use")
	expect(t, "serve --listen unix:"+writeFile(t, "notes"), "", 1, "not a socket")
}

func TestAMissingSourceIsNotTakenForNoPanes(t *testing.T) {
	dir := shortDir(t)
	s := startServer(t, "serve --listen 127.0.0.1:0 --herdr-socket "+dir+"/herdr --tmux-socket "+dir+"/tmux")
	s.await(t, "GET /healthz", `"status":"degraded"`)
	s.await(t, "GET /sessions", `"origin":"herdr","ok":false,"error":"herdr: ping`)
	s.await(t, "GET /sessions", `"origin":"tmux","ok":false,"error":"tmux: `)
	s.await(t, "GET /metrics", `panesense_source_up{source="herdr"} 0`)
}

func TestTheTokenComesFromAVariableOrAFile(t *testing.T) {
	for _, line := range []string{"PANESENSE_TOKEN=sesame serve", "serve --token-file " + writeFile(t, "sesame\r\n")} {
		startServer(t, line+" --listen 127.0.0.1:0").await(t, "GET /sessions", `"status":401`)
	}
}

func TestServeRefusesToStart(t *testing.T) {
	const serve = "serve --listen 127.0.0.1:0 "
	expect(t, serve+"--token-file "+writeFile(t, "\n"), "", 1, "not empty")
	expect(t, "PANESENSE_TOKEN=a "+serve+"--token-file b", "", 2, "keep one")
	expect(t, serve+"--settle 0s", "", 2, "above zero")
	expect(t, serve+"--max-sessions 0", "", 2, "1 or more")
	expect(t, serve+"--log-level loud", "", 2, "debug, info")
	expect(t, "serve --listen 7263", "", 1, "HOST:PORT")
}

func TestServeNamesItsPageAndGoesOnWithoutItsJournal(t *testing.T) {
	damaged := t.TempDir()
	if err := os.WriteFile(damaged+"/journal.jsonl", []byte("{oops\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for dir, warning := range map[string]string{damaged: "journal is damaged", writeFile(t, ""): "journal cannot be written", "": "cannot keep a journal"} {
		s := start(t, "PANESENSE_TOKEN=sesame PANESENSE_STATE_DIR="+dir+" serve --allow-input --listen 127.0.0.1:0", nil)
		s.stderr.await(t, 1, warning)
		var first struct{ Address, Page string }
		if err := json.NewDecoder(strings.NewReader(s.stderr.String())).Decode(&first); err != nil || first.Page != "http://"+first.Address+"/" {
			t.Fatalf("the log is %s", &s.stderr)
		}
		expect(t, "PANESENSE_TOKEN=sesame ls --url "+first.Page, "", 0, "PANE")
	}
}
