package pi_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/corpus"
)

const (
	width  = 40
	footer = "~/demo\n0.1%/128k (auto)    main\n"
)

func styled(sgr, text string) string { return "\x1b[" + sgr + "m" + text + "\x1b[m" }
func faint(text string) string       { return styled("2", text) }
func bold(text string) string        { return styled("1", text) }
func red(text string) string         { return styled("31", text) }

func rule(label string) string {
	return faint("──"+label+strings.Repeat("─", width-2-len([]rune(label)))) + "\n"
}

// bare and padded are messages as pi sets them, each under its blank row.
func bare(text string) string   { return "\n " + strings.ReplaceAll(text, "\n", "\n ") + "\n" }
func padded(text string) string { return "\n" + bare(text) + "\n" }
func shaded(text string) string { return "\n\x1b[44m" + bare(text) + "\n\x1b[m" }

func box(status, draft string) string {
	return "\n" + rule(status) + draft + styled("7", " ") + "\n" + rule("") + footer
}

func list(head string, options ...string) string {
	return "\n" + rule("") + bare(bold(head)) + bare(styled("35", "→ ")+strings.Join(options, "\n  ")) + bare(faint("↑↓ navigate  enter select")) + "\n" + rule("") + footer
}

var (
	banner = "\n ▀▀█  v1.10.0\n"
	asked  = banner + padded("go")
	idle   = box("", "")
	ran    = padded(bold("$ ls") + "\n\n" + faint("Took 0.1s"))
	room   = strings.Repeat("\n", 5)
)

func check(t *testing.T, screens map[string][2]string) {
	t.Helper()
	for name, each := range screens {
		var want corpus.Labels
		if err := json.Unmarshal([]byte("{"+each[1]+"}"), &want); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got, err := detector.Classify([]byte(each[0]), detector.Options{})
		if faults := want.JudgeExactly(got); err != nil || len(faults) > 0 {
			t.Errorf("%s: %v %v", name, faults, err)
		}
	}
}

func TestPromptsAndRepliesAreToldApartByTheirGaps(t *testing.T) {
	const answered, unsettled = `"turn.prompt": "go", "turn.response": "Gone."`, `"last_turn.result": "none", "turn.response": null`
	check(t, map[string][2]string{
		"from the top":                     {asked + bare("Gone.") + room + idle, answered},
		"from the bottom":                  {" Earlier.\n" + padded("go") + bare("Gone.") + idle, answered},
		"after a quiet start":              {shaded("go") + bare("Gone.") + room + idle, answered},
		"a prompt whose turn has to start": {asked + room + idle, unsettled + `, "can_send": false`},
		"with nothing to count from":       {" Gone.\n" + room + idle, unsettled + `, "warnings.0.code": "unrecognized_status"`},
		"gaps that do not add up":          {asked + ran + bare("More.") + "\n" + bare("Gone.") + idle, answered},
		"a background settles it":          {banner + shaded("go") + bare("Gone.") + "\n" + bare("More.") + room + idle, `"turn.prompt": "go"`},
		"blank rows on a background":       {banner + shaded("go\n\n\non") + bare("Gone.") + idle, `"turn.prompt": "go\n\n\non"`},
		"blank rows that end some code":    {asked + bare("```\n  x\n\n\n```") + idle, `"turn.prompt": "go"`},
		"a prompt in bold":                 {banner + padded(bold("Note")+" this") + bare("Gone.") + idle, `"turn.prompt": "Note this"`},
		"the same on a background":         {banner + shaded(bold("note:")+" this") + bare("Gone.") + idle, `"turn.prompt": "note: this"`},
		"a reply in bold":                  {asked + bare(bold("read")+" the docs") + idle, `"turn.response": "read the docs"`},
		"an extension's tool":              {asked + padded(bold("web_search")) + bare("Gone.") + idle, answered},
		"the same, on a background":        {banner + shaded("go") + shaded(bold("search")+" cats") + bare("Gone.") + idle, answered},
	})
}

func TestOnlyPisOwnRowsEndATurnBadly(t *testing.T) {
	const success = `"last_turn.result": "success_candidate"`
	check(t, map[string][2]string{
		"quoted words":              {asked + bare("Operation aborted\n\nError: 400") + idle, success},
		"quoted as code":            {asked + bare(styled("35", "Error: 400")) + idle, success},
		"quoted in a heading":       {asked + bare(styled("1;31", "Error: 400")) + idle, success},
		"quoted in a block of code": {asked + bare("See:\n\n  "+red("Error: 400")) + idle, success},
		"a red row that is new":     {asked + bare("Gone.") + bare(red("Stream lost")) + idle, `"last_turn.result": "none"`},
		"a muted part of a reply":   {asked + bare("One.\n\n"+faint("a link")+"\n\nTwo.") + idle, `"turn.response": "One.\n\na link\n\nTwo."`},
		"a muted start of a row":    {asked + bare("One.\n\n"+faint("a link")+" ends it.") + idle, `"turn.response": "One.\n\na link ends it."`},
		"a reply after a retry":     {asked + bare("One.") + bare(red("Error: 529")) + bare("Two.") + idle, success + `, "turn.response": "Two."`},
		"a warning of two parts":    {asked + bare("Gone.") + bare(styled("33", "Warning: one\n\ntwo")) + idle, `"turn.response": "Gone."`},
	})
}

func TestWhatStandsAroundTheBox(t *testing.T) {
	const gone = `"agent": "unknown"`
	check(t, map[string][2]string{
		"a status with no spinner":    {asked + box(" ● Working ", ""), `"turn.phase": "active"`},
		"a status that is not known":  {asked + box(" Musing ", ""), `"turn.phase": "unknown", "can_send": false`},
		"an older version's status":   {asked + bare(faint("Steering: more\n↳ Alt+Up")) + bare(styled("36", "⠹")+" Working...") + idle, `"turn.phase": "active", "input.queued.0": "more"`},
		"a reply that opens in dots":  {asked + bare("⠹ is a spinner") + idle, `"turn.phase": "ready"`},
		"a reply like the queue":      {asked + bare("Steering: left\nor right") + idle, `"input.queued.0": null`},
		"a draft of one line end":     {box("", "\n"), `"input.kind": "draft"`},
		"a draft like a list":         {box("", "\n→ Yes\n  No"), `"input.kind": "draft"`},
		"an extension's rows":         {asked + bare("Gone.") + bare("2 tasks") + idle[1:] + "in sync\n", `"turn.response": "Gone.", "can_send": true`},
		"a shell under the footer":    {"\n" + rule("") + "\n" + rule("") + footer + "$\n", gone},
		"a footer that a reply shows": {idle[:len(idle)-len(footer)] + "  ~/demo\n  0.1%/128k\n", gone},
		"a path like the footer":      {idle[:len(idle)-len(footer)] + "~/demo\nls 100%/tmp\n", gone},
		"no upper rule":               {"a draft\n" + rule("") + footer, gone},
		"a scrollbar":                 {"\n" + fmt.Sprintf("%-39s│\n%39s│\n%39s┃\n%-39s┃\n", " go", "", "", " Gone.") + idle, `"turn.response": "Gone."`},
	})
}

func TestWhatAnExtensionAsks(t *testing.T) {
	check(t, map[string][2]string{
		"a question under the subject": {
			list("Dangerous command:\n\n  rm x\n\nAllow?", "Yes", "No"),
			`"dialog.kind": "permission", "dialog.subject": "rm x", "dialog.question": "Allow?", "dialog.options.1.keys.0": "Down"`,
		},
		"a command that ends like one": {list("Run?\n\n  ls x?", "Always", "No"), `"dialog.kind": "permission", "dialog.subject": "ls x?"`},
		"no subject":                   {list("Go on?", "Yes", "No"), `"dialog.subject_truncated": true`},
		"a top that has scrolled off":  {"   rm x\n" + list("", "Yes", "No")[1+len(rule("")):], `"dialog.subject_truncated": true, "dialog.title": ""`},
		"no option denies":             {list("Which?", "Yes", "Perhaps"), `"dialog.kind": "question", "dialog.options.0.role": "other"`},
		"no option allows":             {list("Which?", "Red", "No"), `"dialog.kind": "question"`},
		"a text field":                 {"\n" + rule("") + bare(bold("Name?")) + bare(faint("enter submit")) + rule("") + footer, `"dialog.kind": "other"`},
	})
}

func TestTranscript(t *testing.T) {
	for want, screen := range map[string]string{
		"banner go[One.] on[Two.]":  banner + shaded("go") + bare("One.") + shaded("on") + bare("Two.") + idle,
		"banner go[work] +on[Two.]": asked + ran + padded("on") + bare("Two.") + idle,
		"banner go[work One.]":      "$ pi\n" + padded("go") + bare(styled("2;3", "Hm.")) + bare("One.") + idle,
		"…end[One.]":                " end\n\n" + bare("One.") + idle,
		"[work One.]":               " " + faint("output") + "\n\n" + bare("One.") + idle,
		"":                          asked + bare("One.  ↓ Jump to latest message") + idle,
	} {
		seen, err := detector.Observe([]byte(screen), detector.Options{})
		var turns []string
		for _, turn := range seen.Transcript {
			turns = append(turns, outline(&turn))
		}
		if got := strings.Join(turns, " "); got != want || err != nil || seen.Readable != (want != "") {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

// outline writes a turn as "+prompt[reply work]", where + is joined and … is cut.
func outline(turn *verdict.SeenTurn) string {
	var blocks []string
	for _, b := range turn.Blocks {
		blocks = append(blocks, map[verdict.BlockKind]string{verdict.BlockWork: "work", verdict.BlockReply: b.Text}[b.Kind])
	}
	switch text := fmt.Sprintf("%s%v", turn.Prompt, blocks); {
	case turn.Banner:
		return "banner"
	case turn.Joined:
		return "+" + text
	case turn.PromptEnd != "":
		return "…" + turn.PromptEnd + text
	default:
		return text
	}
}

func TestFolds(t *testing.T) {
	got := detector.HabitsOf(verdict.AgentPi).Folds("[paste #1 +15\nlines] [see 3 lines] [paste #2 1234 chars] [paste #3 2 cats]")
	if want := []agent.Fold{{To: 20, LineEnds: 14, Chars: -1}, {From: 35, To: 56, LineEnds: -1, Chars: -1, FewestChars: 617}}; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
