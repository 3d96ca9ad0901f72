package registry_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
)

// ending is how and when a wait ends.
type ending struct {
	end   service.WaitEnd
	after time.Duration
}

// waitDuring starts a wait, lets the pane act, and returns how the wait ends.
func waitDuring(t *testing.T, act func(), wait func() (service.WaitEnd, error)) (got ending) {
	t.Helper()
	done, began := make(chan error), time.Now()
	go func() {
		end, err := wait()
		got = ending{end, time.Since(began)}
		done <- err
	}()
	synctest.Wait()
	act()
	if err := <-done; err != nil {
		t.Error(err)
	}
	return got
}

func TestWaitForATurn(t *testing.T) {
	for name, test := range map[string]struct {
		act  func(p pane, turnID string)
		want ending
	}{
		"it settles":          {func(p pane, _ string) { p.show(9, draw.Exchange("go", "Gone.")+draw.Idle) }, ending{service.WaitMatched, 2 * interval}},
		"it goes on":          {func(p pane, _ string) { p.show(99, draw.Prompt("go")+draw.Spinner+draw.Busy) }, ending{service.WaitTimeout, 20 * time.Second}},
		"a dialog opens":      {func(p pane, _ string) { p.show(9, draw.Prompt("go")+draw.Permission) }, ending{service.WaitDialog, interval}},
		"Enter was lost":      {func(p pane, _ string) { p.show(20, draw.Drafting("go")) }, ending{service.WaitNotSubmitted, 3*time.Second + interval}},
		"the sender is quiet": {func(p pane, _ string) { p.show(1, draw.Exchange("go", "Gone.")+draw.Idle) }, ending{service.WaitStale, 10*time.Second + interval}},
		"it is deleted":       {func(p pane, _ string) { _ = p.Delete(id) }, ending{service.WaitClosed, 0}},
		"it is disarmed":      {func(p pane, turnID string) { _ = p.Disarm(id, turnID) }, ending{service.WaitClosed, 0}},
		"the server stops":    {func(p pane, _ string) { p.Close() }, ending{service.WaitShutdown, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newPane(t)
				p.show(1, draw.Idle)
				turn := p.arm("")
				got := waitDuring(t, func() { test.act(p, turn.ID) }, func() (service.WaitEnd, error) {
					_, end, err := p.WaitTurn(t.Context(), id, turn.ID, 20*time.Second)
					return end, err
				})
				if got != test.want {
					t.Errorf("got %v, want %v", got, test.want)
				}
			})
		})
	}
}

func TestWaitForASession(t *testing.T) {
	running, blocked := draw.Prompt("go")+draw.Spinner+draw.Busy, draw.Prompt("go")+draw.Permission
	for name, test := range map[string]struct {
		from, to string
		until    service.Condition
		after    *uint64
		want     ending
	}{
		"it already holds":         {draw.Idle, draw.Idle, service.UntilCanSend, nil, ending{service.WaitMatched, 0}},
		"but not in a later state": {draw.Idle, draw.Idle, service.UntilCanSend, new(uint64(1)), ending{service.WaitTimeout, time.Second}},
		"can_send once settled":    {running, draw.Exchange("go", "Gone.") + draw.Idle, service.UntilCanSend, nil, ending{service.WaitMatched, 2 * interval}},
		"a dialog is in the way":   {running, blocked, service.UntilCanSend, nil, ending{service.WaitDialog, interval}},
		"a dialog":                 {running, blocked, service.UntilDialog, nil, ending{service.WaitMatched, interval}},
		"no dialog":                {blocked, running, service.UntilNoDialog, nil, ending{service.WaitMatched, interval}},
		"a repaint is not that":    {blocked, "", service.UntilNoDialog, nil, ending{service.WaitMatched, 3 * interval}},
		"a change":                 {draw.Idle, running, service.UntilChange, nil, ending{service.WaitMatched, interval}},
		"a change that was missed": {draw.Idle, draw.Idle, service.UntilChange, new(uint64(0)), ending{service.WaitMatched, 0}},
		"no change":                {running, running, service.UntilChange, nil, ending{service.WaitTimeout, time.Second}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newPane(t)
				p.show(1, test.from)
				got := waitDuring(t, func() { p.show(6, test.to) }, func() (service.WaitEnd, error) {
					_, end, err := p.WaitSession(t.Context(), id, test.until, test.after, time.Second)
					return end, err
				})
				if got != test.want {
					t.Errorf("got %v, want %v", got, test.want)
				}
			})
		})
	}
}

func refusal(err error) verdict.Reason {
	if refused, ok := errors.AsType[*registry.CannotSendError](err); ok {
		return refused.Reason
	}
	return ""
}

func TestArmingNeedsAFreshFrameThatCanSend(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t)
		expect := func(want verdict.Reason) {
			t.Helper()
			if _, err := p.Arm(t.Context(), id, "", 0); refusal(err) != want {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		p.show(1, draw.Drafting("half a"))
		expect(verdict.ReasonDraft)
		p.show(1, draw.Exchange("go", "Gone.")+draw.Idle)
		expect(verdict.ReasonSettling)
		p.show(1, draw.Exchange("go", "Gone.")+draw.Idle)
		time.Sleep(2 * time.Second)
		expect(verdict.ReasonStale)
		p.show(1, draw.Exchange("go", "Gone.")+draw.Idle)
		turn := p.arm("")
		expect(verdict.ReasonArmed)
		p.show(1, draw.Exchange("go", "Gone.")+draw.Prompt("again")+draw.Spinner+draw.Busy)
		expect(verdict.ReasonActive)
		if err := p.Disarm(id, turn.ID); !errors.Is(err, registry.ErrNotArmed) {
			t.Errorf("disarming a running turn: %v", err)
		}
	})
}

func TestArmingWaitsForTheSessionAndForThePreviousTurnToSettle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, first := newPane(t), draw.Exchange("go", "First.")
		got := waitDuring(t, func() {
			p.show(1, draw.Prompt("go")+draw.Spinner+draw.Busy)
			p.show(8, first+draw.Idle)
		}, func() (service.WaitEnd, error) {
			_, err := p.Arm(t.Context(), id, "", time.Minute)
			return "", err
		})
		p.show(2, first+draw.Exchange("go", "Second.")+draw.Idle)
		if want := "success: go → First.; success: go → Second."; p.history() != want || got.after != 3*interval {
			t.Errorf("armed after %s, with %q", got.after, p.history())
		}
	})
}

func TestAVanishedCallerArmsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t)
		p.show(1, draw.Drafting("half a"))
		ctx, leave := context.WithTimeout(t.Context(), time.Second)
		defer leave()
		_, err := p.Arm(ctx, id, "", time.Minute)
		if p.show(1, draw.Idle); !errors.Is(err, context.DeadlineExceeded) || p.history() != "" || p.Stats().Waiters != 0 {
			t.Errorf("got %v, %q and %+v", err, p.history(), p.Stats())
		}
	})
}

func TestAGoAheadLastsTwoSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t)
		fresh := p.show(1, draw.Idle)
		aged, end, _ := p.WaitSession(t.Context(), id, service.UntilChange, nil, time.Minute)
		if end != service.WaitMatched || time.Since(fresh.ObservedAt) != 2*time.Second || aged.Verdict.CannotSendReason != verdict.ReasonStale || aged.Stale {
			t.Errorf("after %s: %+v", time.Since(fresh.ObservedAt), aged)
		}
		if _, end, _ := p.WaitSession(t.Context(), id, service.UntilCanSend, nil, time.Second); end != service.WaitTimeout {
			t.Errorf("a wait for it ends as %s", end)
		}
	})
}

func TestWaitForAnySession(t *testing.T) {
	running, blocked := draw.Prompt("go")+draw.Spinner+draw.Busy, draw.Prompt("go")+draw.Permission
	for name, test := range map[string]struct {
		ids   []string
		until service.Condition
		act   func(p pane)
		want  string
	}{
		"a dialog, however brief": {nil, service.UntilDialog, func(p pane) { p.show(1, blocked); p.show(1, running) }, "matched pane"},
		"one that holds already":  {nil, service.UntilCanSend, func(pane) {}, "matched other"},
		"only those named":        {[]string{id, "gone"}, service.UntilCanSend, func(p pane) { p.show(2, running) }, "timeout"},
		"a change":                {nil, service.UntilChange, func(p pane) { p.show(2, running); p.show(1, blocked) }, "matched pane"},
		"the last one closes":     {[]string{id}, service.UntilDialog, func(p pane) { _ = p.Delete(id) }, "closed"},
		"another one closes":      {[]string{id, "other"}, service.UntilDialog, func(p pane) { _ = p.Delete(id) }, "timeout"},
		"the server stops":        {nil, service.UntilDialog, func(p pane) { p.Close() }, "shutdown"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newPane(t)
				p.show(1, running)
				_, _ = p.Observe("other", registry.Frame{Seen: draw.Observe(t, draw.Idle)})
				var matched []service.Session
				got := []string{string(waitDuring(t, func() { test.act(p) }, func() (end service.WaitEnd, err error) {
					matched, end, err = p.WaitAny(t.Context(), test.ids, test.until, time.Second)
					return end, err
				}).end)}
				for _, session := range matched {
					got = append(got, session.ID)
				}
				if strings.Join(got, " ") != test.want {
					t.Errorf("got %q, want %q", got, test.want)
				}
			})
		})
	}
}
