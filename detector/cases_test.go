package detector_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
)

// frame is a file under testdata. testdata/README.md gives the format.
type frame struct {
	name    string
	capture []byte
	opts    detector.Options
	want    map[string]any
}

func loadFrames(tb testing.TB) []frame {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*/*.case")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no cases: %v", err)
	}
	var frames []frame
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		head, capture, _ := strings.Cut(string(file), "\n---\n")
		f := frame{name: strings.TrimPrefix(path, "testdata/"), capture: escapes(capture), want: map[string]any{}}
		for line := range strings.Lines(head) {
			var want any
			var size [2]int
			switch field, value, _ := strings.Cut(line, " = "); {
			case strings.HasPrefix(line, "#"):
			case field == "size" && json.Unmarshal([]byte(value), &size) == nil:
				f.opts.Cols, f.opts.Rows = size[0], size[1]
			case json.Unmarshal([]byte(value), &want) == nil:
				f.want[field] = want
			default:
				tb.Fatalf("%s: %q is not FIELD = JSON", path, line)
			}
		}
		frames = append(frames, f)
	}
	return frames
}

// loadCaptures leaves out the raw streams.
func loadCaptures(tb testing.TB) []frame {
	tb.Helper()
	return slices.DeleteFunc(loadFrames(tb), func(f frame) bool { return f.opts.Cols > 0 })
}

func escapes(text string) []byte { return []byte(strings.ReplaceAll(text, "␛", "\x1b")) }

func classify(tb testing.TB, capture []byte, opts detector.Options) detector.Verdict {
	tb.Helper()
	verdict, err := detector.Classify(capture, opts)
	if err != nil {
		tb.Fatalf("%v in:\n%s", err, capture)
	}
	return verdict
}

func toJSON(tb testing.TB, value any) string {
	tb.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func warns(verdict *detector.Verdict, code detector.WarningCode) bool {
	return slices.ContainsFunc(verdict.Warnings, func(w detector.Warning) bool { return w.Code == code })
}

func TestCases(t *testing.T) {
	for _, f := range loadFrames(t) {
		t.Run(f.name, func(t *testing.T) {
			var verdict any
			if err := json.NewDecoder(bytes.NewBufferString(toJSON(t, classify(t, f.capture, f.opts)))).Decode(&verdict); err != nil {
				t.Fatal(err)
			}
			for field, want := range f.want {
				choices, isChoice := want.([]any)
				if !isChoice {
					choices = []any{want}
				}
				got := pick(verdict, field)
				if !slices.ContainsFunc(choices, func(choice any) bool { return squeeze(choice) == squeeze(got) }) {
					t.Errorf("%s = %s, want %s", field, toJSON(t, got), toJSON(t, want))
				}
			}
		})
	}
}

func pick(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		object, _ := value.(map[string]any)
		value = object[key]
		if index, err := strconv.Atoi(key); err == nil && index < len(list) {
			value = list[index]
		}
	}
	return value
}

// squeeze drops a text's white space, which follows the pane's width.
func squeeze(value any) any {
	if text, isText := value.(string); isText {
		return strings.Join(strings.Fields(text), "")
	}
	return value
}
