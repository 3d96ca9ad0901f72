package detector_test

import (
	"os"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/internal/corpus"
)

func loadSet(tb testing.TB, name string) *corpus.Set {
	tb.Helper()
	set, err := corpus.Load(name)
	if err != nil {
		tb.Fatal(err)
	}
	return set
}

// TestCorpus prints the accuracy, with -v. Codex and OpenCode 1 are scored beside their readers.
func TestCorpus(t *testing.T) {
	for _, name := range []string{"recorded", "edges", "examples", "reported", "opencode2", "pi", "damaged"} {
		t.Run(name, func(t *testing.T) { score(t, loadSet(t, name)) })
	}
}

// TestCorpusFolder scores frames that are not in the repository: those in the folder $CORPUS.
func TestCorpusFolder(t *testing.T) {
	folder := os.Getenv("CORPUS")
	if folder == "" {
		t.Skip("CORPUS names no folder")
	}
	set, err := corpus.LoadFolder(folder)
	if err != nil {
		t.Fatal(err)
	}
	score(t, set)
}

func score(t *testing.T, set *corpus.Set) {
	t.Helper()
	var total corpus.Score
	for _, c := range set.Cases {
		opts := detector.Options{Title: c.Title}
		opts.Cols, opts.Rows = c.StreamSize()
		faults := c.Expect.Judge(classify(t, c.Frame, opts))
		total.Add(faults)
		if len(faults) > 0 {
			t.Errorf("%s: %v", c.Name, faults)
		}
	}
	t.Log(total)
}
