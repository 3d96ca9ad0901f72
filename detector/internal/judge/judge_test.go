package judge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// scripted is a reader whose blocks hold all of their text in their heads.
type scripted struct {
	Reader
	transcript Transcript
}

func (scripted) Text(b *Block) string            { return b.Head }
func (s scripted) Transcript(*Layout) Transcript { return s.transcript }

var blocksByName = map[string]Block{
	"banner": {Kind: Banner}, "prompt": {Kind: Prompt}, "promptEnd": {Kind: PromptEnd}, "/command": {Kind: Prompt},
	"reply": {Kind: Reply}, "cutReply": {Kind: Reply, Cut: true}, "tool": {Kind: Tool}, "thought": {Kind: Thought},
	"status": {Kind: Status}, "survey": {Kind: Survey}, "notice": {Kind: Notice}, "unknown": {Kind: Unknown},
	"end": {Kind: End, Final: true, Stamp: "2s"}, "goodEnd": {Kind: End, Final: true, Succeeded: true},
	"interrupt": {Kind: Interrupt}, "failure": {Kind: Failure}, "finalFailure": {Kind: Failure, Final: true},
}

// turnOf makes a block of each word, on a row of its own. Its text is its name and its row, from 0.
func turnOf(names string) Turn {
	var blocks []Block
	for row, name := range strings.Fields(names) {
		b := blocksByName[name]
		b.Rows, b.Head = page.Row(row), fmt.Sprint(name, row)
		blocks = append(blocks, b)
	}
	return TurnOf(blocks)
}

const boxRow = 20

// overAnEmptyBox is the layout of a turn, with changes.
func overAnEmptyBox(names string, changes ...func(*Layout)) *Layout {
	l := new(Layout)
	l.Reset(verdict.AgentClaude)
	l.Turn, l.Failures = turnOf(names), new(FailureWords)
	l.Box.Own, l.Box.TextRow, l.Box.Input = true, boxRow, Input(verdict.InputEmpty, "")
	for _, change := range changes {
		change(l)
	}
	return l
}

func withDraft(l *Layout) { l.Box.Input = Input(verdict.InputDraft, "ls") }

func withDialog(kind verdict.DialogKind) func(*Layout) {
	return func(l *Layout) {
		l.Box, l.Dialog.Asks = Box{Input: Input(verdict.InputAbsent, "")}, &verdict.Dialog{Kind: kind}
	}
}

func summary(l *Layout) string {
	v := Verdict(scripted{}, l)
	parts := []string{string(v.Turn.Phase), string(v.CannotSendReason), string(v.LastTurn.Result), v.Turn.Response}
	if v.LastTurn.Failure != nil {
		parts = append(parts, v.LastTurn.Failure.Message)
	}
	if v.Turn.ResponseTruncated {
		parts = append(parts, "cut")
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func TestWhatBlocksAddUpTo(t *testing.T) {
	for blocks, want := range map[string]string{
		"prompt":                               "ready none none",
		"prompt reply notice":                  "ready none success_candidate reply1",
		"cutReply end":                         "ready none success_candidate cutReply0 cut",
		"prompt reply tool":                    "ready none none",
		"prompt reply tool status":             "active active none reply1",
		"prompt status reply":                  "ready none success_candidate reply2",
		"prompt reply status end":              "ready none success_candidate reply1",
		"prompt reply thought":                 "ready none none reply1",
		"prompt tool goodEnd":                  "ready none success_candidate",
		"prompt reply unknown end":             "ready none none reply1",
		"prompt unknown reply":                 "ready none success_candidate reply2",
		"prompt reply survey":                  "ready overlay success_candidate reply1",
		"prompt reply status interrupt":        "ready none interrupted reply1",
		"prompt failure reply":                 "ready none success_candidate reply2",
		"prompt failure interrupt":             "ready none interrupted",
		"prompt failure failure":               "ready none failure failure1",
		"prompt finalFailure failure":          "ready none failure failure2",
		"prompt interrupt failure unknown end": "ready none failure failure2",
	} {
		if got := summary(overAnEmptyBox(blocks)); got != want {
			t.Errorf("%s: got %q, want %q", blocks, got, want)
		}
	}
}

func TestWhatElseTheLayoutChanges(t *testing.T) {
	for name, each := range map[string]struct {
		blocks string
		change func(*Layout)
		want   string
	}{
		"a draft clears a success":      {"reply", withDraft, "ready draft none reply0"},
		"but not a failure":             {"failure", withDraft, "ready draft failure failure0"},
		"a dialog hides the result":     {"reply tool failure", withDialog(verdict.DialogMenu), "blocked dialog none reply0"},
		"but not that of a usage limit": {"failure", withDialog(verdict.DialogUsageLimit), "blocked dialog failure failure0"},
		"a sign of running":             {"reply", func(l *Layout) { l.NoteRunning(true, verdict.SignalTitle, 0) }, "active active none reply0"},
		"a hint proves nothing":         {"", func(l *Layout) { l.NoteHint(true, verdict.SignalBusyHint, 0) }, "ready none none"},
		"a sign that is hidden":         {"reply", func(l *Layout) { l.NoteUnsettled(true, verdict.SignalOutOfView, 0) }, "unknown uncertain none reply0"},
		"another conversation's box":    {"", func(l *Layout) { l.Box.Own = false }, "unknown uncertain none"},
		"no agent":                      {"", func(l *Layout) { l.Reset(verdict.AgentUnknown) }, "unknown no_agent none"},
		"shell mode":                    {"", func(l *Layout) { l.Box.ShellMode = true }, "ready shell_mode none"},
		"a box that takes no text":      {"", func(l *Layout) { l.Box.Disabled = true }, "ready uncertain none"},
		"text of unknown origin":        {"", func(l *Layout) { l.Box.Input.Kind = verdict.InputUnknown }, "ready uncertain none"},
		"an end that is out of view":    {"reply", func(l *Layout) { l.Doubts.EndOutOfView = true }, "ready none none reply0 cut"},
		"the same with no reply":        {"tool", func(l *Layout) { l.Doubts.EndOutOfView = true }, "ready none none"},
		"an agent that marks success":   {"reply", func(l *Layout) { l.Turn.NeedsEnd = true }, "ready none none reply0"},
	} {
		if got := summary(overAnEmptyBox(each.blocks, each.change)); got != each.want {
			t.Errorf("%s: got %q, want %q", name, got, each.want)
		}
	}
}

func TestTheSurface(t *testing.T) {
	for want, l := range map[string]*Layout{
		"yes no yes":              overAnEmptyBox(""),
		"yes yes no":              overAnEmptyBox("status", withDraft),
		"no no no":                overAnEmptyBox("", withDialog(verdict.DialogMenu)),
		"no unknown yes":          overAnEmptyBox("", func(l *Layout) { l.Box.Disabled, l.Box.Input.Kind = true, verdict.InputUnknown }),
		"yes no unknown":          overAnEmptyBox("", func(l *Layout) { l.NoteUnsettled(true, verdict.SignalOutOfView, 0) }),
		"unknown unknown unknown": overAnEmptyBox("", func(l *Layout) { l.Box.Own = false }),
	} {
		if s := Verdict(scripted{}, l).Surface; fmt.Sprint(s.AcceptingInput, " ", s.EditingInput, " ", s.ReadyPosture) != want {
			t.Errorf("got %+v, want %s", s, want)
		}
	}
}

func TestOnlyWhatFitsThePhaseIsGiven(t *testing.T) {
	describe := func(l *Layout) {
		l.StatusText, l.Turn.Continues, l.Doubts.AmbiguousEnd, l.Queued = "Pondering…", true, true, []string{"next"}
	}
	running, over := Verdict(scripted{}, overAnEmptyBox("prompt status", describe)), Verdict(scripted{}, overAnEmptyBox("unknown", describe))
	if want := (verdict.Turn{Phase: verdict.PhaseActive, Activity: verdict.ActivityWorking, StatusText: "Pondering…", Prompt: "prompt0"}); running.Turn != want ||
		len(running.Warnings) > 0 || len(running.Input.Queued) != 1 || running.LastTurn.Source != verdict.SourceNone {
		t.Errorf("while it runs: %+v", running)
	}
	if want := (verdict.Turn{Phase: verdict.PhaseReady, Activity: verdict.ActivityNone, Continues: true}); over.Turn != want || over.CanSend ||
		!slices.Equal(over.Warnings, []verdict.Warning{Warning(verdict.WarningUnrecognizedStatus), Warning(verdict.WarningAmbiguousEnd)}) {
		t.Errorf("once it is over: %+v", over)
	}
	if queued := Verdict(scripted{}, overAnEmptyBox("")).Input.Queued; queued == nil {
		t.Error("an empty queue is null")
	}
}

func TestAnUnfinishedDialogCanOnlyBeDenied(t *testing.T) {
	for _, unfinished := range []bool{false, true} {
		options := []verdict.Option{{Role: verdict.RoleAllowOnce, Keys: []string{"1"}}, {Role: verdict.RoleDeny, Keys: []string{"2"}}, {}}
		got := (&Dialog{Asks: &verdict.Dialog{Options: options}, Unfinished: unfinished}).complete()
		if got.SubjectTruncated != unfinished || got.DetailTruncated != unfinished || (len(options[0].Keys) == 0) != unfinished ||
			len(options[1].Keys) != 1 || options[2].Keys == nil || got.Fingerprint == "" {
			t.Errorf("unfinished is %t: got %+v", unfinished, got)
		}
	}
}

func TestMoveAndPress(t *testing.T) {
	for steps, want := range map[int]string{-2: "Up Up Enter", 0: "Enter", 1: "Down Enter"} {
		if got := strings.Join(MoveAndPress(steps, "Up", "Down", "Enter"), " "); got != want {
			t.Errorf("%d: got %s", steps, got)
		}
	}
}

func TestWakesAt(t *testing.T) {
	for blocks, want := range map[string]int{"prompt reply tool": 3, "reply end notice tool": 3, "end reply end": 1, "reply end notice": 3} {
		if got := WakesAt(turnOf(blocks).Blocks); got != want {
			t.Errorf("%s: got %d", blocks, got)
		}
	}
}

func TestTheEvidenceIsWeighed(t *testing.T) {
	needsEnd := func(l *Layout) { l.Turn.NeedsEnd = true }
	signs := func(l *Layout) {
		l.NoteRunning(true, verdict.SignalTitle, boxRow)
		l.NoteUnsettled(true, verdict.SignalOutOfView, boxRow)
		l.NoteHint(true, verdict.SignalMode, boxRow)
	}
	for want, l := range map[string]*Layout{
		"box! prompt failure? tool reply? reply! end_of_turn": overAnEmptyBox("prompt failure tool reply reply end"),
		"box! reply end_of_turn!":                             overAnEmptyBox("reply goodEnd", needsEnd),
		"box! tool end_of_turn!":                              overAnEmptyBox("tool goodEnd"),
		"box! reply spinner? interrupt!":                      overAnEmptyBox("reply status interrupt", needsEnd),
		"box! box_text! reply":                                overAnEmptyBox("reply", withDraft),
		"box! reply unrecognized_status!":                     overAnEmptyBox("reply unknown"),
		"box! title! mode failure":                            overAnEmptyBox("failure", signs),
		"box! spinner!":                                       overAnEmptyBox("status", func(l *Layout) { l.Turn.Blocks = nil }),
		"overlay! box! spinner!":                              overAnEmptyBox("status survey"),
		"dialog! tool":                                        overAnEmptyBox("tool", withDialog(verdict.DialogPermission)),
	} {
		var got []string
		for _, e := range Explain(scripted{}, l).Evidence {
			got = append(got, string(e.Signal)+map[verdict.Weight]string{verdict.Authoritative: "!", verdict.Stale: "?"}[e.Role])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOlderTurnsAreEvidenceOnlyWhereTheyCouldMislead(t *testing.T) {
	all := turnOf("prompt reply status interrupt failure failure")
	l := overAnEmptyBox("")
	l.Turn = TurnOf(all.Blocks[5:])
	e := Explain(scripted{transcript: Transcript{Turns: []Turn{all}}}, l)
	var stale []int
	for _, each := range e.Evidence {
		if each.Role == verdict.Stale {
			stale = append(stale, each.Row)
		}
	}
	if !slices.Equal(stale, []int{2, 3, 4}) || e.LatestTurn != page.Row(5) {
		t.Errorf("got %+v", e)
	}
}

func TestADialogOutranksASurveyAndHasAListOfOptions(t *testing.T) {
	if v := Verdict(scripted{}, overAnEmptyBox("survey", withDialog(verdict.DialogMenu))); v.Surface.Overlay != verdict.OverlayNone || v.Dialog.Options == nil {
		t.Errorf("got %+v", v)
	}
	help := func(l *Layout) { l.Overlay.Kind = verdict.OverlayHelp }
	if got := Verdict(scripted{}, overAnEmptyBox("survey", help)).Surface.Overlay; got != verdict.OverlayHelp {
		t.Errorf("a survey hides the help: %s", got)
	}
}
