package drive_test

import (
	"testing"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/input"
)

// start asks, and leaves the turn running.
func (r rig) start(prompt string) {
	r.t.Helper()
	r.set(func() { r.think = time.Hour })
	if turn, err := r.ask(prompt, time.Second); turn.State != service.TurnRunning {
		r.t.Fatalf("got %+v, %v", turn, err)
	}
	r.with(func() { r.inputs = nil })
}

func (r rig) mustInterrupt() {
	r.t.Helper()
	if _, err := r.Interrupt(r.t.Context(), id); err != nil {
		r.t.Error(err)
	}
}

func TestAnInterruptClearsOurOwnPrompt(t *testing.T) {
	for _, prompt := range []string{"hello", "two\nlines", "folded\nb\nc\nd", numberedWords(80)} {
		for _, vim := range []bool{false, true} {
			run(t, func(r rig) {
				r.set(func() { r.vim, r.boxRows = vim, 3 })
				r.start(prompt)
				r.mustInterrupt()
				r.expect("", prompt)
				r.set(func() { r.think = 0 })
				r.mustAsk("and on")
			})
		}
	}
}

func TestAnInterruptLeavesAPersonsTextAlone(t *testing.T) {
	run(t, func(r rig) {
		r.start("hello")
		r.set(func() { r.insert([]rune("hello again")...) })
		r.mustInterrupt()
		r.expect("hello again", "hello")

		// Their own prompt comes back, and stays, although it holds ours.
		r.set(func() { r.enter() })
		r.mustInterrupt()
		r.expect("hello again", "hello", "hello again")
		r.expectInputs("Escape", "Escape")
	})
}

func TestAnIdleBoxGetsNoEscape(t *testing.T) {
	run(t, func(r rig) {
		r.mustAsk("hello")
		r.with(func() { r.inputs = nil })
		_, err := r.Interrupt(r.t.Context(), id)
		r.expectStop(err, input.ReasonNotRunning)
		r.expectInputs()
	})
}

func TestAnEscapeThatIsIgnoredIsNotRepeated(t *testing.T) {
	run(t, func(r rig) {
		r.start("hello")
		r.set(func() { r.ignoresEsc = true })
		_, err := r.Interrupt(r.t.Context(), id)
		r.expectStop(err, input.ReasonNotSeen)
		r.expectInputs("Escape")
	})
}

func TestAnInterruptEndsATurnThatWaitsAtADialog(t *testing.T) {
	run(t, func(r rig) {
		r.open(permission("make"))
		r.mustInterrupt()
		r.expectAnswers()
		r.expectInputs("Escape")
	})
}

func TestAnInterruptDoesNotTakeAPersonsFirstKeysForOurPrompt(t *testing.T) {
	run(t, func(r rig) {
		r.start("y")
		r.justBefore("Escape", func() { r.types("yes") })
		r.mustInterrupt()
		r.expect("yes", "y")
	})
}

func TestKeysTypedBehindAPromptThatCameBackAreKept(t *testing.T) {
	for _, prompt := range []string{"hello", "folded\nb\nc\nd"} {
		run(t, func(r rig) {
			r.start(prompt)
			r.justBefore("Escape", func() { time.AfterFunc(time.Nanosecond, func() { r.types("mine") }) })
			r.mustInterrupt()
			r.expect("mine", prompt)
		})
	}
}
