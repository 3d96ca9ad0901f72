package judge

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/panesense/panesense/detector/verdict"
)

func observe(l *Layout, transcript Transcript) verdict.Observation {
	r := scripted{transcript: transcript}
	seen := verdict.Observation{Verdict: Verdict(r, l)}
	Observe(r, l, &seen)
	return seen
}

func TestWhatATrackerSeesOfATurn(t *testing.T) {
	for blocks, want := range map[string]string{
		"banner notice":              "[banner]",
		"notice":                     "[]",
		"prompt notice":              "[prompt0/ blocks:0 marks:0]",
		"/command notice":            "[/command0/ blocks:0 marks:0 ended]",
		"/command tool notice":       "[/command0/ blocks:1 marks:0]",
		"promptEnd":                  "[/promptEnd0 blocks:0 marks:0]",
		"end":                        "[/ blocks:0 marks:1 ended]",
		"cutReply":                   "[/ blocks:1 marks:0]",
		"reply thought unknown tool": "[/ blocks:4 marks:1]",
		"interrupt":                  "[/ blocks:0 marks:1]",
		"reply end notice":           "[/ blocks:1 marks:2 ended]",
		"reply end status":           "[/ blocks:1 marks:2]",
	} {
		var got []string
		for _, turn := range observe(overAnEmptyBox(blocks), Transcript{Turns: []Turn{turnOf(blocks)}, ShowsEnd: true}).Transcript {
			text := fmt.Sprintf("%s/%s blocks:%d marks:%d", turn.Prompt, turn.PromptEnd, len(turn.Blocks), len(turn.Marks))
			if turn.Ended {
				text += " ended"
			}
			if turn.Banner {
				text = "banner"
			}
			got = append(got, text)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %s, want %s", blocks, got, want)
		}
	}
}

func TestABlockThatIsCutHasAMarkOnlyIfEnoughIsLeft(t *testing.T) {
	turn := TurnOf([]Block{
		{Kind: Prompt, Head: "go", Cut: true}, {Kind: Reply, Head: strings.Repeat("four", 16), Cut: true},
		{Kind: Failure, Head: "its end", Cut: true}, {Kind: Interrupt},
	})
	if got := turn.appendSeen(nil, scripted{}, new(FailureWords))[0]; len(got.Marks) != 1 || got.Prompt != "" || got.PromptEnd != "go" {
		t.Errorf("got %+v", got)
	}
}

func TestWhenATranscriptIsGiven(t *testing.T) {
	hidden := Transcript{Turns: []Turn{turnOf("prompt")}, MayBeScrolled: true, DialogPlace: 7}
	for want, l := range map[string]*Layout{
		"false 0 0": overAnEmptyBox("prompt"),
		"false 1 7": overAnEmptyBox("prompt", withDialog(verdict.DialogUsageLimit)),
		"true 1 7":  overAnEmptyBox("failure", withDialog(verdict.DialogUsageLimit)),
	} {
		if seen := observe(l, hidden); fmt.Sprint(seen.Readable, len(seen.Transcript), seen.DialogPlace) != want || seen.MayBeScrolled {
			t.Errorf("got %+v, want %s", seen, want)
		}
	}
}

func TestTheFooterCanSayThatTheLastTurnContinues(t *testing.T) {
	turn := turnOf("reply end")
	turn.EndVerb = "Crunched"
	seen := observe(overAnEmptyBox("", func(l *Layout) { l.Turn.Continues = true }), Transcript{Turns: []Turn{turn}, ShowsEnd: true})
	if got := seen.Transcript[0]; !got.Continues || got.EndVerb == 0 {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyEndInDoubt(t *testing.T) {
	for doubts, want := range map[Doubts]bool{{AmbiguousEnd: true}: true, {AmbiguousEnd: true, Unsure: true}: false, {Excerpt: true}: false, {}: false} {
		if got := observe(overAnEmptyBox("reply", func(l *Layout) { l.Doubts = doubts }), Transcript{}).OnlyEndInDoubt; got != want {
			t.Errorf("%+v: got %t", doubts, got)
		}
	}
}

func TestBoxTextIsWhatASubmitWouldSend(t *testing.T) {
	inShellMode := func(l *Layout) { l.Box.ShellMode = true }
	for want, l := range map[string]*Layout{
		"ls": overAnEmptyBox("", withDraft), "!ls": overAnEmptyBox("", withDraft, inShellMode), "": overAnEmptyBox("", inShellMode),
	} {
		if got := observe(l, Transcript{}).BoxText; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAMarkSurvivesWrappingSpinnersAndTheLossOfItsTop(t *testing.T) {
	end := strings.Repeat("four", 16)
	want, whole := markEnd(end)
	for _, text := range []string{"lost" + end, end[:9] + "\n ─╿⠋" + end[9:]} {
		if got, _ := markEnd(text); got != want || !whole {
			t.Errorf("%q has another mark", text)
		}
	}
	if got, whole := markEnd(end[1:]); got == want || whole {
		t.Error("a shorter text has a whole mark")
	}
	if got, _ := markEnd(end + "字"); got == want {
		t.Error("a character past the borders is left out")
	}
}

func TestAPlaceIgnoresWhatBlinksOrCounts(t *testing.T) {
	place := func(tool string) uint64 {
		turn := TurnOf([]Block{{Kind: Tool, Head: tool}, {Kind: Status, Head: "at " + fmt.Sprint(len(tool))}})
		return Place(scripted{}, &turn)
	}
	if want := place("⠋ make a 1 (3s)"); place("→ make a 1 (1m 4s)") != want || place("make b 1") == want || place("make a 2") == want {
		t.Error("a place must follow the words, and only those")
	}
	for _, kind := range []Kind{Prompt, Reply, Tool} {
		if turn := TurnOf([]Block{{Kind: kind, Head: "(x)"}}); Place(scripted{}, &turn) == place("") {
			t.Errorf("a block of kind %d has no part in a place", kind)
		}
	}
}

func TestAFailureGetsItsKindAndItsResetTime(t *testing.T) {
	var words FailureWords
	const lists = "failure_usage_limit = ['limit reached']\nfailure_rate_limit = ['rate limit']\nresets = ['resets ']"
	if err := toml.Unmarshal([]byte(lists), &words); err != nil {
		t.Fatal(err)
	}
	for message, want := range map[string]verdict.Failure{
		"Limit reached ·\n\n  resets 5am (UTC) soon": {Kind: verdict.FailureUsageLimit, Message: "Limit reached · resets 5am (UTC) soon", Resets: "5am (UTC)"},
		"Rate limit reached, resets 5am.":            {Kind: verdict.FailureRateLimit, Message: "Rate limit reached, resets 5am.", Resets: "5am"},
		"Broken":                                     {Kind: verdict.FailureAPIError, Message: "Broken"},
	} {
		turn := TurnOf([]Block{{Kind: Failure, Head: message}})
		if got := turn.failure(scripted{}, &words); *got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAnObservationClaimsNoMoreThanTheScreenShows(t *testing.T) {
	whole := Transcript{Turns: []Turn{turnOf("reply")}, ShowsEnd: true}
	for name, l := range map[string]*Layout{
		"under a draft":   overAnEmptyBox("reply", withDraft, func(l *Layout) { l.Doubts.AmbiguousEnd = true }),
		"out of view":     overAnEmptyBox("reply", func(l *Layout) { l.NoteUnsettled(true, verdict.SignalOutOfView, 0) }),
		"beside its plan": overAnEmptyBox("reply", withDialog(verdict.DialogPlanApproval)),
	} {
		if seen := observe(l, whole); !seen.Readable || seen.OnlyEndInDoubt || seen.MayBeScrolled || seen.Transcript[0].Continues {
			t.Errorf("%s: got %+v", name, seen)
		}
	}
	if seen := observe(overAnEmptyBox("", func(l *Layout) { l.Turn.Continues = true }), Transcript{ShowsEnd: true}); len(seen.Transcript) > 0 {
		t.Errorf("with no turns: got %+v", seen.Transcript)
	}
}
