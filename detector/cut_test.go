package detector_test

import (
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

// These are no cases in testdata, which must read the same under any older rows.
func TestRefusalWhoseFirstRowHasScrolledOff(t *testing.T) {
	const refusal = "  [./check.sh]: No secrets\n\n  Original prompt: print it\n\n"
	for name, capture := range map[string]string{
		"by the prompt that is back in the box": refusal + rule + "\n❯ print it\n" + rule + "\n  ⏸ manual mode on\n",
		"by its colour":                         grey + refusal + rule + reset + "\n❯ \n" + grey + rule + "\n  ? for shortcuts\n",
	} {
		v := classify(t, escapes(capture), detector.Options{})
		if failure := v.LastTurn.Failure; failure == nil || failure.Kind != verdict.FailureOther ||
			failure.Message != "[./check.sh]: No secrets" || v.Turn.Prompt != "print it" {
			t.Errorf("%s: got %s", name, toJSON(t, v))
		}
	}
}

func TestRefusalLeavesTheTurnBeforeItsResult(t *testing.T) {
	const capture = "❯ one\n\n● Done.\n\n∷ UserPromptSubmit operation blocked by hook:\n  No\n\n  Original prompt: two\n\n" +
		rule + "\n❯ two\n" + rule + "\n  ⏸ manual mode on\n"
	seen, err := detector.Observe([]byte(capture), detector.Options{})
	if turns := seen.Transcript; err != nil || len(turns) != 2 || turns[0].Result != verdict.ResultSuccessCandidate ||
		turns[1].Prompt != "two" || turns[1].Result != verdict.ResultFailure {
		t.Errorf("got %+v, %v", turns, err)
	}
}

func TestOnlyAPromptsRowsAreThePromptsEnd(t *testing.T) {
	const (
		rows  = "␛[48;5;237m  the end of it" + reset + "\n"
		below = "\n␛[38;5;174m✻ Musing…\n\n" + grey + rule + "\n❯ \n" + rule + "\n  esc to interrupt\n"
	)
	for under, want := range map[string]string{"": "the end of it", grey + "  … +52 lines\n  ⎿  Queued · ctrl+x ctrl+s to send now\n": ""} {
		seen, err := detector.Observe(escapes(rows+under+below), detector.Options{})
		got := ""
		if len(seen.Transcript) > 0 {
			got = seen.Transcript[0].PromptEnd
		}
		if err != nil || got != want {
			t.Errorf("above %q: got %q, %v, want %q", under, got, err, want)
		}
	}
}

func TestToolOutputAtTheTopIsNoRejection(t *testing.T) {
	const below = "\n␛[38;5;174m✻ Musing…\n\n" + grey + rule + "\n❯ \n" + rule + "\n  esc to interrupt\n"
	for _, output := range []string{"     │ a │\n     ╰───╯\n", "     Rejected update to main\n"} {
		seen, err := detector.Observe(escapes(output+below), detector.Options{})
		if err != nil || len(seen.Transcript) > 0 && seen.Transcript[0].Result != verdict.ResultNone {
			t.Errorf("got %+v, %v for:\n%s", seen.Transcript, err, output)
		}
	}
}
