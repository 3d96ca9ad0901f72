//go:build live

package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/panesense/panesense/cmd/panesense/internal/live"
)

// typingLoop is how a caller asks when it types by itself.
const typingLoop = `S=$PANESENSE_URL/sessions/$1; A="Authorization: Bearer $PANESENSE_TOKEN"
T=$(curl -fsS -H "$A" -X POST "$S/turns?wait=60s" | jq -r .id); [ -n "$T" ] || exit 1
tmux send-keys -t "$2" -l "$3"; sleep 0.3; tmux send-keys -t "$2" Enter
curl -fsS -H "$A" "$S/turns/$T?wait=10m" | jq -er 'select(.result == "success").response'`

// BenchmarkLiveAskAgainstTheLoop times the command and the loop by turns, on one pane with an instant reply.
func BenchmarkLiveAskAgainstTheLoop(b *testing.B) {
	for _, renderer := range []live.Renderer{live.Inline, live.Fullscreen} {
		b.Run(fmt.Sprint(renderer), func(b *testing.B) {
			pane := echoing(live.Start(b, live.Options{Renderer: renderer}, "--allow-input"))
			fleet, asked := pane.Fleet, 0
			timed := func(program string, args ...string) time.Duration {
				asked++
				prompt := fmt.Sprint("question ", asked)
				pane.WaitCanSend()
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
				loop += timed("sh", "-c", typingLoop, "sh", pane.SessionID, pane.ID)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(ask.Milliseconds())/float64(b.N), "ask-ms")
			b.ReportMetric(float64(loop.Milliseconds())/float64(b.N), "loop-ms")
			b.ReportMetric(ask.Seconds()/loop.Seconds(), "ask/loop")
		})
	}
}
