package registry_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
)

func TestSessionsExpireAndAreNeverEvicted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pane{newRegistry(t, registry.Config{MaxSessions: 1, SessionTTL: time.Minute}), t}
		p.show(1, draw.Idle)
		time.Sleep(59 * time.Second)
		if _, err := p.Observe("other", registry.Frame{Seen: draw.Observe(t, draw.Idle)}); !errors.Is(err, registry.ErrFull) {
			t.Errorf("past the limit: %v", err)
		}
		if state, err := p.Get(id); err != nil || !state.Stale || state.Verdict.CannotSendReason != verdict.ReasonStale {
			t.Errorf("before its time: %+v, %v", state, err)
		}
		time.Sleep(2 * time.Second)
		if _, err := p.Get(id); !errors.Is(err, registry.ErrNoSession) {
			t.Errorf("after its time: %v", err)
		}
		if _, err := p.Observe("other", registry.Frame{Seen: draw.Observe(t, draw.Idle)}); err != nil {
			t.Errorf("with room again: %v", err)
		}
	})
}

func TestHistoryIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, previous := newPane(t), draw.Banner
		p.show(1, previous+draw.Idle)
		for i := range 60 {
			turn := draw.Exchange(fmt.Sprint("turn ", i), strings.Repeat("é", 40_000)+fmt.Sprint(i))
			p.show(2, previous+turn+draw.Idle)
			previous = turn
		}
		turns, _ := p.Turns(id)
		if last := turns[len(turns)-1]; len(turns) != 50 || turns[0].Prompt != "turn 10" || len(last.Response) != 80_002 || last.ResponseTruncated {
			t.Errorf("%d turns from %q, the last with %d bytes", len(turns), turns[0].Prompt, len(last.Response))
		}
		state, _ := p.Get(id)
		if shown := state.Turn; state.TurnsDropped != 10 || len(shown.Response) > 64<<10 || !shown.ResponseTruncated || !strings.HasSuffix(shown.Response, "é59") {
			t.Errorf("the state has dropped %d turns, and shows %d bytes of the last", state.TurnsDropped, len(shown.Response))
		}
	})
}

func TestATurnFromBeforeARestartMatchesNoNewOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		before, after := newPane(t), newPane(t)
		before.show(1, draw.Idle)
		old := before.arm("")
		after.show(1, draw.Idle)
		after.arm("")
		if _, _, err := after.WaitTurn(t.Context(), id, old.ID, 0); !errors.Is(err, registry.ErrNoTurn) {
			t.Errorf("got %v", err)
		}
	})
}

func TestExactlyOneClientArms(t *testing.T) {
	for _, wait := range []time.Duration{0, 5 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			p := newPane(t)
			p.show(1, draw.Exchange("go", "Gone.")+draw.Idle)
			if wait == 0 { // otherwise they wait together for it to settle
				p.show(1, draw.Exchange("go", "Gone.")+draw.Idle)
			}
			var clients sync.WaitGroup
			var won, refused atomic.Int32
			for range 32 {
				clients.Go(func() {
					if _, err := p.Arm(t.Context(), id, "", wait); err == nil {
						won.Add(1)
					} else if refusal(err) == verdict.ReasonArmed {
						refused.Add(1)
					}
				})
			}
			p.show(24, draw.Exchange("go", "Gone.")+draw.Idle)
			if clients.Wait(); won.Load() != 1 || refused.Load() != 31 {
				t.Errorf("with a wait of %s, %d won and %d were refused", wait, won.Load(), refused.Load())
			}
		})
	}
}

// The bubble fails the test if a goroutine outlives it, and the race detector checks the rest.
func TestEverythingAtOnceLeavesNothingBehind(t *testing.T) {
	baseline := runtime.NumGoroutine()
	synctest.Test(t, func(t *testing.T) {
		registry := newRegistry(t, registry.Config{SessionTTL: 300 * time.Millisecond, Settle: 100 * time.Millisecond, MaxSessions: 3})
		screens := []*verdict.Observation{
			draw.Observe(t, draw.Idle), draw.Observe(t, draw.Prompt("go")+draw.Spinner+draw.Busy), draw.Observe(t, draw.Exchange("go", "Gone.")+draw.Idle),
			draw.Observe(t, draw.Prompt("go")+draw.Permission), draw.Observe(t, draw.Shell), draw.Observe(t, draw.Drafting("go")),
		}
		var clients sync.WaitGroup
		for seed := range uint64(12) {
			clients.Go(func() {
				random := rand.New(rand.NewPCG(seed, 0))
				for range 400 {
					actAtRandom(t.Context(), registry, random, screens)
					time.Sleep(time.Duration(random.IntN(3)) * 50 * time.Millisecond)
				}
			})
		}
		clients.Wait()
		time.Sleep(time.Second)
		if stats := registry.Stats(); len(stats.Sessions)+stats.Waiters+stats.Subscribers > 0 || len(stats.TurnResults) == 0 {
			t.Errorf("got %+v", stats)
		}
	})
	if now := runtime.NumGoroutine(); now > baseline+1 { // the bubble's own may still be leaving
		t.Errorf("%d goroutines, from %d", now, baseline)
	}
}

// actAtRandom ignores refusals, as any call can meet a session that has just closed.
func actAtRandom(ctx context.Context, sessions *registry.Registry, random *rand.Rand, screens []*verdict.Observation) {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(random.IntN(400))*time.Millisecond)
	defer cancel()
	const wait = 200 * time.Millisecond
	switch id := fmt.Sprint(random.IntN(4)); random.IntN(12) {
	case 0:
		_ = sessions.Delete(id)
	case 1:
		_, _, _ = sessions.WaitSession(ctx, id, service.UntilCanSend, nil, wait)
	case 2, 3:
		if turn, err := sessions.Arm(ctx, id, "", wait); err == nil {
			_, _, _ = sessions.WaitTurn(ctx, id, turn.ID, wait)
			_ = sessions.Disarm(id, turn.ID)
		}
	case 4:
		subscription, err := sessions.Subscribe("")
		defer subscription.Close()
		for err == nil {
			_, err = subscription.Next(ctx)
		}
	default:
		_, _ = sessions.Observe(id, registry.Frame{Seen: screens[random.IntN(len(screens))]})
	}
}
