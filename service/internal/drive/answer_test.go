package drive_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/input"
)

// open starts a turn with these dialogs, and returns the first one's id the moment it shows.
func (r rig) open(dialogs ...*dialog) string {
	r.t.Helper()
	r.with(func() { r.next = dialogs })
	if _, end, err := r.Ask(r.t.Context(), id, input.Prompt{Text: "go"}, time.Minute); end != service.WaitDialog {
		r.t.Fatalf("got %s, %v", end, err)
	}
	r.with(func() { r.inputs = nil })
	return r.session().DialogID
}

func (r rig) choose(dialogID string, choice input.Choice) (service.Session, error) {
	choice.DialogID = dialogID
	return r.Answer(r.t.Context(), id, choice)
}

func (r rig) expectAnswers(want ...string) {
	r.t.Helper()
	r.with(func() {
		r.t.Helper()
		if !slices.Equal(r.answers, want) {
			r.t.Errorf("the agent got %q, want %q", r.answers, want)
		}
	})
}

var allowOnce = input.Choice{Role: verdict.RoleAllowOnce}

func TestEachKindOfDialogIsAnswered(t *testing.T) {
	ticked := question(true)
	ticked.ticked = []int{0, 1}
	for want, each := range map[string]struct {
		dialog *dialog
		choice input.Choice
		inputs []string
	}{
		"Yes":          {permission("make"), allowOnce, []string{"1"}},
		"No":           {permission("rm -r ."), input.Choice{Role: verdict.RoleDeny}, []string{"4"}},
		"Tests":        {question(false), input.Choice{Options: []int{2}}, []string{"2"}},
		"2 of them":    {question(false), input.Choice{Role: verdict.RoleFreeText, Text: "2 of them"}, []string{"4", "paste", "Enter"}},
		"Lint, Types":  {question(true), input.Choice{Options: []int{3, 1, 3}}, []string{"1", "3", "Tab", "Enter"}},
		"Tests, Types": {ticked, input.Choice{Options: []int{2, 3}}, []string{"1", "3", "Tab", "Enter"}},
		"Lint, Fuzz": {
			question(true), input.Choice{Options: []int{1, 4}, Text: "Fuzz"},
			[]string{"1", "4", "Down", "Down", "Down", "paste", "Tab", "Enter"},
		},
	} {
		t.Run(want, func(t *testing.T) {
			run(t, func(r rig) {
				if session, err := r.choose(r.open(each.dialog), each.choice); err != nil || session.Verdict.Dialog != nil {
					t.Errorf("got %+v, %v", session.Verdict.Dialog, err)
				}
				r.expectAnswers(want)
				r.expectInputs(each.inputs...)
			})
		})
	}
}

func TestAnAnswerThatDoesNotFitSendsNoKey(t *testing.T) {
	run(t, func(r rig) {
		open := r.open(permission("make"), question(false))
		for _, choice := range []input.Choice{
			{}, {Role: verdict.RoleDeny, Options: []int{4}}, {Role: verdict.RoleAllowAlways}, {Role: verdict.RoleFreeText, Text: "a"},
			{Role: "nonsense"}, {Options: []int{0}}, {Options: []int{5}}, {Options: []int{1, 2}}, {Options: []int{1}, Text: "a"},
		} {
			if _, err := r.choose(open, choice); !errors.Is(err, input.ErrInvalid) {
				t.Errorf("%+v gave %v", choice, err)
			}
		}
		r.expectInputs()
		next, _ := r.choose(open, allowOnce)
		for _, text := range []string{"", " ", "a\x1b[201~"} {
			if _, err := r.choose(next.DialogID, input.Choice{Options: []int{4}, Text: text}); !errors.Is(err, input.ErrInvalid) {
				t.Errorf("%q gave %v", text, err)
			}
		}
		r.expectInputs("1")
	})
}

func TestAnAnswerFirstLeavesATextField(t *testing.T) {
	run(t, func(r rig) {
		typing := question(false)
		typing.pointer = 3
		if _, err := r.choose(r.open(typing), input.Choice{Options: []int{1}}); err != nil {
			t.Error(err)
		}
		r.expectInputs("Up", "1")
	})
}

func TestATextIsNotSubmittedWithSomeoneElses(t *testing.T) {
	run(t, func(r rig) {
		open := r.open(question(false))
		r.justBefore("paste", func() { r.with(func() { r.keys("x") }) })
		_, err := r.choose(open, input.Choice{Options: []int{4}, Text: "mine"})
		r.expectStop(err, verdict.ReasonDraft)
		r.with(func() { r.keys("Enter") })
		r.expectAnswers("x")
	})
}

func TestALongTextBesideSomeoneElsesIsLeftWhole(t *testing.T) {
	run(t, func(r rig) {
		open, text := r.open(question(false)), numberedWords(40)
		r.justBefore("paste", func() { r.with(func() { r.keys("x") }) })
		_, err := r.choose(open, input.Choice{Options: []int{4}, Text: text})
		if err == nil || !strings.Contains(err.Error(), "may still be in the pane") {
			r.t.Errorf("got %v", err)
		}
		r.with(func() { r.keys("Enter") })
		r.expectAnswers("x" + text)
	})
}

func TestTicksThatSomeoneElseChangesAreNotSubmitted(t *testing.T) {
	run(t, func(r rig) {
		open := r.open(question(true))
		r.justBefore("Tab", func() { r.with(func() { r.keys("2") }) })
		_, err := r.choose(open, input.Choice{Options: []int{1}})
		r.expectStop(err, input.ReasonPaneChanged)
		r.expectAnswers()
	})
}

func TestACallerThatLeavesSendsAllOfAnAnswerOrNothing(t *testing.T) {
	for leavesAt, want := range map[string][]string{"": nil, "4": {"mine"}} {
		run(t, func(r rig) {
			ctx, leave := context.WithTimeout(r.t.Context(), time.Minute)
			defer leave()
			open := r.open(question(false))
			if leavesAt == "" {
				time.AfterFunc(deafFor, leave)
			}
			r.justBefore(leavesAt, leave)
			_, _ = r.Answer(ctx, id, input.Choice{DialogID: open, Options: []int{4}, Text: "mine"})
			r.expectAnswers(want...)
		})
	}
}

func TestAnOldDialogIsAnsweredAtOnce(t *testing.T) {
	run(t, func(r rig) {
		open := r.open(permission("make"))
		time.Sleep(time.Second)
		began := time.Now()
		if _, err := r.choose(open, allowOnce); err != nil || time.Since(began) > deafFor {
			t.Errorf("after %s: %v", time.Since(began), err)
		}
	})
}

func TestAnAnswerNeverLandsOnTheNextDialog(t *testing.T) {
	run(t, func(r rig) {
		first := r.open(permission("make"), permission("make"), permission("make"))
		var callers sync.WaitGroup
		for range 3 {
			callers.Go(func() { _, _ = r.choose(first, allowOnce) })
		}
		callers.Wait()
		r.expectAnswers("Yes")

		// A person answers the second while panesense waits for it to listen.
		second := r.session().DialogID
		time.AfterFunc(deafFor+50*time.Millisecond, func() { r.with(func() { r.keys("4") }) })
		_, err := r.choose(second, allowOnce)
		r.expectStop(err, input.ReasonDialogChanged)
		r.expectAnswers("Yes", "No")
		r.expectInputs("1")
	})
}

func TestAKeyThatIsIgnoredIsNotRepeated(t *testing.T) {
	run(t, func(r rig) {
		open := r.open(permission("make"))
		r.with(func() { r.dialogs[0].openedAt = time.Now().Add(time.Second) })
		_, err := r.choose(open, allowOnce)
		r.expectStop(err, input.ReasonNotSeen)
		_, err = r.choose(open, allowOnce)
		r.expectStop(err, input.ReasonDialogChanged)
		r.expectInputs("1")
	})
}

func TestAWaitingAskDoesNotHoldUpAnAnswer(t *testing.T) {
	run(t, func(r rig) {
		open := r.open(permission("make"))
		var caller sync.WaitGroup
		caller.Go(func() { r.mustAsk("next") })
		time.Sleep(time.Second)
		if _, err := r.choose(open, allowOnce); err != nil {
			t.Error(err)
		}
		caller.Wait()
		r.expect("", "go", "next")
	})
}
