package api_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/peer/peertest"
)

// serveAt serves for real, and returns the address that it got.
func serveAt(t *testing.T, address string, config api.Config) net.Addr {
	t.Helper()
	listener, err := api.Listen(t.Context(), address)
	if err != nil && strings.HasPrefix(address, "[::1]") {
		t.Skip("no IPv6")
	} else if err != nil {
		t.Fatal(err)
	}
	c, stopped := newClient(t, config), make(chan error)
	go func() { stopped <- c.server.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return listener.Addr()
}

// exchange sends one request on a connection of its own.
func exchange(t *testing.T, dial func() (net.Conn, error), line string, headers ...string) response {
	t.Helper()
	conn, err := dial()
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, _ = conn.Write([]byte(strings.Replace(string(encode(line, idle)), "\r\n", strings.Join(append([]string{""}, headers...), "\r\n")+"\r\n", 1)))
	reply, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	got := response{httptest.NewRecorder(), t}
	got.Header().Set("Content-Type", reply.Header.Get("Content-Type"))
	got.WriteHeader(reply.StatusCode)
	_, _ = io.Copy(got, reply.Body)
	return got
}

func TestSessionsBelongToTheServersUser(t *testing.T) {
	for name, route := range map[string][2]string{"IPv4": {"127.0.0.1:0", "127.0.0.1"}, "IPv6": {"[::1]:0", "::1"}, "mapped": {":0", "127.0.0.1"}} {
		t.Run(name, func(t *testing.T) {
			address := serveAt(t, route[0], api.Config{MadeToken: "sesame"})
			_, port, _ := net.SplitHostPort(address.String())
			own := func() (net.Conn, error) { return net.Dial("tcp", net.JoinHostPort(route[1], port)) }
			exchange(t, own, "POST /sessions/id/frames").has(200)
			exchange(t, own, "GET /sessions", "Authorization: Bearer from-before-a-restart").has(200, `"id":"id"`)
			exchange(t, own, "GET /sessions", "Sec-Fetch-Site: cross-site").has(403, "another site")

			peertest.SkipUnlessRoot(t)
			stranger := func() (net.Conn, error) { return peertest.AsStranger(own) }
			for _, line := range routes(t) {
				if !sendsKeys(line) && (strings.Contains(line, "/sessions") || strings.Contains(line, "/events")) {
					exchange(t, stranger, line).has(401, "panesense token", "PANESENSE_TOKEN")
					exchange(t, stranger, line, "Authorization: Bearer sesam", "X-Forwarded-For: 127.0.0.1").has(401)
				}
			}
			exchange(t, stranger, "GET /sessions", "Authorization: Bearer sesame").has(200, `"id":"id"`)
			exchange(t, stranger, "POST /classify").has(200)
			exchange(t, stranger, "GET /metrics").has(200)
		})
	}
}

func TestAServerWithNoTokenAtAllNamesTheVariable(t *testing.T) {
	peertest.SkipUnlessRoot(t)
	address := serveAt(t, "127.0.0.1:0", api.Config{})
	own := func() (net.Conn, error) { return net.Dial("tcp", address.String()) }
	stranger := func() (net.Conn, error) { return peertest.AsStranger(own) }
	exchange(t, own, "GET /sessions").has(200)
	exchange(t, stranger, "GET /sessions", "Authorization: Bearer ").has(401, "start it with PANESENSE_TOKEN")
	exchange(t, stranger, "POST /classify").has(200)
}

func TestTheUnixSocketNeedsNoToken(t *testing.T) {
	address := serveAt(t, api.UnixPrefix+filepath.Join(t.TempDir(), "s"), api.Config{MadeToken: "sesame"})
	exchange(t, func() (net.Conn, error) { return net.Dial("unix", address.String()) }, "GET /sessions").has(200)
}

// A socket that has been closed shows as root's, who may be the server's user.
func TestAStrangerWhoHasHungUpIsNotTakenForRoot(t *testing.T) {
	peertest.SkipUnlessRoot(t)
	c, status := newClient(t, api.Config{MadeToken: "sesame"}), make(chan int)
	c.do("POST /sessions/a/frames", idle).has(200)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		<-r.Context().Done()
		reply := httptest.NewRecorder()
		c.server.ServeHTTP(reply, r.WithContext(context.WithoutCancel(r.Context())))
		status <- reply.Code
	}))
	defer server.Close()
	conn, err := peertest.AsStranger(func() (net.Conn, error) { return net.Dial("tcp", server.Listener.Addr().String()) })
	if err != nil {
		t.Fatal(err)
	}
	_, _ = conn.Write(encode("DELETE /sessions/a", ""))
	_ = conn.Close()
	if got := <-status; got != http.StatusUnauthorized {
		t.Errorf("got %d", got)
	}
	c.do("GET /sessions/a", "").has(200)
}

func TestWithFewOpenFilesTheWatcherAndHonestCallersAreServed(t *testing.T) {
	pane := startPane(t)
	server := startUnder(t, "ulimit -n 1024", "--tmux-socket", pane.socket)
	open := func(clients int, request []byte) (conns []net.Conn) {
		for range clients {
			conn := dialStalled(t, server.address, request)
			t.Cleanup(func() { _ = conn.Close() })
			conns = append(conns, conn)
		}
		return conns
	}
	open(1100, nil)
	open(1100, encode("POST /classify", done)[:100])
	server.fetch("POST /sessions/a/frames", idle)
	server.followTurn(pane)

	// None of these can end before the session does.
	waits := open(1000, encode("GET /sessions?until=dialog&id=a&wait=5m", ""))
	for deadline := time.Now().Add(time.Minute); !strings.Contains(string(server.fetch("GET /metrics", "")), "panesense_waiters 1000"); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("1,000 waits were never open at once")
		}
	}
	if status, reply := server.send("GET /sessions/a?wait=1s", ""); status != http.StatusServiceUnavailable || !strings.Contains(string(reply), "ulimit -n") {
		t.Errorf("one wait too many got %d %s", status, reply)
	}
	server.followTurn(pane)
	server.feed("POST /sessions/a/frames", permissionFor("make"), permissionFor("make"))
	for _, conn := range waits {
		if status, err := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(status, "200") {
			t.Fatalf("a wait got %q, %v", status, err)
		}
	}
}
