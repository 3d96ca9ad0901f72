package track_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

func TestAReplyIsJoinedAcrossFrames(t *testing.T) {
	start := show(1, banner+idle)
	top := show(1, banner+prompt("go")+tallReply(numbered("a", 1, 10))+busy)
	rows := func(from, to int) step { return show(1, indented(numbered("a", from, to))+busy) }
	last := func(from, to int) step { return show(2, indented(numbered("a", from, to))+ended+idle) }
	same := func(count int) string { return strings.TrimSpace(strings.Repeat("the very same row again\n", count)) }
	whole, success := "success: go → "+numbered("a", 1, 20), "success: go → …"
	runStories(t, map[string]story{
		"frames that overlap":        {[]step{start, top, rows(6, 15), last(11, 20)}, whole},
		"frames that only touch":     {[]step{start, top, last(11, 20)}, success + numbered("a", 11, 20)},
		"one shared row is no proof": {[]step{start, top, last(10, 20)}, success + numbered("a", 10, 20)},
		"however long it is": {
			[]step{start, show(1, prompt("go")+tallReply(numbered("a long", 1, 10))+busy), show(2, indented(numbered("a long", 10, 12))+ended+idle)}, success + numbered("a long", 10, 12),
		},
		"what follows a gap is kept":  {[]step{start, top, rows(12, 17), last(15, 20)}, success + numbered("a", 12, 20)},
		"a last row that was growing": {[]step{start, show(1, prompt("go")+tallReply(numbered("a", 1, 10)+"\na li")+busy), last(8, 20)}, whole},
		"a torn frame in between":     {[]step{start, top, show(1, indented(numbered("a", 12, 14)+"\n"+numbered("a", 8, 10))+busy), last(7, 20)}, whole},
		"rows that come back in view": {[]step{start, top, rows(14, 18), last(12, 20)}, success + numbered("a", 12, 20)},
		"rows that repeat an earlier part": {
			[]step{start, top, show(2, indented(numbered("a", 2, 4)+"\nThe end.")+ended+idle)}, success + numbered("a", 2, 4) + "\nThe end.",
		},
		"rows that a reply has had twice": {
			[]step{start, show(1, prompt("go")+tallReply("Once:\n"+numbered("a", 1, 3)+"\nAnd again:\n"+numbered("a", 1, 3))+busy), last(1, 5)}, success + numbered("a", 1, 5),
		},
		"two short rows are no proof": {[]step{start, show(1, prompt("go")+tallReply("x\n}\n}}")+busy), show(2, indented("}\n}}\ny")+ended+idle)}, success + "}\n}}\ny"},
		"rows that are all alike":     {[]step{start, show(1, prompt("go")+tallReply(same(9))+busy), show(2, indented(same(9))+ended+idle)}, success + same(9)},
		"and after only a few":        {[]step{start, show(1, prompt("go")+tallReply(same(3))+busy), show(2, indented(same(9))+ended+idle)}, success + same(9)},
		"a draft pushes the top off": {
			[]step{start, show(1, prompt("go")+tallReply(same(9))+ended+idle), show(2, indented(same(6))+ended+drafting("a\n  b"))}, "success: go → " + same(9),
		},
	})
}

func TestEveryReplyBlockIsKept(t *testing.T) {
	start, output := show(1, banner+idle), func(from, to int) string {
		return "\x1b[32m●\x1b[m \x1b[1mBash\x1b[m(make)\n\x1b[90m  ⎿  \x1b[m" + strings.ReplaceAll(numbered("out", from, to), "\n", "\n     ") + "\n\n"
	}
	remark := show(1, banner+prompt("go")+reply("Looking.")+tool+busy)
	for name, test := range map[string]struct {
		steps []step
		want  string
	}{
		"on one screen":                 {[]step{show(2, prompt("go")+reply("Looking.")+tool+reply("Done.")+ended+idle)}, "Looking.\n\nDone. false"},
		"by a remark in view":           {[]step{remark, show(2, reply("Looking.")+output(1, 2)+reply("Done.")+ended+idle)}, "Looking.\n\nDone. false"},
		"by a tool in view":             {[]step{show(1, prompt("go")+reply("Looking.")+output(1, 3)+busy), show(2, output(1, 5)+reply("Done.")+ended+idle)}, "Looking.\n\nDone. false"},
		"with a gap":                    {[]step{remark, show(2, output(1, 2)+reply("Done.")+ended+idle)}, "Looking.\n\nDone. true"},
		"under a joined prompt":         {[]step{remark, show(2, prompt("go")+reply("Looking.")+tool+exchange("also", "Both.")+idle)}, "Looking.\n\nBoth. false"},
		"under one that joined at once": {[]step{show(1, banner+prompt("go")+spinner+busy), show(2, banner+prompt("go")+exchange("also", "Both.")+idle)}, "Both. false"},
		"after a tool":                  {[]step{show(2, prompt("go")+tool+reply("Done.")+ended+idle)}, "Done. false"},
		"of a wake-up":                  {[]step{show(2, exchange("go", "Started.")+idle), show(2, exchange("go", "Started.")+reply("Done.")+ended+idle)}, "Done. false"},
		"when the top comes back after the end": {
			[]step{remark, show(1, output(1, 2)+reply("Done.")+ended+idle), show(2, prompt("go")+reply("Looking.")+tool+output(1, 2)+reply("Done.")+ended+idle)}, "Looking.\n\nDone. false",
		},
		"one that opens as the last ended": {
			[]step{show(1, prompt("go")+tallReply(numbered("a", 1, 4))+busy), show(2, tallReply(numbered("a", 3, 5))+ended+idle)}, numbered("a", 1, 4) + "\n\n" + numbered("a", 3, 5) + " true",
		},
		"but not above too many rows": {
			[]step{altered(2, prompt("go")+reply("Looking.")+tool+reply("Done.")+ended+idle, func(s *verdict.Observation) { s.Transcript[0].Blocks[1].Text = strings.Repeat("\n", 110_000) })},
			"Done. true",
		},
		"when the agent folds them": {
			[]step{
				show(1, prompt("go")+reply("Looking.")+tool+reply("Done.")+busy),
				altered(2, prompt("go")+tool+reply("Done.")+ended+idle, func(s *verdict.Observation) { s.Transcript[0].Blocks[0].Cut = true }),
			},
			"Looking.\n\nDone. false",
		},
		"from an observation with no blocks": {[]step{altered(2, exchange("go", "Done.")+idle, func(s *verdict.Observation) { s.Transcript[0].Blocks = nil })}, "Done. false"},
		"a report fills a gap in the last": {
			[]step{
				show(1, prompt("go")+reply("Looking.")+tool+tallReply(numbered("a", 1, 3))+busy), hook("Stop", "last_assistant_message", numbered("a", 1, 9)),
				show(2, indented(numbered("a", 7, 9))+ended+idle),
			},
			"Looking.\n\n" + numbered("a", 1, 9) + " false",
		},
		"it keeps a remark that says the same": {
			[]step{remark, hook("Stop", "last_assistant_message", "Looking."), show(2, prompt("go")+reply("Looking.")+tool+reply("Looking.")+ended+idle)}, "Looking.\n\nLooking. false",
		},
		"a remark that it quotes is not its start": {
			[]step{
				show(1, prompt("go")+reply("line 2")+busy), hook("Stop", "last_assistant_message", numbered("a", 1, 9)), show(2, indented(numbered("a", 7, 9))+ended+idle),
			},
			numbered("a", 1, 9) + " true",
		},
		"and no other": {
			[]step{remark, hook("Stop", "last_assistant_message", numbered("a", 1, 9)), show(2, indented(numbered("a", 7, 9))+ended+idle)},
			"Looking.\n\n" + numbered("a", 1, 9) + " true",
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				state, _ := newPane(t).play(start).play(test.steps...).Get(id)
				if got := fmt.Sprint(state.Turn.FullResponse, " ", state.Turn.FullResponseTruncated); got != test.want {
					t.Errorf("got %q, want %q", got, test.want)
				}
			})
		})
	}
}

func TestAResponseIsKeptUpToAMebibyte(t *testing.T) {
	for lines, wantCut := range map[int]bool{1000: false, 1100: true, 4400: true} {
		synctest.Test(t, func(t *testing.T) {
			name := strings.Repeat("x", 1000)
			p := newPane(t).play(show(1, banner+idle), show(1, prompt("go")+tallReply(numbered(name, 1, 10))+busy))
			for to := 100; to < lines; to += 100 {
				p.show(1, indented(numbered(name, max(to-105, 2), to))+busy)
			}
			p.show(2, indented(numbered(name, lines-105, lines))+ended+idle)
			turns, _ := p.Turns(id)
			if got, all := turns[0], numbered(name, 1, lines); got.ResponseTruncated != wantCut || got.FullResponseTruncated != wantCut ||
				got.Response != all[max(0, len(all)-1<<20):] || got.ResponseSource != service.ResponseFromScreen {
				t.Errorf("%d lines: %d bytes, cut: %v", lines, len(got.Response), got.ResponseTruncated)
			}
		})
	}
}

func TestAReportSuppliesOnlyTextThatAgreesWithTheScreen(t *testing.T) {
	start, running := show(1, banner+idle), show(1, banner+prompt("where is it")+spinner+busy)
	done := func(frames int) step { return show(frames, banner+exchange("where is it", "In pkg/init.py")+idle) }
	submit := func(prompt, turn string) step {
		return hook("UserPromptSubmit", "prompt", prompt, "session_id", "s", "prompt_id", turn)
	}
	stop := func(text, session, turn string) step {
		return hook("Stop", "last_assistant_message", text, "session_id", session, "prompt_id", turn)
	}
	const exact = "In pkg/__init__.py"
	log, logEnd, cut := numbered("log", 1, 70), promptEnd(numbered("log", 60, 70)), numbered("a", 7, 9)
	hidden := show(1, logEnd+spinner+busy)
	call := hook("PermissionRequest", "tool_name", "Bash", "tool_input", map[string]any{"command": "ls"}, "session_id", "s", "prompt_id", "1")
	// thenLate is a turn that ends so, and a second whose report comes late.
	thenLate := func(end string, reports ...step) []step {
		first := banner + prompt("where is it") + end
		second := first + exchange("go", "Gone.") + idle
		return slices.Concat([]step{start}, reports, []step{show(6, first+idle), show(3, second), stop("_Gone._", "s", "2"), show(1, second)})
	}
	asCodex := func(s *verdict.Observation) { s.Verdict.Agent = verdict.AgentCodex }
	runStories(t, map[string]story{
		"the prompt and the reply":                       {[]step{start, submit("**where** is it", "1"), running, stop(exact, "s", "1"), done(2)}, `success: **where** is it → "` + exact + `"`},
		"it starts and ends no turn":                     {[]step{start, submit("go", "1"), stop("Gone.", "s", "1"), show(2, banner+idle), running, stop(exact, "s", "1"), running}, "running: where is it"},
		"other words are left":                           {[]step{start, running, stop("Somewhere else", "s", "1"), done(9)}, "success: where is it → In pkg/init.py"},
		"so is another conversation":                     {[]step{start, submit("where is it", "1"), running, stop(exact, "nested", "1"), done(9)}, "success: where is it → In pkg/init.py"},
		"and another turn":                               {[]step{start, submit("where is it", "1"), running, stop(exact, "s", "0"), done(9)}, "success: where is it → In pkg/init.py"},
		"and one from long before":                       {[]step{start, stop(exact, "s", "0"), show(12, banner+idle), done(9)}, "success: where is it → In pkg/init.py"},
		"the last that agrees wins":                      {[]step{start, running, stop("In `pkg/init.py`", "s", "1"), stop(exact, "s", "1"), stop("No", "nested", "9"), done(2)}, `success: where is it → "` + exact + `"`},
		"a late one is waited for":                       {[]step{start, submit("where is it", "1"), done(3), stop(exact, "s", "1"), done(1)}, `success: where is it → "` + exact + `"`},
		"also after a turn with only its reply reported": {thenLate(reply("Here.")+ended, stop("Here.", "s", "1")), `success: where is it → "Here."; success: go → "_Gone._"`},
		"or only its prompt":                             {thenLate(reply("Here.")+ended, submit("where is it", "1")), `success: where is it → Here.; success: go → "_Gone._"`},
		"or one that was interrupted":                    {thenLate(interrupted, call), `interrupted: where is it; success: go → "_Gone._"`},
		"but not once the hooks are gone": {
			[]step{start, running, stop("No", "nested", ""), done(5), show(2, banner+exchange("where is it", "In pkg/init.py")+exchange("go", "Gone.")+idle)},
			"success: where is it → In pkg/init.py; success: go → Gone.",
		},
		"another agent's is left": {
			[]step{start, running, func(p pane) {
				_ = p.Report(id, "", []byte(`{"type": "agent-turn-complete", "input-messages": ["where is it"], "last-assistant-message": "`+exact+`"}`))
			}, done(9)},
			"success: where is it → In pkg/init.py",
		},
		"only the last few are kept": {
			slices.Concat([]step{start, running, stop(exact, "s", "")}, slices.Repeat([]step{stop("No", "s", "")}, 32), []step{done(9)}), "success: where is it → In pkg/init.py",
		},
		"and only a few large ones": {
			[]step{start, running, stop(exact, "s", ""), stop(strings.Repeat("-", 4<<20), "s", ""), done(9)}, "success: where is it → In pkg/init.py",
		},
		"a hidden answer needs ids": {[]step{start, submit("where is it", ""), running, stop(exact, "s", ""), hidden}, "unknown: where is it; running:"},
		"and its own":               {[]step{start, submit("where is it", "1"), running, stop(exact, "s", "2"), stop(exact, "nested", "1"), hidden}, "unknown: where is it; running:"},
		"it can have begun on screen": {
			[]step{start, submit("where is it", "1"), stop(exact, "s", "1"), show(1, banner+prompt("where is it")+reply("In pkg")+busy), hidden}, `success: where is it → "` + exact + `"; running:`,
		},
		"or follow a remark": {
			[]step{start, submit("where is it", "1"), stop(exact, "s", "1"), show(1, banner+prompt("where is it")+reply("Looking.")+tool+busy), hidden}, `success: where is it → "` + exact + `"; running:`,
		},
		"another prompt's tells nothing of whose a turn is": {[]step{start, arm("go"), submit("no", "1"), show(9, indented(cut)+ended+idle)}, "armed unknown: go; success:  → …" + cut},
		"the wanted one's outweighs one like it": {
			[]step{start, arm(log), submit(log, "1"), submit("theirs:\n"+log, "1"), show(9, logEnd+reply("Read.")+ended+idle)}, "armed success: log line 1 of the text+ → Read.",
		},
		"it serves one turn only": {
			[]step{start, running, stop(exact, "s", ""), done(2), show(9, banner+strings.Repeat(exchange("where is it", "In pkg/init.py"), 2)+idle)},
			`success: where is it → "` + exact + `"; success: where is it → In pkg/init.py`,
		},
		"and so does a prompt's": {
			[]step{start, submit("**where** is it", "1"), done(6), show(9, banner+strings.Repeat(exchange("where is it", "In pkg/init.py"), 2)+idle)},
			"success: **where** is it → In pkg/init.py; success: where is it → In pkg/init.py",
		},
		"a reply needs no ids": {[]step{start, submit("where is it", "1"), running, stop(exact, "", ""), done(2)}, `success: where is it → "` + exact + `"`},
		"a call is no reply":   {[]step{start, submit("where is it", "1"), running, stop(exact, "s", "1"), call, hidden}, `success: where is it → "` + exact + `"; running:`},
		"and no prompt":        {[]step{start, arm("go"), submit("go", "1"), call, show(9, indented(cut)+ended+idle)}, "armed success: go → …" + cut},
		"nor is the prompt that a late reply names": {
			[]step{altered(2, exchange("go", "Gone.")+idle, asCodex), arm("go"), func(p pane) {
				_ = p.Report(id, "", []byte(`{"type": "agent-turn-complete", "input-messages": ["go"], "last-assistant-message": "Gone."}`))
			}, altered(1, indented(cut)+busy, asCodex)},
			"armed: go",
		},
		"an interrupted turn has no exact reply": {
			[]step{start, running, stop(exact, "s", "1"), show(1, banner+prompt("where is it")+reply("In pkg/init.py")+interrupted+idle)}, "interrupted: where is it → In pkg/init.py",
		},
		"a paste loses its tags": {
			[]step{start, submit("\n\n<pasted_content id=\"7\">\n"+log+"\n</pasted_content id=\"7\">\n", "1"), show(9, logEnd+reply("Read.")+ended+idle)},
			"success: log line 1 of the text+ → Read.",
		},
		"it tells whose a turn is": {[]step{start, arm("go"), submit("go", "1"), show(9, indented(cut)+ended+idle)}, "armed success: go → …" + cut},
		"and whose it is not":      {[]step{start, arm(log), submit("theirs:\n"+log, "1"), show(9, logEnd+reply("Read.")+ended+idle)}, "armed: log line 1 of the text+; success: theirs:+ → Read."},
		"whatever is reported next": {
			[]step{start, arm(log), submit("theirs:\n"+log, "1"), submit("next", "1"), show(9, logEnd+reply("Read.")+ended+idle)}, "armed: log line 1 of the text+; success: theirs:+ → Read.",
		},
		"it has an answer that a tall prompt hid": {
			[]step{start, submit("where is it", "1"), running, submit(log, "1"), stop(exact, "s", "1"), hidden, show(1, promptEnd(numbered("z", 1, 9))+spinner+busy)},
			`success: where is it → "` + exact + `"; unknown: log line 1 of the text+; running:`,
		},
		"unless the screen showed another": {
			[]step{start, submit("where is it", "1"), stop(exact, "s", "1"), show(1, banner+prompt("where is it")+reply("No, wait")+busy), hidden}, "unknown: where is it; running:",
		},
		"the queued prompt's own reply has a new id": {
			[]step{
				start, submit("where is it", "1"), running, submit("go", "1"), stop(exact, "s", "1"), stop("_Gone._", "s", "2"),
				show(2, banner+exchange("where is it", "In pkg/init.py")+exchange("go", "Gone.")+idle),
			},
			`success: where is it → "` + exact + `"; success: go → "_Gone._"`,
		},
	})
}

func TestWhatNoHookSendsIsRefused(t *testing.T) {
	sessions := newRegistry(t)
	for _, sent := range []string{"", "[]", `{"prompt": "go"}`} {
		if err := sessions.Report(id, "", []byte(sent)); !errors.Is(err, registry.ErrNotAReport) {
			t.Errorf("%q: got %v", sent, err)
		}
	}
}

// The top of the frame has been painted with most of the reply, and its bottom still has the prompt from before.
func TestAStillScreenOfEqualRowsDoesNotGrow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rows := strings.TrimSuffix(strings.Repeat("0, 0, 0, 0, 0, 0, 0, 0, 0, 0,\n", 30), "\n")
		p := newPane(t).play(show(2, banner+idle), arm("go"), show(2, prompt("go")+tallReply(rows)+busy),
			show(240, indented(rows)+busy), show(6, indented(rows)+ended+idle))
		if turns, _ := p.Turns(id); strings.Count(turns[0].FullResponse, "\n") > 62 || !turns[0].FullResponseTruncated {
			t.Errorf("got %d bytes, cut: %t", len(turns[0].FullResponse), turns[0].FullResponseTruncated)
		}
	})
}

func TestAReportIsBelievedOnlyAsFarAsItIsTied(t *testing.T) {
	turn := func(drawn string, reports ...step) []step {
		return slices.Concat([]step{show(2, banner+idle), arm("go"), show(1, prompt("go")+spinner+busy)}, reports, []step{show(6, exchange("go", drawn)+idle)})
	}
	submit := func(session string) step {
		return hook("UserPromptSubmit", "session_id", session, "prompt_id", session+"1", "prompt", "go")
	}
	stop := func(session, text string) step {
		return hook("Stop", "session_id", session, "prompt_id", session+"1", "last_assistant_message", text)
	}
	runStories(t, map[string]story{
		"by its ids, however it is drawn": {turn("☑ done ½", submit("a"), stop("a", `- [x] done $\frac{1}{2}$`)), `armed success: go → "- [x] done $\\frac{1}{2}$"`},
		"not with a rival":                {turn("Mine.", submit("a"), submit("b"), stop("a", "Theirs.")), "armed success: go → Mine."},
		"with no prompt, to the dot":      {turn("It is 8.5%", stop("b", "It is 85%")), "armed success: go → It is 8.5%"},
		"and to the word":                 {turn("3 tests failed.", stop("b", "No tests failed.")), "armed success: go → 3 tests failed."},
	})
}

func TestAPostedTornFrameEndsNoTurn(t *testing.T) {
	old := exchange("status", "All good.")
	runStories(t, map[string]story{"with an old turn under the open one": {[]step{
		show(6, old+idle), arm("go"), show(2, old+prompt("go")+spinner+busy), show(1, prompt("go")+reply("Looking.")+old+busy),
		show(8, prompt("go")+reply("Looking.")+tool+reply("Gone.")+ended+idle),
	}, "armed success: go → Gone."}})
}

func TestAHalfPaintedFrameThatRepeatsThePromptEndsNoTurn(t *testing.T) {
	for _, oldEnd := range []string{"", ended} {
		synctest.Test(t, func(t *testing.T) {
			p, earlier := newPane(t), exchange("before", "Earlier.")
			p.show(30, earlier+idle)
			p.arm("go")
			p.show(1, earlier+prompt("go")+spinner+busy)
			p.show(1, earlier+prompt("go")+reply("Most of it.")+oldEnd+prompt("go")+spinner+busy)
			got := p.show(30, earlier+exchange("go", "Most of it.\n\n  And the rest.")+idle).Turn
			if got.Response != "Most of it.\n\nAnd the rest." || got.Source != verdict.SourceExplicitInput {
				t.Errorf("got %+v after %s", got, p.history())
			}
		})
	}
}
