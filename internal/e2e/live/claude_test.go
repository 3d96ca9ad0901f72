//go:build live

package live_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

func TestLiveClaudeFollowsItsScript(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		pane := live.Start(t, live.Options{Renderer: renderer})
		if fullscreen := pane.Format("alternate_on") == "1"; fullscreen != (renderer == live.Fullscreen) {
			t.Errorf("the alternate screen is on: %v", fullscreen)
		}
		pane.Script(live.Reply{live.Think("A file."), live.Shell("touch out.txt")}, live.ByWord("It exists now.", time.Millisecond))
		turn := pane.Arm("")
		pane.Submit("create the file")
		pane.WaitDialog()
		pane.Approve()
		if got := pane.WaitTurn(turn.ID); got.Result != service.ResultSuccess || got.Response != "It exists now." || !pane.Exists("out.txt") {
			t.Errorf("got %+v", got)
		}

		pane.WaitRequest(live.Suggestion, 1)
		pane.ScriptLane(live.Suggestion, live.Suggest("run the tests"))
		tall := strings.Repeat("a line; $HOME 日本語\n", 70) + "the end"
		pane.Script(live.Reply{live.Text("Part one."), live.MaxTokens}, live.Say("Part two."))
		pane.Submit(tall)
		pane.WaitText("Part two.")
		pane.WaitText("run the tests")
		if got := pane.Prompts(); !slices.Equal(got, []string{"create the file", tall}) {
			t.Errorf("the agent took %q", got)
		}
		if got := pane.Requests(live.Main); !got[1].AfterTool || got[2].AfterTool || got[2].Prompt != tall {
			t.Errorf("the model got %q", got[2].Prompt)
		}

		pane.Resize(70, 20)
		if size := pane.Format("pane_width") + "x" + pane.Format("pane_height"); size != "70x20" {
			t.Errorf("the pane is %s", size)
		}
		pane.Script(live.Reply{live.Error{Status: http.StatusInternalServerError}})
		pane.Submit("fail")
		pane.WaitHook("StopFailure", 1)

		pane.Respond(live.Always(live.Text("Half a rep"), live.Drop))
		pane.Submit("drop")
		pane.WaitHook("StopFailure", 2)
	})
}
