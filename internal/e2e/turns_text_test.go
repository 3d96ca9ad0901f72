//go:build live

package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

func TestLiveALongReplyIsWholeOrSaysThatItIsNot(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{Renderer: renderer}, "--no-records")
		long := numberedLines("reply", 202)

		// A model that writes no faster than panesense looks: each ten lines wait until the last have been read.
		var paced live.Reply
		var gates []*live.Gate
		for lines := range slices.Chunk(strings.SplitAfter(long, "\n"), 10) {
			gates = append(gates, live.NewGate())
			paced = append(paced, gates[len(gates)-1], live.Text(strings.Join(lines, "")))
		}
		pane.Script(paced, live.Say(long))
		turn := sendArmed(pane, "write it out")
		for i, gate := range gates {
			read := strings.Split(long, "\n")[max(10*i-2, 0)]
			pane.WaitSession("the reply so far", func(s service.Session) bool { return i == 0 || strings.Contains(s.Verdict.Turn.Response, read) })
			gate.Open()
		}
		wantWholeReply(t, pane.WaitTurn(turn.ID), long)

		// All at once, only history has the top, and a fullscreen pane has none.
		turn = pane.WaitTurn(sendArmed(pane, "write it again").ID)
		if renderer == live.Inline {
			wantWholeReply(t, turn, long)
		} else if turn.Result != service.ResultSuccess || turn.ResponseTruncated == (turn.Response == long) || !strings.HasSuffix(long, turn.Response) {
			t.Errorf("got %+v", turn)
		}
	})
}

func TestLiveEveryBlockOfATurn(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{Renderer: renderer}, "--no-records")
		pane.Script(live.Reply{live.Text("I will look."), live.Shell("ls")}, live.Say("It is empty."))
		turn := pane.WaitTurn(sendArmed(pane, "go on").ID)
		if wantWholeReply(t, turn, "It is empty."); turn.FullResponse != "I will look.\n\nIt is empty." || turn.FullResponseTruncated {
			t.Errorf("got %+v", turn)
		}
	})
}

func TestLiveHooksGiveTheExactText(t *testing.T) {
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		t.Helper()
		pane := live.Start(t, live.Options{Renderer: renderer, Report: true}, "--no-records")
		for prompt, reply := range map[string]string{
			"answer in **JSON**":     `{"file": "src/__init__.py", "note": "` + strings.Repeat("a long string ", 30) + `"}`,
			numberedLines("log", 70): numberedLines("reply", 202),
			"show it all": "# Findings\n\n1. See [the docs](https://example.com/docs).\n1. Run `make`:\n   1. twice\n\n```go\nx := a*b + c*d\n```\n\n" +
				"| name | meaning |\n|---|---|\n| one | " + strings.Repeat("many words ", 20) + "|\n\n> Done &amp; dusted, <b>truly</b>.",
		} {
			pane.Script(live.Say(reply))
			turn := pane.WaitTurn(sendArmed(pane, prompt).ID)
			wantWholeReply(t, turn, reply)
			if turn.ResponseSource != service.ResponseFromAgent || turn.Prompt != prompt || turn.FullResponse != reply {
				t.Errorf("got %+v", turn)
			}
		}
	})
}

// BenchmarkLiveStopToReply times the way from the agent's Stop hook to the reply of a long poll on its turn.
func BenchmarkLiveStopToReply(b *testing.B) {
	for _, renderer := range []live.Renderer{live.Inline, live.Fullscreen} {
		b.Run(string(renderer), func(b *testing.B) {
			pane := live.Start(b, live.Options{Renderer: renderer, Hooks: map[string]string{"Stop": "date -Ins >stopped"}})
			pane.Respond(live.Always(live.Pause(500*time.Millisecond), live.Text("Done.")))
			var delays []time.Duration
			for b.Loop() {
				turn := pane.WaitTurn(sendArmed(pane, "go on").ID)
				answered := time.Now()
				stopped, err := time.Parse(time.RFC3339Nano, strings.TrimSpace(pane.ReadFile("stopped")))
				if err != nil || turn.Result != service.ResultSuccess {
					b.Fatalf("got %+v, %v", turn, err)
				}
				delays = append(delays, answered.Sub(stopped))
			}
			slices.Sort(delays)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(delays[len(delays)/2].Seconds(), "median-s")
		})
	}
}
