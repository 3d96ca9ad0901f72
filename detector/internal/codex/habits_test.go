package codex_test

import (
	"slices"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

var habits = detector.HabitsOf(verdict.AgentCodex)

func TestFolds(t *testing.T) {
	got := habits.Folds("see [Pasted Content\n1791 chars] [Pasted Content chars] [x] [Pasted Content 12 chars")
	if want := []agent.Fold{{From: 4, To: 31, LineEnds: -1, Chars: 1791}}; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestVocabularyAddsToTheBuiltInOne(t *testing.T) {
	words, err := detector.ParseVocabulary([]byte("[codex.glyphs]\nstop = [\"◼\"]\n[codex.phrases]\nfailure_billing = [\"Purse is empty\"]\n"))
	if err != nil {
		t.Fatal(err)
	}
	failure := func(row string, words *detector.Vocabulary) *verdict.Failure {
		frame := banner + prompt("a") + row + "\n\n" + emptyBox
		return observe(t, []byte(frame), detector.Options{Vocabulary: words}).Verdict.LastTurn.Failure
	}
	if got := failure("◼ Your purse is empty.", nil); got != nil {
		t.Errorf("with the built-in vocabulary: %+v", got)
	}
	for _, row := range []string{"◼ Your purse is empty.", "■ Quota exceeded."} {
		if got := failure(row, words); got == nil || got.Kind != verdict.FailureBilling {
			t.Errorf("%s: got %+v", row, got)
		}
	}
	if _, err := detector.ParseVocabulary([]byte("[codex.phrases]\nfailure_biling = [\"x\"]\n")); err == nil {
		t.Error("a misspelt key is accepted")
	}
}
