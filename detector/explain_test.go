package detector_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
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
