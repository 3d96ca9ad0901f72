package api_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// BenchmarkMemory puts four loads on the program at once, and reports the most memory that it held and
// how an ordinary client fared meanwhile. It fails at 400 MB. Run it with -benchtime 1x.
func BenchmarkMemory(b *testing.B) {
	const mostMB = 400
	if _, err := os.Stat("/proc/self/status"); err != nil {
		b.Skip("the peak is read from Linux's /proc")
	}
	for b.Loop() {
		pane := startPane(b)
		server := startProgram(b, "--tmux-socket", pane.socket)
		ctx, stop := context.WithCancel(b.Context())
		var others sync.WaitGroup
		var waits []time.Duration
		// Verdicts that are made for a reply, and then sessions and turns that a reply keeps alive.
		others.Go(func() { server.stall(ctx, 100, encode("POST /classify?explain=true", zipped(tabHeavy))) })
		for _, line := range []string{"GET /events", "GET /sessions", "GET /sessions/0/turns"} {
			others.Go(func() { server.stall(ctx, 10, encode(line, "")) })
		}
		// 5,000 connections that are idle, or that stop in the middle of a body.
		slow := encode("POST /classify", strings.Repeat("x", 120_000))
		for _, start := range [][]byte{nil, nil, slow[:100], slow[:100_000], slow[:100_000]} {
			others.Go(func() { server.crowd(ctx, 1000, start) })
		}
		others.Go(func() { waits = server.useNormally(ctx) })
		posted := server.fillHistory()
		server.followTurn(pane)
		stop()
		others.Wait()

		peak := server.peakMB()
		if peak >= mostMB {
			b.Errorf("the peak is %.0f MB", peak)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(peak, "peak-MB")
		b.ReportMetric(float64(posted)/1e6, "replies-MB")
		b.ReportMetric(float64(len(waits)), "served")
		b.ReportMetric(waits[len(waits)*99/100].Seconds()*1e3, "p99-served-ms")
	}
}

// tabHeavy is about 1 MB, and under 4 KB when gzipped. Its tabs stand for 8 MB of spaces.
var tabHeavy = "❯ go\n\n● a\n" + strings.Repeat("  "+strings.Repeat("\t", 120)+"x\n", 8000) + "\n" + idle

// stall keeps clients connected that have sent the request and read nothing. New ones keep coming, as the
// server drops some, and as each holds on only to what there was when it came.
func (p program) stall(ctx context.Context, clients int, request []byte) {
	const stay = 10 * time.Second
	for ctx.Err() == nil {
		var conns []net.Conn
		for range clients {
			conns = append(conns, dialStalled(p.tb, p.address, request))
		}
		select {
		case <-ctx.Done():
		case <-time.After(stay):
		}
		// The last ones stay while the next ones come.
		time.AfterFunc(stay, func() {
			for _, conn := range conns {
				_ = conn.Close()
			}
		})
	}
}

// useNormally asks for a verdict 50 times a second, and returns the times that each took, in order of size.
func (p program) useNormally(ctx context.Context) (waits []time.Duration) {
	for pace := time.Tick(20 * time.Millisecond); ctx.Err() == nil || len(waits) == 0; <-pace {
		began := time.Now()
		if verdict := p.fetch("POST /classify", done); !strings.Contains(string(verdict), `"can_send":true`) {
			p.tb.Errorf("an ordinary client got %s", verdict)
		}
		waits = append(waits, time.Since(began))
	}
	slices.Sort(waits)
	return waits
}

// fillHistory finishes turns with long replies in many sessions, and returns the size of all those replies.
func (p program) fillHistory() int64 {
	const sessions, turnsEach, rows = 161, 8, 9000
	var feeders errgroup.Group
	var size atomic.Int64
	feeders.SetLimit(4)
	for turn := range turnsEach {
		for session := range sessions {
			feeders.Go(func() error {
				frames, prompt := fmt.Sprintf("POST /sessions/%d/frames?settle=0s", session), fmt.Sprintf("❯ step %d\n\n", turn)
				reply := strings.Repeat(fmt.Sprintf("  %-100s.\n", fmt.Sprint("a row of reply ", turn, " in session ", session)), rows)
				finished := prompt + "● It begins.\n" + reply + "\n✻ Worked for 2s\n\n" + idle
				size.Add(int64(len(reply)))
				p.feed(frames, strings.Replace(busy, "❯ go\n\n", prompt, 1), finished, finished)
				return nil
			})
		}
		_ = feeders.Wait() // feed reports its own errors
	}
	if want := fmt.Sprintf(`panesense_turns_total{result="success"} %d`, sessions*turnsEach); !strings.Contains(string(p.fetch("GET /metrics", "")), want) {
		p.tb.Errorf("the metrics have no %s", want)
	}
	return size.Load()
}

var peakResident = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func (p program) peakMB() float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid))
	if err != nil {
		p.tb.Fatal(err)
	}
	kibibytes, _ := strconv.ParseFloat(string(peakResident.FindSubmatch(status)[1]), 64)
	return kibibytes * 1024 / 1e6
}

// crowd keeps that many connections open that have sent the start of a request, or nothing. It replaces
// each one that the server closes.
func (p program) crowd(ctx context.Context, clients int, start []byte) {
	var all sync.WaitGroup
	for range clients {
		all.Go(func() {
			for ctx.Err() == nil {
				if conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.address); err == nil {
					stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
					_, _ = conn.Write(start)
					_, _ = io.Copy(io.Discard, conn)
					stop()
					_ = conn.Close()
				}
				select {
				case <-ctx.Done():
				case <-time.After(5*time.Second + rand.N(5*time.Second)):
				}
			}
		})
	}
	all.Wait()
}
