//go:build live

package e2e

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// typingLoop is how a caller asks when it types by itself.
const typingLoop = `S=$1/sessions/$2; A="Authorization: Bearer $PANESENSE_TOKEN"
T=$(curl -fsS -H "$A" -X POST "$S/turns?wait=60s" | jq -r .id); [ -n "$T" ] || exit 1
tmux send-keys -t "$3" -l "$4"; sleep 0.3; tmux send-keys -t "$3" Enter
curl -fsS -H "$A" "$S/turns/$T?wait=10m" | jq -er 'select(.result == "success").response'`

// BenchmarkLiveAskAgainstTheLoop times the command and the loop by turns, on one pane with an instant reply.
// LIVE_RELEASE can name another panesense program to serve the loop, such as that of an earlier release.
func BenchmarkLiveAskAgainstTheLoop(b *testing.B) {
	for _, renderer := range []live.Renderer{live.Inline, live.Fullscreen} {
		b.Run(fmt.Sprint(renderer), func(b *testing.B) {
			pane := echoing(live.Start(b, live.Options{Renderer: renderer}, "--allow-input"))
			fleet, asked := pane.Fleet, 0
			loopURL := fleet.URL()
			if release := os.Getenv("LIVE_RELEASE"); release != "" {
				loopURL = serveRelease(b, fleet, release)
			}
			timed := func(program string, args ...string) time.Duration {
				asked++
				prompt := fmt.Sprint("question ", asked)
				// A loop's server may be slower to see that the pane is free, which is not its time to count.
				pane.WaitCanSend()
				time.Sleep(600*time.Millisecond + time.Duration(asked*37%250)*time.Millisecond)
				began := time.Now()
				if exit := fleet.Exec(fleet.Command(program, append(args, prompt)...)); exit.Stdout != receiptFor(prompt)+"\n" {
					b.Fatalf("%s gave %+v", program, exit)
				}
				return time.Since(began)
			}
			timed(fleet.Binary, "ask", pane.ID) // an agent's first turn is slow
			var ask, loop time.Duration
			for b.Loop() {
				ask += timed(fleet.Binary, "ask", pane.ID)
				loop += timed("sh", "-c", typingLoop, "sh", loopURL, pane.SessionID, pane.ID)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(ask.Milliseconds())/float64(b.N), "ask-ms")
			b.ReportMetric(float64(loop.Milliseconds())/float64(b.N), "loop-ms")
			b.ReportMetric(ask.Seconds()/loop.Seconds(), "ask/loop")
		})
	}
}

// serveRelease starts a second server for the fleet's tmux.
func serveRelease(tb testing.TB, fleet *live.Fleet, program string, flags ...string) (url string) {
	tb.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	address := free.Addr().String()
	server := fleet.Command(program, append([]string{"serve", "--listen", address, "--tmux-socket", fleet.Socket}, flags...)...)
	if err := errors.Join(free.Close(), server.Start()); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = errors.Join(server.Process.Kill(), server.Wait()) })
	fleet.WaitFor("that program to listen", func() bool { return fleet.Exec(fleet.Command("curl", "-s", address+"/healthz")).Code == 0 })
	return "http://" + address
}

// BenchmarkLiveRecordToReply is the median time from Claude Code's last write of a turn to the wait's reply.
func BenchmarkLiveRecordToReply(b *testing.B) {
	pane := live.Start(b, live.Options{}, "--allow-input")
	var delays []time.Duration
	for b.Loop() {
		pane.Script(live.Reply{live.Pause(300*time.Millisecond + time.Duration(len(delays)*37%250)*time.Millisecond), live.Text("Done.")})
		turn := postAsk(pane, fmt.Sprint("question ", len(delays))).Turn()
		repliedAt := time.Now()
		files, _ := filepath.Glob(pane.Path(live.Home + "/.claude/projects/*/*.jsonl"))
		info, err := os.Stat(files[0])
		if err != nil || turn.ResponseSource != service.ResponseFromAgent {
			b.Fatalf("got %+v, %v", turn, err)
		}
		delays = append(delays, repliedAt.Sub(info.ModTime()))
	}
	slices.Sort(delays)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(delays[len(delays)/2].Milliseconds()), "median-ms")
}
