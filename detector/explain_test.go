package detector_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/corpus"
)

func TestExplanationCountsRowsFromTheTopOfTheCapture(t *testing.T) {
	const screen = "❯ old\n  ⎿  Interrupted\n\n❯ new\n\n● Done.\n\n" + grey + rule + reset + "\n❯ ␛[2mcommit" + reset + "\n" + rule + "\n  ? for shortcuts\n"
	for _, above := range []int{0, 50_000} {
		v := classify(t, escapes(strings.Repeat("scrollback\n", above)+screen), detector.Options{Explain: true})
		region := func(first, last int) *verdict.Region {
			return &verdict.Region{First: above + first, Last: above + last}
		}
		if want := (verdict.Regions{LatestTurn: region(4, 6), Box: region(8, 10), Footer: region(11, 11)}); toJSON(t, v.Regions) != toJSON(t, want) {
			t.Errorf("the regions are %s, want %s", toJSON(t, v.Regions), toJSON(t, want))
		}
		for _, want := range []verdict.Evidence{
			{Signal: verdict.SignalInterrupt, Role: verdict.Stale, Row: above + 2, Text: "⎿  Interrupted"},
			{Signal: verdict.SignalReply, Role: verdict.Authoritative, Row: above + 6, Text: "● Done."},
			{Signal: verdict.SignalIdleHint, Role: verdict.Supporting, Row: above + 11, Text: "? for shortcuts"},
		} {
			if !slices.Contains(v.Evidence, want) {
				t.Errorf("%v is not in %v", want, v.Evidence)
			}
		}
		if got, want := v.Screen.Rows[above+9-v.Screen.FirstRow], []verdict.Span{{Text: "❯ "}, {Text: "commit", Faint: true}}; !slices.Equal(got, want) {
			t.Errorf("the box's row is %v, want %v", got, want)
		}
	}
}

func TestEveryPhaseAndResultHasItsReason(t *testing.T) {
	reasons := map[any][]verdict.Signal{
		verdict.PhaseReady:   {verdict.SignalBox},
		verdict.PhaseBlocked: {verdict.SignalDialog},
		verdict.PhaseActive: {
			verdict.SignalSpinner, verdict.SignalGreyMarker, verdict.SignalBusyHint, verdict.SignalTitle, verdict.SignalQueued,
			verdict.SignalTool, verdict.SignalOpenTurn,
		},
		verdict.PhaseUnknown:           {verdict.SignalOverlay, verdict.SignalOutOfView, verdict.SignalOpenTurn, verdict.SignalUnrecognized},
		verdict.ResultSuccessCandidate: {verdict.SignalReply, verdict.SignalEndOfTurn},
		verdict.ResultInterrupted:      {verdict.SignalInterrupt},
		verdict.ResultFailure:          {verdict.SignalFailure},
	}
	for _, set := range []string{"recorded/2.1.358", "edges", "codex", "opencode/1.19.5"} {
		for _, c := range loadSet(t, set).Cases {
			if c.Capture == corpus.Stream {
				continue
			}
			v := classify(t, c.Frame, detector.Options{Explain: true})
			for _, finding := range []any{v.Turn.Phase, v.LastTurn.Result} {
				decides := func(e verdict.Evidence) bool {
					return e.Role == verdict.Authoritative && slices.Contains(reasons[finding], e.Signal)
				}
				if v.Agent != verdict.AgentUnknown && finding != verdict.ResultNone && !slices.ContainsFunc(v.Evidence, decides) {
					t.Errorf("%s: %s rests on %v", c.Name, finding, v.Evidence)
				}
			}
			if (v.Regions.Box != nil) != (v.Input.Kind != verdict.InputAbsent) || (v.Regions.Dialog != nil) != (v.Dialog != nil) {
				t.Errorf("%s: the regions are %s", c.Name, toJSON(t, v.Regions))
			}
		}
	}
}
