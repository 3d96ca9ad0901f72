package track_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/internal/track"
)

// recordedPane is a tracker whose frames come with a record, ten to a second.
type recordedPane struct {
	t       *testing.T
	tracker track.Tracker
	now     time.Time
	talks   []track.Conversation
	turns   []service.Turn
}

// newRecordedPane is at rest. Its conversations are empty, and the first is the process's own unless isShared.
func newRecordedPane(t *testing.T, isShared bool) *recordedPane {
	t.Helper()
	p := &recordedPane{t: t, tracker: track.New("t", time.Second), now: epoch, talks: []track.Conversation{{ID: "a", IsOwn: !isShared}, {ID: "b"}}}
	return p.show(3, draw.Banner+draw.Idle)
}

func (p *recordedPane) show(frames int, screen string) *recordedPane {
	for range frames {
		p.now = p.now.Add(tick)
		record := &track.Record{Conversations: slices.Clone(p.talks), ReadAt: p.now.Add(-time.Millisecond)}
		var outcome track.Outcome
		p.tracker, outcome = p.tracker.Step(track.Frame{Seen: draw.Observe(p.t, screen), At: p.now, Record: record})
		p.turns = append(p.turns, slices.DeleteFunc(outcome.Turns, func(turn service.Turn) bool { return turn.State != service.TurnFinished })...)
	}
	return p
}

func (p *recordedPane) arm(prompt string) *recordedPane {
	p.tracker, _ = p.tracker.Arm(prompt, false, p.now)
	return p
}

// begin starts a turn in a conversation.
func (p *recordedPane) begin(talk int, prompt string) *recordedPane {
	p.now = p.now.Add(time.Millisecond)
	p.talks[talk].Turns = append(slices.Clone(p.talks[talk].Turns), track.RecordedTurn{ID: p.now.String(), Prompt: prompt, StartedAt: p.now})
	return p
}

func (p *recordedPane) change(talk int, do func(*track.RecordedTurn)) *recordedPane {
	p.talks[talk].Turns = slices.Clone(p.talks[talk].Turns)
	do(&p.talks[talk].Turns[len(p.talks[talk].Turns)-1])
	return p
}

func (p *recordedPane) end(talk int, reply string) *recordedPane {
	return p.change(talk, func(turn *track.RecordedTurn) {
		turn.Blocks, turn.Result, turn.EndedAt = []string{reply}, service.ResultSuccess, p.now
	})
}

// expect wants the finished turns, each as "armed success: go → agent: Gone." with any joined prompts after a "+".
func (p *recordedPane) expect(want ...string) *recordedPane {
	p.t.Helper()
	var got []string
	for _, turn := range p.turns {
		entry := fmt.Sprintf("%s: %s → %s: %s", turn.Result, strings.Join(append([]string{turn.Prompt}, turn.JoinedPrompts...), "+"), turn.ResponseSource, turn.Response)
		if turn.Source == "explicit_input" {
			entry = "armed " + entry
		}
		got = append(got, strings.TrimSuffix(entry, " → : "))
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("got %q, want %q", got, want)
	}
	return p
}

var (
	atWork = draw.Prompt("go") + draw.Spinner + draw.Busy
	gone   = draw.Exchange("go", "Gone.") + draw.Idle
)

func TestTheRecordSaysWhatATurnHeld(t *testing.T) {
	own := func() *recordedPane { return newRecordedPane(t, false).arm("go").begin(0, "go").show(2, atWork) }
	const exact = "armed success: go → agent: **Gone.**"

	// It is believed however it is drawn, and no screen ends a turn that it has open.
	own().end(0, "**Gone.**").show(1, draw.Exchange("go", "something else")+draw.Idle).expect(exact)
	own().show(20, gone).expect().end(0, "**Gone.**").show(1, gone).expect(exact)
	own().end(0, "**Gone.**").show(1, draw.Viewer).expect(exact)
	// What is drawn later, or drawn again, is no further turn.
	own().end(0, "**Gone.**").show(12, atWork).show(30, gone).show(30, draw.Exchange("go", "Gone.")+gone).expect(exact)
	// A prompt that is drawn oddly is still known.
	newRecordedPane(t, false).arm("go").show(2, draw.Prompt("g?o")+draw.Spinner+draw.Busy).begin(0, "go").end(0, "**Gone.**").show(12, gone).expect(exact)
	// A resize draws an old turn again, just after a prompt that resembles it has been sent.
	old := draw.Exchange("go", "Old.") + draw.Exchange("and then", "Older.") + draw.Idle
	newRecordedPane(t, false).arm("go").show(1, draw.Banner+draw.Drafting("go")).show(9, old).begin(0, "go").end(0, "**Gone.**").show(12, gone).expect(exact)
	// The agent leaves once it has answered.
	own().end(0, "**Gone.**").show(9, draw.Shell).expect(exact)

	own().change(0, func(turn *track.RecordedTurn) { turn.Joined = []string{"lunch?"} }).end(0, "Yes.").show(2, gone).expect("armed success: go+lunch? → agent: Yes.")
	own().end(0, "One.").begin(0, "next").end(0, "Two.").show(12, gone).expect("armed success: go → agent: One.", "success: next → agent: Two.")
}

func TestAnArmedPromptThatJoinsAnotherTurnEndsWithIt(t *testing.T) {
	p := newRecordedPane(t, false).arm("mine").begin(0, "go").show(2, atWork)
	p.change(0, func(turn *track.RecordedTurn) { turn.Joined = []string{"mine"} }).end(0, "Both.").show(2, gone)
	p.expect("success: go+mine → agent: Both.", "armed success: mine+go → agent: Both.")
}

func TestTheScreenServesWhereTheRecordIsSilent(t *testing.T) {
	armed := func() *recordedPane { return newRecordedPane(t, false).arm("go") }
	const drawn = "armed success: go → screen: Gone."
	armed().begin(0, "go").show(2, atWork).show(8, draw.Prompt("go")+draw.Interrupted+draw.Idle).expect("armed interrupted: go")
	armed().begin(0, "go").show(2, atWork).show(60, gone).expect(drawn)
	if p := armed().show(55, atWork).show(15, gone).expect().show(10, gone).expect(drawn); p.tracker.ReplySource() != service.ResponseFromScreen {
		t.Error("a record that has failed a turn is still expected")
	}
	armed().show(5, draw.Banner+draw.Prompt("go")+draw.Limited+draw.Drafting("go")).expect("armed failure: go")
	// Its own record has another prompt where the armed one should be.
	armed().show(55, atWork).begin(0, "go away").end(0, "Gone.").show(30, gone).expect("armed unknown: go")
	// An older turn with the same prompt is not it.
	newRecordedPane(t, false).begin(0, "go").end(0, "Old.").show(20, gone).arm("go").show(2, draw.Exchange("go", "Gone.")+atWork).show(15, draw.Exchange("go", "Gone.")+gone).expect("success: go → agent: Old.")
}

func TestASharedStoreIsUsedOnlyIfOneTurnFits(t *testing.T) {
	armed := func() *recordedPane { return newRecordedPane(t, true).arm("go") }
	armed().begin(1, "other").end(1, "Theirs.").begin(0, "go").show(2, atWork).end(0, "Mine.").show(5, gone).expect("armed success: go → agent: Mine.")
	armed().begin(1, "go").end(1, "Theirs.").show(9, atWork).begin(0, "go").end(0, "Mine.").show(9, gone).expect("armed success: go → screen: Gone.")

	// Once the conversation is known, a twin is no rival.
	p := armed().begin(0, "go").show(2, atWork).end(0, "First.").show(9, gone)
	p.arm("go").begin(1, "go").end(1, "Theirs.").begin(0, "go").show(2, draw.Exchange("go", "Gone.")+atWork).end(0, "Second.").show(3, draw.Exchange("go", "Gone.")+gone)
	p.expect("armed success: go → agent: First.", "armed success: go → agent: Second.")
}

func TestEqualCallsInTheRecordGetTwoDialogs(t *testing.T) {
	asks := func(id string) func(*track.RecordedTurn) {
		return func(turn *track.RecordedTurn) {
			turn.Calls = []track.RecordedCall{{ID: id, Input: []byte(`{"command":"make"}`), Directory: "/srv"}}
		}
	}
	p := newRecordedPane(t, false).begin(0, "go").show(2, atWork).show(3, draw.Permission)
	if id := p.tracker.DialogID(); id != "" {
		t.Errorf("it is announced as %s before its call is written", id)
	}
	first := p.change(0, asks("1")).show(2, draw.Permission).tracker.DialogID()
	second := p.change(0, asks("2")).show(12, draw.Permission).tracker.DialogID()
	if call := p.tracker.DialogCall(); first != "t-d1" || second != "t-d2" || call.Directory != "/srv" {
		t.Errorf("got %q, then %q with %+v", first, second, call)
	}
}

func TestAWakingFollowsTheTurnWhoseJobHasEnded(t *testing.T) {
	p := newRecordedPane(t, false)
	for _, job := range []string{"one", "two"} {
		p.begin(0, job).change(0, func(turn *track.RecordedTurn) { turn.Jobs = []track.Job{{ID: job, IsShell: true}} }).end(0, "Started.").show(1, draw.Viewer)
	}
	if first := p.turns[0].ID; !p.tracker.Awaits(first, true) || p.tracker.Awaits(first, false) {
		t.Error("a shell is awaited only by those who ask for that")
	}
	p.begin(0, "").change(0, func(turn *track.RecordedTurn) { turn.WokenBy = []string{"one"} }).end(0, "Done.").show(1, draw.Viewer)
	if len(p.turns) != 3 || p.turns[2].Follows != p.turns[0].ID || p.tracker.Awaits(p.turns[2].ID, true) || !p.tracker.Awaits(p.turns[1].ID, true) {
		t.Errorf("got %+v", p.turns)
	}
}

func TestAReplyThatWasJoinedAcrossAResizeIsNotCalledWhole(t *testing.T) {
	for columns, isCut := range map[int]bool{80: false, 120: true} {
		screens := []string{draw.Prompt("go") + draw.TallReply(draw.Numbered("a", 1, 9)) + draw.Busy, draw.Indented(draw.Numbered("a", 5, 12)) + draw.Ended + draw.Idle}
		frames := []track.Frame{{Seen: draw.Observe(t, screens[0]), At: epoch, Columns: 80}}
		for i := range 9 {
			frames = append(frames, track.Frame{Seen: draw.Observe(t, screens[1]), At: epoch.Add(time.Duration(i+1) * tick), Columns: columns})
		}
		if turns := finishedTurns(frames); len(turns) != 1 || turns[0].ResponseTruncated != isCut || turns[0].FullResponseTruncated != isCut {
			t.Errorf("at %d columns: got %+v", columns, turns)
		}
	}
}
