package codex_test

import (
	"os"
	"path"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/internal/corpus"
)

// unsettled reports the frames whose labels ask for more than they show.
func unsettled(name string, titled bool) bool {
	switch version, id := path.Split(name); version {
	case "codex/0.139.0/":
		// The reply is still streaming, and only the title says so. The label counts a quoted status row.
		return !titled && strings.Contains(id, "end_row_while_streaming")
	case "codex/0.177.3/":
		// The row that closes the turn has scrolled off. Unless the box has rules, 0.169.1 shows the same screen while it streams.
		return strings.HasPrefix(id, "working-") && strings.HasSuffix(id, "-long_reply") && id != "working-b-long_reply"
	}
	return false
}

// TestRecordedFrames prints the accuracy, with -v. CORPUS can name a folder of other recordings.
func TestRecordedFrames(t *testing.T) {
	set := recorded(t, "codex")
	if folder := os.Getenv("CORPUS"); folder != "" {
		var err error
		if set, err = corpus.LoadFolder(folder); err != nil {
			t.Fatal(err)
		}
	}
	for name, titled := range map[string]bool{"without_titles": false, "with_titles": true} {
		t.Run(name, func(t *testing.T) {
			var total corpus.Score
			for _, c := range set.Cases {
				var opts detector.Options
				opts.Cols, opts.Rows = c.StreamSize()
				if titled {
					opts.Title = c.Title
				}
				faults := c.Expect.Judge(observe(t, c.Frame, opts).Verdict)
				if total.Add(faults); len(faults) > 0 && !unsettled(c.Name, titled) {
					t.Errorf("%s: %v", c.Name, faults)
				}
			}
			if total.Harmful > 0 {
				t.Error("no answer may be harmful, whatever its label")
			}
			t.Log(total)
		})
	}
}
