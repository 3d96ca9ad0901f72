package api_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/api"
)

// pipes is a listener whose connections have no buffer, so that a client that reads nothing stalls at once.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.UnixAddr{} }

// ownPipe looks like the server's Unix socket.
type ownPipe struct{ net.Conn }

func (ownPipe) LocalAddr() net.Addr { return &net.UnixAddr{} }

// served is a client's server behind net/http, whose deadlines are what drops a reader.
type served struct {
	client
	listener pipes
}

func newServed(t *testing.T) served {
	t.Helper()
	s := served{newClient(t, api.Config{}), make(pipes)}
	server := &http.Server{Handler: s.server, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(s.listener) }()
	t.Cleanup(func() {
		s.sessions.Close()
		_ = server.Shutdown(context.WithoutCancel(t.Context()))
	})
	return s
}

func (s served) dial(line, body string) net.Conn {
	conn, theirs := net.Pipe()
	s.t.Cleanup(func() { _ = conn.Close() })
	s.listener <- ownPipe{theirs}
	_, _ = conn.Write(encode(line, body))
	return conn
}

// stall sends a request from each of several clients, which then read nothing.
func (s served) stall(clients int, line, body string) (conns []net.Conn) {
	for range clients {
		conns = append(conns, s.dial(line, body))
		synctest.Wait()
	}
	return conns
}

// dropped counts the connections that the server has closed. It takes a byte from each of the others.
func dropped(conns []net.Conn) (count int) {
	synctest.Wait()
	for _, conn := range conns {
		if _, err := io.ReadFull(conn, make([]byte, 1)); err != nil {
			count++
		}
	}
	return count
}

// longReply is a screen whose reply has about that many kilobytes.
func longReply(kilobytes int) string {
	return "❯ go\n\n● a\n" + strings.Repeat("  "+strings.Repeat("x", 997)+"\n", kilobytes) + "\n✻ Worked for 2s\n\n" + idle
}

func TestLargeVerdictsTakeTurnsThatStalledReadersLose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, large := newServed(t), longReply(1000)
		stalled := s.stall(16, "POST /classify", large)
		s.do("POST /classify?explain=true", sample(t, "permission")).has(200)
		s.do("POST /classify", large).has(503, "large replies")
		s.do("POST /sessions/a/frames", large).has(503, "large replies")
		s.do("GET /sessions/a", "").has(404) // a refused frame has not been observed
		time.Sleep(time.Second + time.Millisecond)
		s.do("POST /classify", large).has(200)
		if dropped(stalled) == 0 {
			t.Error("none was dropped")
		}
	})
}

func TestStalledReadersOfSessionsAreDroppedOnlyWhenTheirTurnsAreNeeded(t *testing.T) {
	for _, line := range []string{"GET /sessions", "GET /events"} {
		synctest.Test(t, func(t *testing.T) {
			s := newServed(t)
			for id := range mostSessions {
				s.do(fmt.Sprintf("POST /sessions/%d/frames", id), longReply(60)).has(200)
			}
			// A client stalls only once it has taken enough to show that the reply is large.
			stall := func(clients int) []net.Conn {
				conns := s.stall(clients, line, "")
				for _, conn := range conns {
					_, _ = io.CopyN(io.Discard, conn, 200_000)
				}
				return conns
			}
			few := stall(10)
			time.Sleep(10 * time.Second)
			if count := dropped(few); count > 0 {
				t.Errorf("%s: %d were dropped while there was room", line, count)
			}
			many := stall(30)
			s.do("GET /sessions", "").has(200, `"id":"0"`, `"id":"7"`)
			time.Sleep(2 * time.Second)
			// Those that are left fit.
			if count := dropped(append(few, many...)); count < 40-16 {
				t.Errorf("%s: only %d were dropped", line, count)
			}
		})
	}
}

func TestAReaderThatKeepsReadingIsNotDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, large := newServed(t), longReply(1000)
		slow := s.stall(1, "POST /classify", large)[0]
		for range 5 {
			s.stall(17, "POST /classify", large)
			time.Sleep(600 * time.Millisecond)
			if _, err := io.CopyN(io.Discard, slow, 100_000); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestAnyStalledReaderIsDroppedInTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stalled := newServed(t).stall(1, "POST /classify", done)
		time.Sleep(30 * time.Second)
		if dropped(stalled) != 1 {
			t.Error("it is still connected")
		}
	})
}
