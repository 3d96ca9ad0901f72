//go:build live

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

func TestLiveAStashedDraftIsKept(t *testing.T) {
	t.Parallel()
	pane := startEcho(t, live.Options{})
	for _, draft := range []string{"15 retries at most", "two\nlines"} {
		pane.Type(draft)
		pane.WaitText(draft)
		pane.Keys("C-s")
		pane.WaitGone(draft)
		checkReceipt(t, postAsk(pane, "hello"), "hello")
		pane.WaitSession("the draft, as it was", func(s service.Session) bool { return s.Verdict.Input.Draft == draft })
		if got := pane.Post("/dismiss", map[string]any{"draft": draft}); got.Status != http.StatusOK || got.Session().Verdict.Input.Draft != "" {
			t.Fatalf("got %s", got)
		}
	}
}

// Behind a wrapper that gives the agent another name, its settings are out of sight, as they are behind ssh.
func TestLiveKeysWithAnotherMeaningAreNotSent(t *testing.T) {
	t.Parallel()
	const file = live.Home + "/.claude/keybindings.json"
	for name, wrapper := range map[string]string{"settings in sight": "", "out of sight": "hide"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pane := startEcho(t, live.Options{Renderer: live.Fullscreen, Wrapper: wrapper, Files: map[string]string{
				live.Home + "/bin/hide": "#!/bin/sh\nln -sf \"$(command -v \"$1\")\" /tmp/far\nshift\nexec /tmp/far \"$@\"\n",
			}})
			for i, each := range []struct {
				bindings  map[string]string // by context
				isRefused bool
			}{
				{map[string]string{"Scroll": `"ctrl+u": "scroll:halfPageUp"`, "Global": `"ctrl+y": "app:toggleTodos"`, "Transcript": `"enter": "transcript:exit"`}, false},
				{map[string]string{"Chat": `"ctrl+y": "chat:modelPicker", "ctrl+j": "chat:submit"`, "Task": `"ctrl+a": "task:background"`}, false},
				{map[string]string{"Global": `"ctrl+u": "app:toggleTranscript"`, "Chat": `"ctrl+e": "chat:stash"`}, false},
				{map[string]string{"Chat": `"enter": "chat:newline", "ctrl+s": "chat:submit"`}, true},
			} {
				var blocks []string
				for context, keys := range each.bindings {
					blocks = append(blocks, fmt.Sprintf(`{"context": %q, "bindings": {%s}}`, context, keys))
				}
				pane.Kill()
				pane.WriteFile(file, `{"bindings": [`+strings.Join(blocks, ",")+`]}`)
				pane.Launch()
				pane.WaitCanSend()
				prompt, before := fmt.Sprint("hello ", i), pane.Prompts()
				if got := postAsk(pane, prompt); !each.isRefused {
					checkReceipt(t, got, prompt)
					before = append(before, prompt)
				} else if got.Status != http.StatusConflict || got.Field("text_left") == true {
					t.Errorf("%v: got %s", each.bindings, got)
				}
				pane.WaitCanSend()
				checkPrompts(t, pane, before...)
			}
		})
	}
}

func TestLiveAnInterruptWithNoKeyIsRefused(t *testing.T) {
	t.Parallel()
	pane, gate := live.Start(t, live.Options{Files: map[string]string{
		live.Home + "/.claude/keybindings.json": `{"bindings": [{"context": "Chat", "bindings": {"escape": null}}]}`,
	}}, "--allow-input"), live.NewGate()
	pane.Script(live.Reply{gate, live.Text("Done.")})
	turn := askBriefly(pane, "work").Turn()
	pane.WaitGate(gate)
	checkRefusal(t, pane.Post("/interrupt", nil), "keys_unknown")
	gate.Open()
	wantWholeReply(t, pane.WaitTurn(turn.ID), "Done.")
}

func TestLiveVimsNormalModeIsNoGoAhead(t *testing.T) {
	t.Parallel()
	pane := startEcho(t, live.Options{Config: map[string]any{"editorMode": "vim"}})
	pane.WaitText("INSERT")
	pane.Keys("Escape")
	pane.WaitGone("INSERT")
	pane.Fleet.Serve("--allow-input") // which has never seen the other mode
	if v := pane.WaitSession("a session", func(service.Session) bool { return true }).Verdict; v.CanSend {
		t.Errorf("got %+v", v)
	}
	wantExit(t, pane.Fleet.Run("dismiss", pane.ID), 0, "")
	const prompt = "do not delete the database"
	checkReceipt(t, postAsk(pane, prompt), prompt)
}
