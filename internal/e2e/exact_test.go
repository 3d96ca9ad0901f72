//go:build live

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// everyMake is each agent as people run it, and Claude Code in both of its renderers.
var everyMake = map[string]live.Options{
	"claude-inline":     {Agent: live.Claude, Renderer: live.Inline},
	"claude-fullscreen": {Agent: live.Claude, Renderer: live.Fullscreen},
	"codex":             {Agent: live.Codex, Daemon: true},
	"opencode":          {Agent: live.OpenCode},
	"opencode2":         {Agent: live.OpenCode2},
	"pi":                {Agent: live.Pi},
}

// startTwo runs two agents in one home and one directory.
func startTwo(t *testing.T, options live.Options) []*live.Pane {
	t.Helper()
	if options.Agent == live.OpenCode2 { // its service listens on a port, which sandboxes do not share
		options.Args = []string{"--standalone"}
	}
	first := live.Start(t, options, "--allow-input")
	return []*live.Pane{first, first.StartBeside()}
}

func eachMake(t *testing.T, test func(t *testing.T, options live.Options)) {
	t.Helper()
	for name, options := range everyMake {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, options)
		})
	}
}

// asker asks one pane with the command, and judges what it prints.
type asker struct {
	*live.Pane
	t         *testing.T
	agent     live.Agent
	hasRecord bool
}

// withAndWithoutRecords plays each story in one pane, under a server with no set-up and then under one that reads no record.
func withAndWithoutRecords(t *testing.T, options live.Options, stories ...func(asker)) {
	t.Helper()
	pane := live.Start(t, options, "--allow-input")
	for _, hasRecord := range []bool{true, false} {
		if !hasRecord {
			pane.Fleet.Serve("--allow-input", "--no-records")
		}
		for _, story := range stories {
			story(asker{pane, t, cmp.Or(options.Agent, live.Claude), hasRecord})
		}
	}
}

// start begins an ask, and returns a function that waits for its end.
func (a asker) start(prompt string, flags ...string) func() live.Exit {
	if !a.hasRecord {
		flags = append(flags, "--rendered")
	}
	done := make(chan live.Exit, 1)
	go func() {
		done <- a.Fleet.Run(slices.Concat([]string{"ask", "--patient", "--timeout", live.Patience.String()}, flags, []string{a.ID, prompt})...)
	}()
	return func() live.Exit { return <-done }
}

// expect wants the model's own text. From the screen alone, it takes the same words, or a cut or unknown result.
func (a asker) expect(what string, got live.Exit, want string) {
	a.t.Helper()
	const cut, unknown = 4, 5
	words := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }), "")
	}
	switch {
	case got.Code == 0 && strings.TrimSuffix(got.Stdout, "\n") == want:
	case !a.hasRecord && got.Code == 0 && words(got.Stdout) == words(want):
	case !a.hasRecord && (got.Code == cut || got.Code == unknown && strings.Contains(got.Stderr, "unknown")):
	default:
		a.t.Fatalf("%s, with a record: %t: exit %d with %d bytes, want %d: %.300q\n%s", what, a.hasRecord, got.Code, len(got.Stdout), len(want)+1, got.Stdout, got.Stderr)
	}
}

// expectWhole takes no excuse.
func (a asker) expectWhole(what string, got live.Exit, want string) {
	a.t.Helper()
	if a.expect(what, got, want); got.Code != 0 {
		a.t.Fatalf("%s, with a record: %t: %+v", what, a.hasRecord, got)
	}
}

func TestLiveTheExactAnswerWithNoSetUp(t *testing.T) {
	t.Parallel()
	eachMake(t, func(t *testing.T, options live.Options) {
		withAndWithoutRecords(t, options, askForHardTexts, joinATurn, runOutOfTokens, resizeInMidReply, scrollUpInMidTurn, judgeACall)
	})
}

func askForHardTexts(a asker) {
	for i, want := range []string{
		`{"file": "pkg/__init__.py", "note": "` + strings.Repeat("a long string, ", 20) + `", "rate": "8.5%"}`,
		"| name | value |\n|---|---|\n| one | 1 |\n| two | 2 |",
		numberedLines("burst", 300),
		"- [x] done\n- [ ] left\n\n$$\\frac{a}{b}$$",
	} {
		a.Script(live.Say(want))
		if got := a.start(fmt.Sprint("give me text ", i))(); a.hasRecord || i != 3 {
			a.expect("a hard text", got, want)
		}
	}
	want := map[bool]service.ResponseSource{true: service.ResponseFromAgent, false: service.ResponseFromScreen}[a.hasRecord]
	if got := a.Session().ReplySource; got != want {
		a.t.Errorf("reply_source is %q, want %q", got, want)
	}
}

// readingTool is a call that no agent asks leave for.
func readingTool(agent live.Agent) live.Step {
	readme := live.Project + "/README.md"
	return map[live.Agent]live.Step{
		live.Claude:    live.Tool{Name: "Read", Input: map[string]any{"file_path": readme}},
		live.Codex:     live.Tool{Name: "update_plan", Input: map[string]any{"plan": []any{map[string]any{"step": "look", "status": "in_progress"}}}},
		live.OpenCode:  live.Tool{Name: "read", Input: map[string]any{"filePath": readme}},
		live.OpenCode2: live.Tool{Name: "read", Input: map[string]any{"path": readme}},
		live.Pi:        live.Tool{Name: "read", Input: map[string]any{"path": readme}},
	}[agent]
}

func joinATurn(a asker) {
	const joined, lunch = 7, "may I go to lunch?"
	gate := live.NewGate()
	a.Script(live.Reply{gate, readingTool(a.agent)}, live.Say("Yes, go ahead."))
	end := a.start("is the migration safe?", "--json")
	a.WaitGate(gate)
	a.Submit(lunch)
	time.Sleep(time.Second) // nothing shows that the agent has it in hand
	gate.Open()
	got := end()
	var turn service.Turn
	_ = json.Unmarshal([]byte(got.Stdout), &turn)
	if (got.Code != joined || turn.Response != "Yes, go ahead." || !slices.Equal(turn.JoinedPrompts, []string{lunch})) && (a.hasRecord || got.Code == 0) {
		a.t.Fatalf("a joined prompt, with a record: %t: %+v", a.hasRecord, got)
	}
}

func runOutOfTokens(a asker) {
	const first, second = "The first half, which stops in mid-", "word, and the second."
	sent := len(a.Requests(live.Main))
	a.Respond(live.Always(live.Text(second)))
	defer a.Respond(nil)
	a.Script(live.Reply{live.Text(first), live.MaxTokens})
	got := a.start("write at length")()
	switch wentOn := len(a.Requests(live.Main)) > sent+1; {
	case wentOn:
		a.expect("a reply that was continued", got, first+second)
	case got.Code == 0 && a.hasRecord: // OpenCode draws no sign of it
		a.t.Fatalf("half a reply, with a record: %t: %+v", a.hasRecord, got)
	}
}

func resizeInMidReply(a asker) {
	want := numberedLines("a line that is long enough to be wrapped in a narrow pane, and not in a wide one:", 60)
	a.Resize(70, 32)
	for _, cols := range []int{140, 139} {
		gate := live.NewGate()
		a.Script(live.Reply{live.ByLine(want[:len(want)/2], 10*time.Millisecond), gate, live.ByLine(want[len(want)/2:], 10*time.Millisecond)})
		end := a.start(fmt.Sprint("write at length, for ", cols))
		a.WaitGate(gate)
		a.Resize(cols, 32)
		gate.Open()
		a.expect("a resize", end(), want)
	}
	a.Resize(100, 32)
}

func scrollUpInMidTurn(a asker) {
	if a.Format("alternate_on") != "1" {
		return
	}
	gate := live.NewGate()
	a.Script(live.Reply{gate, live.Text("Seen or not.")})
	end := a.start("answer while I read")
	a.WaitGate(gate)
	a.WaitSession("the turn", func(s service.Session) bool { return s.Turn != nil && s.Turn.State == service.TurnRunning })
	// Just after a submit, one press can leave OpenCode's screen as it was.
	a.PressUntil("PageUp", "the prompt to leave the screen", func() bool { return !a.Shows("answer while I read") })
	gate.Open()
	if a.hasRecord {
		a.expectWhole("a pane that is scrolled up", end(), "Seen or not.")
	}
	a.WaitSession("its end", func(s service.Session) bool { return s.Verdict.Turn.Phase != "active" })
	wantExit(a.t, a.Fleet.Run("dismiss", a.ID), 0, "")
	if a.WaitText("Seen or not."); !a.hasRecord {
		a.expect("a pane that was scrolled up", end(), "Seen or not.")
	}
}

func judgeACall(a asker) {
	if !a.hasRecord || a.agent == live.Pi { // which asks for nothing
		return
	}
	command := "touch a.txt" + strings.Repeat("\necho a line", 60)
	a.Script(live.Reply{live.Text("I will make it."), live.Shell(command)}, live.Reply{live.Shell(command)}, live.Say("Made twice."))
	end := a.start("make it")
	lastID := ""
	for range 2 {
		open := a.WaitSession("the next dialog", func(s service.Session) bool { return s.DialogID != "" && s.DialogID != lastID })
		var input struct{ Command, Cmd string }
		_ = json.Unmarshal(open.Verdict.Dialog.Input, &input)
		if cmp.Or(input.Command, input.Cmd) != command || open.Verdict.Dialog.Directory != live.Project {
			a.t.Fatalf("the dialog has the input %s, in %q", open.Verdict.Dialog.Input, open.Verdict.Dialog.Directory)
		}
		if lastID = open.DialogID; postAnswer(a.Pane, lastID, answerFields{"role": "allow_once"}).Status != 200 {
			a.t.Fatal("its id has expired")
		}
	}
	a.expectWhole("a turn with calls", end(), "Made twice.")
	wantExit(a.t, a.Fleet.Run("reply", "--full", a.ID), 0, "I will make it.\n\nMade twice.\n")
}

func TestLiveAgentsInOneDirectoryGetTheirOwnAnswers(t *testing.T) {
	t.Parallel()
	eachMake(t, func(t *testing.T, options live.Options) {
		if options.Renderer == live.Fullscreen {
			t.Skip("its record is the same")
		}
		panes := startTwo(t, options)
		// Each reply is drawn as the other is, so only the record can tell them apart.
		var mu sync.Mutex
		count, both := 0, live.NewGate()
		panes[0].Respond(func(request live.Request) live.Reply {
			mu.Lock()
			defer mu.Unlock()
			if count++; count == len(panes) {
				both.Open()
			}
			return live.Reply{both, live.Text(fmt.Sprintf("**%s** as request %d.", request.Prompt, count))}
		})
		for round, prompts := range [][]string{{"the same", "the same"}, {"one", "other"}, {"again", "again"}} {
			var callers sync.WaitGroup
			for i, pane := range panes {
				callers.Go(func() {
					turn := postAsk(pane, prompts[i]).Turn()
					isExact := turn.ResponseSource == service.ResponseFromAgent && strings.HasPrefix(turn.Response, "**"+prompts[i]+"**")
					_, number, _ := strings.Cut(turn.Response, " as ")
					if turn.Result != service.ResultSuccess || number == "" || !pane.Shows(number) || !isExact && round > 0 {
						t.Errorf("%q in %s got %+v", prompts[i], pane.ID, turn)
					}
				})
			}
			callers.Wait()
		}
	})
}
