//go:build live

package e2e

import (
	"testing"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/internal/herdrtest"
)

// The calls that pass in tmux, through a double of herdr that fronts the real agent.
func TestLiveInputThroughHerdr(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		fleet, double := live.NewFleet(t), herdrtest.New(t)
		double.Front(fleet.Socket)
		double.Start()
		pane := echoing(fleet.Serve("--herdr-socket", double.Socket, "--allow-input", "--settle", "250ms").Start(live.Options{Renderer: renderer}))
		pane.SessionID = herdrtest.SessionID(pane.ID)

		askInARow(t, pane, 100)
		askAtOnce(t, pane)
		askBesideAPerson(t, pane, 6, promptsBesideAPerson...)
		answerInARow(t, pane)
		answerQuestions(t, pane)
		interruptTurns(t, pane)
	})
}
