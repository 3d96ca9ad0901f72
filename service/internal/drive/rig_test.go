package drive_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/input"
	"github.com/panesense/panesense/service/journal"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

const id = "tmux:1"

// rig is a registry that watches the model, and may type into it.
type rig struct {
	*registry.Registry
	*input.Typist
	*model
	t *testing.T
}

// run gives a test a rig whose pane is free, in a bubble of fake time.
func run(t *testing.T, test func(r rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		sessions := registry.NewRegistry(registry.Config{})
		watcher := watch.New(sessions)
		r := rig{sessions, input.New(sessions, watcher, new(journal.Journal)), new(model), t}
		defer time.Sleep(time.Second)
		defer r.Close()
		watcher.Start(t.Context(), r.model, watch.Options{})
		r.set(func() {})
		test(r)
	})
}

// set changes the model, and lets the session see that.
func (r rig) set(change func()) {
	r.with(change)
	time.Sleep(2 * time.Second)
}

// types is a person typing.
func (r rig) types(text string) {
	r.with(func() { r.insert([]rune(text)...) })
}

// justBefore has something happen once, in the instant before an input that holds these words arrives.
func (r rig) justBefore(words string, happen func()) {
	r.with(func() {
		r.beforeInput = func(input string) {
			if strings.Contains(input, words) {
				r.with(func() { r.beforeInput = nil })
				happen()
			}
		}
	})
}

func (r rig) ask(prompt string, wait time.Duration) (service.Turn, error) {
	turn, _, err := r.Ask(r.t.Context(), id, input.Prompt{Text: prompt}, wait)
	return turn, err
}

// mustAsk checks that a prompt gets its own answer.
func (r rig) mustAsk(prompt string) {
	r.t.Helper()
	if turn, err := r.ask(prompt, time.Minute); err != nil || turn.Response != replyTo(strings.TrimSpace(prompt)) {
		r.t.Errorf("%.60q gave %+v, %v", prompt, turn, err)
	}
}

func (r rig) session() service.Session {
	r.t.Helper()
	session, err := r.Get(id)
	if err != nil {
		r.t.Fatal(err)
	}
	return session
}

// expect checks what the box holds, what has been submitted, and that no turn is left armed.
func (r rig) expect(box string, prompts ...string) {
	r.t.Helper()
	r.expectPane(box, prompts...)
	turns, _ := r.Turns(id)
	if slices.ContainsFunc(turns, func(turn service.Turn) bool { return turn.State == service.TurnArmed }) {
		r.t.Error("a turn is left armed")
	}
}

func (r rig) expectPane(box string, prompts ...string) {
	r.t.Helper()
	r.with(func() {
		if got := r.spell(r.box, drawChip); got != box || !slices.Equal(r.prompts, prompts) {
			r.t.Errorf("the box holds %q after %.80q, want %q after %.80q", got, r.prompts, box, prompts)
		}
	})
}

func (r rig) expectInputs(want ...string) {
	r.t.Helper()
	r.with(func() {
		r.t.Helper()
		if !slices.Equal(r.inputs, want) {
			r.t.Errorf("the pane received %.60q, want %q", r.inputs, want)
		}
	})
}

// expectStop checks the reason of an error, and that nothing typed is said to be left.
func (r rig) expectStop(err error, reason verdict.Reason) {
	r.t.Helper()
	stopped, isStopped := errors.AsType[*input.Error](err)
	busy, isBusy := errors.AsType[*registry.CannotSendError](err)
	if (!isStopped || stopped.Reason != reason || stopped.TextLeft) && (!isBusy || busy.Reason != reason) {
		r.t.Errorf("got %v, want %s", err, reason)
	}
}
