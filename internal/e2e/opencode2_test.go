//go:build live

package e2e

import (
	"testing"

	"github.com/panesense/panesense/internal/e2e/live"
)

func startOpenCode2(t *testing.T, options live.Options, flags ...string) openCodeSteps {
	t.Helper()
	options.Agent = live.OpenCode2
	return openCodeSteps{echoing(live.Start(t, options, append(flags, "--allow-input", "--settle", "250ms")...)), t}
}

func TestLiveOpenCode2(t *testing.T) {
	t.Parallel()
	s := startOpenCode2(t, live.Options{Cols: 140, Rows: 40})
	s.awkwardPrompts()
	s.exactReplies()
	s.approve("")
	s.fail()
	s.interrupt()
	s.questions()
}

func TestLiveOpenCode2FromTheScreenAlone(t *testing.T) {
	t.Parallel()
	s := startOpenCode2(t, live.Options{Cols: 56, Rows: 22, Colors: true}, "--no-records")
	s.longReply()
	s.approve("")
	s.deny()
	s.interrupt()
	s.allowAlways()
	s.fail()
}
