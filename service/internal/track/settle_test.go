package track_test

import (
	"testing"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service/internal/track"
)

func TestCloseFramesSettleSoonerUnlessAFirstReportMayBeLate(t *testing.T) {
	for agent, want := range map[detector.Agent]time.Duration{detector.AgentClaude: 80 * time.Millisecond, detector.AgentCodex: time.Second} {
		frame := func(after time.Duration, turns ...detector.SeenTurn) track.Frame {
			v := detector.Verdict{Agent: agent, Turn: detector.Turn{Phase: detector.PhaseReady}}
			return track.Frame{Seen: &detector.Observation{Verdict: v, Readable: true, Transcript: turns}, At: epoch.Add(after), Close: true}
		}
		frames := []track.Frame{frame(0)}
		for n := range time.Duration(30) {
			frames = append(frames, frame(n*40*time.Millisecond, detector.SeenTurn{
				Prompt: "go", Response: "Gone.", Result: detector.ResultSuccessCandidate, Ended: true, Content: 1,
			}))
		}
		if turns := finishedTurns(frames); len(turns) != 1 || turns[0].FinishedAt.Sub(epoch) != want {
			t.Errorf("%s: got %+v, want one after %s", agent, turns, want)
		}
	}
}
