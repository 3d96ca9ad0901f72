package shown_test

import (
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/shown"
)

var claude = detector.HabitsOf(verdict.AgentClaude)

func TestPromptsAndDrafts(t *testing.T) {
	log, line := "one\ntwo\nthree", strings.Repeat("word ", 200)
	for _, test := range []struct {
		text, drawn        string
		cut, prompt, typed bool
	}{
		{"run the tests", "run the\ntests", false, true, true},
		{"run the tests", "run the test", false, false, false},
		{"run the tests", "the tests", false, false, false},
		{"run the tests", "the tests", true, true, true},
		{"run the tests", "run the", true, false, false},
		{"run the tests", "", true, false, false},
		{"cafe\u0301 \u2764\ufe0f", "caf\u00e9 \u2764", false, true, true},
		{"👍🏽 👨\u200d👩 ok", "👍 👨 ok", false, true, true},
		{"👍 ok", "👎 ok", false, false, false},
		{line, "word wo\n──── (~1 KB hidden) ──────\nd word", false, true, true},
		{"what is 5-3", "what is 5+3", false, false, false},
		{"what is 5 - 3", "what is 5\n+ 3", false, false, false},
		{"what is 5*3", "what is 53", false, false, false},
		{"see #3", "see 3", false, false, false},
		{"# Fix `add`\n* **now**\n```go\nx()\n```", "Fix add\n- now\nx()", false, true, false},
		{"1. a\n1. b\n   1. c", "1. a\n2. b\n   a. c", false, true, false},
		{`see [it](http://a.b) in a\_b`, "see it in a_b", false, true, false},
		{"> a line that wraps\nand a lazy one", "> a line that\n> wraps\n> and a lazy one", false, true, false},
		{"- >quoted", "• ▎ quoted", false, true, false},
		{"is 5 > 3", "is 5 3", false, false, false},
		{"make \\\n  all", "make\nall", false, true, false},
		{`C:\tmp`, "C:tmp", false, false, false},
		{"Title\n===\na\n\n---\n\nb", "Title\na\n\n───────────\n\nb", false, true, false},
		{"a ─ b", "a b", false, false, false},
		{"a\n#\n-\nb", "a\n•\nb", false, true, false},
		{"## Plan ##", "Plan", false, true, false},
		{"use C#", "use C", false, false, false},
		{"**two\nlines**", "two\nlines", false, true, false},
		{"1.", "2.", false, false, false},
		{"a &lt; b &amp; c&#33;", "a < b & c!", false, true, false},
		{"a && b; c", "a c", false, false, false},
		{"see ![it](a.png)", "see it", false, true, false},
		{"see <http://a.b>", "see http://a.b (http://a.b)", false, true, false},
		{"see <b>", "see b", false, false, false},
		{log, "[Pasted text #1 +2 lines]", false, true, true},
		{log, "[Pasted text\n#1 +3 lines]", false, true, true},
		{log, "[Pasted text #1 +69 lines]", false, false, false},
		{log, "[Pasted text #1 +1 lines]", false, false, false},
		{log, "[Pasted text #1 +2 lines] and mine", false, false, false},
		{log, "mine, and [Pasted text #1 +2 lines]", false, false, false},
		{"read " + log + " now", "read [Pasted text #1 +2 lines] now", false, true, true},
		{"run the tests", "[Pasted text #1]", false, false, false},
		{"run the tests", "run the tests[Pasted text #1 +1 lines]", false, false, false},
		{line, "[Pasted text #1]", false, true, true},
		{"see /tmp/a.png", "see [Image #1]", false, true, true},
		{"run the tests", "[Image #1]", false, false, false},
		{log, "one\n… +2 lines", false, true, true},
		{log, "uno\n… +2 lines", false, false, false},
		{log, "on\n──── (1 line hidden) ────\nree", false, true, true},
		{log, "──── (1 line hidden) ────\nree", true, true, true},
		{log, "on\n──── (1 line hidden) ────\nfour", false, false, false},
	} {
		if got := shown.Prompt(test.text, test.drawn, test.cut, claude); got != test.prompt {
			t.Errorf("Prompt(%.40q, %q, %v) = %v", test.text, test.drawn, test.cut, got)
		}
		if got := shown.Typed(test.text, test.drawn, test.cut, claude); got != test.typed {
			t.Errorf("Typed(%.40q, %q, %v) = %v", test.text, test.drawn, test.cut, got)
		}
	}
}

func TestAPromptResemblesTheTextWhoseWordsItHas(t *testing.T) {
	for drawn, want := range map[string]bool{
		"│ fix the │ par\n│ │ ser": true, "b. fix the parser": true, "```": true, "fix it now": false, "fix [Pasted text #1 +9 lines]": true,
	} {
		if got := shown.Resembles("fix | the parser", drawn, false, claude); got != want {
			t.Errorf("%q: got %v", drawn, got)
		}
	}
}

func TestAChipThatCountsCharacters(t *testing.T) {
	codex := detector.HabitsOf(verdict.AgentCodex)
	for count, want := range map[int]bool{1200: true, 1100: false, 1300: false} {
		if got := shown.Typed(strings.Repeat("é", count), "[Pasted Content 1200 chars]", false, codex); got != want {
			t.Errorf("%d characters: got %v", count, got)
		}
	}
}

func TestReplies(t *testing.T) {
	for _, test := range []struct {
		text, drawn string
		cut, want   bool
	}{
		{"It is in `pkg/__init__.py`.", "It is in\npkg/init.py.", false, true},
		{"NOT PASS", "PASS", false, false},
		{"PASS", "NOT PASS", true, false},
		{"One.\n\nTwo.", "Two.", true, true},
		{"One.\n\nTwo.", "One.", true, false},
		{"See [the docs](https://a.b).", "See the docs.", false, true},
		{"See [the docs](https://a.b).", "See the docs (https://a.b).", false, true},
		{"```python\nx = 1\n```", "x = 1", false, true},
		{"So:\n\n| a | b |\n|---|---|\n| one two | three four |\n\nDone.", "So:\n│ a │ b │\n│ one │ three │\n│ two │ four │\nDone.", false, true},
		{"| a | b |\n|---|---|\n| one | two |", "Something else", false, false},
		{"# A\n\n1. See [it](https://a.b).\n1. Run:\n   1. twice\n\n> Done &amp; <b>so</b>.", "A\n1. See it (https://a.b).\n2. Run:\n   a. twice\n▎ Done &amp; <b>so</b>.", false, true},
		{"{}", "{}", false, true},
		{"{}", "[]", false, false},
		{"Done.", "", true, false},
	} {
		if got := shown.Reply(test.text, test.drawn, test.cut); got != test.want {
			t.Errorf("Reply(%q, %q, %v) = %v", test.text, test.drawn, test.cut, got)
		}
	}
}
