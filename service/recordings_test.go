package service_test

import (
	"compress/gzip"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service"
)

// sample is a line of a recording: a look at the pane at 10 Hz, or something that its script knew.
type sample struct {
	T                        float64
	Frame                    *string // nil if unchanged
	Event, Outcome, Response string
	seen                     *detector.Observation
}

type recording struct{ frames, ends []sample }

// eachRecording runs on those in testdata, and on those in the folders that $TIMELINES matches.
func eachRecording(t *testing.T, test func(*testing.T, recording)) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.jsonl.gz")
	more, _ := filepath.Glob(filepath.Join(os.Getenv("TIMELINES"), "*.jsonl.gz"))
	if len(paths) == 0 {
		t.Fatal("no recordings")
	}
	for _, path := range append(paths, more...) {
		t.Run(path, func(t *testing.T) { test(t, loadRecording(t, path)) })
	}
}

func loadRecording(t *testing.T, path string) (r recording) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var seen *detector.Observation
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var s sample
		if err := decoder.Decode(&s); err != nil {
			t.Fatal(err)
		}
		if s.Frame != nil {
			seen = observe(t, *s.Frame)
		}
		if s.seen = seen; s.Event == "" {
			r.frames = append(r.frames, s)
		} else if s.Event == "turn_end" {
			r.ends = append(r.ends, s)
		}
	}
	return r
}

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func (s *sample) time() time.Time { return epoch.Add(time.Duration(s.T * float64(time.Second))) }

// decides reports whether a turn is this end's, and was not announced early.
func (s *sample) decides(turn *service.Turn) bool {
	const hookLag = 500 * time.Millisecond // the script hears of an end this long after the screen shows it
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	return string(turn.Result) == s.Outcome && !turn.FinishedAt.Before(s.time().Add(-hookLag)) &&
		(s.Response == "" || turn.Response != "" && strings.HasSuffix(squeeze(s.Response), squeeze(turn.Response)))
}

func finishedTurns(t *testing.T, frames []sample) []service.Turn {
	t.Helper()
	registry := service.NewRegistry(service.Config{})
	defer registry.Close()
	for i := range frames {
		if _, err := registry.Observe(id, service.Frame{Seen: frames[i].seen, At: frames[i].time()}); err != nil {
			t.Fatal(err)
		}
	}
	turns, _ := registry.Turns(id)
	return slices.DeleteFunc(turns, func(turn service.Turn) bool { return turn.State != service.TurnFinished })
}

func TestRecordingsGiveTheirTurnsAtTenAndTwoFramesASecond(t *testing.T) {
	eachRecording(t, func(t *testing.T, r recording) {
		t.Helper()
		for _, thinning := range [][2]int{{1, 0}, {5, 0}, {5, 1}, {5, 2}, {5, 3}, {5, 4}} {
			var frames []sample
			for i := thinning[1]; i < len(r.frames); i += thinning[0] {
				frames = append(frames, r.frames[i])
			}
			turns := finishedTurns(t, frames)
			if !slices.EqualFunc(r.ends, turns, func(end sample, turn service.Turn) bool { return end.decides(&turn) }) {
				t.Errorf("every %d from %d: got %+v, want %+v", thinning[0], thinning[1], turns, r.ends)
			}
		}
	})
}

func TestDroppedAndRepeatedFramesNeverAnnounceEarlyOrTwice(t *testing.T) {
	eachRecording(t, func(t *testing.T, r recording) {
		t.Helper()
		for seed := range uint64(100) {
			random := rand.New(rand.NewPCG(seed, 0))
			var frames []sample
			for i, longestGap := 0, 1+random.IntN(40); i < len(r.frames); i++ {
				frames = append(frames, slices.Repeat(r.frames[i:i+1], random.IntN(3))...)
				if random.IntN(4) == 0 {
					i += random.IntN(longestGap)
				}
			}
			ends := r.ends
			for _, turn := range finishedTurns(t, frames) {
				at := slices.IndexFunc(ends, func(end sample) bool { return end.decides(&turn) })
				if at < 0 {
					t.Fatalf("seed %d: %+v is none of %+v", seed, turn, ends)
				}
				ends = ends[at+1:]
			}
		}
	})
}
