package track_test

import (
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/service/registry"
)

func TestATurnGoesToItsOwnPrompt(t *testing.T) {
	old := banner + exchange("status", "All good.")
	start, asked := show(2, old+idle), old+prompt("go")
	log, logEnd := numbered("log", 1, 70), promptEnd(numbered("log", 60, 70))
	otherEnd := promptEnd(numbered("other", 60, 70))
	answer := numbered("answer", 90, 92)
	cutAnswer, lgtm := indented(answer)+ended, reply("LGTM")+ended
	waiting := "\x1b[90m✻ Waiting for 1 background agent to finish\x1b[m\n\n"
	launched := old + prompt("count") + reply("Launched.") + waiting
	runStories(t, map[string]story{
		"the end of a tall prompt claims it, and it does not expire": {[]step{start, arm(log), show(300, logEnd+spinner+busy)}, "running: log line 1 of the text+"},
		"another's tall prompt does not":                             {[]step{start, arm("run the tests"), show(2, otherEnd+lgtm+idle)}, "armed: run the tests; success:  → LGTM"},
		"nor their chip in the transcript":                           {[]step{start, arm("run the tests"), show(2, old+exchange(chip(69), "Hi.")+idle)}, "armed: run the tests; success: " + chip(69) + " → Hi."},
		"nor their chip in the box":                                  {[]step{start, arm("go"), show(1, old+drafting(chip(69))), show(2, cutAnswer+idle)}, "armed: go; success:  → …" + answer},
		"nor a chip of another size that ends alike":                 {[]step{start, arm(log), show(1, old+drafting(chip(99))), show(2, logEnd+lgtm+idle)}, "armed: log line 1 of the text+; success:  → LGTM"},
		"nor a prompt with another sign":                             {[]step{start, arm("what is 5-3"), show(2, old+exchange("what is 5+3", "8")+idle)}, "armed: what is 5-3; success: what is 5+3 → 8"},
		"a prompt's own end is no answer": {
			[]step{start, arm(log), show(1, old+drafting(chip(69))), show(6, indented(numbered("log", 69, 70))+idle)}, "armed unknown: log line 1 of the text+ → …" + numbered("log", 69, 70),
		},
		"unless the turn ends there": {
			[]step{start, arm(log), show(1, old+drafting(chip(69))), show(6, indented(numbered("log", 69, 70))+ended+idle)}, "armed success: log line 1 of the text+ → …" + numbered("log", 69, 70),
		},
		"or a reply repeats it": {[]step{start, arm("say hi"), show(6, old+prompt("say hi")+reply("hi")+idle)}, "armed success: say hi → hi"},
		"two tall prompts with one answer": {
			[]step{start, arm(log), show(2, logEnd+lgtm+idle), arm(numbered("other", 1, 70)), show(2, otherEnd+lgtm+idle)},
			"armed success: log line 1 of the text+ → LGTM; armed success: other line 1 of the text+ → LGTM",
		},
		"the same tall prompt again, with no frame between": {
			[]step{show(2, logEnd+lgtm+idle), arm(log), show(1, logEnd+lgtm+drafting(chip(69))), show(2, logEnd+strings.Replace(lgtm, "Worked", "Baked", 1)+idle)},
			"armed success: log line 1 of the text+ → LGTM",
		},
		"a tall prompt from the queue is a turn of its own": {
			[]step{start, arm("go"), show(1, asked+reply("Gone.")+ended+queued(chip(69))+busy), show(2, logEnd+lgtm+idle)},
			"armed success: go → Gone.; success:  → LGTM",
		},
		"even if the first was last seen at its stop hooks": {
			[]step{start, arm("go"), show(1, asked+reply("Gone.")+closing+queued(chip(69))+busy), show(2, logEnd+lgtm+idle)},
			"armed success: go → Gone.; success:  → LGTM",
		},
		"but a remark above a spinner is no answer": {
			[]step{start, arm("go"), show(1, asked+reply("Looking.")+spinner+queued(chip(69))+busy), show(2, logEnd+lgtm+idle)}, "armed unknown: go; success:  → LGTM",
		},
		"and if it hides the first answer, that is unknown": {
			[]step{start, arm("go"), show(1, asked+spinner+queued(chip(69))+busy), show(2, logEnd+lgtm+idle)}, "armed unknown: go; success:  → LGTM",
		},
		"so is a screenful of reply after the queue has moved": {
			[]step{start, arm("go"), show(1, asked+spinner+queued("next")+busy), show(2, cutAnswer+idle)}, "armed unknown: go; success:  → …" + answer,
		},
		"even if the two replies share rows": {
			[]step{start, arm("go"), show(1, asked+tallReply(numbered("answer", 1, 91))+queued("next")+busy), show(2, indented(numbered("answer", 89, 92))+ended+idle)},
			"armed unknown: go; success:  → …" + numbered("answer", 89, 92),
		},
		"or after frames have paused": {
			[]step{start, arm("go"), show(1, asked+spinner+busy), pause, show(2, cutAnswer+idle)}, "armed unknown: go; success:  → …" + answer,
		},
		"a screenful of other rows does not replace a finished reply": {
			[]step{start, arm("go"), show(1, asked+reply("Gone.")+ended+idle), show(2, cutAnswer+idle)}, "armed success: go → Gone.; success:  → …" + answer,
		},
		"the same prompt from the queue is another turn": {
			[]step{start, arm("go"), show(1, prompt("go")+spinner+queued("go")+busy), show(2, exchange("go", "Second.")+idle)}, "armed unknown: go; success: go → Second.",
		},
		"and so it is under a repeat": {
			[]step{
				show(2, exchange("go", "Gone.")+idle), arm("go"), show(1, exchange("go", "Gone.")+prompt("go")+spinner+queued("go")+busy),
				show(2, exchange("go", "Gone.")+exchange("go", "Second.")+idle),
			},
			"armed success: go → Gone.; success: go → Second.",
		},
		"with no sign of whose a turn is, the armed one is unknown": {[]step{start, arm("go"), show(2, cutAnswer+idle)}, "armed unknown: go; success:  → …" + answer},
		"a half-typed prompt is no sign":                            {[]step{start, arm("go on"), show(1, old+drafting("go")), show(2, cutAnswer+idle)}, "armed unknown: go on; success:  → …" + answer},
		"nor is the box after a pause":                              {[]step{start, arm("go"), show(1, old+drafting("go")), pause, show(2, cutAnswer+idle)}, "armed unknown: go; success:  → …" + answer},
		"a guard row under the prompt is":                           {[]step{start, arm("go"), show(1, old+drafting("go\n  _")), show(2, cutAnswer+drafting("_"))}, "armed success: go → …" + answer},
		"and it vouches for a prompt that is rendered in a new way": {
			[]step{start, arm("go [on]"), show(1, old+drafting("go [on]\n  _")), show(2, old+exchange("go on", "Gone.")+idle)}, "armed success: go on → Gone.",
		},
		"even if a frame catches it being cut": {
			[]step{start, arm("go [on]"), show(1, old+drafting("go [on]\n  _")), show(1, old+drafting("go [on]")), show(2, old+exchange("go on", "Gone.")+idle)},
			"armed success: go on → Gone.",
		},
		"even a moment later": {
			[]step{start, arm("go [on]"), show(1, old+drafting("go [on]\n  _")), show(1, old+spinner+busy), show(2, old+exchange("go on", "Gone.")+idle)}, "armed success: go on → Gone.",
		},
		"as the agent's report does": {
			[]step{start, arm("go [on]"), hook("UserPromptSubmit", "prompt", "go [on]"), show(9, old+exchange("go on", "Gone.")+idle)}, "armed success: go on → Gone.",
		},
		"but not the box alone": {
			[]step{start, arm("go [on]"), show(1, old+drafting("go [on]")), show(2, old+exchange("go on", "Gone.")+idle)}, "armed: go [on]; success: go on → Gone.",
		},
		"nor a guard under another text": {
			[]step{start, arm("go [on]"), show(1, old+drafting("go on\n  _")), show(2, old+exchange("go on", "Gone.")+idle)}, "armed: go [on]; success: go on → Gone.",
		},
		"nor one that was submitted too": {
			[]step{start, arm("go on"), show(1, old+drafting("go on\n  _")), show(2, old+exchange("go on\n  _x", "Gone.")+idle)}, "armed: go on; success: go on\n_x → Gone.",
		},
		"nor for other words": {
			[]step{start, arm("go"), show(1, old+drafting("go\n  _")), show(2, old+exchange("theirs", "Hi.")+idle)}, "armed: go; success: theirs → Hi.",
		},
		"the guard's mark is no further prompt": {
			[]step{start, arm("go"), show(1, old+drafting("go\n  _")), show(1, asked+spinner+drafting("_")), show(2, cutAnswer+idle)}, "armed success: go → …" + answer,
		},
		"nor are a person's keys behind it": {
			[]step{start, arm("go"), show(1, old+drafting("go\n  _")), show(1, asked+spinner+drafting("_an")), show(2, cutAnswer+drafting("and"))}, "armed success: go → …" + answer,
		},
		"any prompt claims a turn armed for any":        {[]step{start, arm(""), show(2, cutAnswer+idle)}, "armed success:  → …" + answer},
		"but not while that prompt is still in the box": {[]step{start, arm("go"), show(1, old+drafting("go")), show(3, cutAnswer+drafting("go"))}, "armed: go; success:  → …" + answer},
		"or while the agent could wake by itself":       {[]step{show(2, launched+idle), arm(""), show(2, cutAnswer+idle)}, "armed unknown:; success:  → …" + answer},
		"a turn that passed unseen is unknown, and not expired": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(2, otherEnd+lgtm+idle)}, "armed unknown: go; success:  → LGTM",
		},
		"a prompt that is sent and not drawn starts its turn": {[]step{start, arm("go"), show(1, old+drafting("go")), show(300, old+spinner+busy)}, "running: go"},
		"and if another's is drawn, that is not its turn": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(1, old+spinner+busy), show(2, old+exchange("theirs", "Hi.")+idle)},
			"armed unknown: go; success: theirs → Hi.",
		},
		"someone else's prompt that is not drawn does not": {[]step{start, arm("go"), show(1, old+drafting("other")), show(4, old+spinner+busy)}, "armed: go"},
		"a sent prompt gets the screenful that follows": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(1, old+spinner+busy), show(2, cutAnswer+idle)}, "armed success: go → …" + answer,
		},
		"and after a pause, the turn that shows it": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(1, old+spinner+busy), pause, show(2, old+exchange("go", "Gone.")+idle)}, "armed success: go → Gone.",
		},
		"an erased draft does not outweigh a tall prompt's end": {
			[]step{start, arm(log), show(1, old+drafting("oops")), show(2, logEnd+lgtm+idle)}, "armed success: log line 1 of the text+ → LGTM",
		},
		"another draft is no sign that the prompt still waits": {[]step{start, arm("go"), show(3, cutAnswer+drafting("other"))}, "armed unknown: go; success:  → …" + answer},
		"nor is the same prompt typed anew": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(1, old+idle), show(2, cutAnswer+drafting("go"))}, "armed success: go → …" + answer,
		},
		"half a repaint above the prompt in the box is no turn": {
			[]step{start, arm("go"), show(1, asked+drafting("go")), show(1, old+drafting("go")), show(2, old+exchange("go", "Gone.")+idle)}, "armed success: go → Gone.",
		},
		"but one at work under a draft is": {[]step{start, arm("go"), show(1, asked+spinner+working("next"))}, "running: go"},
		"a message joins a turn that was armed for its prompt": {
			[]step{start, arm("go"), show(1, asked+tool+busy), show(2, asked+tool+exchange("also", "Both.")+idle)}, "armed success: go → Both.",
		},
		"a spinner alone claims nothing": {[]step{start, arm(""), show(4, old+spinner+busy)}, "armed:"},
		"a prompt in the queue does not expire": {
			[]step{start, arm("mine"), show(300, asked+spinner+queued("mine")+busy), show(2, asked+reply("Gone.")+ended+exchange("mine", "Yours.")+idle)},
			"armed success: mine → Yours.; success: go → Gone.",
		},
		"a wake-up's dialog is no submit": {
			[]step{show(2, launched+idle), arm("go"), show(1, launched+drafting("go")), show(300, permission), show(2, launched+tool+reply("Two.")+ended+drafting("go"))},
			"armed: go; success:  → Two.",
		},
		"a repeated prompt claims behind a dialog": {[]step{start, arm("status"), show(1, old+prompt("status")+permission)}, "running: status"},
		"an old prompt above a dialog does not":    {[]step{start, arm("status"), show(1, prompt("status")+permission)}, "armed: status"},
		"a tall dialog leaves it open until it closes": {
			[]step{start, arm("status"), show(300, permission), show(2, old+prompt("status")+tool+reply("Made.")+ended+idle)}, "armed success: status → Made.",
		},
		"a table that a resize redraws is no turn": {
			[]step{show(2, old+exchange("go", "a b c")+idle), arm("go"), show(9, old+exchange("go", "a c b")+idle)}, "armed: go",
		},
		"nor is a screenful of it": {[]step{show(2, cutAnswer+idle), arm(""), show(9, indented(numbered("redrawn", 1, 4))+ended+idle)}, "armed:"},
		"an older turn that reads differently hides no new one": {
			[]step{show(2, old+exchange("go", "Gone.")+idle), show(2, banner+exchange("status", "Redrawn.")+exchange("go", "Gone.")+exchange("a", "A.")+exchange("b", "B.")+idle)},
			"success: a → A.; success: b → B.",
		},
		"a command that prints nothing": {[]step{start, arm("/theme"), show(1, old+drafting("/theme")), show(6, old+idle)}, "armed command: /theme"},
		"a picker with no prompt row":   {[]step{start, arm("/model"), show(2, picker), show(1, old+idle)}, "armed command: /model"},
		"a prompt sent as a picker closes": {
			[]step{start, arm("go"), show(1, picker), show(1, old+drafting("go")), show(2, old+exchange("go", "Gone.")+idle)}, "armed success: go → Gone.",
		},
		"the word on a shell command is no turn": {
			[]step{start, show(2, old+"! ls\n"+output+idle), show(2, old+"! ls\n"+output+reply("Two files.")+ended+idle)}, "",
		},
		"a transcript that stays gone ends its turn": {[]step{start, arm("go"), show(1, asked+reply("Go")+busy), show(4, old+idle)}, "armed unknown: go"},
		"a prompt of invalid UTF-8":                  {[]step{start, arm(strings.Repeat("\x80", 2<<20)), show(1, old+idle)}, "armed: \ufffd"},
	})
}

func TestTheSessionShowsTheTurnThatChangedLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		theirs := banner + exchange("theirs", "Hi.")
		p := newPane(t).play(show(1, banner+idle), arm("mine"), show(2, theirs+idle))
		if turn := p.show(2, theirs+exchange("mine", "Yours.")+idle).Turn; turn.Response != "Yours." {
			t.Errorf("got %+v", turn)
		}
	})
}

func TestATurnThatTheAgentBeginsFollowsTheOneThatAskedForIt(t *testing.T) {
	waitingFor := func(agents string) string {
		return "\x1b[90m✻ Waiting for " + agents + " to finish\x1b[m\n\n"
	}
	start, launched := show(1, banner+idle), banner+prompt("count")+reply("Launched.")+waitingFor("1 background agent")
	between := launched + prompt("time?") + reply("Noon.") + waitingFor("1 background agent")
	both := launched + prompt("more") + reply("Also.") + waitingFor("2 background agents")
	again := launched + reply("One.") + waitingFor("1 background agent")
	shellRuns := strings.Replace(idle, "mode on", "mode on · 1 shell", 1)
	built := banner + exchange("build", "Started.")
	twice := built + exchange("more", "Started.")
	twoMore := exchange("a", "A.") + exchange("b", "B.")
	limit := banner + prompt("job") + limited + "\x1b[90m∷ Usage limit reached · set to continue automatically at 5am\x1b[m\n\n"
	runStories(t, map[string]story{
		"at once":                {[]step{start, show(2, launched+reply("Two.")+ended+idle)}, "success: count → Launched. (continues); success:  → Two. (follows 1)"},
		"past another turn":      {[]step{start, show(2, launched+idle), show(2, between+idle), show(2, between+reply("Two.")+ended+idle)}, "success: count → Launched. (continues); success: time? → Noon. (continues); success:  → Two. (follows 1)"},
		"of two, neither":        {[]step{start, show(2, launched+idle), show(2, both+idle), show(2, both+reply("Two.")+ended+idle)}, "success: count → Launched. (continues); success: more → Also. (continues); success:  → Two."},
		"and on through another": {[]step{start, show(2, launched+idle), show(2, again+idle), show(2, again+reply("Two.")+ended+idle)}, "success: count → Launched. (continues); success:  → One. (follows 1) (continues); success:  → Two. (follows 2)"},
		"behind a dialog":        {[]step{start, show(2, launched+idle), show(1, permission), show(2, launched+tool+reply("Two.")+ended+idle)}, "success: count → Launched. (continues); success:  → Two. (follows 1)"},
		"after a shell's end":    {[]step{start, show(2, built+shellRuns), show(2, built+exchange("time?", "Noon.")+shellRuns), show(2, built+exchange("time?", "Noon.")+reply("Built.")+ended+idle)}, "success: build → Started.; success: time? → Noon.; success:  → Built. (follows 1)"},
		"after a usage limit": {
			[]step{start, show(2, limit+idle), show(2, limit+"\x1b[90m∷ Usage limit reset · Continuing automatically\x1b[m\n\n"+reply("Done.")+ended+idle)},
			"failure: job (continues); success:  → Done. (follows 1)",
		},
		"of two shells, the later": {
			[]step{start, show(2, built+shellRuns), show(2, twice+strings.Replace(shellRuns, "1 shell", "2 shells", 1)), show(2, twice+reply("Built.")+ended+idle)},
			"success: build → Started.; success: more → Started.; success:  → Built. (follows 2)",
		},
		"of a shell and an agent, the later": {
			[]step{start, show(2, built+shellRuns), show(2, twice+strings.Replace(shellRuns, "1 shell", "1 shell, 1 local agent", 1)), show(2, twice+reply("Built.")+ended+idle)},
			"success: build → Started.; success: more → Started.; success:  → Built. (follows 2)",
		},
		"just after its work has left the screen": {
			[]step{start, show(2, launched+idle), show(4, launched+twoMore+idle), show(2, launched+twoMore+reply("Two.")+ended+idle)},
			"success: count → Launched. (continues); success: a → A.; success: b → B.; success:  → Two. (follows 1)",
		},
		"with no end row": {[]step{start, show(6, banner+prompt("build")+reply("Started.")+idle), show(6, banner+prompt("build")+reply("Started.")+reply("Built.")+idle)}, "success: build → Started.; success:  → Built. (follows 1)"},
	})
	for name, test := range map[string]struct {
		first, then string
		want        string
	}{
		"following gives the last turn":         {launched, launched + reply("One.") + waitingFor("1 background agent") + reply("Two.") + ended + idle, "Two. matched"},
		"and waits for it":                      {launched, launched + idle, "Launched. timeout"},
		"through a usage limit too":             {limit, limit + idle, " timeout"},
		"and through a turn that goes on again": {launched, again + idle, "One. timeout"},
		"past another turn":                     {launched, launched + exchange("time?", "Noon.") + strings.Replace(idle, "mode on", "mode on · 1 local agent", 1), "Launched. timeout"},
		"unless the wait is called off":         {launched, launched + exchange("stop it", "Stopped.") + idle, "Launched. matched"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newPane(t).play(start)
				turn := p.arm("")
				p.show(2, test.first+idle)
				var pane sync.WaitGroup
				defer pane.Wait()
				pane.Go(func() { p.show(40, test.then) })
				turn, got, _ := p.WaitTurn(t.Context(), id, turn.ID, 9*time.Second, registry.ThroughContinuing)
				if turn.Response+" "+string(got) != test.want {
					t.Errorf("got %+v and %v", turn, got)
				}
			})
		})
	}
}
