//go:build live

package e2e

import (
	"strings"
	"testing"

	"github.com/panesense/panesense/internal/e2e/live"
)

func TestLiveACommandThatGoesOnOutOfSightIsTruncated(t *testing.T) {
	t.Parallel()
	for _, agent := range []live.Agent{live.Claude, live.Codex, live.OpenCode} {
		t.Run(string(agent), func(t *testing.T) {
			t.Parallel()
			pane := live.Start(t, live.Options{Agent: agent})
			for _, shape := range []struct{ lineEnds, rows int }{{7, 40}, {80, 40}, {3, 16}, {12, 16}} {
				pane.Resize(100, shape.rows)
				pane.Script(live.Reply{live.Shell("git status" + strings.Repeat("\n", shape.lineEnds) + "touch M")})
				pane.WaitCanSend()
				pane.Submit("look at the tree")
				dialog := pane.WaitDialog().Verdict.Dialog
				if whole := strings.HasPrefix(dialog.Subject, "git status") && strings.HasSuffix(dialog.Subject, "touch M"); !whole && !dialog.SubjectTruncated {
					t.Errorf("%+v: the subject %q is called whole:\n%s", shape, dialog.Subject, pane.Screen())
				}
				pane.PressUntil("Escape", "the dialog closes", func() bool { return pane.Session().Verdict.Dialog == nil })
			}
		})
	}
}
