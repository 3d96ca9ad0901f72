package opencode_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector/verdict"
)

// outline writes a transcript as one line for each turn.
func outline(seen *verdict.Observation) (turns []string) {
	if !seen.Readable {
		return []string{"unreadable"}
	}
	for _, turn := range seen.Transcript {
		line := fmt.Sprintf("%q", turn.Prompt)
		switch {
		case turn.Banner:
			line = "top"
		case turn.PromptEnd != "":
			line = fmt.Sprintf("…%q", turn.PromptEnd)
		case turn.Joined:
			line = "+" + line
		}
		for _, block := range turn.Blocks {
			line += " " + map[verdict.BlockKind]string{
				verdict.BlockReply: "<" + block.Text + ">", verdict.BlockWork: "work",
			}[block.Kind]
			if block.Cut {
				line += "(cut)"
			}
		}
		if turn.Ended {
			line += " = " + string(turn.Result)
		}
		turns = append(turns, line)
	}
	return turns
}

func TestTranscript(t *testing.T) {
	const room = "\n\n"
	done := prompt("one") + reply("Yes.") + end(" · 1.5s")
	summary := "\n  ──── Compaction ────\n" + reply("So far.") + strings.Replace(end(" · 2s"), "Build", "Compaction", 1)
	for name, test := range map[string]struct {
		screen string
		want   []string
	}{
		"a first turn": {done + room + box("") + idle, []string{"top", `"one" <Yes.> = success_candidate`}},
		"two replies": {
			prompt("go") + reply("First.") + output("$ ls") + reply("A\n\n  b") + end("") + box("") + busy,
			[]string{"\"go\" <First.> work <A\n\n  b>"},
		},
		"queued messages go out together": {
			done + prompt("two") + prompt("three") + end("") + prompt("four\n "+bright+"QUEUED") + box("") + busy,
			[]string{`"one" <Yes.> = success_candidate`, `"two"`, `+"three"`},
		},
		"an interrupt strands them": {
			prompt("go") + end(" · interrupted") + prompt("two") + box("") + idle, []string{`"go" = interrupted`},
		},
		"a summary is no reply, and no end": {
			prompt("go") + summary + reply("It fits.") + end(" · 3s") + box("") + idle,
			[]string{`"go" work <It fits.> = success_candidate`},
		},
		"a prompt that overflowed is repeated": {
			prompt("go") + summary + prompt("go") + end("") + box("") + busy, []string{`"go" work`, `+"go"`},
		},
		"a prompt after /compact is new": {
			done + summary + prompt("go") + end("") + box("") + busy, []string{`"one" <Yes.> work`, `"go"`},
		},
		"the home screen":          {"\n" + box(muted+"Ask anything…") + idle + "\n\n  ~/demo     1.19.5\n", []string{"top"}},
		"idle ahead of the reply":  {prompt("go") + output("$ ls") + end("") + box("") + idle, []string{`"go" work`}},
		"timed ahead of the reply": {prompt("go") + output("$ ls") + end(" · 1s") + box("") + idle, []string{`"go" work`}},
		"a toast ahead of the error": {
			strings.Repeat(" ", 290) + "┃  No key  ┃\n" + prompt("go") + end("") + box("") + idle, []string{"unreadable"},
		},
		"Esc during a retry":          {prompt("go") + end("") + box("") + idle, []string{`"go" = interrupted`}},
		"a prompt that is half drawn": {done + "\n" + page + "  " + bright + "┃\n  ┃  " + text + "two\n" + room + box("") + busy, []string{"unreadable"}},
		"a turn that is drawn twice":  {prompt("go") + reply("Yes") + prompt("go") + reply("Y") + end("") + box("") + busy, []string{"unreadable"}},
		"an end that is drawn twice":  {done + prompt("go") + end(" · 1.5s") + prompt("go") + end("") + box("") + busy, []string{"unreadable"}},
		"two open ends":               {prompt("go") + reply("Yes") + end("") + prompt("go") + end("") + box("") + busy, []string{"unreadable"}},
		"a failure":                   {prompt("go") + failure("No.") + end("") + box("") + idle, []string{`"go" = failure`}},
		"a prompt's end":              {page + "  " + bright + "┃  " + text + "rest\n" + reply("Yes.") + end("") + box("") + busy, []string{`…"rest" <Yes.>`}},
		"a reply's end":               {reply("rest") + end(" · 1s") + box("") + idle, []string{`"" <rest>(cut) = success_candidate`}},
		"scrolled up":                 {prompt("one") + reply("Yes.") + "\n" + box("") + idle, []string{"unreadable"}},
		"scrolled to an end":          {done + box("") + busy, []string{"unreadable"}},
		"not yet drawn":               {prompt("one") + room + end(" · 1s") + room + box("") + idle, []string{"unreadable"}},
	} {
		seen := observe(t, test.screen, everyAgent)
		if got := outline(&seen); !slices.Equal(got, test.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, test.want)
		}
	}
}

func TestMarksOutliveWrappingAndScrolling(t *testing.T) {
	words := strings.Repeat("a sentence of some length ", 6)
	last := func(screen string) verdict.SeenTurn {
		turns := observe(t, screen+end(" · 4s")+box("")+idle, everyAgent).Transcript
		return turns[len(turns)-1]
	}
	whole, cut := last(prompt("go")+reply("First.\n\n"+words)), last(reply(strings.ReplaceAll(words, "some ", "some\n")))
	if len(whole.Marks) != 2 || !slices.Equal(whole.Marks, cut.Marks) || whole.Content != cut.Content {
		t.Errorf("got %+v and %+v", whole, cut)
	}
	if last(prompt("go")+output("⠋ make")).Content != last(prompt("go")+output("⠹ make")).Content {
		t.Error("a spinner is content")
	}
}

func TestBoxText(t *testing.T) {
	above := prompt("one") + reply("Yes.") + end(" · 1.5s")
	tall := strings.Repeat("line\n", 9) + "line"
	for _, test := range []struct {
		box, want string
		cut       bool
	}{
		{box("two\n  lines"), "two\n  lines", false},
		{box(tall), tall, true},
		{strings.Replace(box("ls"), "Build ", "Shell ", 1), "!ls", false},
	} {
		if seen := observe(t, above+test.box+idle, everyAgent); seen.BoxText != test.want || seen.BoxCut != test.cut {
			t.Errorf("got %q, cut %t, for %q", seen.BoxText, seen.BoxCut, test.want)
		}
	}
}

func TestDialogPlaceTellsTwinsApart(t *testing.T) {
	place := func(work string) uint64 {
		return observe(t, prompt("go")+work+end("")+permission("make"), everyAgent).DialogPlace
	}
	row := func(glyph string) string { return reply(muted + glyph + " Read a.txt") }
	if place(row("⠋")) != place(row("⠹")) || place(row("⠋")) != place(row("→")) {
		t.Error("a spinner moves the place")
	}
	if place(row("⠋")) == place(output("$ make")+row("⠋")) {
		t.Error("a second call has the place of the first")
	}
}

func TestAQuestionKeepsItsPlaceAsItGrows(t *testing.T) {
	place := func(above string) uint64 {
		question := panel(red, text, "Which?\n\n1. Red\n\n↑↓ "+muted+"select")
		return observe(t, above+reply(muted+"→ Asked 1 question")+end("")+"\n"+question, everyAgent).DialogPlace
	}
	if place(prompt("go")+reply("First.\n\nSecond.")) != place(reply("Second.")) {
		t.Error("scrolling moves the place")
	}
	if place(prompt("go")) == place(prompt("go")+output("# Questions\n\nWhich?\nRed")) {
		t.Error("a question that is asked again has the place of the first")
	}
}
