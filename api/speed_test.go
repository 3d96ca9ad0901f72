package api_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/service/registry"
)

// wire is a client on one connection. It does little, so that the server's cost shows.
type wire struct {
	b       *testing.B
	conn    net.Conn
	replies *bufio.Reader
}

func listen(b *testing.B, handler http.Handler) (dial func() wire) {
	b.Helper()
	server := httptest.NewServer(handler)
	b.Cleanup(server.Close)
	return func() wire {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _ = conn.Close() })
		return wire{b, conn, bufio.NewReader(conn)}
	}
}

func encode(line, body string) []byte {
	return fmt.Appendf(nil, "%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", line, len(body), body)
}

func (w wire) call(request []byte) {
	_, _ = w.conn.Write(request)
	reply, err := http.ReadResponse(w.replies, nil)
	if err != nil || reply.StatusCode != http.StatusOK {
		w.b.Errorf("got %v, %v", reply, err)
		return
	}
	defer reply.Body.Close()
	_, _ = io.Copy(io.Discard, reply.Body)
}

// BenchmarkFleet has 1,000 sessions at 4 frames a second, each with an open wait that a change ends every
// 2 s. A wake is timed from before its frame is sent until the wait's reply is read. The memory is all
// that the process has taken from the system, the clients' included.
func BenchmarkFleet(b *testing.B) {
	const panes, senders, period, framesPerChange = 1000, 50, 250 * time.Millisecond, 8
	sessions := registry.NewRegistry(registry.Config{})
	dial, screens := listen(b, api.New(sessions, api.Config{})), []string{sample(b, "suggestion"), sample(b, "working")}
	var changedAt [panes]atomic.Pointer[time.Time]
	var wakes [panes][]time.Duration
	post := func(w wire, pane, frame int) {
		if frame += pane; frame%framesPerChange == 0 {
			changedAt[pane].Store(new(time.Now()))
		}
		w.call(encode(fmt.Sprintf("POST /sessions/%d/frames", pane), screens[frame/framesPerChange%2]))
	}
	wires := make([]wire, senders)
	for i := range wires {
		wires[i] = dial()
	}
	var waiters sync.WaitGroup
	var over atomic.Bool
	for pane := range panes {
		post(wires[0], pane, 0)
		changedAt[pane].Store(nil)
		w := dial()
		waiters.Go(func() {
			for !over.Load() {
				w.call(encode(fmt.Sprintf("GET /sessions/%d?until=change&wait=1m", pane), ""))
				if at := changedAt[pane].Swap(nil); at != nil && !over.Load() {
					wakes[pane] = append(wakes[pane], time.Since(*at))
				}
			}
		})
	}
	for sessions.Stats().Waiters < panes {
		time.Sleep(time.Millisecond)
	}
	for frame := 1; b.Loop(); frame++ {
		var round sync.WaitGroup
		for i, w := range wires {
			round.Go(func() {
				time.Sleep(period * time.Duration(i) / senders)
				for pane := i; pane < panes; pane += senders {
					post(w, pane, frame)
				}
			})
		}
		time.Sleep(period)
		round.Wait()
	}
	over.Store(true)
	sessions.Close()
	waiters.Wait()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	all := slices.Sorted(slices.Values(slices.Concat(wakes[:]...)))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N*panes)/b.Elapsed().Seconds(), "frames/s")
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
	b.ReportMetric(all[len(all)*99/100].Seconds()*1e3, "p99-wake-ms")
}
