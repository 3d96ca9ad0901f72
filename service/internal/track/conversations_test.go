package track_test

import (
	"bytes"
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
	// tears now and then catches a repaint halfway, just before the look that shows it whole.
	tears      bool
	lastScreen []byte
	ticks      int
	blindUntil int
	canSend    bool
	finished   []service.Turn
}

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
		c.tracker, turn = c.tracker.Arm(c.typing.prompt, false)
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
	screen := c.screen(false)
	if now, before := bytes.SplitAfter(screen, []byte("\n")), bytes.SplitAfter(c.lastScreen, []byte("\n")); c.tears && c.random.IntN(4) == 0 {
		painted := c.random.IntN(min(len(now), len(before)))
		c.take(c.observe(bytes.Join(slices.Concat(now[:painted], before[painted:]), nil), false), at.Add(-tick/2))
	}
	c.lastScreen = screen
	seen := c.observe(screen, false)
	if _, wish := c.tracker.Step(track.Frame{Seen: seen, At: at, HasHistory: c.hasHistory}); wish.ReadHistory {
		seen = c.observe(c.screen(true), true)
	}
	c.take(seen, at)
}

func (c *conversation) take(seen *verdict.Observation, at time.Time) {
	var outcome track.Outcome
	c.tracker, outcome = c.tracker.Step(track.Frame{Seen: seen, At: at, Frequent: c.tears})
	c.finished = append(c.finished, slices.DeleteFunc(outcome.Turns, func(turn service.Turn) bool { return turn.State != service.TurnFinished })...)
	c.canSend = c.tracker.Verdict(seen).CanSend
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
			if !slices.ContainsFunc(c.jobs, func(j *job) bool {
				return (turn.Source != verdict.SourceExplicitInput || j.armedAs == turn.ID) && isTrueOf(&turn, j)
			}) {
				t.Errorf("seed %d (%s): %s at %s is not true: prompt %.40q, response %.40q…(%d, cut %v), full (%d, cut %v)", seed, kind, turn.ID,
					turn.FinishedAt.Sub(epoch), turn.Prompt, turn.Response, len(turn.Response), turn.ResponseTruncated, len(turn.FullResponse), turn.FullResponseTruncated)
			}
			if turn.Source == verdict.SourceExplicitInput && !turn.ResponseTruncated {
				whole[kind]++
			}
		}
		for _, j := range c.jobs {
			if j.armedAs != "" {
				asked[kind]++
			}
		}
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

func TestArmedTurnsKeepTheirRepliesThroughTornFrames(t *testing.T) {
	asked, answered, inexact := 0, 0, 0
	for seed := range uint64(60) {
		c := newConversation(t, seed)
		c.lossy, c.tears = false, true
		c.play(300)
		for _, j := range c.jobs {
			at := slices.IndexFunc(c.finished, func(turn service.Turn) bool { return turn.ID == j.armedAs })
			if j.armedAs != "" {
				asked++
			}
			if at < 0 || c.finished[at].Result != service.ResultSuccess {
				continue
			}
			answered++
			turn := c.finished[at]
			if turn.Response != j.reply() && (!turn.ResponseTruncated || !strings.HasSuffix(j.reply(), turn.Response)) {
				inexact++
			}
			for line := range strings.Lines(turn.Response) {
				if !strings.Contains(j.reply()+"\n", line) {
					t.Fatalf("seed %d: %s at %s has the line %q, and its reply is %.80q", seed, turn.ID, turn.FinishedAt.Sub(epoch), line, j.reply())
				}
			}
		}
	}
	// Rarely, rows that a torn frame showed twice stay in a joined reply.
	if 10*answered < 9*asked || 200*inexact > answered {
		t.Errorf("%d of %d armed turns got their reply, and %d of those are not exact", answered, asked, inexact)
	}
}
