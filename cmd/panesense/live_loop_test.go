//go:build live

package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/cmd/panesense/internal/live"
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

// documentedLoop is the recipe's text, with this pane and prompt in place of the example's.
func documentedLoop(t *testing.T, pane *live.Pane, prompt string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/sessions.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "# Ask and wait")
	_, recipe, _ := strings.Cut(section, "```sh\n")
	recipe, _, _ = strings.Cut(recipe, "```")
	if !strings.Contains(recipe, "-t %3") || !strings.Contains(recipe, "run the tests") {
		t.Fatalf(`"Ask and wait" in docs/sessions.md no longer types "run the tests" into pane %%3: %q`, recipe)
	}
	recipe = strings.NewReplacer("%3", pane.ID, "run the tests", prompt).Replace(recipe)
	return fmt.Sprintf("S=%s/sessions/%s\n%s", pane.Fleet.URL(), pane.SessionID, recipe)
}
