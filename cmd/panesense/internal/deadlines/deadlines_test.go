package deadlines_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/cmd/panesense/internal/deadlines"
)

// accepting hands out one connection.
type accepting struct {
	net.Listener
	conn net.Conn
}

func (l accepting) Accept() (net.Conn, error) { return l.conn, nil }

// timeouts plays seeded moves of a deadline on a connection whose peer is silent, and returns when each blocked
// call gave up.
func timeouts(seed uint64, conn net.Conn, set func(net.Conn, time.Time) error, call func(net.Conn, []byte) (int, error)) (at []time.Duration) {
	random, start := rand.New(rand.NewPCG(seed, 0)), time.Now()
	ended := make(chan time.Duration, 1)
	block := func() {
		if _, err := call(conn, []byte{0}); errors.Is(err, os.ErrDeadlineExceeded) {
			ended <- time.Since(start)
		}
	}
	defer conn.Close()
	go block()
	for range 40 {
		deadline := time.Now().Add(time.Duration(random.IntN(12)-2) * time.Second)
		if random.IntN(4) == 0 {
			deadline = time.Time{}
		}
		_ = set(conn, deadline)
		synctest.Wait()
		time.Sleep(time.Duration(random.IntN(6))*time.Second + time.Millisecond)
		synctest.Wait()
		if len(ended) > 0 {
			at = append(at, <-ended)
			_ = set(conn, time.Time{})
			go block()
		}
	}
	return at
}

func TestDeadlinesMeanWhatTheyDoOnAPlainConnection(t *testing.T) {
	for name, direction := range map[string]struct {
		set  func(net.Conn, time.Time) error
		call func(net.Conn, []byte) (int, error)
	}{
		"read":          {net.Conn.SetReadDeadline, net.Conn.Read},
		"write":         {net.Conn.SetWriteDeadline, net.Conn.Write},
		"both, reading": {net.Conn.SetDeadline, net.Conn.Read},
		"both, writing": {net.Conn.SetDeadline, net.Conn.Write},
	} {
		for seed := range uint64(20) {
			synctest.Test(t, func(t *testing.T) {
				plain, _ := net.Pipe()
				wrapped, _ := net.Pipe()
				lazy, _ := deadlines.Lazy(accepting{conn: wrapped}).Accept()
				got, want := timeouts(seed, lazy, direction.set, direction.call), timeouts(seed, plain, direction.set, direction.call)
				if len(want) == 0 || !slices.Equal(got, want) {
					t.Fatalf("%s, seed %d: timed out at %v, want %v", name, seed, got, want)
				}
			})
		}
	}
}

func TestAConnectionCanBeHalfClosed(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	server, err := deadlines.Lazy(listener).Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	if err := server.(interface{ CloseWrite() error }).CloseWrite(); err != nil {
		t.Fatal(err)
	}
	if _, err := client.Read([]byte{0}); !errors.Is(err, io.EOF) {
		t.Errorf("the client read %v, want the end", err)
	}
	_, _ = client.Write([]byte{0})
	if _, err := server.Read([]byte{0}); err != nil {
		t.Errorf("the server can no longer read: %v", err)
	}
}
