package track_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// repaints feeds a tracker frames that are close together.
type repaints struct {
	t         *testing.T
	tracker   track.Tracker
	at        time.Time
	isWatched bool
	// ends has an entry for each turn that has finished, such as "armed success: Gone.".
	ends []string
}

func newRepaints(t *testing.T, isWatched bool, first string) *repaints {
	t.Helper()
	return (&repaints{t: t, tracker: track.New("t", time.Second), at: epoch, isWatched: isWatched}).show(2, first)
}

func (r *repaints) arm(prompt string) *repaints {
	r.tracker, _ = r.tracker.Arm(prompt, false, r.at)
	return r
}

func (r *repaints) show(frames int, screen string) *repaints {
	for range frames {
		var outcome track.Outcome
		r.at = r.at.Add(closePoll)
		r.tracker, outcome = r.tracker.Step(track.Frame{Seen: observe(r.t, screen), At: r.at, Watched: r.isWatched, Frequent: r.isWatched})
		for _, turn := range outcome.Turns {
			if turn.State == service.TurnFinished {
				armed := map[verdict.Source]string{verdict.SourceExplicitInput: "armed "}[turn.Source]
				r.ends = append(r.ends, fmt.Sprintf("%s%s: %s", armed, turn.Result, turn.Response))
			}
		}
	}
	return r
}

func (r *repaints) want(ends string) {
	r.t.Helper()
	if got := strings.Join(r.ends, "; "); got != ends {
		r.t.Errorf("got %q, want %q", got, ends)
	}
}

// A repaint goes from the top down, so a turn can be seen to begin above a box that still holds its prompt.
func TestAPromptThatLeavesTheBoxAfterItsTurnHasBegunIsNoSecondTurn(t *testing.T) {
	old := exchange("status", "All good.")
	for name, test := range map[string]struct{ prompt, inBox, drawn string }{
		"tall":  {numbered("log", 1, 70), chip(69), promptEnd(numbered("log", 60, 70))},
		"short": {"go", "go", prompt("go")},
	} {
		for _, isWatched := range []bool{false, true} {
			for _, torn := range []int{1, 2, 20} {
				t.Run(fmt.Sprintf("%s, watched %v, torn %d times", name, isWatched, torn), func(t *testing.T) {
					play := func(r *repaints) *repaints {
						r.show(2, old+drafting(test.inBox)).show(torn, test.drawn+spinner+drafting(test.inBox))
						return r.show(2, test.drawn+spinner+busy).show(30, test.drawn+reply("Gone.")+ended+idle)
					}
					play(newRepaints(t, isWatched, old+idle)).want("success: Gone.")
					play(newRepaints(t, isWatched, old+idle).arm(test.prompt)).want("armed success: Gone.")
				})
			}
		}
	}
}

func TestAPromptThatOnlyFollowsAnEqualOneIntoTheBoxIsAnotherTurn(t *testing.T) {
	old, running := exchange("status", "All good."), prompt("go")+spinner
	for name, before := range map[string][]string{
		"the first was never seen there": {old + idle},
		"the first was seen to leave":    {old + drafting("go"), old + idle, old + drafting("go")},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepaints(t, false, old+idle).arm("go")
			for _, screen := range before {
				r.show(1, screen)
			}
			r.show(2, running+working("go")).show(30, exchange("go", "Second.")+idle).want("armed unknown: ; success: Second.")
		})
	}
}

func TestADraftIsNotThePromptOfATurnFromTheQueue(t *testing.T) {
	first, waiting := exchange("status", "All good."), queued("go")+working("go")
	r := newRepaints(t, false, prompt("status")+spinner+waiting).show(2, first+waiting).show(2, first+prompt("go")+spinner+working("go"))
	r.show(30, exchange("go", "Second.")+idle).want("success: All good.; unknown: ; success: Second.")
}

func TestAHalfDrawnPromptFromTheQueueIsNoTurnOfItsOwn(t *testing.T) {
	waiting, drawn := closing+queued(chip(69))+busy, promptEnd(numbered("log", 50, 70))
	r := newRepaints(t, true, banner+idle).arm("go").show(3, banner+prompt("go")+reply("Gone.")+waiting)
	r.show(1, promptEnd(numbered("log", 50, 60))+waiting).show(2, drawn+spinner+busy).show(30, drawn+reply("LGTM")+ended+idle)
	r.want("armed success: Gone.; success: LGTM")
}
