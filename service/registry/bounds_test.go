package registry_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
)

// finishedWith is a frame of one finished turn. It skips the detector, which these tests would mostly wait for.
func finishedWith(t *testing.T, asked, answered string) *verdict.Observation {
	t.Helper()
	seen := draw.Observe(t, draw.Exchange(asked, "x")+draw.Idle)
	seen.Verdict.Turn.Response = answered
	seen.Transcript[0].Response = answered
	seen.Transcript[0].Blocks[0].Text = answered
	return seen
}

func post(t *testing.T, sessions *registry.Registry, id string, frames ...*verdict.Observation) {
	t.Helper()
	for _, seen := range frames {
		time.Sleep(interval)
		if _, err := sessions.Observe(id, registry.Frame{Seen: seen}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAllSessionsTogetherKeepABoundedHistory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sessions, large, empty := newRegistry(t, registry.Config{}), strings.Repeat("x", 1<<20), draw.Observe(t, draw.Banner+draw.Idle)
		done := finishedWith(t, "go", large)
		post(t, sessions, "caller", empty)
		unfetched, _ := sessions.Arm(t.Context(), "caller", "go", 0)
		post(t, sessions, "caller", done, done)
		for n := range 70 {
			post(t, sessions, fmt.Sprint(n), empty, done, done)
		}
		kept := 0
		for _, session := range sessions.List() {
			turns, _ := sessions.Turns(session.ID)
			kept += len(turns)
			if isOld := session.ID == "0"; isOld && (len(turns) > 0 || session.TurnsDropped != 1) || session.ID == "69" && len(turns) != 1 {
				t.Errorf("%s keeps %d turns, and has dropped %d", session.ID, len(turns), session.TurnsDropped)
			}
		}
		if kept > 64 || kept < 50 {
			t.Errorf("%d turns of 1 MiB are kept", kept)
		}
		if turn, _, err := sessions.WaitTurn(t.Context(), "caller", unfetched.ID, 0); err != nil || turn.Response != large {
			t.Errorf("the oldest, which its caller had not fetched: %v", err)
		}
		for n := range 70 {
			post(t, sessions, fmt.Sprint("later", n), empty, done, done)
		}
		if _, _, err := sessions.WaitTurn(t.Context(), "caller", unfetched.ID, 0); !errors.Is(err, registry.ErrNoTurn) {
			t.Errorf("once it has been fetched: %v", err)
		}
	})
}

func TestRunningTurnsOnWhichNobodyWaitsGiveWayToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		registry, empty := newRegistry(t, registry.Config{}), draw.Observe(t, draw.Banner+draw.Idle)
		settling := finishedWith(t, "go", strings.Repeat("x", 1<<20))
		cut := finishedWith(t, "go", "xxxx")
		cut.Transcript[0].Prompt = ""
		cut.Transcript[0].ResponseTruncated = true
		for n := range 40 {
			post(t, registry, fmt.Sprint(n), empty, settling)
		}
		whole := 0
		for n := range 40 {
			post(t, registry, fmt.Sprint(n), cut)
			if turns, _ := registry.Turns(fmt.Sprint(n)); !turns[0].ResponseTruncated {
				whole++
			} else if !turns[0].FullResponseTruncated {
				t.Errorf("session %d has lost rows, and calls its full response whole", n)
			}
		}
		if whole > 32 || whole < 10 {
			t.Errorf("%d of 40 running turns kept their 2 MiB", whole)
		}
	})
}

func TestAStateIsBoundedAndSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, long := newPane(t), draw.Numbered("a", 1, 5000)
		if v := p.show(1, draw.Prompt("go")+draw.TallReply(long)+draw.Busy).Verdict.Turn; len(v.Response) > 64<<10 || !v.ResponseTruncated {
			t.Errorf("the reply has %d bytes, cut: %v", len(v.Response), v.ResponseTruncated)
		}
		tall := strings.Replace(draw.Permission, "make", strings.ReplaceAll(long, "\n", "\n   "), 1)
		if d := p.show(1, tall).Verdict.Dialog; len(d.Subject) > 64<<10 || !d.SubjectTruncated {
			t.Errorf("the subject has %d bytes, cut: %v", len(d.Subject), d.SubjectTruncated)
		}
	})
}

func TestAStalledSubscriberHoldsFewBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		registry := newRegistry(t, registry.Config{})
		subscription, _ := registry.Subscribe("")
		defer subscription.Close()
		_, _ = subscription.Next(t.Context())
		post(t, registry, id, draw.Observe(t, draw.Banner+draw.Idle))
		for n := range 10 {
			done := finishedWith(t, fmt.Sprint("turn ", n), strings.Repeat("x", 1<<20))
			post(t, registry, id, done, done)
		}
		if events, _ := subscription.Next(t.Context()); events[0].Kind != service.EventLagged {
			t.Errorf("got %d events", len(events))
		}
	})
}

func TestACrowdOfRunningTurnsCostsNoFinishedReply(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sessions := newRegistry(t, registry.Config{})
		running := draw.Observe(t, draw.Prompt("go")+draw.TallReply(draw.Numbered("a", 1, 800))+draw.Busy)
		for n := range 2500 {
			_, _ = sessions.Observe(fmt.Sprint(n), registry.Frame{Seen: running})
		}
		done := draw.Observe(t, draw.Banner+draw.Exchange("go", "Gone.")+draw.Idle)
		post(t, sessions, id, draw.Observe(t, draw.Banner+draw.Idle), done, done, done)
		if turns, _ := sessions.Turns(id); len(turns) != 1 || turns[0].Response != "Gone." {
			t.Errorf("got %+v", turns)
		}
	})
}

func TestAnArmedTurnIsKeptUntilItIsFetched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, previous, n := newPane(t), draw.Banner, 0
		converse := func(turns int) {
			for range turns {
				turn := draw.Exchange(fmt.Sprint("turn ", n), fmt.Sprint("Answer ", n))
				p.show(3, previous+turn+draw.Idle)
				previous = turn
				n++
			}
		}
		p.show(1, draw.Banner+draw.Idle)
		armed := p.arm("turn 0")
		converse(60)
		if turn, _, err := p.WaitTurn(t.Context(), id, armed.ID, 0); turn.Response != "Answer 0" {
			t.Errorf("got %+v, %v", turn, err)
		}
		converse(1)
		if _, _, err := p.WaitTurn(t.Context(), id, armed.ID, 0); !errors.Is(err, registry.ErrNoTurn) {
			t.Errorf("once it has been fetched: %v", err)
		}
	})
}
