//go:build live

package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

var promptsBesideAPerson = []string{"run the tests %d", "two lines %d\n漢字 👍🏽 of text", "folded %d\nb\nc\nd\ne"}

// askBesideAPerson has someone type a word at a random moment of each ask.
func askBesideAPerson(t *testing.T, pane *live.Pane, rounds int, prompts ...string) {
	t.Helper()
	const draft = "zq x"
	random, earlier := rand.New(rand.NewPCG(11, 0)), pane.Prompts()
	// The moments are spread over the time that this machine takes to submit a prompt, and a little more.
	checkReceipt(t, postAsk(pane, "warm up"), "warm up")
	pane.WaitCanSend()
	began := time.Now()
	timed := fmt.Sprintf(prompts[0], 99)
	if got := pane.Post("/ask?wait=0s", timed); got.Status != http.StatusOK {
		t.Fatalf("got %s", got)
	}
	span := time.Since(began)
	sent, outcomes := slices.Concat(earlier, []string{"warm up", timed}), map[string]int{}
	var erased time.Time
	for n := range rounds {
		pane.WaitCanSend()
		time.Sleep(time.Until(erased.Add(time.Second))) // or the ask would, and every key would come before it
		prompt := fmt.Sprintf(prompts[n%len(prompts)], n)
		var person sync.WaitGroup
		person.Go(func() {
			time.Sleep(time.Duration(random.Int64N(int64(span))))
			for _, key := range draft {
				pane.Type(string(key))
				time.Sleep(time.Duration(random.IntN(60)) * time.Millisecond)
			}
		})
		got := pane.Post("/ask?wait=0s", prompt)
		person.Wait()
		outcomes[fmt.Sprint(got.Status, " ", got.Field("step"))]++
		if got.Status == http.StatusOK {
			sent = append(sent, prompt)
			if turn := pane.WaitTurn(got.Turn().ID); turn.Response != receiptFor(prompt) {
				t.Fatalf("%q got %+v", prompt, turn)
			}
		} else {
			checkRefusal(t, got, "draft")
		}
		pane.Fleet.WaitFor(fmt.Sprintf("the box to hold just their draft, after %s", got), func() bool { return pane.Box() == draft })
		checkPrompts(t, pane, sent...)
		pane.Keys("C-u")
		pane.WaitSession("an empty box", func(s service.Session) bool { return s.Verdict.Input.Draft == "" && pane.Box() != draft })
		erased = time.Now()
	}
	t.Logf("within %s: %v", span, outcomes)
}

func TestLiveAskBesideAPerson(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		askBesideAPerson(t, startEcho(t, live.Options{Renderer: renderer}), 24, promptsBesideAPerson...)
	})
}

// A tall draft scrolls within the box in fullscreen. Inline, the box grows.
func TestLiveAskBesideAPersonWithATallPrompt(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		rows := map[live.Renderer]int{live.Fullscreen: 14, live.Inline: 30}[renderer]
		askBesideAPerson(t, startEcho(t, live.Options{Renderer: renderer, Cols: 50, Rows: rows}), 10, "%d"+tallPrompt())
	})
}

// interruptTurns stops a turn before any output, when its prompt comes back, and one in the middle of a reply.
func interruptTurns(t *testing.T, pane *live.Pane) {
	t.Helper()
	checkRefusal(t, pane.Post("/interrupt", nil), "not_running")
	for prompt, opening := range map[string]live.Reply{
		"stop me early":         nil,
		"stop me\nb\nc\nd\ne":   nil,
		"stop me in the middle": live.Say("One.\n\nTwo.\n\n"),
	} {
		gate := live.NewGate()
		pane.Script(live.Reply{opening, gate, live.Text("Too late.")})
		asked := make(chan live.Response, 1)
		go func() { asked <- postAsk(pane, prompt) }()
		pane.WaitGate(gate)
		if opening != nil {
			pane.WaitText("One.")
		}
		if got := pane.Post("/interrupt", nil); got.Status != http.StatusOK {
			t.Fatalf("interrupting %q: %s", prompt, got)
		}
		if box := pane.Box(); strings.Contains(box, "stop me") || strings.Contains(box, "Pasted") {
			t.Fatalf("the box holds %q", box)
		}
		if got := <-asked; got.Turn().Result != service.ResultInterrupted {
			t.Fatalf("%q got %s", prompt, got)
		}
		gate.Open()
		checkRefusal(t, pane.Post("/interrupt", nil), "not_running")
	}
	checkReceipt(t, postAsk(pane, "and on"), "and on")
}

func TestLiveInterrupt(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]live.Options{
		"inline":     {Renderer: live.Inline},
		"fullscreen": {Renderer: live.Fullscreen},
		"vim":        {Config: map[string]any{"editorMode": "vim"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			interruptTurns(t, startEcho(t, options))
		})
	}
}
