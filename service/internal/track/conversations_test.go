package track_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// conversation is a caller and a stranger at one pane, which a tracker sees through a source that drops frames.
type conversation struct {
	model
	t          *testing.T
	tracker    track.Tracker
	hasHistory bool
	// lossy drops a frame or two now and then, and sometimes several seconds of them.
	lossy bool
	// tears catches one repaint in four halfway, just before the look that shows it whole.
	tears, isWatched bool
	lastScreen       []byte
	ticks            int
	blindUntil       int
	canSend          bool
	finished         []service.Turn
}

var tornSeeds = flag.Uint64("torn-seeds", 40, "how many conversations to play with torn frames")

const tick = 100 * time.Millisecond

func newConversation(t *testing.T, seed uint64) *conversation {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	return &conversation{
		model: model{random: random, height: 8 + random.IntN(30), rows: []string{"▝▜█████▛▘  Claude Code", ""}},
		t:     t, tracker: track.New("t", time.Second), hasHistory: seed%2 == 0, lossy: seed%4 >= 2,
	}
}

func (c *conversation) play(ticks int) {
	for ; c.ticks < ticks || !c.isIdle() || !c.canSend && c.ticks < ticks+100; c.ticks++ {
		if c.ticks < ticks && c.typing == nil {
			c.maybeType()
		}
		c.tick()
		c.canSend = false
		if c.ticks >= c.blindUntil {
			c.look()
			if c.lossy {
				c.blindUntil = c.ticks + pick(c.random, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 25)
			}
		}
	}
}

func (c *conversation) maybeType() {
	switch {
	case c.canSend && c.isIdle() && c.random.IntN(3) == 0:
		if c.tracker.Armed() {
			c.tracker = c.tracker.Disarm()
		}
		c.typing = c.newJob("caller")
		var turn service.Turn
		c.tracker, turn = c.tracker.Arm(c.typing.prompt, false, epoch.Add(time.Duration(c.ticks)*tick))
		c.typing.armedAs = turn.ID
		c.ticksToEnter = 1 + c.random.IntN(3)
		if c.random.IntN(5) == 0 { // a stranger gets in between the arming and the typing
			c.queue = append(c.queue, c.newJob("stranger"))
		}
	case len(c.queue) < 2 && c.random.IntN(30) == 0:
		// A person takes longer over a prompt than the short gaps between frames last.
		c.typing = c.newJob("stranger")
		c.ticksToEnter = 4 + c.random.IntN(4)
	}
}

func (c *conversation) look() {
	at := epoch.Add(time.Duration(c.ticks) * tick)
	if c.tears && c.random.IntN(4) == 0 {
		above := c.random.Float64()
		c.take(at.Add(-tick/2), func(withHistory bool) []byte {
			all, now, before := rowsOf(c.screen(withHistory)), rowsOf(c.screen(false)), rowsOf(c.lastScreen)
			painted := int(above * float64(min(len(now), len(before))))
			return bytes.Join(slices.Concat(all[:len(all)-len(now)+painted], before[painted:]), nil)
		})
	}
	c.lastScreen = c.screen(false)
	for c.take(at, c.screen).LookAgain && c.isWatched && at.Before(epoch.Add(time.Duration(c.ticks)*tick+tick/3)) {
		at = at.Add(10 * time.Millisecond)
	}
}

func rowsOf(screen []byte) [][]byte { return bytes.SplitAfter(screen, []byte("\n")) }

// take hands the tracker a capture, or the same with its history if it wishes for that.
func (c *conversation) take(at time.Time, capture func(withHistory bool) []byte) (outcome track.Outcome) {
	frame := track.Frame{Seen: c.observe(capture(false), false), At: at, Watched: c.isWatched, Frequent: c.isWatched, HasHistory: c.hasHistory}
	if c.tracker, outcome = c.tracker.Step(frame); outcome.ReadHistory {
		frame.Seen, frame.HasHistory, frame.WithHistory = c.observe(capture(true), true), false, true
		c.tracker, outcome = c.tracker.Step(frame)
	}
	c.finished = append(c.finished, slices.DeleteFunc(outcome.Turns, func(turn service.Turn) bool { return turn.State != service.TurnFinished })...)
	c.canSend = c.tracker.Verdict(frame.Seen).CanSend
	return outcome
}

func (c *conversation) observe(screen []byte, withHistory bool) *verdict.Observation {
	seen, err := detector.Observe(screen, detector.Options{History: withHistory})
	if err != nil {
		c.t.Fatal(err)
	}
	return &seen
}

// isTrueOf reports whether a successful record is true of a job: its texts are the job's, and whole if they say so.
func isTrueOf(turn *service.Turn, j *job) bool {
	return (turn.Prompt == "" || turn.Prompt == j.prompt) &&
		(turn.Response == j.reply() || turn.ResponseTruncated && strings.HasSuffix(j.reply(), turn.Response)) &&
		(turn.FullResponseTruncated || turn.FullResponse == strings.Join(j.blocks, "\n\n"))
}

func (c *conversation) isTrue(turn *service.Turn) bool {
	return slices.ContainsFunc(c.jobs, func(j *job) bool {
		return (turn.Source != verdict.SourceExplicitInput || j.armedAs == turn.ID) && isTrueOf(turn, j)
	})
}

func (c *conversation) asked() int {
	return len(slices.DeleteFunc(slices.Clone(c.jobs), func(j *job) bool { return j.armedAs == "" }))
}

func describe(turn *service.Turn) string {
	return fmt.Sprintf("%s (%s) at %s is not true: prompt %.40q, response %.40q…(%d, cut %v), full (%d, cut %v)", turn.ID, turn.Source, turn.FinishedAt.Sub(epoch),
		turn.Prompt, turn.Response, len(turn.Response), turn.ResponseTruncated, len(turn.FullResponse), turn.FullResponseTruncated)
}

func TestNoSuccessHasAnotherTurnsReplyOrAHiddenGap(t *testing.T) {
	asked, whole := map[string]int{}, map[string]int{}
	for seed := range uint64(100) {
		c := newConversation(t, seed)
		c.play(300)
		kind := fmt.Sprintf("history %v, lossy %v", c.hasHistory, c.lossy)
		for _, turn := range c.finished {
			if turn.Result != service.ResultSuccess {
				continue
			}
			if !c.isTrue(&turn) {
				t.Errorf("seed %d (%s): %s", seed, kind, describe(&turn))
			}
			if turn.Source == verdict.SourceExplicitInput && !turn.ResponseTruncated {
				whole[kind]++
			}
		}
		asked[kind] += c.asked()
	}
	// Saying "unknown" every time would be safe too.
	for kind, least := range map[string]float64{
		"history true, lossy false": 0.98, "history true, lossy true": 0.9, "history false, lossy false": 0.5, "history false, lossy true": 0.3,
	} {
		t.Logf("%s: %d of %d armed turns got their whole reply", kind, whole[kind], asked[kind])
		if float64(whole[kind]) < least*float64(asked[kind]) {
			t.Errorf("%s: too few", kind)
		}
	}
}

func TestTornFramesGiveNoSuccessAnotherTurnsTextOrAHiddenGap(t *testing.T) {
	for name, isWatched := range map[string]bool{"posted": false, "watched": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			asked, answered := 0, 0
			for seed := range *tornSeeds {
				c := newConversation(t, seed)
				c.lossy, c.tears, c.isWatched, c.hasHistory = false, true, isWatched, c.hasHistory && isWatched
				c.play(300)
				for _, turn := range c.finished {
					if turn.Result != service.ResultSuccess {
						continue
					}
					if turn.Source == verdict.SourceExplicitInput {
						answered++
					}
					if !c.isTrue(&turn) {
						t.Errorf("seed %d: %s", seed, describe(&turn))
					}
				}
				asked += c.asked()
			}
			// With no history, tall prompts in small panes leave many turns unknown even if no frame is torn.
			if t.Logf("%d of %d armed turns got their reply", answered, asked); float64(answered) < map[bool]float64{false: 0.78, true: 0.9}[isWatched]*float64(asked) {
				t.Error("too few")
			}
		})
	}
}
