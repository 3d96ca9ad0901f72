package codex_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/corpus"
)

// signals is the rows that mean something where Codex, or another agent, draws them.
var signals = []string{
	"• Working (3s • esc to interrupt)", "◦ Reconnecting... 2/2 (1s • esc to interrupt)", "▸ Worked for 5s • 08:07", "",
	"■ Conversation interrupted", "■ You've hit your usage limit. Try again at 3:00 PM.", "⚠ Selected model is at capacity.",
	"› Ask Codex to do anything", "! ls", "› 1. Yes, proceed (y)", "2. No, and tell Codex what to do differently (esc)",
	"Would you like to run the following command?", "Press enter to confirm or esc to cancel", "Question 1/2", "Implement this plan?",
	"• Queued follow-up inputs", "↳ second task", "esc to interrupt", "tab to queue message", "Plan mode", ">_ OpenAI Codex (v1)",
	"1 background terminal running · /ps to view", "↓ Back to bottom · esc", strings.TrimSpace(rule), "▌ Ask Codex to do anything",
	"❯ 1. Yes", "✻ Pondering… (12s · esc to interrupt)", "┃  Build", "$ ",
}

func someSignals(random *rand.Rand) string {
	rows := []string{"It says:"}
	for range 1 + random.IntN(6) {
		rows = append(rows, signals[random.IntN(len(signals))])
	}
	return strings.Join(rows, "\n")
}

func TestQuotedSignalsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		quote, said := func() string { return someSignals(random) }, someSignals(random)
		turn := oldBanner + prompt(quote()) + tool("cat log", quote()) + reply(said)
		for _, state := range []struct {
			rest   string
			reason verdict.Reason
			result verdict.Result
		}{
			{endRow + emptyBox, verdict.ReasonNone, verdict.ResultSuccessCandidate},
			{rule + "\n" + emptyBox, verdict.ReasonNone, verdict.ResultSuccessCandidate},
			{emptyBox, verdict.ReasonUncertain, verdict.ResultSuccessCandidate},
			{endRow + draft(quote()), verdict.ReasonDraft, verdict.ResultNone},
			{statusRow + emptyBox, verdict.ReasonActive, verdict.ResultNone},
			{"■ Conversation interrupted\n\n" + emptyBox, verdict.ReasonNone, verdict.ResultInterrupted},
			{approval, verdict.ReasonDialog, verdict.ResultNone},
		} {
			v := look(t, turn, state.rest).Verdict
			sameReply := slices.Equal(strings.Fields(v.Turn.Response), strings.Fields(said))
			if v.CannotSendReason != state.reason || v.LastTurn.Result != state.result || !sameReply ||
				v.Background.Running || len(v.Input.Queued) > 0 || v.Dialog != nil && v.Dialog.Subject != "make" {
				t.Fatalf("got %+v\nfor:\n%s", v, turn+state.rest)
			}
		}
	}
}

func styledFrames(tb testing.TB, set string) []corpus.Case {
	tb.Helper()
	return slices.DeleteFunc(recorded(tb, set).Cases, func(c corpus.Case) bool { return c.Capture != corpus.Styled })
}

func onlyCodex(tb testing.TB, frame []byte) verdict.Agent {
	tb.Helper()
	agents, err := detector.ParseAgents("codex")
	if err != nil {
		tb.Fatal(err)
	}
	v, err := detector.Classify(frame, detector.Options{Agents: agents})
	if err != nil {
		tb.Fatal(err)
	}
	return v.Agent
}

func TestOnlyTheLiveProgramIsRead(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	ours, others := styledFrames(t, "codex"), slices.Concat(styledFrames(t, "recorded"), styledFrames(t, "opencode"))
	const shell = "\x1b[0m\n$ clear\n"
	for _, other := range others {
		dead := ours[random.IntN(len(ours))]
		quoted := "● It shows:\n  " + indented(ansi.Strip(string(dead.Frame)))
		for _, above := range []string{"", string(dead.Frame) + shell, quoted} {
			if frame := slices.Concat([]byte(above), other.Frame); onlyCodex(t, frame) == verdict.AgentCodex {
				t.Fatalf("%s is taken for Codex under %s:\n%s", other.Name, dead.Name, frame)
			}
		}
	}
	for _, c := range ours {
		for _, under := range []string{"$ ", "dev@box:~$ ls\n  a\n", "❯ ", ":", "(END)", "~\n~\n", "> "} {
			if frame := slices.Concat(c.Frame, []byte("\x1b[0m\n"+under)); onlyCodex(t, frame) == verdict.AgentCodex {
				t.Fatalf("%s is alive above %q", c.Name, under)
			}
		}
	}
}

func TestWhatRanBeforeChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	before, tried := slices.Concat(styledFrames(t, "codex"), styledFrames(t, "recorded"), styledFrames(t, "opencode")), 0
	for _, c := range styledFrames(t, "codex") {
		if !bytes.Contains(c.Frame, []byte("OpenAI Codex")) || bytes.Contains(c.Frame, []byte("/status")) { // its card has the same words
			continue
		}
		tried++
		older := before[random.IntN(len(before))]
		got := observe(t, slices.Concat(older.Frame, []byte("\x1b[0m\n$ codex\n"), c.Frame), detector.Options{}).Verdict
		if want := observe(t, c.Frame, detector.Options{}).Verdict; !reflect.DeepEqual(got, want) {
			t.Errorf("%s under %s:\n got %+v\nwant %+v", c.Name, older.Name, got, want)
		}
	}
	if tried < 100 {
		t.Errorf("only %d frames show the banner", tried)
	}
}

func TestDamagedFramesGiveSoundVerdicts(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	frames := slices.DeleteFunc(recorded(t, "codex").Cases, func(c corpus.Case) bool { return c.Capture == corpus.Stream })
	for range 6000 {
		rows := strings.Split(string(frames[random.IntN(len(frames))].Frame), "\n")
		for range 1 + random.IntN(4) {
			switch at := random.IntN(len(rows)); random.IntN(6) {
			case 0:
				rows = rows[:at+1]
			case 1:
				rows = rows[at:]
			case 2:
				rows[at] = rows[at][random.IntN(len(rows[at])+1):]
			case 3:
				rows[at] = rows[at][:random.IntN(len(rows[at])+1)]
			default:
				rows = slices.Insert(rows, at, strings.Repeat(" ", random.IntN(4))+signals[random.IntN(len(signals))])
			}
		}
		frame := strings.Join(rows, "\n")
		seen, err := detector.Observe([]byte(frame), detector.Options{Agents: detector.AllAgents(), Explain: true})
		v := &seen.Verdict
		if err != nil || v.Agent != verdict.AgentCodex {
			continue
		}
		if v.CanSend && (v.Turn.Phase != verdict.PhaseReady || seen.BoxText != "") || (v.Dialog != nil) != (v.Turn.Phase == verdict.PhaseBlocked) ||
			!utf8.ValidString(v.Turn.Prompt+v.Turn.Response+v.Turn.StatusText+seen.BoxText) {
			t.Fatalf("got %+v\nfor:\n%s", v, frame)
		}
	}
}
