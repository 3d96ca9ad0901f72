package track_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// altered is frames of a screen as another agent's reader would give them.
func altered(frames int, screen string, alter func(*verdict.Observation)) step {
	return func(p pane) {
		seen := observe(p.t, screen)
		alter(seen)
		for range frames {
			p.post(seen)
		}
	}
}

func disarm(p pane) {
	state, _ := p.Get(id)
	_ = p.Disarm(id, state.Turn.ID)
}

func TestAPromptThatIsPutBack(t *testing.T) {
	old := exchange("go", "Gone.")
	start, running := show(2, banner+old+idle), show(1, banner+old+prompt("again")+spinner+busy)
	log := numbered("log", 1, 70)
	runStories(t, map[string]story{
		"is not answered by its earlier self": {[]step{show(2, old+idle), arm("go"), show(1, old+prompt("go")+spinner+busy), show(9, old+drafting("go"))}, "armed interrupted: go"},
		"may still have its row":              {[]step{start, running, show(1, banner+old+prompt("again")+drafting("again"))}, "interrupted: again"},
		"can be a chip":                       {[]step{start, show(1, promptEnd(numbered("log", 60, 70))+spinner+busy), show(1, banner+old+drafting(chip(69)))}, "interrupted:"},
		"or a chip for a drawn prompt":        {[]step{start, show(1, old+prompt("a\n  b")+spinner+busy), show(1, banner+old+drafting(chip(1)))}, "interrupted: a\nb"},
		"or one that was never drawn":         {[]step{start, arm(""), show(1, banner+old+drafting("hi")), show(1, banner+old+spinner+busy), show(1, banner+old+drafting("hi"))}, "armed interrupted: hi"},
		"or one that is folded anew":          {[]step{start, arm(log), show(1, banner+old+drafting(chip(69))), show(1, banner+old+spinner+busy), show(1, banner+old+drafting(strings.Replace(chip(69), "#1", "#2", 1)))}, "armed interrupted: log line 1 of the text+"},
		"is not another draft":                {[]step{start, running, show(1, banner+old+drafting("other"))}, "running: again"},
		"nor a chip for a short prompt":       {[]step{start, running, show(1, banner+old+drafting(chip(69)))}, "running: again"},
		"nor a draft under a running turn":    {[]step{start, running, show(1, banner+old+prompt("again")+spinner+working("again"))}, "running: again"},
		"nor one under its answer":            {[]step{start, running, show(2, banner+old+exchange("again", "Yes.")+drafting("again"))}, "success: again → Yes."},
	})
}

func TestATranscriptThatGoesAway(t *testing.T) {
	old := banner + exchange("status", "All good.")
	start, asked := show(2, old+idle), old+prompt("go")
	cut := indented(numbered("answer", 1, 4)) + ended
	mayBeScrolled := func(seen *verdict.Observation) { seen.MayBeScrolled = true }
	runStories(t, map[string]story{
		"for a repaint":                                 {[]step{start, arm(""), show(2, banner+idle), show(9, old+idle)}, "armed:"},
		"for one repaint after another":                 {[]step{start, arm(""), show(2, banner+idle), show(1, old+idle), show(2, banner+idle), show(9, old+idle)}, "armed:"},
		"while the agent works":                         {[]step{start, show(1, asked+spinner+busy), show(9, old+busy), show(2, old+exchange("go", "Gone.")+idle)}, "success: go → Gone."},
		"by someone else's /clear":                      {[]step{start, arm("go"), show(9, banner+idle)}, "armed: go"},
		"by a rewind":                                   {[]step{show(2, old+exchange("go", "Gone.")+idle), arm(""), show(9, old+idle)}, "armed:"},
		"under a command that ran":                      {[]step{start, arm("/clear"), show(1, old+prompt("/clear")+spinner+busy), show(4, banner+idle)}, "armed command: /clear"},
		"after a reply with no end row":                 {[]step{start, show(1, asked+reply("Gone.")+idle), show(4, banner+idle)}, "success: go → Gone."},
		"but not one that then went on":                 {[]step{start, show(1, asked+reply("Gone.")+idle), show(1, asked+reply("Gone.")+busy), show(4, banner+idle)}, "unknown: go"},
		"or raised a dialog":                            {[]step{start, show(1, asked+reply("Gone.")+idle), show(1, permission), show(4, banner+idle)}, "unknown: go"},
		"to a new conversation, which does not join it": {[]step{show(1, prompt("go")+spinner+busy), show(2, banner+exchange("other", "Fine.")+idle)}, "unknown: go; success: other → Fine."},
		"by a rewind and another prompt":                {[]step{show(2, old+exchange("go", "Gone.")+idle), show(2, old+exchange("other", "Fine.")+idle)}, "success: other → Fine."},
		"or the same prompt":                            {[]step{show(2, old+exchange("go", "Gone.")+idle), show(1, asked+spinner+busy)}, "running: go"},
		"with another agent":                            {[]step{start, arm("x"), show(1, asked+spinner+busy), altered(1, old+idle, func(s *verdict.Observation) { s.Verdict.Agent = verdict.AgentCodex })}, "armed lost: x; lost: go"},

		"scrolled, with no sign":                           {[]step{start, arm(""), altered(9, exchange("older", "Old.")+idle, mayBeScrolled), show(9, old+idle)}, "armed:"},
		"scrolled to a known turn":                         {[]step{show(2, old+exchange("go", "Gone.")+idle), arm(""), altered(9, old+idle, mayBeScrolled), show(9, old+exchange("go", "Gone.")+idle)}, "armed:"},
		"scrolled under a turn":                            {[]step{start, show(1, asked+spinner+busy), altered(9, exchange("older", "Old.")+busy, mayBeScrolled)}, "running: go"},
		"scrolled to a known reply":                        {[]step{show(2, cut+idle), show(1, cut+prompt("go")+reply("Go")+busy), altered(9, cut+idle, mayBeScrolled)}, "running: go"},
		"scrolled under a turn with no prompt":             {[]step{show(1, indented("a\nb")+busy), altered(9, exchange("older", "Old.")+busy, mayBeScrolled)}, "running:"},
		"scrolled to a blank":                              {[]step{start, show(1, asked+spinner+busy), altered(9, idle, mayBeScrolled)}, "running: go"},
		"scrolled to an earlier answer to the last prompt": {[]step{start, altered(9, exchange("status", "Broken.")+idle, mayBeScrolled)}, ""},
		"not scrolled, with its prompt last": {
			[]step{start, show(1, old+exchange("go", "Gone.")+prompt("go")+spinner+busy), altered(9, old+exchange("go", "Gone.")+idle, mayBeScrolled)}, "success: go → Gone.; unknown: go",
		},
		"not scrolled, once sent": {[]step{start, show(1, old+drafting("go")), altered(2, exchange("go", "Gone.")+idle, mayBeScrolled)}, "success: go → Gone."},
		"not scrolled, a moment after it was sent": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(2, old+idle), altered(2, strings.Replace(cut, "2s", "9s", 1)+idle, mayBeScrolled)},
			"armed success: go → …" + numbered("answer", 1, 4),
		},
		"half scrolled, just after a prompt was sent": {
			[]step{show(2, cut+idle), arm("go"), show(1, cut+drafting("go")), altered(9, indented(numbered("answer", 3, 4))+indented(numbered("answer", 4, 4))+ended+idle, mayBeScrolled)}, "armed: go",
		},
		"scrolled, long after a draft was erased": {
			[]step{start, arm("go"), show(1, old+drafting("go")), altered(9, old+idle, mayBeScrolled), altered(9, cut+idle, mayBeScrolled)}, "armed: go",
		},
		"or just after another was": {
			[]step{start, arm("go"), show(1, old+drafting("other")), altered(2, old+idle, mayBeScrolled), altered(9, cut+idle, mayBeScrolled)}, "armed: go",
		},
		"not scrolled, at work": {[]step{start, altered(1, prompt("go")+spinner+busy, mayBeScrolled)}, "running: go"},
	})
}

func TestAScreenfulOfReply(t *testing.T) {
	text, other := numbered("a", 1, 4), numbered("b", 1, 4)
	first, second := indented(text)+ended, indented(other)+ended
	start, asked := show(2, first+idle), show(1, first+prompt("go")+spinner+busy)
	runStories(t, map[string]story{
		"is new under another duration":           {[]step{start, show(2, strings.Replace(second, "2s", "9s", 1)+idle)}, "success:  → …" + other},
		"or once a prompt was sent":               {[]step{start, show(1, first+drafting("go")), show(2, second+idle)}, "success:  → …" + other},
		"or reported":                             {[]step{start, hook("UserPromptSubmit", "prompt", "go"), show(9, second+idle)}, "success:  → …" + other},
		"or while the agent works":                {[]step{start, show(1, indented(other)+busy)}, "running:"},
		"or under a prompt":                       {[]step{start, show(2, exchange("go", "Gone.")+idle)}, "success: go → Gone."},
		"or after a dialog":                       {[]step{start, show(1, permission), show(2, second+idle)}, "success:  → …" + other},
		"or as the first of a conversation":       {[]step{show(2, banner+idle), show(2, second+idle)}, "success:  → …" + other},
		"is only redrawn if it loses its end row": {[]step{start, show(9, indented(other)+idle)}, ""},
		"or gains one":                            {[]step{show(6, tallReply(text)+idle), show(9, second+idle)}, ""},
		"goes on past a gap, above a new turn": {
			[]step{show(1, indented(text)+busy), show(2, second+exchange("next", "Done.")+idle)}, "success:  → …" + other + "; success: next → Done.",
		},
		"or just after an erased draft":    {[]step{start, arm("go"), show(1, first+drafting("go")), show(1, first+idle), show(9, second+idle)}, "armed: go"},
		"is the same again, by its verb":   {[]step{start, asked, show(2, strings.Replace(first, "Worked", "Baked", 1)+idle)}, "success: go → …" + text},
		"and unknown with the same verb":   {[]step{start, asked, show(9, first+idle)}, "unknown: go"},
		"is no turn's if a draft is there": {[]step{start, asked, show(9, strings.Replace(first, "Worked", "Baked", 1)+drafting("x"))}, "unknown: go"},
		"is not an older turn of which only the end row was seen": {
			[]step{show(2, ended+exchange("status", "Fine.")+idle), show(1, exchange("status", "Fine.")+prompt("go")+spinner+busy), show(9, strings.Replace(second, "Worked", "Baked", 1)+drafting("x"))},
			"success: go → …" + other,
		},
		"is known by a scrap of its end": {[]step{start, arm(""), show(1, first+drafting("x")), show(9, indented("of the text")+ended+idle)}, "armed:"},
		"is not the turn at its stop hooks after a pause": {
			[]step{start, show(1, prompt("go")+reply("Gone.")+closing+busy), pause, show(1, prompt("next")+spinner+busy)}, "unknown: go; running: next",
		},
	})
}

// Such a turn is known by little more than its end row, which the next one can repeat.
func TestAScreenfulAfterATurnWithNoReply(t *testing.T) {
	text := numbered("a", 1, 4)
	old, screenful := prompt("build")+tool+ended, indented(text)+ended
	start, typed := show(2, old+idle), show(1, old+drafting("go"))
	runStories(t, map[string]story{
		"is the sent prompt's":                {[]step{start, arm("go"), typed, show(9, screenful+idle)}, "armed success: go → …" + text},
		"is nobody's if none was sent":        {[]step{start, arm("go"), show(9, screenful+idle)}, "armed: go"},
		"or if a draft may have pushed it up": {[]step{start, arm("go"), typed, show(9, screenful+drafting("x"))}, "armed: go"},
		"or if its start was gone already":    {[]step{show(2, output+ended+idle), arm("go"), show(1, output+ended+drafting("go")), show(9, screenful+idle)}, "armed: go"},
	})
}

func TestAnUndecidedTurn(t *testing.T) {
	old := banner + exchange("status", "All good.")
	start, text := show(2, old+idle), numbered("a", 2, 5)
	unseen, done := show(1, indented(text)+busy), indented(text)+ended
	whole := func(asked string) step { return show(2, old+prompt(asked)+tallReply(numbered("a", 1, 5))+ended+idle) }
	runStories(t, map[string]story{
		"is the armed one once history shows that": {[]step{start, arm("go"), unseen, whole("go")}, "armed success: go → " + numbered("a", 1, 5)},
		"or someone else's":                        {[]step{start, arm("go"), unseen, whole("theirs")}, "armed: go; success: theirs → " + numbered("a", 1, 5)},
		"is not a later turn with a prompt":        {[]step{start, arm("go"), unseen, show(2, exchange("go", "Gone.")+idle)}, "armed unknown: go; unknown:; success: go → Gone."},
		"even if its prompt left the box before a pause": {
			[]step{start, arm("go"), show(1, old+drafting("go")), pause, unseen, whole("go")}, "armed success: go → " + numbered("a", 1, 5),
		},
		"is not decided by more of the same":    {[]step{start, arm(""), pause, unseen, unseen, show(2, done+idle)}, "armed unknown:; success:  → …" + text},
		"nor above a dialog":                    {[]step{show(2, banner+idle), arm(""), show(1, indented(text)+permission)}, "armed:"},
		"ends no claim that is gone":            {[]step{start, arm("go"), unseen, disarm, show(2, exchange("go", "Gone.")+idle)}, "unknown:; success: go → Gone."},
		"gets its record at a disarming":        {[]step{start, arm("go"), unseen, disarm, unseen}, "running:"},
		"is theirs if the armed one follows":    {[]step{start, arm("go"), unseen, show(2, done+exchange("go", "Gone.")+idle)}, "armed success: go → Gone.; success:  → …" + text},
		"or waits in the box":                   {[]step{start, arm("go"), unseen, show(2, done+drafting("go"))}, "armed: go; success:  → …" + text},
		"is theirs while the prompt is queued":  {[]step{start, arm(""), show(1, old+drafting("go")), show(1, indented(text)+queued("go")+busy)}, "armed:; running:"},
		"is judged by the box after its dialog": {[]step{start, arm("go"), show(1, old+drafting("go")), show(1, permission), show(2, done+idle)}, "armed success: go → …" + text},
		"or before it":                          {[]step{start, arm("go"), show(1, old+drafting("go")), show(1, old+idle), show(1, permission)}, "running: go"},
		"but not by another conversation's box": {
			[]step{start, arm("go"), show(1, old+drafting("go")), altered(1, idle, func(s *verdict.Observation) {
				s.Readable = false
				s.Verdict.Surface.Overlay = verdict.OverlaySubagent
			}), show(3, done+drafting("go"))},
			"armed: go; success:  → …" + text,
		},
		"nor by a draft that grows":     {[]step{start, arm("go"), show(1, old+drafting("go")), show(4, old+spinner+working("go on"))}, "armed: go"},
		"nor by a draft that is erased": {[]step{start, arm("go"), show(1, old+drafting("go")), show(9, old+idle)}, "armed: go"},
		"a sent prompt is no proof after a pause": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(1, old+spinner+busy), pause, show(2, done+idle)}, "armed unknown: go; success:  → …" + text,
		},
	})
}

func TestDialogsAndPickers(t *testing.T) {
	old := banner + exchange("status", "All good.")
	start := show(2, old+idle)
	as := func(kind verdict.DialogKind) step {
		return altered(1, permission, func(s *verdict.Observation) { s.Verdict.Dialog.Kind = kind })
	}
	runStories(t, map[string]story{
		"a first frame can be a dialog":           {[]step{show(1, permission), show(2, old+prompt("go")+tool+reply("Made.")+ended+idle)}, "success: go → Made."},
		"a tall dialog has a turn":                {[]step{start, show(1, permission)}, "running:"},
		"a new prompt above one claims":           {[]step{start, arm("go"), show(1, prompt("go")+permission)}, "running: go"},
		"a covered answer is no repeat":           {[]step{start, arm("status"), show(1, old+permission)}, "armed: status"},
		"a limit's menu has none":                 {[]step{start, as(verdict.DialogUsageLimit), as(verdict.DialogOther)}, ""},
		"nor has a sign-in, which is no command":  {[]step{start, arm(""), as(verdict.DialogSetup), show(9, exchange("resumed", "Old.")+idle)}, "armed:"},
		"someone else's picker is not the prompt": {[]step{start, arm("go"), show(1, picker), show(9, exchange("go", "Old.")+idle)}, "armed: go"},
		"any command can open one":                {[]step{start, arm(""), show(1, old+drafting("/model")), show(1, picker), show(1, old+idle)}, "armed command: /model"},
		"even a moment after it has left the box": {
			[]step{start, arm("/model"), show(1, old+drafting("/model")), show(1, old+idle), show(9, picker), show(1, old+idle)}, "armed command: /model",
		},
		"one over a sent prompt is no command": {[]step{start, arm("go"), show(1, old+drafting("go")), show(1, old+spinner+busy), show(1, picker), show(2, old+exchange("go", "Gone.")+idle)}, "armed success: go → Gone."},
		"a command ends at its output":         {[]step{start, arm("/cost"), show(1, old+prompt("/cost")+output+idle)}, "armed command: /cost"},
		"and not before":                       {[]step{start, arm("/cost"), show(2, old+prompt("/cost")+idle)}, "running: /cost"},
		"a prompt does not join a command":     {[]step{start, arm("/cost"), show(1, old+prompt("/cost")+prompt("go")+spinner+busy)}, "armed command: /cost; running: go"},
		"nor an armed one another's turn":      {[]step{start, arm("mine"), show(1, old+prompt("go")+tool+busy), show(1, old+prompt("go")+tool+prompt("mine")+spinner+busy)}, "running: mine; unknown: go"},
		"nor one a turn that has ended":        {[]step{start, show(1, old+prompt("go")+tool+ended+prompt("next")+spinner+busy)}, "unknown: go; running: next"},
		"unless its reader says so": {
			[]step{start, altered(2, old+prompt("go")+reply("One.")+exchange("also", "Both.")+idle, func(s *verdict.Observation) { s.Transcript[3].Joined = true })},
			"success: go → Both.",
		},
		"which needs an open turn":                     {[]step{start, altered(1, old+prompt("go")+spinner+busy, func(s *verdict.Observation) { s.Transcript[2].Joined = true })}, "running: go"},
		"an unarmed command that is work has a record": {[]step{start, show(2, old+exchange("/review", "Fine.")+idle)}, "success: /review → Fine."},
		"a wake-up starts at its first tool":           {[]step{show(6, prompt("go")+reply("Gone.")+idle), show(1, prompt("go")+reply("Gone.")+tool+busy)}, "running:"},
		"a frame of unknown phase ends nothing": {
			[]step{start, altered(9, old+prompt("go")+idle, func(s *verdict.Observation) { s.Verdict.Turn.Phase = verdict.PhaseUnknown })}, "running: go",
		},
		"unless only the end is in doubt": {
			[]step{start, altered(9, old+prompt("go")+reply("Gone.")+idle, func(s *verdict.Observation) {
				s.Verdict.Turn.Phase = verdict.PhaseUnknown
				s.OnlyEndInDoubt = true
			})},
			"success: go → Gone.",
		},
	})
}

func TestAFailedTurnHasItsFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first := banner + prompt("go") + limited
		p := newPane(t).play(show(1, banner+idle))
		before, after := p.show(1, first+idle).Turn, p.show(1, strings.Replace(first, "5am", "9am", 1)+idle).Verdict.LastTurn.Failure
		if before.Failure.Kind != verdict.FailureUsageLimit || before.ResponseSource != "" || after.ResetsAt.Sub(before.Failure.ResetsAt) != 4*time.Hour {
			t.Errorf("got %+v, and then %+v", before, after)
		}
	})
}

func TestOnlyADraftThatStandsStillIsNotSubmitted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t).play(show(1, idle))
		turn := p.arm("")
		for i, test := range []struct {
			shown step
			want  service.WaitEnd
		}{
			{show(12, drafting("g")), service.WaitTimeout}, {show(12, drafting("go")), service.WaitTimeout},
			{show(1, drafting("go")), service.WaitNotSubmitted}, {show(1, viewer), service.WaitTimeout},
			{show(13, drafting("go")), service.WaitNotSubmitted}, {show(20, idle), service.WaitTimeout},
		} {
			if _, end, _ := p.play(test.shown).WaitTurn(t.Context(), id, turn.ID, 0); end != test.want {
				t.Errorf("step %d: got %s", i, end)
			}
		}
	})
}

func TestTurnsThatLookAlike(t *testing.T) {
	old := banner + exchange("status", "All good.")
	start, asked := show(2, old+idle), old+prompt("go")
	repeats := strings.Repeat(exchange("go", "Gone."), 2)
	otherVerbs := func(screen string) string { return strings.ReplaceAll(screen, "Worked", "Baked") }
	text, launched := numbered("a", 5, 9), exchange("count", "Launched.")
	streaming := func(box string) step { return show(1, asked+tallReply(numbered("a", 1, 7))+box) }
	box := func(text string, cut bool) step {
		return altered(1, old+spinner+busy, func(s *verdict.Observation) { s.BoxText, s.BoxCut = text, cut })
	}
	noVerb := func(s *verdict.Observation) { s.Transcript[0].EndVerb = 0 }
	logEnd, lgtm := promptEnd(numbered("log", 60, 70)), reply("LGTM")+ended
	runStories(t, map[string]story{
		"new verbs with nothing sent":   {[]step{show(2, repeats+idle), arm(""), show(9, otherVerbs(repeats)+idle)}, "armed:"},
		"or under another neighbour":    {[]step{start, arm(""), show(1, old+drafting("status")), show(9, otherVerbs(old)+idle)}, "armed:"},
		"a prompt that ends another":    {[]step{show(2, exchange("do not go", "Fine.")+idle), show(2, exchange("go", "Fine.")+idle)}, "success: go → Fine."},
		"a prompt is no wake-up":        {[]step{show(2, launched+idle), show(1, launched+tool+busy), show(2, exchange("go", "Gone.")+idle)}, "unknown:; success: go → Gone."},
		"a reply ends with no end row":  {[]step{start, show(6, asked+reply("Gone.")+prompt("next")+reply("Done.")+idle)}, "success: go → Gone.; success: next → Done."},
		"a scrap of a tool is no turn":  {[]step{start, show(1, asked+spinner+busy), show(2, tool+exchange("go", "Gone.")+idle)}, "success: go → Gone."},
		"an end row alone has no reply": {[]step{start, show(1, asked+reply("Gone.")+busy), show(2, strings.Replace(ended, "2s", "9s", 1)+idle)}, "unknown: go"},
		"a message may only be waiting": {
			[]step{start, show(1, asked+tool+prompt("next")+spinner+busy), show(2, asked+tool+reply("Gone.")+ended+prompt("next")+spinner+busy)}, "success: go → Gone.; running: next",
		},
		"an erased draft parts no reply":   {[]step{start, streaming(working("oops")), show(2, indented(text)+ended+idle)}, "success: go → " + numbered("a", 1, 9)},
		"nor does a pause that rows span":  {[]step{start, streaming(busy), pause, show(2, indented(text)+ended+idle)}, "success: go → " + numbered("a", 1, 9)},
		"a pause counts past a viewer":     {[]step{start, show(1, asked+spinner+busy), pause, show(1, viewer), show(2, indented(text)+ended+idle)}, "unknown: go; success:  → …" + text},
		"a draft that scrolls is not sent": {[]step{start, arm("one two"), box("one two", false), box("two three", true)}, "armed: one two"},
		"nor one that scrolls back":        {[]step{start, arm("one two"), box("two", true), box("one", false)}, "armed: one two"},
		"a message taken back from the queue parts no reply": {
			[]step{start, streaming(queued("next") + busy), show(2, indented(text)+ended+drafting("next"))}, "success: go → " + numbered("a", 1, 9),
		},
		"nor does one that is seen to start": {
			[]step{start, show(1, asked+tallReply(numbered("a", 1, 9))+ended+queued("next")+busy), show(2, indented(text)+ended+exchange("next", "Done.")+idle)},
			"success: go → " + numbered("a", 1, 9) + "; success: next → Done.",
		},
		"a queued prompt can be drawn as the open one": {
			[]step{start, show(1, prompt("go")+spinner+queued("**go**")+busy), show(2, exchange("go", "Second.")+idle)}, "unknown: go; success: go → Second.",
		},
		"an erased draft is not the end of a tall one": {[]step{start, show(1, logEnd+spinner+working("oops")), show(2, logEnd+lgtm+idle)}, "success:  → LGTM"},
		"two repeats at once": {
			[]step{show(2, repeats+idle), show(1, repeats+drafting("go")), show(2, repeats+otherVerbs(repeats)+idle)}, "success: go → Gone.; success: go → Gone.",
		},
		"a repeat that is erased is none": {[]step{show(1, exchange("go", "Gone.")+prompt("go")+spinner+working("go")), show(2, repeats+idle)}, "success: go → Gone."},
		"a verb that goes shows none":     {[]step{show(2, repeats+drafting("go")), altered(9, repeats+idle, noVerb)}, ""},
		"nor one that comes":              {[]step{altered(2, repeats+drafting("go"), noVerb), show(9, repeats+idle)}, ""},
		"a repeat from the queue is no torn frame": {
			[]step{start, show(1, asked+spinner+queued("go")+busy), show(2, old+exchange("go", "Gone.")+prompt("go")+spinner+busy)}, "success: go → Gone.; running: go",
		},
		"nor is one that has ended": {[]step{start, show(1, asked+spinner+busy), show(2, old+repeats+idle)}, "success: go → Gone.; success: go → Gone."},
		"rows that were taken for the armed turn give way to its prompt": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(1, indented(text)+ended+idle), show(2, old+exchange("go", "Gone.")+idle)}, "armed success: go → Gone.",
		},
		"and so do rows that turn out to be under another": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(1, indented(text)+busy), show(2, prompt("before")+tallReply(text)+ended+prompt("go")+reply("Gone.")+ended+idle)},
			"armed success: go → Gone.",
		},
		"unless that was sent again": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(1, indented(text)+busy), show(1, indented(text)+ended+drafting("go")), show(2, exchange("go", "Again.")+idle)},
			"armed success: go → …" + text + "; success: go → Again.",
		},
		"or may have been": {
			[]step{start, arm("go"), show(1, old+drafting("go")), show(1, indented(text)+ended+idle), pause, show(2, exchange("go", "Again.")+idle)},
			"armed success: go → …" + text + "; success: go → Again.",
		},
		"a stale copy in the history is no turn": {
			[]step{start, show(1, asked+reply("Looking.")+busy), show(2, asked+reply("Looking.")+prompt("go")+reply("Looking.")+tool+reply("Gone.")+ended+idle)}, "success: go → Gone.",
		},
		"even with a copy of the end before it": {
			[]step{start, show(1, asked+tool+busy), show(2, asked+tool+ended+prompt("go")+tool+reply("Gone.")+ended+idle)}, "success: go → Gone.",
		},
		"an old reply above a garbled prompt is not the open turn's": {
			[]step{start, show(1, asked+spinner+busy), show(1, reply("All good.")+ended+prompt("g")+spinner+busy)}, "unknown: go; running: g",
		},
		"the same reply above a prompt from the queue is": {
			[]step{start, show(1, asked+spinner+queued("next")+busy), show(1, reply("All good.")+ended+prompt("next")+spinner+busy)}, "success: go → All good.; running: next",
		},
		"a prompt with no words":    {[]step{show(2, exchange("go", "Fine.")+idle), show(2, exchange("?", "Fine.")+idle)}, "success: ? → Fine."},
		"a reply that ends another": {[]step{show(2, exchange("go", "OK")+idle), show(2, exchange("go", "Not OK")+idle)}, "success: go → Not OK"},
		"a wake-up's reply under a prompt": {
			[]step{show(2, launched+reply("Gone.")+ended+idle), show(2, exchange("go", "Gone.")+idle)}, "success: go → Gone.",
		},
		"a prompt is remembered when only its end is left": {
			[]step{show(2, exchange("do not\n  go", "Fine.")+idle), show(2, promptEnd("go")+reply("Fine.")+ended+idle), show(2, exchange("go", "Fine.")+idle)}, "success: go → Fine.",
		},
		"and its end when nothing is": {
			[]step{show(1, logEnd+spinner+busy), show(1, indented(text)+busy), show(2, promptEnd("their prompt")+tallReply(text)+ended+idle)}, "unknown:; success:  → " + text,
		},
		"a tall prompt that comes into view is the same": {
			[]step{show(1, logEnd+spinner+busy), show(2, prompt(strings.ReplaceAll(numbered("log", 1, 70), "\n", "\n  "))+lgtm+idle)}, "success:  → LGTM",
		},
		"so is a turn whose steps unfold": {[]step{show(6, prompt("go")+reply("Gone.")+idle), show(9, prompt("go")+reply("Looking.")+tool+reply("Gone.")+ended+idle)}, ""},
		"a scrap of a tool joins no prompt to the open turn": {
			[]step{start, show(1, asked+spinner+busy), show(2, tool+exchange("other", "Fine.")+idle)}, "unknown: go; success: other → Fine.",
		},
		"its own prompt does":                        {[]step{show(1, prompt("go")+tool+busy), show(2, prompt("go")+tool+exchange("also", "Both.")+idle)}, "success: go → Both."},
		"a joined message with no answer is no turn": {[]step{start, show(1, asked+tool+busy), show(19, asked+tool+prompt("also")+idle)}, "unknown: go"},
		"one with an answer is followed as it streams": {
			[]step{start, show(1, asked+tool+busy), show(1, asked+tool+prompt("also")+tallReply(numbered("a", 1, 7))+busy), show(2, indented(text)+ended+idle)},
			"success: go → " + numbered("a", 1, 9),
		},
		"a wake-up behind a dialog": {
			[]step{show(6, prompt("go")+reply("Gone.")+idle), show(1, permission), show(6, prompt("go")+reply("Gone.")+tool+interrupted+idle)}, "interrupted:",
		},
	})
}

func TestAFinishedTurnThatChanges(t *testing.T) {
	asked := prompt("go")
	changes := func(before, after string) []step { return []step{show(6, before+idle), show(6, after+idle)} }
	grows := func(before, more string) []step { return changes(before, before+more) }
	looked := banner + asked + reply("Looking.") + tool
	runStories(t, map[string]story{
		"by a reply has woken":              {grows(asked+reply("Started."), reply("Built.")), "success:  → Built."},
		"even after a tool":                 {grows(asked+tool, reply("Built.")), "success:  → Built."},
		"or after the word on a command":    {grows("! ls\n"+output+reply("Looking.")+tool+reply("Two files."), reply("Built.")), "success:  → Built."},
		"by an interrupt has not":           {grows(asked+reply("Gone."), interrupted), ""},
		"nor by a redraw of its last reply": {changes(looked+reply("a b c"), looked+reply("a c b")), ""},
		"nor by losing its rows":            {[]step{show(6, asked+tool+idle), show(1, asked+spinner+busy)}, ""},
	})
}
