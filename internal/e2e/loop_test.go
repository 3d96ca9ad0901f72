//go:build live

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
)

// The loop for callers who type by themselves, run by a shell as the docs give it.
func TestLiveAskAndWaitLoop(t *testing.T) {
	t.Parallel()
	for _, options := range []live.Options{
		{Version: live.Claude.Version(), Renderer: live.Inline},
		{Version: live.Claude.Version(), Renderer: live.Fullscreen},
		{Version: "2.1.228", Renderer: live.Inline},
	} {
		t.Run(fmt.Sprint(options.Version, "_", options.Renderer), func(t *testing.T) {
			t.Parallel()
			fleet := live.NewFleet(t)
			fleet.Token = "" // the recipe sends none
			pane := fleet.Serve().Start(options)

			var sent []string
			for _, turn := range []struct{ prompt, reply string }{
				{"run the tests", "All 12 tests pass."},
				{"run the tests", "All 12 tests pass."},
				{"run the tests", "One test fails."},
				{"fix it", "I changed two things:\n\n- the sign\n- the test"},
				{"run the tests", "All 12 tests pass."},
			} {
				pane.Script(live.Say(turn.reply))
				exit := fleet.Exec(fleet.Command("sh", "-c", documentedLoop(t, pane, turn.prompt)))
				if exit != (live.Exit{Stdout: turn.reply + "\n"}) {
					t.Fatalf("after %q, %q gave %+v, want %q", sent, turn.prompt, exit, turn.reply)
				}
				// A loop that printed the last turn's reply again would be here before its own turn ran.
				sent = append(sent, turn.prompt)
				if got := pane.Prompts(); !slices.Equal(got, sent) || len(pane.Hooks("Stop")) != len(sent) {
					t.Fatalf("the agent took %q and finished %d turns, want %q", got, len(pane.Hooks("Stop")), sent)
				}
			}
		})
	}
}

func TestLiveTheOtherRecipes(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t)
	fleet.Token = ""
	pane := fleet.Serve().Start(live.Options{Renderer: live.Fullscreen, Subscription: true})
	run := func(heading string) live.Exit {
		return fleet.Exec(fleet.Command("bash", "-c", documentedRecipe(t, pane, heading)))
	}
	if exit := run("Is it safe to type?"); exit.Code != 0 {
		t.Errorf("a free pane: %+v", exit)
	}

	pane.Script(live.Reply{live.Shell("make test")}, live.Say("They pass."))
	turn := sendArmed(pane, "test it")
	if exit := run("Answer a permission dialog"); exit.Code != 0 {
		t.Errorf("the dialog: %+v", exit)
	}
	wantWholeReply(t, pane.WaitTurn(turn.ID), "They pass.")

	pane.Script(live.Say(numberedLines("reply", 600)))
	if exit := run("Ask and wait"); exit.Code == 0 && exit.Stdout != numberedLines("reply", 600)+"\n" || exit.Code != 0 && exit.Stdout != "" {
		t.Errorf("a reply that may be cut: %+v", exit)
	}

	pane.Respond(live.Always(live.UsageLimit(time.Now().Add(3 * time.Hour))))
	pane.WaitTurn(sendArmed(pane, "do the job").ID)
	if exit := run("Wait out a usage limit"); exit.Code != 1 {
		t.Errorf("a limit after which the agent goes on by itself: %+v", exit)
	}
}

// documentedLoop is that recipe with a prompt in place of the example's.
func documentedLoop(t *testing.T, pane *live.Pane, prompt string) string {
	t.Helper()
	recipe := documentedRecipe(t, pane, "Ask and wait")
	if !strings.Contains(recipe, "run the tests") {
		t.Fatalf(`"Ask and wait" in docs/sessions.md no longer types "run the tests": %q`, recipe)
	}
	return strings.ReplaceAll(recipe, "run the tests", prompt)
}

// documentedRecipe is the script under a heading of docs/sessions.md, for this pane.
func documentedRecipe(t *testing.T, pane *live.Pane, heading string) string {
	t.Helper()
	_, section, _ := strings.Cut(readFile(t, "../../docs/sessions.md"), "# "+heading)
	_, recipe, _ := strings.Cut(section, "```sh\n")
	recipe, _, found := strings.Cut(recipe, "```")
	if !found {
		t.Fatalf("docs/sessions.md has no recipe under %q", heading)
	}
	return fmt.Sprintf("S=%s/sessions/%s\n%s", pane.Fleet.URL(), pane.SessionID, strings.ReplaceAll(recipe, "%3", pane.ID))
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
