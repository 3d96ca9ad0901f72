package codex_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

var habits = detector.HabitsOf(verdict.AgentCodex)

func TestHooksIsTOML(t *testing.T) {
	command := []string{`/opt/my "tools"\bin/<panesense>`, "report", "日本語\n\x7f\x01"}
	var config struct{ Notify []string }
	if err := toml.Unmarshal([]byte(habits.Hooks(command)), &config); err != nil || !slices.Equal(config.Notify, command) {
		t.Errorf("got %q, %v", config.Notify, err)
	}
}

func TestReports(t *testing.T) {
	const head = `{"type":"agent-turn-complete","thread-id":"T","turn-id":"1",`
	for sent, want := range map[string]agent.Report{
		head + `"input-messages":["old","new"],"last-assistant-message":"__init__"}`:                                                      {Conversation: "T", Turn: "1", Prompt: "new", Response: "__init__"},
		head + `"input-messages":[],"last-assistant-message":null}`:                                                                       {Conversation: "T", Turn: "1"},
		head + `"input-messages":["Generate a concise, single-line task title of at most 36 characters"],"last-assistant-message":"Fix"}`: {},
	} {
		if agent, got := detector.ReadReport([]byte(sent)); agent != verdict.AgentCodex || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %s %+v", sent, agent, got)
		}
	}
	for _, sent := range []string{`{"hook_event_name":"Stop"}`, `{"type":"session.idle"}`, `[]`, ``} {
		if _, ok := habits.ReadReport([]byte(sent)); ok {
			t.Errorf("%q is taken for Codex's", sent)
		}
	}
}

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
