package opencode_test

import (
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/corpus"
)

var everyAgent = detector.Options{Agents: detector.AllAgents()}

// unsettled ends the names of the frames that cannot settle their label. In a transparent theme the
// transcript shows through a permission that fills the screen, so its subject is only said to be hidden.
const unsettled = "/permission_bash-d-fullscreen"

func alone(t *testing.T) detector.Options {
	t.Helper()
	agents, err := detector.ParseAgents("opencode")
	if err != nil {
		t.Fatal(err)
	}
	return detector.Options{Agents: agents}
}

func load(t *testing.T, name string) *corpus.Set {
	t.Helper()
	set, err := corpus.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func observe(t *testing.T, capture string, opts detector.Options) verdict.Observation {
	t.Helper()
	seen, err := detector.Observe([]byte(capture), opts)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, capture)
	}
	return seen
}

func observeCase(t *testing.T, c *corpus.Case, opts detector.Options) verdict.Observation {
	t.Helper()
	opts.Cols, opts.Rows = c.StreamSize()
	return observe(t, string(c.Frame), opts)
}

// TestCorpus prints the accuracy, with -v.
func TestCorpus(t *testing.T) {
	var total corpus.Score
	for _, c := range load(t, "opencode").Cases {
		v := observeCase(t, &c, everyAgent).Verdict
		faults := c.Expect.Judge(v)
		total.Add(faults)
		if strings.HasSuffix(c.Name, unsettled) {
			if v.Dialog == nil || !v.Dialog.SubjectTruncated || len(faults) != 1 {
				t.Errorf("%s: %v in %+v", c.Name, faults, v.Dialog)
			}
		} else if len(faults) > 0 {
			t.Errorf("%s: %v", c.Name, faults)
		}
	}
	t.Log(total)
}

func TestItIsNotReadWhenLeftOut(t *testing.T) {
	others, err := detector.ParseAgents("claude,codex")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range load(t, "opencode/1.19.5").Cases {
		if v := observeCase(t, &c, detector.Options{Agents: others}).Verdict; v.CannotSendReason != verdict.ReasonNoAgent {
			t.Errorf("%s: agent %s, reason %s", c.Name, v.Agent, v.CannotSendReason)
		}
	}
}

func TestItClaimsNoOtherScreen(t *testing.T) {
	for _, name := range []string{"recorded", "edges", "examples", "codex"} {
		for _, c := range load(t, name).Cases {
			if c.Capture != corpus.Stream && observeCase(t, &c, alone(t)).Verdict.Agent != verdict.AgentUnknown {
				t.Errorf("%s is claimed", c.Name)
			}
		}
	}
}
