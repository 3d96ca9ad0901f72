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

// A repaint goes from the top down, so a turn can be seen to begin above a box that still holds its prompt.
func TestAPromptThatLeavesTheBoxAfterItsTurnHasBegunIsNoSecondTurn(t *testing.T) {
	tall, old := strings.Repeat("the quick brown fox\n", 69)+"the end", exchange("status", "All good.")
	for name, test := range map[string]struct{ prompt, inBox, drawn string }{
		"tall":  {tall, chip(69), promptEnd(tall[len(tall)-207:])},
		"short": {"go", "go", prompt("go")},
	} {
		for _, isWatched := range []bool{false, true} {
			for _, tornFrames := range []int{1, 2, 20} {
				for _, isArmed := range []bool{false, true} {
					t.Run(fmt.Sprintf("%s, watched %v, armed %v, torn %d times", name, isWatched, isArmed, tornFrames), func(t *testing.T) {
						tracker, at := track.New("t", time.Second), epoch
						var ends []string
						show := func(frames int, screen string) {
							for range frames {
								var outcome track.Outcome
								at = at.Add(closePoll)
								tracker, outcome = tracker.Step(track.Frame{Seen: observe(t, screen), At: at, Watched: isWatched, Frequent: isWatched})
								for _, turn := range outcome.Turns {
									if turn.State == service.TurnFinished {
										ends = append(ends, fmt.Sprint(turn.Source == verdict.SourceExplicitInput, " ", turn.Result, " ", turn.Response))
									}
								}
							}
						}
						if show(2, old+idle); isArmed {
							tracker, _ = tracker.Arm(test.prompt, false, at)
						}
						show(2, old+drafting(test.inBox))
						show(tornFrames, test.drawn+spinner+drafting(test.inBox))
						show(2, test.drawn+spinner+busy)
						show(30, test.drawn+reply("Received.")+ended+idle)
						if want := fmt.Sprint(isArmed, " success Received."); len(ends) != 1 || ends[0] != want {
							t.Errorf("got %q, want %q", ends, want)
						}
					})
				}
			}
		}
	}
}
