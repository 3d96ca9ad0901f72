package track_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

func TestTurnsAreFollowed(t *testing.T) {
	old := banner + exchange("status", "All good.")
	start, asked := show(2, old+idle), old+prompt("go")
	tall := strings.Repeat("  a row of a reply that is taller than the pane\n", 5)
	repeats := func(first, second string) string {
		return strings.Replace(exchange("go", "Gone."), "Worked", first, 1) + strings.Replace(exchange("go", "Gone."), "Worked", second, 1)
	}
	runStories(t, map[string]story{
		"the first frame's turn has no record": {[]step{show(9, old+idle)}, ""},
		"a running first turn has one":         {[]step{show(1, asked+spinner+busy), show(2, asked+reply("Gone.")+ended+idle)}, "success: go → Gone."},
		"a spinner under the banner has none":  {[]step{show(1, banner+spinner+busy)}, ""},
		"one frame does not settle":            {[]step{start, show(1, asked+reply("Gone.")+ended+idle)}, "running: go"},
		"no end row needs the full window":     {[]step{start, show(4, asked+reply("Gone.")+idle)}, "running: go"},
		"and then settles":                     {[]step{start, show(5, asked+reply("Gone.")+idle)}, "success: go → Gone."},
		"a change starts the window again":     {[]step{start, show(4, asked+reply("Go")+idle), show(4, asked+reply("Gone.")+idle)}, "running: go"},
		"and so does the end row":              {[]step{start, show(3, asked+reply("Gone.")+idle), show(1, asked+reply("Gone.")+ended+idle)}, "running: go"},
		"a stalled stream never settles":       {[]step{start, show(40, asked+reply("Go")+busy)}, "running: go"},
		"a draft is no change": {
			[]step{start, show(1, asked+reply("Gone.")+ended+drafting("a")), show(1, asked+reply("Gone.")+ended+drafting("ab"))}, "success: go → Gone.",
		},
		"the old answer cannot finish an armed turn": {[]step{start, arm(""), show(20, old+idle)}, "armed:"},
		"a repeat with no spinner is a turn": {
			[]step{start, arm("status"), show(2, old+exchange("status", "All good.")+idle)}, "armed success: status → All good.",
		},
		"another prompt does not claim it": {[]step{start, arm("mine"), show(2, old+exchange("theirs", "Hi.")+idle)}, "armed: mine; success: theirs → Hi."},
		"its rendered Markdown claims it": {
			[]step{start, arm("# Fix `add`\n* **now**\n```go\nx()\n```"), show(2, old+exchange("Fix add\n  - now\n  x()", "Fixed.")+idle)},
			"armed success: Fix add\n- now\nx() → Fixed.",
		},
		"a folded paste claims it": {
			[]step{start, arm("read\nthis\nlog"), show(2, old+exchange("[Pasted text #1 +2 lines]", "Read.")+idle)},
			"armed success: [Pasted text #1 +2 lines] → Read.",
		},
		"a wake-up does not claim it": {
			[]step{start, arm(""), show(1, old+spinner+busy), show(1, old+reply("The build")+busy), show(2, old+reply("The build is done.")+ended+idle)},
			"armed:; success:  → The build is done.",
		},
		"a queued turn follows at once": {
			[]step{start, arm(""), show(1, asked+spinner+busy), show(1, asked+reply("Gone.")+ended+prompt("next")+spinner+busy)},
			"armed success: go → Gone.; running: next",
		},
		"a message can join the running turn": {
			[]step{start, arm(""), show(2, asked+tool+prompt("also")+spinner+busy), show(2, asked+tool+exchange("also", "Both.")+idle)},
			"armed success: go → Both.",
		},
		"a reply taller than the pane": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(2, tall+"  The end.\n\n"+ended+idle)},
			"armed success: go → …" + strings.ReplaceAll(tall, "  ", "") + "The end.",
		},
		"the same tall reply again": {
			[]step{show(2, tall+ended+idle), arm(""), show(1, tall+ended+prompt("go")+reply("a row")+busy), show(2, tall+ended+idle)},
			"armed success: go → …" + strings.TrimSpace(strings.ReplaceAll(tall, "  ", "")),
		},
		"an interrupt ends it at once": {[]step{start, arm(""), show(1, asked+reply("Go")+interrupted+idle)}, "armed interrupted: go → Go"},
		"a failure ends it at once":    {[]step{start, arm(""), show(1, asked+limited+idle)}, "armed failure: go"},
		"but not while it retries":     {[]step{start, show(9, asked+limited+spinner+busy)}, "running: go"},
		"a prompt back in the box":     {[]step{start, arm(""), show(1, asked+spinner+busy), show(1, old+drafting("go"))}, "armed interrupted: go"},
		"an end on a tool is unknown":  {[]step{start, arm(""), show(2, asked+reply("Building.")+tool+ended+idle)}, "armed unknown: go"},
		"a dialog keeps it running":    {[]step{start, arm(""), show(9, asked+permission)}, "running: go"},
		"and it goes on after": {
			[]step{start, arm(""), show(2, asked+permission), show(2, asked+tool+reply("Made.")+ended+idle)}, "armed success: go → Made.",
		},
		"a viewer neither starts nor ends": {[]step{start, show(1, asked+spinner+busy), show(20, asked+reply("Gone.")+viewer)}, "running: go"},
		"half a repaint passes": {
			[]step{start, show(1, asked+spinner+busy), show(1, ""), show(1, old+busy), show(2, asked+reply("Gone.")+ended+idle)}, "success: go → Gone.",
		},
		"a redraw with other verbs is no turn": {[]step{start, arm(""), show(9, strings.ReplaceAll(old, "Worked", "Baked")+idle)}, "armed:"},
		"but on a screen of repeats, they show one": {
			[]step{show(2, repeats("Worked", "Baked")+idle), arm(""), show(1, repeats("Worked", "Baked")+drafting("go")), show(2, repeats("Baked", "Cooked")+idle)},
			"armed success: go → Gone.",
		},
		"an old reply cannot pass for a withdrawn prompt's": {
			[]step{
				show(2, tall+ended+exchange("status", "All good.")+idle), arm(""), show(1, exchange("status", "All good.")+prompt("go")+spinner+busy),
				show(9, tall+"  redrawn\n\n"+exchange("status", "All good.")+drafting("go")),
			},
			"armed interrupted: go",
		},
		"a picker can swap the transcript under it": {
			[]step{start, show(1, asked+prompt("also")+spinner+busy), show(1, picker), show(2, busy), show(1, drafting("go"))}, "interrupted: go",
		},
		"a dead pane loses it":     {[]step{start, arm(""), show(1, asked+spinner+busy), show(3, asked+spinner+busy+shell)}, "armed lost: go"},
		"an armed /clear":          {[]step{start, arm("/clear"), show(6, banner+prompt("/clear")+output+idle)}, "armed command: /clear"},
		"an armed silent /clear":   {[]step{start, arm("/clear"), show(6, banner+idle)}, "armed command: /clear"},
		"an armed shell command":   {[]step{start, arm("!ls"), show(6, old+"! ls\n"+output+idle)}, "armed command: ! ls"},
		"an armed picker, open":    {[]step{start, arm("/model"), show(6, old+prompt("/model")+picker)}, "running: /model"},
		"an armed picker, closed":  {[]step{start, arm("/model"), show(2, old+prompt("/model")+picker), show(1, old+prompt("/model")+output+idle)}, "armed command: /model"},
		"an unarmed command":       {[]step{start, show(6, old+prompt("/cost")+output+idle), show(6, banner+prompt("/clear")+output+idle)}, ""},
		"a command that is a turn": {[]step{start, arm(""), show(2, old+exchange("/review", "Fine.")+idle)}, "armed success: /review → Fine."},
		"an armed turn expires":    {[]step{start, arm("go"), show(241, old+idle)}, "armed expired: go"},
	})
}

func TestVerdictFollowsTheSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, done := newPane(t), exchange("go", "Gone.")
		expect := func(state service.Session, want string) {
			t.Helper()
			if v := state.Verdict; fmt.Sprint(v.CannotSendReason, " ", v.LastTurn.Result, " ", v.LastTurn.Source) != want {
				t.Errorf("got %s and %+v, want %s", v.CannotSendReason, v.LastTurn, want)
			}
		}
		expect(p.show(1, done+idle), "settling success_candidate surface_inference")
		expect(p.show(1, done+idle), "none success surface_inference")
		p.arm("")
		expect(p.show(1, done+idle), "armed success surface_inference")
		expect(p.show(2, done+done+idle), "none success explicit_input")
		expect(p.show(1, done+done+drafting("next")), "draft none none")
		expect(p.show(1, done+done+strings.Replace(idle, "⏸", "-- INSERT -- ⏸", 1)), "none success explicit_input")
		expect(p.show(1, done+done+idle), "uncertain success explicit_input")
	})
}

func TestAVerdictTakesFromTheSessionOnlyWhatTheFrameBearsOut(t *testing.T) {
	old := banner + exchange("status", "All good.")
	done, failed := show(2, old+exchange("go", "Gone.")+idle), show(2, old+prompt("go")+limited+idle)
	scrolled := altered(1, exchange("older", "Old.")+idle, func(s *verdict.Observation) { s.MayBeScrolled = true })
	covered := func(screen string) step {
		return altered(1, screen, func(s *verdict.Observation) { s.Readable = false })
	}
	otherLimit := prompt("older") + strings.Replace(limited, "5am", "9am", 1) + idle
	for name, test := range map[string]struct {
		steps []step
		want  string
	}{
		"the last turn is gone for a moment": {[]step{done, show(1, old+idle)}, "settling success_candidate"},
		"older rows hide a running turn":     {[]step{show(1, old+prompt("go")+spinner+busy), scrolled}, "settling success_candidate"},
		"older rows hide a failure":          {[]step{failed, scrolled}, "none success_candidate"},
		"the end is covered":                 {[]step{done, covered(old + idle)}, "none success_candidate"},
		"another failure, under a cover":     {[]step{failed, covered(otherLimit)}, "none failure 9am (UTC)"},
		"or in older rows":                   {[]step{done, altered(1, otherLimit, func(s *verdict.Observation) { s.MayBeScrolled = true })}, "none failure 9am (UTC)"},
	} {
		synctest.Test(t, func(t *testing.T) {
			state, _ := newPane(t).play(test.steps...).Get(id)
			got := fmt.Sprint(state.Verdict.CannotSendReason, " ", state.Verdict.LastTurn.Result)
			if failure := state.Verdict.LastTurn.Failure; failure != nil {
				got += " " + failure.Resets
			}
			if got != test.want {
				t.Errorf("%s: got %q, want %q", name, got, test.want)
			}
		})
	}
}

func TestSeqIgnoresTheSpinner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t)
		first := p.show(1, prompt("go")+spinner+busy)
		later := p.show(4, prompt("go")+strings.Replace(spinner, "✢ Musing…", "✶ Pondering… (3s)", 1)+busy)
		if later.Seq != first.Seq || later.Since != first.Since || !later.ObservedAt.After(first.ObservedAt) {
			t.Errorf("from %+v to %+v", first, later)
		}
		if next := p.show(1, prompt("go")+permission); next.Seq <= first.Seq || next.Since != next.ObservedAt {
			t.Errorf("from %+v to %+v", first, next)
		}
	})
}

func TestAResetTimeThatWasThereBeforeTheSessionNeedsADate(t *testing.T) {
	for shown, want := range map[string]string{"5am (UTC)": "0001-01-01T00:00:00Z", "Fri 9am (UTC)": "0001-01-01T00:00:00Z", "Jan 2 at 10am (UTC)": "2027-01-02T10:00:00Z"} {
		seen := observe(t, prompt("go")+strings.Replace(limited, "5am (UTC)", shown, 1)+idle)
		state, _ := newRegistry(t).Observe(id, registry.Frame{Seen: seen, At: time.Date(2026, 12, 30, 5, 10, 0, 0, time.UTC)})
		if got := state.Verdict.LastTurn.Failure.ResetsAt.UTC().Format(time.RFC3339); got != want {
			t.Errorf("%s: got %s, want %s", shown, got, want)
		}
	}
}

func TestResetTime(t *testing.T) {
	seen := time.Date(2026, 12, 30, 22, 0, 0, 0, time.UTC)
	for shown, want := range map[string]string{
		"5am (UTC)": "2026-12-31T05:00:00Z", "11:30pm (UTC)": "2026-12-30T23:30:00Z", "10pm": "2026-12-30T22:00:00Z",
		"6pm (America/New_York)": "2026-12-30T23:00:00Z", "Jan 2, 10am (Europe/Paris)": "2027-01-02T09:00:00Z",
		"Jan 2 at 10am (UTC)": "2027-01-02T10:00:00Z", "Fri 9am (UTC)": "2027-01-01T09:00:00Z",
		"Jan 2 2028, 10am (UTC)": "2028-01-02T10:00:00Z", "tomorrow 11pm (UTC)": "2026-12-31T23:00:00Z", "S 9am (UTC)": "0001-01-01T00:00:00Z",
		"soon": "0001-01-01T00:00:00Z", "5am (Nowhere/Known)": "0001-01-01T00:00:00Z",
	} {
		sessions, screen := newRegistry(t), prompt("go")+strings.Replace(limited, "5am (UTC)", shown, 1)+idle
		if _, err := sessions.Observe(id, registry.Frame{Seen: observe(t, prompt("go")+spinner+busy), At: seen.Add(-time.Second)}); err != nil {
			t.Fatal(err)
		}
		// A day later the same words would name another time.
		for _, at := range []time.Time{seen, seen.Add(24 * time.Hour)} {
			state, err := sessions.Observe(id, registry.Frame{Seen: observe(t, screen), At: at})
			if err != nil {
				t.Fatal(err)
			}
			if failure := state.Verdict.LastTurn.Failure; failure.Kind != verdict.FailureUsageLimit || failure.ResetsAt.UTC().Format(time.RFC3339) != want {
				t.Errorf("%s at %s: got %+v, want %s", shown, at, failure, want)
			}
		}
	}
}

func TestAnyFramesKeepTheRecordsInOrder(t *testing.T) {
	rows := []string{
		banner, spinner, ended, interrupted, limited, output, tool, prompt("go"), prompt("/clear"), "! ls\n", reply("Gone."),
		exchange("go", "Gone."), exchange("status", "All good."), "  the rest of a reply\n\n",
	}
	bottoms := []string{idle, idle, idle, busy, drafting("go"), drafting("/model"), permission, picker, viewer, shell}
	for seed := range uint64(100) {
		synctest.Test(t, func(t *testing.T) {
			p, random := newPane(t), rand.New(rand.NewPCG(seed, 0))
			var transcript []string
			finished := map[string]service.Turn{}
			for range 60 {
				if random.IntN(3) == 0 { // rows go from both ends
					transcript = transcript[:len(transcript)-random.IntN(len(transcript)+1)/2]
					transcript = transcript[random.IntN(len(transcript)+1):]
				}
				for range random.IntN(3) {
					transcript = append(transcript, rows[random.IntN(len(rows))])
				}
				state := p.show(1+random.IntN(3), strings.Join(transcript, "")+bottoms[random.IntN(len(bottoms))])
				turns, _ := p.Turns(id)
				states := map[service.TurnState]int{}
				for _, turn := range turns {
					if before, was := finished[turn.ID]; was && !reflect.DeepEqual(before, turn) {
						t.Fatalf("seed %d: %+v became %+v", seed, before, turn)
					}
					if states[turn.State]++; turn.State == service.TurnFinished {
						finished[turn.ID] = turn
					}
				}
				armed, running := states[service.TurnArmed], states[service.TurnRunning]
				if armed > 1 || running > 1 || state.Verdict.CanSend && armed+running > 0 {
					t.Fatalf("seed %d: can_send is %v with %s", seed, state.Verdict.CanSend, p.history())
				}
				_, _ = p.Arm(t.Context(), id, "", 0) // often refused
			}
		})
	}
}

func TestSeqRisesWithEachRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t)
		seq := func(words string) uint64 {
			return p.show(1, prompt("go")+strings.Replace(spinner, "Musing…", "API error · Retrying in "+words, 1)+busy).Seq
		}
		if first, later, next := seq("2 seconds · attempt 2/10"), seq("1s · attempt 2/10"), seq("8s · attempt 4/10"); later != first || next == first {
			t.Errorf("got %d, %d and %d", first, later, next)
		}
	})
}

func TestADraftHasItsOwnAge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t).play(show(80, idle))
		first := p.show(1, drafting("a"))
		if later := p.show(4, drafting("ab")); later.DraftSince != first.ObservedAt || !p.show(1, idle).DraftSince.IsZero() {
			t.Errorf("from %+v to %+v", first, later)
		}
	})
}

func TestAnOpenEndWithoutColourIsSettledByTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, plain := newPane(t), ansi.Strip(prompt("go")+reply("Gone.")+idle)
		if early, late := p.show(4, plain).Verdict, p.show(1, plain).Verdict; early.CannotSendReason != verdict.ReasonUncertain || !late.CanSend {
			t.Errorf("got %s, and then %s", early.CannotSendReason, late.CannotSendReason)
		}
	})
}
