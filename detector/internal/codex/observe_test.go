package codex_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

// outline writes a transcript as "+prompt[reply work]", where + is joined and … is cut.
func outline(seen *verdict.Observation) string {
	var turns []string
	for _, turn := range seen.Transcript {
		var blocks []string
		for _, b := range turn.Blocks {
			text := map[verdict.BlockKind]string{verdict.BlockWork: "work", verdict.BlockReply: b.Text}[b.Kind]
			if b.Cut {
				text = "…" + text
			}
			blocks = append(blocks, text)
		}
		text := fmt.Sprintf("%s%v", turn.Prompt, blocks)
		switch {
		case turn.Banner:
			text = "banner"
		case turn.Joined:
			text = "+" + text
		case turn.PromptEnd != "":
			text = "…" + turn.PromptEnd + text
		}
		turns = append(turns, text)
	}
	return strings.Join(turns, " ")
}

func TestTranscript(t *testing.T) {
	const band = "\x1b[48;5;236m"
	folded := "\x1b[2m▸ Worked for 5s • 08:07\x1b[0m\n\n"
	for name, test := range map[string]struct{ screen, want string }{
		"two turns": {
			banner + prompt("a") + reply("Look.") + tool("ls", "x") + reply("One.") + endRow + prompt("b") + statusRow + emptyBox,
			"banner a[Look. work One.] b[]",
		},
		"steered at once":       {banner + prompt("a") + prompt("b") + statusRow + emptyBox, "banner a[] +b[]"},
		"steered after a tool":  {banner + prompt("a") + tool("ls", "x") + prompt("b") + reply("One.") + emptyBox, "banner a[work] +b[One.]"},
		"no end rows":           {oldBanner + prompt("a") + reply("One.") + prompt("b") + emptyBox, "banner a[One.] b[]"},
		"steered after a reply": {banner + prompt("a") + reply("One.") + prompt("b") + emptyBox, "banner a[One.] +b[]"},
		"folded work":           {banner + prompt("a") + folded + reply("One.") + emptyBox, "banner a[…work One.]"},
		"a new conversation":    {prompt("a") + reply("One.") + endRow + banner + emptyBox, "banner"},
		"under a dialog":        {banner + prompt("a") + reply("Look.") + approval, "banner a[Look.]"},
		"a pinned prompt":       {"\x1b[1;2m› \x1b[0ma\n  the rest.\n\n" + endRow + emptyBox, "[…the rest.]"},
		"a pinned prompt in a band": {
			band + "\x1b[1;2m› \x1b[22ma\x1b[0m\n  the rest.\n\n" + reply("One.") + emptyBox, "[…the rest. One.]",
		},
		"the end of a prompt": {band + "  its end\x1b[0m\n\n" + statusRow + emptyBox, "…its end[]"},
		"a shell command": {
			banner + "\x1b[1m• You ran\x1b[0m ls\n  └ x\n\n" + endRow + emptyBox, "banner !ls[]",
		},
	} {
		if seen := look(t, test.screen); outline(&seen) != test.want {
			t.Errorf("%s: got %q, want %q", name, outline(&seen), test.want)
		}
	}
}

func TestOnlyTimeOrTheTitleSettlesAnOpenReply(t *testing.T) {
	frame := []byte(oldBanner + prompt("a") + reply("One.") + emptyBox)
	if seen := observe(t, frame, detector.Options{Title: "demo"}); seen.Verdict.CanSend || !seen.OnlyEndInDoubt || !seen.Readable {
		t.Errorf("with a title at rest: %+v", seen)
	}
	if seen := observe(t, frame, detector.Options{Title: "⠹ demo"}); seen.Verdict.Turn.Phase != verdict.PhaseActive || seen.OnlyEndInDoubt {
		t.Errorf("with a title that spins: %+v", seen)
	}
	if seen := look(t, string(frame), "  esc again to edit previous message\n"); seen.OnlyEndInDoubt {
		t.Error("time cannot settle an armed Esc")
	}
}

func TestMarksSurviveWrapping(t *testing.T) {
	words := strings.Repeat("one more word ", 8)
	wide := look(t, banner, prompt("a"), reply(words+words), endRow, emptyBox).Transcript[1]
	narrow := look(t, "  ", indented(words), endRow, emptyBox).Transcript[0]
	if len(wide.Marks) != 2 || !slices.Equal(wide.Marks, narrow.Marks) || wide.Content != narrow.Content {
		t.Errorf("got %+v and %+v", wide, narrow)
	}
}

func TestBoxText(t *testing.T) {
	roomy := banner + reply("Done.") + strings.Repeat("\n", 9)
	tall := strings.TrimSpace(strings.Repeat("row\n", 20))
	turn := banner + prompt("a") + reply("One.") + endRow
	for _, test := range []struct {
		screen, text string
		cut          bool
	}{
		{turn + emptyBox, "", false},
		{turn + draft("one\n\ntwo"), "one\n\ntwo", false},
		{turn + draft("one"), "one", false},
		{turn + "\x1b[1m!\x1b[0m ls\n\n  gpt-6 · ~/demo      Shell mode\n", "!ls", false},
		{"\n" + draft(tall), tall, true},
		{roomy + draft("row 43   \x1b[2m↑\x1b[0m\nrow 44"), "row 43\nrow 44", true},
		{roomy + draft("up  ↑\nrow 2 \x1b[2m↓\x1b[0m"), "up  ↑\nrow 2", true},
		{strings.Repeat("\n", 9) + "• Done.\n\n› row 43   ↑\n  up ↑\n\n  gpt-6 default · ~/demo\n", "row 43\nup ↑", true},
		{roomy + draft("      \x1b[2m↑\x1b[0m\nrow 44"), "\nrow 44", true},
		{roomy + draft("up  ↑\ndown  ↓"), "up  ↑\ndown  ↓", false},
		{banner + "\x1b[1m›\x1b[0m " + indented(tall), tall, true},
	} {
		if seen := look(t, test.screen); seen.BoxText != test.text || seen.BoxCut != test.cut {
			t.Errorf("got %q, cut %t, for:\n%s", seen.BoxText, seen.BoxCut, test.screen)
		}
	}
}

func TestDialogPlace(t *testing.T) {
	running := func(bullet string) string { return bullet + " \x1b[1mRunning\x1b[0m make\n\n" }
	first := look(t, prompt("a"), running("•"), approval)
	blinked := look(t, prompt("a"), running("◦"), approval)
	second := look(t, prompt("a"), "✔ You approved codex to run make this time\n\n", running("•"), approval)
	if first.DialogPlace != blinked.DialogPlace || first.DialogPlace == second.DialogPlace || first.Readable {
		t.Errorf("got %d, %d and %d", first.DialogPlace, blinked.DialogPlace, second.DialogPlace)
	}
	if first.Verdict.Dialog.Fingerprint != second.Verdict.Dialog.Fingerprint {
		t.Error("the same dialog has two fingerprints")
	}
}

func TestExplanation(t *testing.T) {
	frame := banner + prompt("a") + "■ Conversation interrupted\n\n" + prompt("b") + statusRow + emptyBox
	v := observe(t, []byte(frame), detector.Options{Explain: true}).Verdict
	var got []string
	for _, each := range v.Evidence {
		got = append(got, fmt.Sprint(each.Row, " ", each.Signal, " ", each.Role))
	}
	want := []string{"5 interrupt stale", "7 prompt supporting", "9 spinner authoritative", "11 box authoritative", "11 box_text authoritative"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := fmt.Sprint(*v.Regions.LatestTurn, *v.Regions.Box, *v.Regions.Footer); got != "{7 9} {11 11} {13 13}" {
		t.Errorf("the regions are %s", got)
	}
}

func TestVimModes(t *testing.T) {
	insert := look(t, banner, emptyBox, "  ? for shortcuts        INSERT · 100% context left\n")
	normal := look(t, banner, emptyBox, "  ? for shortcuts        NORMAL · 100% context left\n")
	if !insert.VimInsert || !insert.Verdict.CanSend || normal.VimInsert || normal.Verdict.CanSend {
		t.Errorf("got %+v and %+v", insert, normal)
	}
}
