package drive_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/input"
)

func TestLeavingAtAnyMomentLeavesNothingHalfTyped(t *testing.T) {
	for _, shutsDown := range []bool{false, true} {
		outcomes := map[bool]int{}
		for after := time.Duration(0); after < 400*time.Millisecond; after += 7 * time.Millisecond {
			run(t, func(r rig) {
				ctx, leave := context.WithCancel(r.t.Context())
				defer leave()
				var caller sync.WaitGroup
				caller.Go(func() { _, _, _ = r.Ask(ctx, id, input.Prompt{Text: "two\nlines"}, time.Minute) })
				time.Sleep(after)
				if shutsDown {
					r.Close()
				} else {
					leave()
				}
				caller.Wait()
				var submitted []string
				r.with(func() { submitted = r.prompts })
				if outcomes[submitted != nil]++; submitted == nil {
					r.expect("")
				} else {
					r.expectPane("", "two\nlines") // a registry that has closed takes in no more frames
				}
				if r.t.Failed() {
					r.t.Fatalf("after %s, with %q", after, r.inputs)
				}
			})
		}
		if len(outcomes) != 2 {
			t.Errorf("the moments do not span the submit: %v", outcomes)
		}
	}
}

func TestAPromptThatIsNotTakenIsTakenBack(t *testing.T) {
	run(t, func(r rig) {
		r.set(func() { r.ignoresEnter = true })
		_, err := r.ask("hello", time.Minute)
		r.expectStop(err, input.ReasonNotSeen)
		r.expect("")
	})
}

func TestATurnThatStartsMeanwhileStopsTheAsk(t *testing.T) {
	run(t, func(r rig) {
		r.justBefore("paste", func() { r.with(func() { r.running = []rune("a task has finished") }) })
		_, err := r.ask("hello", time.Minute)
		r.expectStop(err, verdict.ReasonActive)
		r.expect("")
	})
}

func TestTextThatCannotBeTakenBackIsOwnedUpToAndClearedLater(t *testing.T) {
	for _, added := range []string{"", " and mine"} {
		run(t, func(r rig) {
			r.justBefore("C-j", func() { r.with(func() { r.diverted = true }) })
			_, err := r.ask("hello", time.Minute)
			if stopped, ok := errors.AsType[*input.Error](err); !ok || !stopped.TextLeft || stopped.Reason != verdict.ReasonOverlay {
				r.t.Errorf("got %v", err)
			}
			r.expect("hello")

			time.AfterFunc(time.Second, func() {
				r.types(added)
				time.Sleep(time.Second)
				r.with(func() { r.diverted = false })
			})
			if _, err := r.ask("again", time.Minute); added == "" {
				r.expect("", "again")
			} else {
				r.expectStop(err, verdict.ReasonDraft)
				r.expect("hello" + added)
			}
		})
	}
}

func TestHalfARepaintIsNoOtherTurn(t *testing.T) {
	run(t, func(r rig) {
		r.justBefore("Enter", func() {
			r.mu.Lock()
			r.screen = strings.Replace(r.screen, rule, "\x1b[100m❯ run th\x1b[m\n\n"+rule, 1)
			r.mu.Unlock()
		})
		r.mustAsk("run the tests")
	})
}

func TestAShutdownDoesNotWaitForAPaneThatIsDeaf(t *testing.T) {
	for _, deafFrom := range []string{"_", "paste", "Enter"} {
		run(t, func(r rig) {
			r.justBefore(deafFrom, func() { r.with(func() { r.isPicture = true }) })
			time.AfterFunc(time.Second, r.Close)
			began := time.Now()
			if _, _ = r.ask("hello", time.Minute); time.Since(began) > time.Second+2*time.Second {
				r.t.Errorf("deaf from %q on, it took %s", deafFrom, time.Since(began))
			}
		})
	}
}
