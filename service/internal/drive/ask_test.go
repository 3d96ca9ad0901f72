package drive_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/input"
)

func TestAPromptArrivesOnceAndUnchanged(t *testing.T) {
	prompts := []string{
		"run the tests", "run the tests", "one\ntwo", "-n --help", "漢字 and é", "fine 👍🏽", `ends in \`, "see @src", "_", "a\n_",
		"/etc/hosts is odd", "// why?", "look at\n/tmp/shot.png\nplease",
		"[Pasted text #1 +3 lines]", strings.Repeat("line\n", 699) + "end", strings.Repeat("x", 5000), strings.Repeat("word ", 100) + "end",
	}
	for name, setUp := range map[string]func(*model){
		"plain":      func(*model) {},
		"suggestion": func(m *model) { m.suggestion = "run the tests" },
		"small pane": func(m *model) { m.boxRows = 3 },
		"vim":        func(m *model) { m.vim = true },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r rig) {
				r.set(func() { setUp(r.model) })
				for _, prompt := range prompts {
					r.mustAsk(prompt)
				}
				r.expect("", prompts...)
			})
		})
	}
}

func TestAPromptThatWouldNotStayTextIsRefused(t *testing.T) {
	run(t, func(r rig) {
		for _, prompt := range []string{
			"", " \n", "\u200b", "a\x1b[201~b", "a\x00", "a\x7f", "a\u009b", "a\xff",
			"/clear", "!ls", " \n\t/clear", "\u200b!ls", "exit", " :q\n",
		} {
			if _, err := r.ask(prompt, time.Minute); !errors.Is(err, input.ErrInvalid) {
				t.Errorf("%q gave %v", prompt, err)
			}
		}
		r.expectInputs()
	})
}

func TestAPromptIsCleanedOfWhatPipesBring(t *testing.T) {
	run(t, func(r rig) {
		if _, err := r.ask("\ufeff\x1b[1;31mFAIL\x1b[m\x1b[K a\r\nb\rc", time.Minute); err != nil {
			t.Error(err)
		}
		r.expect("", "FAIL a\nb\nc")
		if _, err := r.ask("one\ntwo\a", time.Minute); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("a bell gave %v", err)
		}
	})
}

func TestAPictureOfAnAgentGetsOnlyTheMark(t *testing.T) {
	run(t, func(r rig) {
		r.set(func() { r.isPicture = true })
		_, err := r.ask("touch a\ntouch b", time.Minute)
		r.expectStop(err, verdict.ReasonNotListening)
		r.expectInputs("_", "BSpace")
	})
}

func TestAStashedDraftComesBackAsItWas(t *testing.T) {
	run(t, func(r rig) {
		r.set(func() { r.stashed = []rune("15 retries at most") })
		r.mustAsk("hello")
		r.expect("15 retries at most", "hello")
	})
}

func TestTheGuardIsLeftOutWhereItsKeysDoSomethingElse(t *testing.T) {
	run(t, func(r rig) {
		r.set(func() { r.ignoresCut = true })
		r.mustAsk("hello")
		r.expect("", "hello")
	})
}

func TestACommandIsPaddedAndNotGuarded(t *testing.T) {
	run(t, func(r rig) {
		const command = `/review this\`
		if _, _, err := r.Ask(r.t.Context(), id, input.Prompt{Text: command, Command: true}, time.Minute); err != nil {
			t.Error(err)
		}
		r.expect("", command)
		r.expectInputs("_", strings.Repeat("Left ", 8)+"DC End", "paste", "Enter")
	})
}

func TestNothingIsTypedIntoAPaneThatIsNotFree(t *testing.T) {
	for reason, setUp := range map[verdict.Reason]func(*model){
		verdict.ReasonDraft:   func(m *model) { m.insert([]rune("mine")...) },
		verdict.ReasonActive:  func(m *model) { m.running = []rune("earlier") },
		verdict.ReasonDialog:  func(m *model) { m.dialogs = []*dialog{permission("make")} },
		verdict.ReasonOverlay: func(m *model) { m.diverted = true },
	} {
		run(t, func(r rig) {
			r.with(func() { setUp(r.model) })
			time.Sleep(drawLag + time.Millisecond) // no poll has seen it yet
			began := time.Now()
			var callers sync.WaitGroup
			for range 3 {
				callers.Go(func() {
					_, err := r.ask("hello", 5*time.Second)
					r.expectStop(err, reason)
				})
			}
			callers.Wait()
			if took := time.Since(began); took < 5*time.Second || took > 6*time.Second {
				t.Errorf("%s: the wait took %s", reason, took)
			}
			r.expectInputs()
		})
	}
}

func TestVimsNormalModeTakesNoPrompt(t *testing.T) {
	run(t, func(r rig) {
		r.set(func() { r.vim = true })
		r.set(func() { r.normal = true })
		if _, err := r.ask("dd", time.Second); err == nil {
			t.Error("it was asked")
		}
		r.expectInputs()
	})
}

func TestCallersAreServedInOrder(t *testing.T) {
	run(t, func(r rig) {
		var prompts []string
		var callers sync.WaitGroup
		for n := range 8 {
			prompt := fmt.Sprint("question ", n)
			prompts = append(prompts, prompt)
			callers.Go(func() { r.mustAsk(prompt) })
			time.Sleep(time.Millisecond)
			callers.Go(func() { _, _ = r.ask("gives up", time.Duration(n)*time.Millisecond) })
			time.Sleep(time.Millisecond)
		}
		callers.Wait()
		r.expect("", prompts...)
	})
}

func TestAKeyRunsOnce(t *testing.T) {
	run(t, func(r rig) {
		ask := func(text string, wait time.Duration) (service.Turn, error) {
			turn, _, err := r.Ask(r.t.Context(), id, input.Prompt{Text: text, Key: "k"}, wait)
			return turn, err
		}
		// The first gives up, so one of those behind it takes its place.
		r.set(func() { r.insert('x') })
		var callers sync.WaitGroup
		callers.Go(func() {
			_, err := ask("deploy", time.Second)
			r.expectStop(err, verdict.ReasonDraft)
		})
		time.Sleep(time.Millisecond)
		turns := make([]service.Turn, 5)
		for n := range 4 {
			callers.Go(func() { turns[n], _ = ask("deploy", time.Minute) })
		}
		time.Sleep(2 * time.Second)
		r.with(func() { r.keys("C-u") })
		callers.Wait()
		turns[4], _ = ask("deploy", 0)
		for _, turn := range turns {
			if turn.ID != turns[0].ID || turn.Response != replyTo("deploy") {
				t.Errorf("got %+v", turn)
			}
		}
		if _, err := ask("destroy", time.Minute); !errors.Is(err, input.ErrInvalid) {
			t.Errorf("with another prompt: %v", err)
		}
		r.expect("", "deploy")
	})
}

func TestEachActIsLoggedWithoutItsText(t *testing.T) {
	run(t, func(r rig) {
		var log bytes.Buffer
		ctx := zerolog.New(&log).WithContext(r.t.Context())
		for _, text := range []string{"secret", "secret", "/secret"} {
			_, _, _ = r.Ask(ctx, id, input.Prompt{Text: text, Key: "secret"}, time.Minute)
		}
		_, _ = r.Answer(ctx, id, input.Choice{DialogID: "secret", Options: []int{1}, Text: "secret"})
		_, _ = r.Interrupt(ctx, id)
		lines := strings.Split(log.String(), "\n")
		for i, outcome := range []string{"done", "repeated", "refused", "dialog_changed", "not_running"} {
			if !strings.Contains(lines[i], `"outcome":"`+outcome) || !strings.Contains(lines[i], id) || strings.Contains(lines[i], "secret") {
				t.Errorf("line %d is %s, want %s", i, lines[i], outcome)
			}
		}
	})
}
