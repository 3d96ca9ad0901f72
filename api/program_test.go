package api_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// program is panesense serve in a process of its own, so that its time and memory are not the clients'.
type program struct {
	tb      testing.TB
	address string
	pid     int
}

// built is the program's path, once a test has needed it. TestMain removes its folder.
var built string

var build = sync.OnceValue(func() error {
	folder, err := os.MkdirTemp("", "panesense")
	if err != nil {
		return err
	}
	built = filepath.Join(folder, "panesense")
	if out, err := exec.Command("go", "build", "-o", built, "../cmd/panesense").CombinedOutput(); err != nil { //nolint:noctx // Tests share it.
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
})

func programPath(tb testing.TB) string {
	tb.Helper()
	if err := build(); err != nil {
		tb.Fatal(err)
	}
	return built
}

func startProgram(tb testing.TB, flags ...string) program {
	tb.Helper()
	return startUnder(tb, "", flags...)
}

// startUnder runs a shell's command first, such as ulimit.
func startUnder(tb testing.TB, before string, flags ...string) program {
	tb.Helper()
	serve := exec.CommandContext(tb.Context(), "sh", append([]string{"-c", before + "\n" + `exec "$0" serve --listen 127.0.0.1:0 "$@"`, programPath(tb)}, flags...)...)
	serve.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + tb.TempDir()} // no PANESENSE_ variable of the caller's
	log, err := serve.StderrPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = serve.Wait() }) // the context has ended it
	for lines := bufio.NewScanner(log); lines.Scan(); {
		var record struct{ Address string }
		if json.Unmarshal(lines.Bytes(), &record) == nil && record.Address != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return program{tb, record.Address, serve.Process.Pid}
		}
	}
	tb.Fatal("the server did not start")
	return program{}
}

// fetch takes a line such as "GET /sessions", and returns the body of its 200.
func (p program) fetch(line, body string) []byte {
	p.tb.Helper()
	status, reply := p.send(line, body)
	if status != http.StatusOK {
		p.tb.Errorf("%s: got %d %.300s", line, status, reply)
	}
	return reply
}

// feed sends large bodies. Those may have to take turns with others, so it tries again as a 503 asks. So it
// does if a crowd has pushed its idle connection out just as it used that.
func (p program) feed(line string, bodies ...string) {
	p.tb.Helper()
	for _, body := range bodies {
		status, reply := p.send(line, body)
		for tries := 0; (status == http.StatusServiceUnavailable || status == 0) && tries < 30; tries++ {
			time.Sleep(time.Second)
			status, reply = p.send(line, body)
		}
		if status != http.StatusOK {
			p.tb.Errorf("%s: got %d %.300s", line, status, reply)
		}
	}
}

func (p program) send(line, body string) (status int, data []byte) {
	method, target, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(p.tb.Context(), method, "http://"+p.address+target, strings.NewReader(body))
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

// drawnPane is a real tmux pane that shows whichever screen the test gives it.
type drawnPane struct {
	tb             testing.TB
	socket, screen string
}

func startPane(tb testing.TB) drawnPane {
	tb.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		tb.Skip("tmux is not installed")
	}
	folder := tb.TempDir()
	pane := drawnPane{tb, filepath.Join(folder, "s"), filepath.Join(folder, "screen")}
	pane.tmux("new-session", "-d", "-x", "40", "-y", "24", "sh", "-c", `stty -echo; while read x; do printf '\033[H\033[J%s' "$(cat "$0")"; done`, pane.screen)
	tb.Cleanup(func() { pane.tmux("kill-server") })
	return pane
}

func (p drawnPane) tmux(args ...string) {
	p.tb.Helper()
	//nolint:noctx // The last call comes after the test's context has ended.
	if out, err := exec.Command("tmux", append([]string{"-u", "-f", "/dev/null", "-S", p.socket}, args...)...).CombinedOutput(); err != nil {
		p.tb.Errorf("%v: %s", err, out)
	}
}

func (p drawnPane) show(screen string) {
	p.tb.Helper()
	if err := os.WriteFile(p.screen, []byte(screen), 0o600); err != nil {
		p.tb.Fatal(err)
	}
	p.tmux("send-keys", "Enter")
}

// followTurn plays a turn in the pane, and expects the watcher to see each step without failing once.
func (p program) followTurn(pane drawnPane) {
	p.tb.Helper()
	for _, step := range [][2]string{{idle, `"phase":"ready"`}, {busy, `"state":"running"`}, {done, `"result":"success","prompt":"go","response":"A secret."`}} {
		pane.show(step[0])
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
			if _, session := p.send("GET /sessions/tmux:0", ""); strings.Contains(string(session), step[1]) {
				break
			} else if time.Now().After(deadline) {
				p.tb.Errorf("no %s in %s", step[1], session)
				return
			}
		}
	}
	if !strings.Contains(string(p.fetch("GET /metrics", "")), `panesense_source_errors_total{source="tmux"} 0`) {
		p.tb.Errorf("the watcher has failed: %s", p.fetch("GET /healthz", ""))
	}
}
