//go:build live

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/internal/browser"
	"github.com/panesense/panesense/internal/e2e/live"
)

// A person on a phone runs a real Claude Code, and never touches its pane.
func TestLivePage(t *testing.T) {
	t.Parallel()
	t.Cleanup(browser.Close)
	pane := live.Start(t, live.Options{}, "--allow-input")
	tab := browser.TakeTab(t)
	tab.Look("dark", 360, 740)
	tab.Open(pane.Fleet.URL())
	tab.Expect(`document.activeElement.id === "token"`)
	tab.Type(pane.Fleet.Token + "\r")
	tab.Click(".tile", "Claude Code")
	send := func(prompt string, replies ...live.Reply) {
		t.Helper()
		pane.Script(replies...)
		tab.Click("#prompt", "")
		tab.Type(prompt)
		tab.Click("#send", "Send")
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

	question := func(text string, multiSelect bool, first, second string) map[string]any {
		options := []map[string]string{{"label": first, "description": "Go with " + first}, {"label": second, "description": "Go with " + second}}
		return map[string]any{"header": first, "question": text, "options": options, "multiSelect": multiSelect}
	}
	questions := []any{question("Which database?", false, "Postgres", "SQLite"), question("Which checks?", true, "Lint", "Tests")}
	send("ask me", live.Reply{live.Tool{Name: "AskUserQuestion", Input: map[string]any{"questions": questions}}}, live.Say("Noted."))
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

	send("write a poem", live.Reply{live.Text("Roses are red.\n\n"), live.NewGate()})
	tab.Shows("#now .reply", "Roses are red.")
	tab.Click("#interrupt", "")
	tab.Shows(".turn", "Interrupted")
	tab.Lacks("#pane .notice", "")
	if got, want := pane.Prompts(), []string{"create the file", "ask me", "write a poem"}; !slices.Equal(got, want) {
		t.Errorf("the agent took %q, want %q", got, want)
	}
}
