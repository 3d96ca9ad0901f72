package connections

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// pipes is a listener with no network, for a test's own clock.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.UnixAddr{} }

// start serves a handler that holds /wait for an hour, and returns a function that connects and sends.
func start(t *testing.T, limits Limits) func(sent string) net.Conn {
	t.Helper()
	listener := make(pipes)
	server := &http.Server{ReadHeaderTimeout: time.Hour, Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if _, err := io.Copy(io.Discard, r.Body); err == nil && r.URL.Path == "/wait" {
			Serving(r.Context())
			select {
			case <-time.After(time.Hour):
			case <-r.Context().Done():
			}
		}
	})}
	go func() { _ = Serve(server, listener, limits) }()
	t.Cleanup(func() { _ = server.Close() })
	return func(sent string) net.Conn {
		ours, theirs := net.Pipe()
		t.Cleanup(func() { _ = ours.Close() })
		listener <- theirs
		_, _ = io.WriteString(ours, sent)
		synctest.Wait()
		return ours
	}
}

func get(path string) string { return "GET " + path + " HTTP/1.1\r\nHost: a\r\n\r\n" }

func isAnswered(conn net.Conn) bool {
	status, _ := bufio.NewReader(conn).ReadString('\n')
	return strings.Contains(status, "200")
}

func isOpen(conn net.Conn) bool { return conn.SetDeadline(time.Time{}) == nil }

func TestTheStalestClientMakesRoomAndAWaitNeverDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		send := start(t, Limits{Open: 6, Waits: 2})
		wait, idle := send(get("/wait")), send(get("/"))
		isAnswered(idle)
		synctest.Wait()
		slow, began := []net.Conn{send("G"), send("G"), send("G"), send("G")}, time.Now()
		if !isAnswered(send(get("/"))) || time.Since(began) != grace {
			t.Errorf("a caller waited %s", time.Since(began))
		}
		if isOpen(idle) || !isOpen(slow[0]) || !isAnswered(wait) {
			t.Error("another than the idle one was closed")
		}
	})
}

func TestWaitsLeaveRoomForShortRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		send, began := start(t, Limits{Open: 6, Waits: 10}), time.Now()
		for range 10 {
			send(get("/wait"))
		}
		if !isAnswered(send(get("/"))) || time.Since(began) > 0 {
			t.Errorf("a caller waited %s", time.Since(began))
		}
	})
}

func TestUnfinishedRequestsHoldOnlySoMuch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size = 128 << 10
		send := start(t, Limits{Open: 1000})
		idle, slow := send(""), []net.Conn{}
		for range mostUnfinished/size + 10 {
			slow = append(slow, send(("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 200000\r\n\r\n" + strings.Repeat("x", size))[:size]))
		}
		if !isOpen(idle) || isOpen(slow[9]) || !isOpen(slow[10]) {
			t.Error("others than the ten oldest were closed")
		}
	})
}
