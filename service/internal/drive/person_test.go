package drive_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/input"
)

func numberedWords(count int) string {
	var text strings.Builder
	for n := range count {
		fmt.Fprint(&text, "word", n, " ")
	}
	return text.String() + "end"
}

func TestAPersonWhoTypesAtAnyMomentKeepsTheirDraft(t *testing.T) {
	prompts := []string{"run the tests", "two\n  lines ", "a\tb", "folded\nb\nc\nd", numberedWords(30), numberedWords(80), strings.Repeat("漢字", 50)}
	drafts := []string{"no", "run", "x y z", "-", "the end"}
	outcomes := map[string]int{}
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 0))
		prompt, draft := prompts[random.IntN(len(prompts))], drafts[random.IntN(len(drafts))]
		if !strings.Contains(prompt, " ") { // where a row of ours wraps with no space, no screen shows whether they typed one
			draft = strings.ReplaceAll(draft, " ", "")
		}
		run(t, func(r rig) {
			r.set(func() { r.boxRows = 3 * random.IntN(2) })
			var person sync.WaitGroup
			person.Go(func() {
				time.Sleep(time.Duration(random.IntN(400+len(prompt)/2)) * time.Millisecond)
				for _, key := range draft {
					r.types(string(key))
					time.Sleep(time.Duration(20+random.IntN(100)) * time.Millisecond)
				}
			})
			time.Sleep(50 * time.Millisecond)
			_, err := r.ask(prompt, 0)
			person.Wait()
			if err == nil {
				r.expect(draft, strings.TrimSpace(strings.ReplaceAll(prompt, "\t", "    ")))
			} else {
				r.expectStop(err, verdict.ReasonDraft)
				r.expect(draft)
			}
			outcomes[fmt.Sprint(err)]++
			if r.t.Failed() {
				r.t.Fatalf("seed %d: %q beside %q: %v", seed, prompt, draft, err)
			}
		})
	}
	// Submitted, refused, and stopped at each of three steps.
	if len(outcomes) != 5 {
		t.Errorf("the moments miss a step: %v", outcomes)
	}
}

func TestOnlyOurOwnCharactersAreTakenBack(t *testing.T) {
	for name, each := range map[string]struct {
		prompt, before string
		// keys are a person's, just after the paste.
		keys    []string
		boxRows int
		left    string
	}{
		"before":                  {prompt: "run it", before: "my own ", left: "my own "},
		"after":                   {prompt: "run it", keys: []string{" and mine"}, left: " and mine"},
		"in the midst":            {prompt: "run it", keys: []string{"Left", "Left", "Left", "Left", "XY"}, left: "XY"},
		"all around":              {prompt: "run it", before: "a", keys: []string{"c", "Left", "Left", "b"}, left: "abc"},
		"around a chip":           {prompt: "a\nb\nc\nd", before: "a", keys: []string{"b"}, left: "ab"},
		"at a wrap in a word":     {prompt: strings.Repeat("a", boxWidth), keys: []string{"XY", "Left", "Left"}, left: "XY"},
		"before a wrap in a word": {prompt: "run it", before: strings.Repeat("x", boxWidth+3), left: strings.Repeat("x", boxWidth+3)},
		"the same words":          {prompt: "run it", before: "run", left: "run"},
		"before a tall one":       {prompt: numberedWords(80), before: "so ", boxRows: 3, left: "so "},
		"after a tall one":        {prompt: numberedWords(80), keys: []string{"mine"}, boxRows: 3, left: "mine"},
		"around a tall one":       {prompt: numberedWords(80), before: "so ", keys: []string{"mine"}, boxRows: 3, left: "so mine"},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r rig) {
				r.set(func() { r.boxRows = each.boxRows })
				r.justBefore("paste", func() {
					r.types(each.before)
					time.AfterFunc(time.Nanosecond, func() { r.with(func() { r.keys(each.keys...) }) })
				})
				_, err := r.ask(each.prompt, time.Minute)
				r.expectStop(err, verdict.ReasonDraft)
				r.expect(each.left)
			})
		})
	}
}

// No write can hold the keys for these, and the person types on between the writes.
func TestALongPromptIsTakenBackWhileAPersonTypesOn(t *testing.T) {
	const draft = "it_is_all_mine,_and_stays_in_this_order"
	for name, prompt := range map[string]string{
		"words":       numberedWords(110),
		"letters":     strings.Repeat("a b ", 195) + "c",
		"one word":    strings.Repeat("a", 790),
		"three lines": numberedWords(40) + "\n" + numberedWords(30) + "\n  " + numberedWords(40),
	} {
		for _, boxRows := range []int{0, 3} {
			t.Run(fmt.Sprint(name, " in ", boxRows, " rows"), func(t *testing.T) {
				run(t, func(r rig) {
					r.set(func() { r.boxRows = boxRows })
					var person sync.WaitGroup
					r.justBefore("C-j", func() {
						r.types(draft[:1])
						person.Go(func() {
							for _, key := range draft[1:] {
								time.Sleep(17 * time.Millisecond)
								r.types(string(key))
							}
						})
					})
					_, err := r.ask(prompt, time.Minute)
					person.Wait()
					r.expectStop(err, verdict.ReasonDraft)
					r.expect(draft)
				})
			})
		}
	}
}

func TestAKeyAfterTheLastLookStaysOutOfThePrompt(t *testing.T) {
	run(t, func(r rig) {
		r.justBefore("Enter", func() { r.types("my draft") })
		r.mustAsk("run the tests")
		r.expect("my draft", "run the tests")
	})
}

// A command has no guard, so this is the one way to get a key in.
func TestAMixedPromptIsReportedAndNotRepeated(t *testing.T) {
	run(t, func(r rig) {
		r.justBefore("Enter", func() { r.types(" too") })
		for range 2 {
			_, _, err := r.Ask(r.t.Context(), id, input.Prompt{Text: "/review it", Command: true, Key: "k"}, time.Minute)
			r.expectStop(err, input.ReasonMixedPrompt)
		}
		r.expect("", "/review it too")
	})
}

func TestAnAskLetsSomeoneWhoHasJustErasedGoOn(t *testing.T) {
	run(t, func(r rig) {
		r.set(func() { r.insert('x') })
		var caller sync.WaitGroup
		caller.Go(func() {
			_, err := r.ask("hello", 5*time.Second)
			r.expectStop(err, verdict.ReasonDraft)
		})
		time.Sleep(time.Second)
		r.with(func() { r.keys("C-u") })
		time.Sleep(800 * time.Millisecond)
		r.types("better")
		caller.Wait()
		r.expectInputs()
	})
}

func TestADraftThatWasSubmittedDelaysNoAsk(t *testing.T) {
	run(t, func(r rig) {
		r.set(func() { r.insert('x') })
		r.with(func() { r.enter() })
		began := time.Now()
		if r.mustAsk("hello"); time.Since(began) > time.Second {
			r.t.Errorf("it took %s", time.Since(began))
		}
	})
}
