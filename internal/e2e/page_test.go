//go:build live

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/internal/browser"
	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// visitor is a person at the page, who never touches a pane.
type visitor struct{ browser.Tab }

func visit(t *testing.T, fleet *live.Fleet, scheme string, width, height int64) visitor {
	t.Helper()
	tab := browser.TakeTab(t)
	tab.Look(scheme, width, height)
	tab.Open(fleet.URL())
	tab.Expect(`document.activeElement.id === "token"`)
	tab.Type(fleet.Token + "\r")
	return visitor{tab}
}

// open goes to a pane by way of its tile.
func (v visitor) open(pane *live.Pane) {
	v.Click(".top a", "Panes")
	v.Click(`.tile[data-key="`+pane.WaitSession("a session", func(s service.Session) bool { return s.ID != "" }).ID+`"] a`, "")
}

// send returns once the agent has taken the prompt.
func (v visitor) send(prompt string) {
	v.Click("#prompt", "")
	v.Type(prompt)
	v.Click("#send", "")
	v.Expect(`$("#prompt").value === ""`)
}

func choice(question string, multiSelect bool, first, second string) map[string]any {
	options := []map[string]string{{"label": first, "description": "Go with " + first}, {"label": second, "description": "Go with " + second}}
	return map[string]any{"header": first, "question": question, "options": options, "multiSelect": multiSelect}
}

func askUser(questions ...any) live.Reply {
	return live.Reply{live.Tool{Name: "AskUserQuestion", Input: map[string]any{"questions": questions}}}
}

func TestLivePage(t *testing.T) {
	t.Parallel()
	t.Cleanup(browser.Close)
	t.Run("turns", runTurnsFromAPhone)
	t.Run("commands", runCommandsFromAPhone)
	t.Run("fleet", runAFleetFromADesktop)
}

func runTurnsFromAPhone(t *testing.T) {
	pane := live.Start(t, live.Options{}, "--allow-input")
	tab := visit(t, pane.Fleet, "dark", 360, 740)
	tab.open(pane)
	send := func(prompt string, replies ...live.Reply) {
		t.Helper()
		pane.Script(replies...)
		tab.send(prompt)
	}

	send("create the file", live.Reply{live.Shell("touch out.txt")}, live.Say("It exists."))
	tab.Shows("#dialog .subject", "touch out.txt")
	if pane.Exists("out.txt") {
		t.Fatal("the command ran before anyone allowed it")
	}
	tab.Click(".choice.allow_once", "Yes")
	tab.Shows("#now .reply", "It exists.")
	if !pane.Exists("out.txt") {
		t.Error("the command did not run")
	}

	database := choice("Which database?", false, "Postgres", "SQLite")
	send("ask me", askUser(database, choice("Which checks?", true, "Lint", "Tests")), live.Say("Noted."))
	tab.Shows("#dialog", "Go with SQLite")
	tab.Click(".choice input[type=text]", "")
	tab.Type("DuckDB\r")
	tab.Click(":enabled label.choice", "Go with Tests")
	tab.Click("#answer .primary", "Submit")
	tab.Click("button.choice", "Submit answers")
	tab.Shows("#now .reply", "Noted.")
	response, _ := pane.WaitHook("PostToolUse", 2)["tool_response"].(map[string]any)
	if got := fmt.Sprint(response["answers"]); !strings.HasPrefix(got, "map[Which checks?:Tests Which database?:DuckDB") {
		t.Errorf("the agent got %s", got)
	}

	send("ask again", askUser(database))
	tab.Shows(".way-out:enabled", "Decline")
	tab.Save("live-question")
	tab.Click(".way-out", "Decline")
	tab.Shows("#pane-standing", "Interrupted")

	report := "# Report\n\n" + strings.Repeat("- **One** more finding.\n", 60) + "\nSee [the manual](https://example.com/manual), and run:\n\n```sh\nmake test\n```"
	send("report", live.Say(report))
	tab.Expect(`$("#now .reply").textContent === ` + browser.Quote(report))
	tab.Lacks("#now :is(.cut, .source)", "")

	gate := live.NewGate()
	send("write a poem", live.Reply{live.Text("Roses are red.\n\n"), gate}, live.Reply{live.Text("Violets are blue.\n\n"), live.NewGate()})
	tab.Shows("#now .reply", "Roses are red.")
	tab.Click("#prompt", "")
	tab.Type("and another")
	tab.Click("#send", "Queue")
	tab.Shows("#hold-up", "Queued")
	tab.Save("live-queued")
	gate.Open()
	tab.Shows("#now .reply", "Violets are blue.")
	tab.Click("#interrupt", "")
	tab.Shows(".turn:first-child", "Interrupted")
	tab.Lacks("#pane .notice", "")
	tab.Save("live-interrupted")
	if got, want := pane.Prompts(), []string{"create the file", "ask me", "ask again", "report", "write a poem", "and another"}; !slices.Equal(got, want) {
		t.Errorf("the agent took %q, want %q", got, want)
	}
}

func runCommandsFromAPhone(t *testing.T) {
	pane := live.Start(t, live.Options{}, "--allow-input")
	tab := visit(t, pane.Fleet, "light", 360, 740)
	tab.open(pane)
	tab.Shows("#pane-where", "Permissions: default")

	tab.send("/help")
	tab.Shows("#terminal", "Shortcuts")
	tab.Save("live-help")
	tab.Click(".way-out", "Close")
	tab.Shows("#pane-standing", "Ready")

	tab.send("/context")
	tab.Shows("#terminal", "Free space")
	tab.Shows("#pane-standing", "Ready")
	tab.Save("live-context")

	pane.Type("half a thought")
	tab.Shows("#clear-draft:enabled", "")
	tab.Save("live-draft")
	tab.Click("#clear-draft", "")
	tab.Shows("#pane-standing", "Ready")
	if box := pane.Box(); strings.Contains(box, "half") {
		t.Errorf("the box holds %q", box)
	}

	tab.send("/model")
	tab.Shows("#dialog", "Haiku")
	tab.Save("live-model")
	tab.Click(".way-out", "Close")
	tab.Lacks("#dialog, #pane .notice", "")
}

// The pictures in docs are this test's live-panes and live-phone.
func runAFleetFromADesktop(t *testing.T) {
	fleet := mixedFleet(t)
	tab := visit(t, fleet, "light", 1280, 860)
	start := func(name string, options live.Options, prompt string, replies ...live.Reply) *live.Pane {
		pane := fleet.Start(options)
		fleet.Tmux("rename-window", "-t", pane.Format("pane_id"), name)
		pane.Script(replies...)
		pane.WaitCanSend()
		tab.open(pane)
		tab.send(prompt)
		return pane
	}
	edit := live.Tool{Name: "edit", Input: map[string]any{"filePath": "calc.py", "oldString": "a - b", "newString": "a + b"}}
	calculator := start("calculator", live.Options{Agent: live.OpenCode, Cols: 140, Files: map[string]string{"calc.py": "def add(a, b):\n    return a - b\n"}},
		"add() gives the wrong sign. Fix it", live.Reply{edit}, live.Say("add() now adds."))
	tab.Shows("#dialog .added", "return a + b")
	tab.Save("live-diff")
	deploy := start("deploy", live.Options{Agent: live.Codex}, "mark this build as released", live.Reply{live.Shell("touch RELEASED")}, live.Say("Marked."))
	review := live.NewGate()
	start("review", live.Options{Agent: live.Codex}, "review the last commit", live.Reply{review, live.Text("One fault: the retry loop never gives up on a 401.")})
	start("parser", live.Options{}, "make the parser stream its input", live.Reply{live.Text("I will start with the tokenizer.\n\n"), live.NewGate()})
	start("docs", live.Options{}, "check the links in the manual", live.Say("All 84 links work."))
	tab.Shows("#now .reply", "All 84 links work.")
	tab.Shows(".turn", "Done")
	tab.Save("live-reply")

	tab.Click(".top a", "Panes")
	tab.Shows(".tile", "review")
	review.Open()
	tab.Shows(".tile.unread", "One fault")
	tab.Expect(`document.title === "(2) 1 new · panesense"`)
	tab.Save("live-panes")

	tab.Look("dark", 360, 720)
	tab.Save("live-panes-phone")
	tab.open(calculator)
	tab.Expect(`getComputedStyle($(".choices:enabled")).opacity === "1"`)
	tab.Save("live-phone")
	tab.Click(".choice.allow_once", "")
	tab.Shows("#now .reply", "add() now adds.")
	tab.Click("#next", "Next that needs someone")
	tab.Shows("#dialog", "touch RELEASED")
	tab.Click(".choice.allow_once", "")
	tab.Shows("#now .reply", "Marked.")
	if !deploy.Exists("RELEASED") || !strings.Contains(calculator.ReadFile("calc.py"), "a + b") {
		t.Error("what was allowed did not run")
	}
}
