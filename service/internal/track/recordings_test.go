package track_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/internal/corpus"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/shown"
	"github.com/panesense/panesense/service/internal/track"
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// eachRecording runs on every timeline of the archive and of testdata, with its frames already read.
func eachRecording(t *testing.T, test func(t *testing.T, frames []track.Frame, ends []corpus.TurnEnd)) {
	t.Helper()
	own, err := corpus.LoadFolder("testdata")
	if err != nil {
		t.Fatal(err)
	}
	timelines := own.Timelines
	for _, name := range []string{"recorded", "edges", "codex", "opencode", "opencode2"} {
		set, err := corpus.Load(name)
		if err != nil || len(set.Timelines) == 0 {
			t.Fatalf("%s has no timelines: %v", name, err)
		}
		timelines = append(timelines, set.Timelines...)
	}
	for _, timeline := range timelines {
		t.Run(timeline.Name, func(t *testing.T) { test(t, framesOf(t, timeline.Samples), timeline.Ends) })
	}
}

func framesOf(t *testing.T, samples []corpus.Sample) []track.Frame {
	t.Helper()
	frames := make([]track.Frame, len(samples))
	for i, sample := range samples {
		frames[i].At = epoch.Add(sample.At)
		if i > 0 && bytes.Equal(sample.Frame, samples[i-1].Frame) && sample.Title == samples[i-1].Title {
			frames[i].Seen = frames[i-1].Seen
			continue
		}
		seen, err := detector.Observe(sample.Frame, detector.Options{Agents: detector.AllAgents(), Title: sample.Title})
		if err != nil {
			t.Fatal(err)
		}
		frames[i].Seen = &seen
	}
	return frames
}

func finishedTurns(frames []track.Frame) (finished []service.Turn) {
	tracker := track.New("t", time.Second)
	for _, frame := range frames {
		var outcome track.Outcome
		tracker, outcome = tracker.Step(frame)
		finished = append(finished, slices.DeleteFunc(outcome.Turns, func(turn service.Turn) bool { return turn.State != service.TurnFinished })...)
	}
	return finished
}

// fault says why a turn is not the one that ended so, or is empty. A reply must be all that was sent, unless
// it says that it is cut; then it must be the end, and no less than the last line.
func fault(end corpus.TurnEnd, turn *service.Turn) string {
	lastLine := shown.Squeeze(end.Response[strings.LastIndexByte(strings.TrimSpace(end.Response), '\n')+1:])
	sent, got := shown.Squeeze(end.Response), shown.Squeeze(turn.Response)
	switch {
	case turn.FinishedAt.Before(epoch.Add(end.At - corpus.HookLag)):
		return "early"
	case string(turn.Result) != end.Outcome:
		return fmt.Sprintf("%s, want %s", turn.Result, end.Outcome)
	case sent == "", !turn.ResponseTruncated && got == sent, turn.ResponseTruncated && len(got) >= len(lastLine) && strings.HasSuffix(sent, got):
		return ""
	}
	return fmt.Sprintf("the response %q (cut: %v), want %q", turn.Response, turn.ResponseTruncated, end.Response)
}

func TestRecordingsGiveTheirTurnsAtTenAndTwoFramesASecond(t *testing.T) {
	var delays []time.Duration
	eachRecording(t, func(t *testing.T, frames []track.Frame, ends []corpus.TurnEnd) {
		t.Helper()
		for _, thinning := range [][2]int{{1, 0}, {5, 0}, {5, 1}, {5, 2}, {5, 3}, {5, 4}} {
			var kept []track.Frame
			for i := thinning[1]; i < len(frames); i += thinning[0] {
				kept = append(kept, frames[i])
			}
			turns := finishedTurns(kept)
			if len(turns) != len(ends) {
				t.Fatalf("every %d from %d: %d turns, want %d: %+v", thinning[0], thinning[1], len(turns), len(ends), turns)
			}
			for i, end := range ends {
				if why := fault(end, &turns[i]); why != "" {
					t.Fatalf("every %d from %d: turn %d is %s", thinning[0], thinning[1], i+1, why)
				}
				if thinning[0] == 1 {
					delays = append(delays, turns[i].FinishedAt.Sub(epoch)-end.At)
				}
			}
		}
	})
	if slices.Sort(delays); len(delays) > 0 {
		t.Logf("%d turns are right, with a median delay of %s", len(delays), delays[len(delays)/2])
	}
}

func TestDroppedAndRepeatedFramesNeverAnnounceEarlyOrTwice(t *testing.T) {
	eachRecording(t, func(t *testing.T, frames []track.Frame, ends []corpus.TurnEnd) {
		t.Helper()
		for seed := range uint64(20) {
			random := rand.New(rand.NewPCG(seed, 0))
			var kept []track.Frame
			for i, longestGap := 0, 1+random.IntN(40); i < len(frames); i++ {
				kept = append(kept, slices.Repeat(frames[i:i+1], random.IntN(3))...)
				if random.IntN(4) == 0 {
					i += random.IntN(longestGap)
				}
			}
			left := ends
			for _, turn := range finishedTurns(kept) {
				at := slices.IndexFunc(left, func(end corpus.TurnEnd) bool { return fault(end, &turn) == "" })
				if at < 0 && (turn.Result != service.ResultUnknown || turn.Response != "") {
					t.Fatalf("seed %d: %+v is none of %+v", seed, turn, left)
				}
				left = left[at+1:]
			}
		}
	})
}
