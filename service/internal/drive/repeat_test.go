package drive_test

import (
	"errors"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/input"
	"github.com/panesense/panesense/service/journal"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

// restarted is another server for the same pane, which knows only what the journal in a folder says.
func (r rig) restarted(stateDir string) rig {
	r.Close()
	r.Registry = registry.NewRegistry(registry.Config{})
	watcher := watch.New(r.Registry)
	r.Typist = input.New(r.Registry, watcher, journal.Open(stateDir, zerolog.Nop()))
	r.t.Cleanup(r.Close)
	watcher.Start(r.t.Context(), r.model, watch.Options{})
	return r
}

func (r rig) askWithKey(prompt string) (service.Turn, error) {
	turn, _, err := r.Ask(r.t.Context(), id, input.Prompt{Text: prompt, Key: "k"}, time.Minute)
	return turn, err
}

func TestAKeyOutlivesARestart(t *testing.T) {
	dir := t.TempDir()
	run(t, func(r rig) {
		r = r.restarted(dir)
		first, _ := r.askWithKey("deploy")
		r = r.restarted(dir)
		if again, err := r.askWithKey("deploy"); again.ID != first.ID || again.Result != service.ResultUnknown {
			t.Errorf("the repeat of %s gave %+v, %v", first.ID, again, err)
		}
		if fetched, _, err := r.Typist.WaitTurn(r.t.Context(), id, first.ID, 0); fetched.Result != service.ResultUnknown {
			t.Errorf("its id gave %+v, %v", fetched, err)
		}
		if _, err := r.askWithKey("destroy"); !errors.Is(err, input.ErrInvalid) {
			t.Errorf("with another prompt: %v", err)
		}
		r.expect("", "deploy")
	})
}

func TestAKeyWhoseAskLeftTextRunsUnlessThatMayHaveRun(t *testing.T) {
	for _, personSubmits := range []bool{false, true} {
		run(t, func(r rig) {
			r.justBefore("C-j", func() { r.with(func() { r.diverted = true }) })
			_, err := r.askWithKey("deploy")
			if stopped, ok := errors.AsType[*input.Error](err); !ok || !stopped.TextLeft {
				t.Fatalf("got %v", err)
			}
			want := service.ResultSuccess
			r.set(func() {
				if r.diverted = false; personSubmits {
					r.keys("Enter")
					want = service.ResultUnknown
				}
			})
			if turn, err := r.askWithKey("deploy"); turn.Result != want {
				t.Errorf("got %+v, %v, want %s", turn, err, want)
			}
			r.expect("", "deploy")
		})
	}
}
