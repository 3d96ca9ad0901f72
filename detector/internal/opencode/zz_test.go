package opencode_test

import (
	"os"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/internal/corpus"
)

// TestFolder scores recordings that are not in the archive, such as those of a new version.
func TestFolder(t *testing.T) {
	if os.Getenv("F") == "" {
		t.Skip()
	}
	set, err := corpus.LoadFolder(os.Getenv("F"))
	if err != nil {
		t.Fatal(err)
	}
	scores := map[string]*corpus.Score{}
	for _, c := range set.Cases {
		if strings.Contains(c.Name, "codex") {
			continue
		}
		opts := everyAgent
		opts.Cols, opts.Rows = c.StreamSize()
		v, _ := detector.Classify(c.Frame, opts)
		faults := c.Expect.Judge(v)
		if scores[c.Version] == nil {
			scores[c.Version] = new(corpus.Score)
		}
		scores[c.Version].Add(faults)
		if len(faults) > 0 {
			t.Logf("%s %.300s", c.Name, faults)
		}
	}
	t.Log(scores)
}
