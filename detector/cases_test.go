package detector_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/corpus"
)

// frame is a file under testdata. testdata/README.md gives the format.
type frame struct {
	name    string
	capture []byte
	opts    detector.Options
	want    corpus.Labels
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
		f, err := parseFrame(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), string(file))
		if err != nil {
			tb.Fatalf("%s: %v", path, err)
		}
		frames = append(frames, f)
	}
	return frames
}

func parseFrame(name, file string) (frame, error) {
	head, capture, _ := strings.Cut(file, "\n---\n")
	f := frame{name: name, capture: escapes(capture), want: corpus.Labels{}}
	for line := range strings.Lines(head) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		field, value, _ := strings.Cut(line, " = ")
		if err := f.set(field, []byte(value)); err != nil {
			return f, fmt.Errorf("%q is not FIELD = JSON: %w", line, err)
		}
	}
	if len(f.want) == 0 {
		return f, errors.New("it expects nothing")
	}
	return f, nil
}

// set takes one line of a case's head: an option of the reading, or a label.
func (f *frame) set(field string, value []byte) (err error) {
	switch field {
	case "size":
		return json.Unmarshal(value, &[]*int{&f.opts.Cols, &f.opts.Rows})
	case "title":
		return json.Unmarshal(value, &f.opts.Title)
	case "agents":
		var names string
		if err = json.Unmarshal(value, &names); err == nil {
			f.opts.Agents, err = detector.ParseAgents(names)
		}
	default:
		var want any
		err = json.Unmarshal(value, &want)
		f.want[field] = want
	}
	return err
}

// loadCaptures leaves out the raw streams.
func loadCaptures(tb testing.TB) []frame {
	tb.Helper()
	return slices.DeleteFunc(loadFrames(tb), func(f frame) bool { return f.opts.Cols > 0 })
}

func escapes(text string) []byte { return []byte(strings.ReplaceAll(text, "␛", "\x1b")) }

func classify(tb testing.TB, capture []byte, opts detector.Options) verdict.Verdict {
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

func warns(v *verdict.Verdict, code verdict.WarningCode) bool {
	return slices.ContainsFunc(v.Warnings, func(w verdict.Warning) bool { return w.Code == code })
}

func TestCases(t *testing.T) {
	for _, f := range loadFrames(t) {
		t.Run(f.name, func(t *testing.T) {
			for _, fault := range f.want.JudgeExactly(classify(t, f.capture, f.opts)) {
				t.Error(fault)
			}
		})
	}
}
