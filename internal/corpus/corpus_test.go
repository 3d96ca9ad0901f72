package corpus

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestAnUnpackedSetReadsAndPacksTheSame(t *testing.T) {
	files, err := unpack("edges")
	if err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	for name, file := range files {
		write(t, filepath.Join(root, name), file)
	}
	folder := filepath.Join(root, "edges")
	stored, _ := Load("edges")
	if read, err := LoadFolder(folder); err != nil || !reflect.DeepEqual(read, stored) {
		t.Errorf("the folder gives another set than the archive: %v", err)
	}
	first, _ := Pack(folder)
	if second, err := Pack(folder); err != nil || !bytes.Equal(first, second) {
		t.Errorf("packing twice gives other bytes: %v", err)
	}
}

func write(t *testing.T, path string, file []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTimelinesRepeatAnUnchangedFrame(t *testing.T) {
	set, err := tree{
		"s/timelines.jsonl": []byte(`{"file": "a.jsonl.gz"}`),
		"s/a.jsonl": []byte(`{"t": 1, "frame": "x"} {"t": 2, "event": "typed"} {"t": 3, "same": true, "title": "y"}
			{"t": 4, "event": "turn_end", "outcome": "success", "response": "z"}`),
	}.set("s")
	want := []Timeline{{
		Name:    "s/a.jsonl.gz",
		Samples: []Sample{{1e9, []byte("x"), ""}, {3e9, []byte("x"), "y"}},
		Ends:    []TurnEnd{{4e9, "success", "z"}},
	}}
	if err != nil || !reflect.DeepEqual(set.Timelines, want) {
		t.Errorf("got %+v, %v", set, err)
	}
}

func TestAMissingSetOrFrameIsAnError(t *testing.T) {
	for _, name := range []string{"none", "edges/none"} {
		if _, err := Load(name); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := (tree{"s/cases.jsonl": []byte(`{"file": "gone"}`)}).set("s"); err == nil || !strings.Contains(err.Error(), "s/gone") {
		t.Errorf("got %v", err)
	}
}

func TestJudge(t *testing.T) {
	verdict := map[string]any{
		"can_send": true, "text": "a\nb", "list": []int{7}, "turn": map[string]string{"phase": "ready"},
		"input": map[string]string{"kind": "suggestion"}, "last_turn": map[string]string{"result": "success_candidate"},
	}
	right := Labels{"text": "a b", "list.0": 7.0, "list.1": nil, "turn.phase": []any{"unknown", "ready"}}
	if faults := right.Judge(verdict); len(faults) > 0 {
		t.Errorf("got %v", faults)
	}
	var score Score
	score.Add(nil)
	score.Add(right.JudgeExactly(verdict))
	for path, want := range (Labels{"can_send": false, "turn.phase": "active", "input.kind": "draft", "last_turn.result": "failure"}) {
		score.Add(Labels{path: want}.Judge(verdict))
	}
	score.Add(Labels{"input.kind": "suggestion"}.Judge(map[string]any{"input": map[string]string{"kind": "draft"}}))
	if want := (Score{Frames: 7, Right: 1, Harmful: 5}); score != want {
		t.Errorf("got %v, want %v", score, want)
	}
}
