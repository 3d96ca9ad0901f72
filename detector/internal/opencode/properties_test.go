package opencode_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/corpus"
)

// styled is the recorded screens that show their agent.
func styled(t *testing.T, sets ...string) (cases []corpus.Case) {
	t.Helper()
	for _, name := range sets {
		cases = append(cases, load(t, name).Cases...)
	}
	return slices.DeleteFunc(cases, func(c corpus.Case) bool { return c.Capture != corpus.Styled || c.Expect["agent"] == "unknown" })
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func plainText(c corpus.Case) string { return strings.Trim(ansi.Strip(string(c.Frame)), " \n") }

func TestAQuotedScreenChangesNothing(t *testing.T) {
	random, quotes := rand.New(rand.NewPCG(1, 2)), styled(t, "opencode/1.19.5", "recorded/2.1.358", "codex")
	for range 1500 {
		c := pick(random, quotes)
		quote := "It shows:\n" + plainText(c) + "\nand no more."
		turn := pick(random, []string{
			prompt(quote) + reply("Yes."), prompt("look") + reply(quote), prompt("look") + output(quote) + reply("Yes."),
		})
		for _, each := range []struct {
			rest   string
			reason verdict.Reason
			result verdict.Result
		}{
			{end(" · 1.5s") + box("") + idle, verdict.ReasonNone, verdict.ResultSuccessCandidate},
			{end(" · interrupted") + box(quote) + idle, verdict.ReasonDraft, verdict.ResultInterrupted},
			{failure(quote) + end("") + box("") + idle, verdict.ReasonNone, verdict.ResultFailure},
			{end("") + box("") + busy, verdict.ReasonActive, verdict.ResultNone},
			{end("") + permission(quote), verdict.ReasonDialog, verdict.ResultNone},
		} {
			v := observe(t, turn+each.rest, everyAgent).Verdict
			if v.Agent != verdict.AgentOpenCode || v.CannotSendReason != each.reason || v.LastTurn.Result != each.result {
				t.Fatalf("quoting %s: %s, %s, %s in:\n%s", c.Name, v.Agent, v.CannotSendReason, v.LastTurn.Result, ansi.Strip(turn+each.rest))
			}
		}
	}
}

func TestOnlyTheLowestProgramIsLive(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	own, others := styled(t, "opencode"), styled(t, "recorded/2.1.358", "codex")
	for range 1000 {
		c, other := pick(random, own), pick(random, others)
		left := pick(random, []string{string(c.Frame) + "\x1b[0m", prefixed("  ", plainText(c))})
		under := pick(random, []string{string(other.Frame), string(other.Frame), "dev@box:~$ ", ":", "(END)", "~\n~\n-- INSERT --", "\n      12,1     Top"})
		if v := observe(t, left+under, everyAgent).Verdict; v.Agent == verdict.AgentOpenCode {
			t.Fatalf("%s is read over:\n%s", c.Name, ansi.Strip(under))
		}
		// Its own screen reads the same under the history of a pane in which another agent ran.
		history := string(other.Frame) + "\x1b[0m$ opencode\n"
		if faults := c.Expect.Judge(observe(t, history+string(c.Frame), everyAgent).Verdict); len(faults) > 0 && !strings.HasSuffix(c.Name, unsettled) {
			t.Fatalf("%s under %s: %v", c.Name, other.Name, faults)
		}
	}
}

// A capture can catch a redraw half done, or lose rows on its way.
func TestADamagedBusyScreenIsNeverFree(t *testing.T) {
	random, cases := rand.New(rand.NewPCG(5, 6)), styled(t, "opencode")
	explain := everyAgent
	explain.Explain = true
	for i := range 6000 {
		c := pick(random, cases)
		rows := strings.Split(strings.TrimRight(string(c.Frame), "\n"), "\n")
		if i%2 == 0 {
			rows = strings.Split(plainText(c), "\n")
		}
		for range 1 + random.IntN(3) {
			at := random.IntN(len(rows))
			switch random.IntN(4) {
			case 0:
				rows = rows[at:]
			case 1:
				rows = rows[:at+1]
			case 2:
				rows[at] = ""
			case 3:
				rows[at] = ansi.Truncate(rows[at], random.IntN(12), "")
			}
		}
		seen, err := detector.Observe([]byte(strings.Join(rows, "\n")), explain)
		if v := &seen.Verdict; err == nil && v.Agent == verdict.AgentOpenCode && v.CanSend && c.Expect["turn.phase"] == "active" {
			t.Fatalf("%s can be sent to as:\n%s", c.Name, ansi.Strip(strings.Join(rows, "\n")))
		}
	}
}
