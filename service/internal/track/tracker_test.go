package track_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

const closePoll = 40 * time.Millisecond

// looks is frames of one agent, as far apart as a watcher takes them for a caller who waits.
type looks struct {
	agent   verdict.Agent
	isClose bool
	frames  []track.Frame
}

func (l *looks) add(count int, phase verdict.Phase, turns ...verdict.SeenTurn) *looks {
	seen := &verdict.Observation{Verdict: verdict.Verdict{Agent: l.agent, Turn: verdict.Turn{Phase: phase}}, Readable: true, Transcript: turns}
	for range count {
		l.frames = append(l.frames, track.Frame{Seen: seen, At: epoch.Add(time.Duration(len(l.frames)) * closePoll), Frequent: l.isClose, Watched: l.isClose})
	}
	return l
}

func (l *looks) tracker() track.Tracker {
	tracker := track.New("t", time.Second)
	for _, frame := range l.frames {
		tracker, _ = tracker.Step(frame)
	}
	return tracker
}

func answered(prompt string) verdict.SeenTurn {
	return verdict.SeenTurn{Prompt: prompt, Response: "Gone.", Result: verdict.ResultSuccessCandidate, Ended: true, Content: 1}
}

func TestCloseFramesSettleSoonerUnlessAFirstReportMayBeLate(t *testing.T) {
	for _, test := range []struct {
		looks
		want []time.Duration // for two turns with no report
	}{
		{looks{agent: verdict.AgentClaude, isClose: true}, []time.Duration{2 * closePoll, 2 * closePoll}},
		{looks{agent: verdict.AgentCodex, isClose: true}, []time.Duration{time.Second, 2 * closePoll}},
		{looks{agent: verdict.AgentCodex}, []time.Duration{7 * closePoll, 7 * closePoll}},
	} {
		test.add(1, verdict.PhaseReady).add(30, verdict.PhaseReady, answered("go")).add(30, verdict.PhaseReady, answered("go"), answered("on"))
		var got []time.Duration
		for _, turn := range finishedTurns(test.frames) {
			got = append(got, turn.FinishedAt.Sub(turn.StartedAt))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s, close: %v: settled after %v, want %v", test.agent, test.isClose, got, test.want)
		}
	}
}

func TestAnOpenTurnThatOneCloseFrameLacksGoesOn(t *testing.T) {
	l := &looks{agent: verdict.AgentClaude, isClose: true}
	l.add(1, verdict.PhaseActive, verdict.SeenTurn{Prompt: "go"}).add(1, verdict.PhaseActive, answered("torn")).add(9, verdict.PhaseReady, answered("go"))
	if turns := finishedTurns(l.frames); len(turns) != 1 || turns[0].Result != service.ResultSuccess {
		t.Errorf("got %+v", turns)
	}
}

func TestATurnBehindADialogTakesItsFirstCloseFrame(t *testing.T) {
	l := &looks{agent: verdict.AgentClaude, isClose: true}
	l.add(1, verdict.PhaseReady, answered("before")).add(2, verdict.PhaseBlocked).add(2, verdict.PhaseActive, verdict.SeenTurn{Prompt: "go"})
	l.frames[1].Seen.Readable, l.frames[1].Seen.Verdict.Dialog = false, &verdict.Dialog{Kind: verdict.DialogPermission}
	if tracker := l.tracker(); tracker.Running().Prompt != "go" {
		t.Errorf("got %+v", tracker.Running())
	}
}

func TestAShedTurnEndsWithAGap(t *testing.T) {
	for _, reported := range []string{"", "Gone."} {
		cut := answered("")
		cut.ResponseTruncated = true
		l := (&looks{agent: verdict.AgentClaude}).add(1, verdict.PhaseActive, cut)
		tracker := l.tracker().Shed().Report(verdict.AgentClaude, track.Report{Response: reported}, nil)
		var got []service.Turn
		for _, frame := range l.add(30, verdict.PhaseReady, cut).frames[1:] {
			var outcome track.Outcome
			tracker, outcome = tracker.Step(frame)
			got = append(got, outcome.Turns...)
		}
		if len(got) != 1 || got[0].Response != "Gone." || got[0].ResponseTruncated != (reported == "") || !got[0].FullResponseTruncated {
			t.Errorf("with the report %q: got %+v", reported, got)
		}
	}
}

func TestOneRowPastAllBoundsKeepsItsEnd(t *testing.T) {
	huge := answered("go")
	huge.Response = strings.Repeat("x", 5*track.LongestText)
	l := (&looks{agent: verdict.AgentClaude}).add(1, verdict.PhaseReady).add(9, verdict.PhaseReady, huge)
	if turns := finishedTurns(l.frames); len(turns) != 1 || len(turns[0].FullResponse) != track.LongestText || !turns[0].FullResponseTruncated {
		t.Errorf("got %d turns", len(turns))
	}
}

func TestTextIsCutAtACharacterIfOneIsNear(t *testing.T) {
	broken := strings.Repeat("\x80", 20)
	got := []string{track.Head("a漢字", 5), track.Head("abc", 2), track.Head(broken, 10), track.Tail("漢字a", 5), track.Tail(broken, 10)}
	if want := []string{"a漢", "ab", broken[:6], "字a", broken[:6]}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
