//go:build live

package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// answerFields is the body of an answer, but for its dialog's id.
type answerFields map[string]any

func postAnswer(pane *live.Pane, dialogID string, fields answerFields) live.Response {
	body := map[string]any{"dialog_id": dialogID}
	maps.Copy(body, fields)
	return pane.Post("/answer", body)
}

// askUpToDialog returns the turn of a prompt, once that has opened a dialog.
func askUpToDialog(t *testing.T, pane *live.Pane, prompt string) string {
	t.Helper()
	got := postAsk(pane, prompt)
	if got.Field("wait") != "dialog" {
		t.Fatalf("%q got %s", prompt, got)
	}
	return got.Turn().ID
}

// answerNext answers the dialog that is open, or opens next.
func answerNext(t *testing.T, pane *live.Pane, fields answerFields) {
	t.Helper()
	open := pane.WaitDialog()
	if got := postAnswer(pane, open.DialogID, fields); got.Status != http.StatusOK || got.Session().DialogID == open.DialogID {
		t.Fatalf("%v for %+v got %s", fields, open.Verdict.Dialog, got)
	}
}

// answerInARow gives each of several dialogs, which read the same and follow at once, the same answer three times.
func answerInARow(t *testing.T, pane *live.Pane) {
	t.Helper()
	const dialogs = 4
	call := live.Shell("mktemp made.XXXXXX")
	made := func() int {
		files, _ := filepath.Glob(pane.Path("made.*"))
		return len(files)
	}
	pane.Script(live.Reply{call, call}, live.Reply{call}, live.Reply{call}, live.Say("All made."))
	turn := askUpToDialog(t, pane, "make the files")
	for n := range dialogs {
		id := pane.WaitDialog().DialogID
		var callers sync.WaitGroup
		statuses := make([]int, 3)
		for i := range statuses {
			callers.Go(func() { statuses[i] = postAnswer(pane, id, answerFields{"role": "allow_once"}).Status })
		}
		callers.Wait()
		if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 409, 409}) {
			t.Fatalf("three answers to dialog %d got %v", n+1, statuses)
		}
		if n < dialogs-1 {
			pane.WaitDialog()
		}
		checkRefusal(t, postAnswer(pane, id, answerFields{"role": "allow_once"}), "dialog_changed")
		if made() > n+1 {
			t.Fatalf("%d answers ran %d commands", n+1, made())
		}
	}
	if got := pane.WaitTurn(turn); got.Response != "All made." || made() != dialogs || pane.Session().Verdict.Input.Draft != "" {
		t.Fatalf("%d commands ran, the box holds %q, and the turn is %+v", made(), pane.Box(), got)
	}
}

func TestLiveAnswerPermissions(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		pane := startEcho(t, live.Options{Renderer: renderer})
		answerInARow(t, pane)
		for name, refuse := range map[string]func(){
			"deny": func() { answerNext(t, pane, answerFields{"role": "deny"}) },
			"interrupt": func() {
				if got := pane.Post("/interrupt", nil); got.Status != http.StatusOK {
					t.Fatalf("got %s", got)
				}
			},
		} {
			pane.Script(live.Reply{live.Shell("touch refused")})
			turn := askUpToDialog(t, pane, "touch it, for "+name)
			refuse()
			if got := pane.WaitTurn(turn); got.Result != service.ResultInterrupted || pane.Exists("refused") {
				t.Fatalf("%s gave %+v", name, got)
			}
		}
	})
}

func questionOf(text string, multiSelect bool, labels ...string) map[string]any {
	var options []map[string]string
	for _, label := range labels {
		options = append(options, map[string]string{"label": label, "description": "Go with " + label})
	}
	return map[string]any{"header": labels[0], "question": text, "options": options, "multiSelect": multiSelect}
}

func answerQuestions(t *testing.T, pane *live.Pane) {
	t.Helper()
	database := questionOf("Which database?", false, "Postgres", "SQLite")
	checks := questionOf("Which checks?", true, "Lint", "Tests", "Types")
	long := "First" + strings.Repeat(" of all", 30) + "\n2. No\n\nand more\nand the last"
	for n, each := range []struct {
		questions []any
		before    []string // a person's keys
		answers   []answerFields
		want      string
	}{
		{[]any{database}, nil, []answerFields{{"options": []int{2}}}, "map[Which database?:SQLite]"},
		{[]any{database}, nil, []answerFields{{"role": "free_text", "text": "1 漢字; a\\"}}, `map[Which database?:1 漢字; a\]`},
		{[]any{database}, nil, []answerFields{{"options": []int{3}, "text": long}}, "map[Which database?:" + long + "]"},
		{[]any{checks}, []string{"2"}, []answerFields{{"options": []int{3, 1}}}, "map[Which checks?:Lint, Types]"},
		{
			[]any{database, checks}, nil,
			[]answerFields{{"options": []int{1}}, {"options": []int{2, 4}, "text": "Fuzz"}, {"options": []int{1}}},
			"map[Which checks?:Tests, Fuzz Which database?:Postgres]",
		},
	} {
		done := len(pane.Hooks("PostToolUse"))
		pane.Script(live.Reply{live.Tool{Name: "AskUserQuestion", Input: map[string]any{"questions": each.questions}}}, live.Say("Noted."))
		turn := askUpToDialog(t, pane, fmt.Sprint("ask me ", n))
		for _, key := range each.before {
			pane.PressUntil(key, "a tick", func() bool { return pane.Shows("[✔]") })
		}
		for _, fields := range each.answers {
			answerNext(t, pane, fields)
		}
		response, _ := pane.WaitHook("PostToolUse", done+1)["tool_response"].(map[string]any)
		if got := strings.ReplaceAll(fmt.Sprint(response["answers"]), " ]", "]"); got != each.want || pane.WaitTurn(turn).Response != "Noted." {
			t.Fatalf("%v gave the agent %s, want %s", each.answers, got, each.want)
		}
	}
}

func TestLiveAnswerQuestions(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		answerQuestions(t, startEcho(t, live.Options{Renderer: renderer}))
	})
}

func TestLiveAnswerAPlan(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		pane := startEcho(t, live.Options{Renderer: renderer, Args: []string{"--permission-mode", "plan"}, Env: map[string]string{"ENABLE_TOOL_SEARCH": "false"}})
		checkReceipt(t, postAsk(pane, "think"), "think")
		pane.WriteFile(pane.WaitRequest(live.Main, 1).PlanFile(), "# Plan\n\n1. Flip the sign\n2. Add a test\n")
		propose := live.Reply{live.Tool{Name: "ExitPlanMode", Input: map[string]any{}}}
		pane.Script(propose, propose, live.Say("Done."))
		turn := askUpToDialog(t, pane, "write it up")

		answerNext(t, pane, answerFields{"role": "free_text", "text": "keep the old name"})
		if !strings.Contains(pane.WaitRequest(live.Main, 3).Body, "keep the old name") {
			t.Error("the model did not get the feedback")
		}
		answerNext(t, pane, answerFields{"options": []int{2}})
		if got := pane.WaitTurn(turn); got.Response != "Done." || pane.Session().Verdict.Surface.Mode == verdict.ModePlan {
			t.Errorf("got %+v", got)
		}
	})
}

func TestLiveAnswerAUsageLimit(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		pane := startEcho(t, live.Options{Renderer: renderer, Subscription: true})
		checkReceipt(t, postAsk(pane, "hello"), "hello")
		pane.Respond(live.Always(live.UsageLimit(time.Now().Add(3 * time.Hour))))
		pane.WaitCanSend()
		pane.WaitTurn(pane.Post("/ask?wait=0s", "one more thing").Turn().ID) // with a wait, it would last until the limit resets
		if pane.Session().Verdict.Dialog == nil {                            // only some versions open it by themselves
			pane.Post("/ask?command=true&wait="+live.Patience.String(), "/rate-limit-options")
		}
		if open := pane.WaitDialog(); open.Verdict.Dialog.Kind != verdict.DialogUsageLimit {
			t.Fatalf("got %+v", open.Verdict.Dialog)
		}
		answerNext(t, pane, answerFields{"options": []int{1}})
		pane.WaitSession("the box", func(s service.Session) bool {
			return s.Verdict.Dialog == nil && s.Verdict.Input.Kind != verdict.InputAbsent
		})
	})
}
