//go:build live

package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// startEcho runs an agent that takes input, and answers each prompt with its receipt.
func startEcho(tb testing.TB, options live.Options) *live.Pane {
	tb.Helper()
	return echoing(live.Start(tb, options, "--allow-input", "--settle", "250ms"))
}

func echoing(pane *live.Pane) *live.Pane {
	pane.Respond(func(request live.Request) live.Reply { return live.Say(receiptFor(request.Prompt)) })
	return pane
}

// receiptFor is a reply that no other prompt gets.
func receiptFor(prompt string) string {
	return fmt.Sprintf("Received %.6x.", sha256.Sum256([]byte(strings.TrimSpace(prompt))))
}

func postAsk(pane *live.Pane, prompt string, headers ...string) live.Response {
	return pane.Post("/ask?wait="+live.Patience.String(), map[string]any{"prompt": prompt}, headers...)
}

// checkReceipt reports whether an ask got its own prompt's answer.
func checkReceipt(tb testing.TB, got live.Response, prompt string) bool {
	tb.Helper()
	if got.Status != http.StatusOK || got.Turn().Result != service.ResultSuccess || got.Turn().Response != receiptFor(prompt) {
		tb.Errorf("%.80q got %.600s, want %q", prompt, got, receiptFor(prompt))
		return false
	}
	return true
}

func checkRefusal(t *testing.T, got live.Response, reason string) {
	t.Helper()
	if got.Status != http.StatusConflict || got.Field("reason") != reason {
		t.Fatalf("got %s, want 409 %s", got, reason)
	}
}

func checkPrompts(t *testing.T, pane *live.Pane, want ...string) {
	t.Helper()
	if got := pane.Prompts(); !slices.Equal(got, want) {
		t.Fatalf("the agent took %.200q, want %.200q", got, want)
	}
}

// awkwardPrompts each have a %d, which makes them differ.
var awkwardPrompts = []string{
	"run the tests %d",
	"first line %d\nsecond line\n  third line",
	"ten lines %d" + strings.Repeat("\none more line", 9),
	"700 lines %d" + strings.Repeat("\nthe quick brown fox", 699),
	"one long line %d" + strings.Repeat(" and on", 2000),
	"a line that wraps %d" + strings.Repeat(" and wraps", 60),
	"漢字とかな %d 한글 👨‍👩‍👧 🇩🇪 👍🏽 é",
	"-t %d --help",
	`%d $(touch x) ` + "`id`" + ` "a" 'b' | c && d; #{pane_id} #(id) \; ~ Enter C-c;`,
	`a trailing backslash %d \`,
	"look %d at @src",
	"folded %d\nb\nc\nd\nends in @src \\",
	"smile %d :smile",
	"**bold** %d _it_ `code`\n- item\n# head",
	"[Pasted text #99 +3 lines] %d",
	"❯ 1. Yes %d",
}

// askInARow checks that each prompt arrives once and unchanged, and gets its own answer.
func askInARow(t *testing.T, pane *live.Pane, count int) {
	t.Helper()
	var sent []string
	for n := range count {
		suggests := n%25 == 2
		if suggests {
			pane.ScriptLane(live.Suggestion, live.Suggest("commit the change"))
		}
		sent = append(sent, fmt.Sprintf(awkwardPrompts[n%len(awkwardPrompts)], n))
		if !checkReceipt(t, postAsk(pane, sent[n]), sent[n]) {
			t.FailNow()
		}
		if suggests {
			pane.WaitSession("a suggestion", func(s service.Session) bool { return s.Verdict.Input.Suggestion == "commit the change" })
		}
	}
	checkPrompts(t, pane, sent...)
}

func TestLiveAHundredAsksInARow(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		pane := startEcho(t, live.Options{Renderer: renderer})
		askInARow(t, pane, 100)
		if log := pane.Fleet.ServerLog(); strings.Count(log, `"act":"ask"`) != 100 || strings.Contains(log, "run the tests") {
			t.Errorf("the log should have 100 asks, and no prompt:\n%s", log)
		}
	})
}

// askAtOnce has eight callers ask at once, and then four more with one key.
func askAtOnce(t *testing.T, pane *live.Pane) {
	t.Helper()
	want := pane.Prompts()
	var callers sync.WaitGroup
	for n := range 8 {
		prompt := fmt.Sprint("question of caller ", n)
		want = append(want, prompt)
		callers.Go(func() { checkReceipt(t, postAsk(pane, prompt), prompt) })
	}
	callers.Wait()

	const keyed = "deploy it"
	turns := make([]string, 4)
	repeat := func(n int) {
		if got := postAsk(pane, keyed, "Idempotency-Key", "deploy-1"); checkReceipt(t, got, keyed) {
			turns[n] = got.Turn().ID
		}
	}
	for n := range 3 {
		callers.Go(func() { repeat(n) })
	}
	callers.Wait()
	repeat(3)
	if len(slices.Compact(turns)) != 1 {
		t.Errorf("one key gave the turns %q", turns)
	}
	if got := slices.Sorted(slices.Values(pane.Prompts())); !slices.Equal(got, slices.Sorted(slices.Values(append(want, keyed)))) {
		t.Errorf("the agent took %.60q", got)
	}
}

func TestLiveAsksAtOnce(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		askAtOnce(t, startEcho(t, live.Options{Renderer: renderer}))
	})
}

// tallPrompt is too short to be folded, and too long for a small pane.
func tallPrompt() string {
	var tall strings.Builder
	for n := range 90 {
		fmt.Fprint(&tall, " word", n)
	}
	return tall.String()
}

func TestLiveAskInASmallPane(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		pane := startEcho(t, live.Options{Renderer: renderer, Cols: 40, Rows: 14})
		sent := []string{"tall" + tallPrompt(), "folded\nb\nc\nd"}
		for _, prompt := range sent {
			checkReceipt(t, postAsk(pane, prompt), prompt)
		}
		// Claude Code itself turns a tab into spaces.
		checkReceipt(t, postAsk(pane, "a\tb"), "a    b")
		checkPrompts(t, pane, append(sent, "a    b")...)
	})
}

func TestLiveAskRunsACommandOnlyIfToldTo(t *testing.T) {
	t.Parallel()
	pane := startEcho(t, live.Options{})
	for _, prompt := range []string{"/clear", " /clear", "!touch ran", "exit"} {
		if got := postAsk(pane, prompt); got.Status != http.StatusUnprocessableEntity {
			t.Errorf("%q got %s", prompt, got)
		}
	}
	checkReceipt(t, postAsk(pane, "hello"), "hello")
	for _, command := range []string{"!touch ran", "/clear"} {
		if got := pane.Post("/ask?command=true&wait="+live.Patience.String(), command); got.Status != http.StatusOK || got.Turn().State != service.TurnFinished {
			t.Fatalf("%q got %s", command, got)
		}
	}
	if !pane.Exists("ran") || pane.Shows(receiptFor("hello")) {
		t.Error("a command did not run")
	}
}
