package opencode_test

import (
	"slices"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/opencode"
	"github.com/panesense/panesense/detector/verdict"
)

var habits = opencode.Agent.Habits

func TestCommand(t *testing.T) {
	for prompt, want := range map[string]agent.Command{
		"exit": agent.SlashCommand, " quit\n": agent.SlashCommand, ":q": agent.SlashCommand, "/new": agent.SlashCommand,
		"!ls": agent.ShellCommand, "exit the loop early": agent.NoCommand, "/etc/hosts is wrong": agent.NoCommand,
	} {
		if got := habits.Command(prompt); got != want {
			t.Errorf("%q is %d, want %d", prompt, got, want)
		}
	}
}

func TestFolds(t *testing.T) {
	for shown, want := range map[string][]agent.Fold{
		"[Pasted ~30 lines] why":                  {{From: 0, To: 18, LineEnds: 29, Chars: -1}},
		"a [Pasted ~1 lines] [Pasted\n~3\nlines]": {{From: 2, To: 19, Chars: -1}, {From: 20, To: 37, LineEnds: 2, Chars: -1}},
		"[Pasted it] and [Pasted ~3":              nil,
	} {
		if got := habits.Folds(shown); !slices.Equal(got, want) {
			t.Errorf("%q has %+v, want %+v", shown, got, want)
		}
	}
}

func TestAVocabularyAddsToTheReader(t *testing.T) {
	words, err := detector.ParseVocabulary([]byte("[opencode.glyphs]\nbusy = [\"◐\"]\n[opencode.phrases]\nfailure_billing = [\"top up\"]\n"))
	if err != nil {
		t.Fatal(err)
	}
	extended := everyAgent
	extended.Vocabulary = words
	spinning := prompt("go") + end("") + box("") + "   ◐  esc to stop\n"
	failed := prompt("go") + failure("Please top up") + end("") + box("") + idle

	v := observe(t, spinning, everyAgent).Verdict
	if v.Turn.Phase != verdict.PhaseUnknown || len(v.Warnings) != 1 || v.Warnings[0].Code != verdict.WarningUnrecognizedStatus {
		t.Errorf("without the file: %+v", v)
	}
	if v := observe(t, spinning, extended).Verdict; v.Turn.Activity != verdict.ActivityWorking || len(v.Warnings) > 0 {
		t.Errorf("with the file: %+v", v)
	}
	before, after := observe(t, failed, everyAgent).Verdict.LastTurn.Failure, observe(t, failed, extended).Verdict.LastTurn.Failure
	if before.Kind != verdict.FailureAPIError || after.Kind != verdict.FailureBilling {
		t.Errorf("the failure is %s, and %s with the file", before.Kind, after.Kind)
	}
}
