//go:build live

package e2e

import (
	"bufio"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/panesense/panesense/internal/e2e/live"
)

const examples = "../../docs/examples/"

// The exit codes, as the docs give them.
const (
	exitFailure   = 1
	exitDialog    = 3
	exitCut       = 4
	exitNoSuccess = 5
	exitTimeout   = 6
)

func wantExit(t *testing.T, got live.Exit, code int, stdout string) live.Exit {
	t.Helper()
	if got.Code != code || got.Stdout != stdout {
		t.Fatalf("got %+v, want exit %d with %q", got, code, stdout)
	}
	return got
}

// advised is the words of the command that a line of advice gives.
func advised(t *testing.T, exit live.Exit, command string) []string {
	t.Helper()
	for line := range strings.Lines(exit.Stderr) {
		if strings.HasPrefix(line, "  panesense "+command) {
			return strings.Fields(line)[1:]
		}
	}
	t.Fatalf("the advice has no %s: %+v", command, exit)
	return nil
}

func TestLiveCommandsAskRightAfterServeWithNoToken(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t)
	pane := fleet.Start(live.Options{})
	pane.Script(live.Say("All 12 pass."))
	// The README's lines, after the one that builds the program.
	_, lines, _ := strings.Cut(readFile(t, "../../README.md"), "go build -o panesense ./cmd/panesense\n")
	lines, _, _ = strings.Cut(strings.ReplaceAll(lines, "%3", pane.ID), "```")
	cmd := fleet.Command("sh", "-c", `unset PANESENSE_TOKEN PANESENSE_URL; export PANESENSE_LISTEN="unix:$HOME/s"; trap 'kill $!; wait' EXIT; `+lines)
	cmd.Dir = filepath.Dir(fleet.Binary)
	wantExit(t, fleet.Exec(cmd), 0, "All 12 pass.\n")
}

func TestLiveCommandsLeadFromEachOutcomeToTheNext(t *testing.T) {
	t.Parallel()
	live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
		fleet := live.NewFleet(t).Serve("--allow-input")
		pane := fleet.Start(live.Options{Renderer: renderer})

		pane.Script(live.Reply{live.Shell("touch out.txt")}, live.Say("It exists."))
		asked := wantExit(t, fleet.Run("ask", pane.ID, "--", "-create the file"), exitDialog, "")
		answer := advised(t, asked, "answer")
		if listed := fleet.Run("ls"); !strings.Contains(listed.Stdout, answer[2]+"  Bash: touch out.txt") || !strings.Contains(asked.Stderr, "│ touch out.txt") {
			t.Errorf("ls gave %+v, and ask %+v", listed, asked)
		}
		answer[slices.Index(answer, "NUMBER")] = "1"
		wantExit(t, fleet.Run(answer...), 0, "")
		wantExit(t, fleet.Run(advised(t, asked, "wait")...), 0, "It exists.\n")
		wantExit(t, fleet.Run(answer...), exitFailure, "")
		wantExit(t, fleet.Run("interrupt", pane.ID), exitFailure, "")

		gate := live.NewGate()
		pane.Script(live.Reply{live.Text("Thinking.\n"), gate})
		asked = wantExit(t, fleet.Run("ask", "--timeout", "10s", pane.ID, "take your time"), exitTimeout, "")
		pane.WaitGate(gate)
		wantExit(t, fleet.Run(advised(t, asked, "interrupt")...), 0, "")
		wantExit(t, fleet.Run(advised(t, asked, "wait")...), exitNoSuccess, "")

		pane.Script(live.Reply{live.Error{Status: 400}})
		wantExit(t, fleet.Run("ask", pane.ID, "fail"), exitNoSuccess, "")
		wantExit(t, fleet.Run("ask", pane.ID, "/clear"), exitFailure, "")
		wantExit(t, fleet.Run("ask", "--command", pane.ID, "/clear"), 0, "")
	})
}

func TestLiveCommandsWithNoRecordGiveALongReplyWholeOnlyWithHooks(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t).Serve("--allow-input", "--no-records")
	reply := strings.Repeat("see src/__init__.py\n\n", 100) + "The end."
	const prompt = "one line\nand another"
	ask := func(report bool) live.Exit {
		pane := fleet.Start(live.Options{Renderer: live.Fullscreen, Report: report})
		defer pane.Close()
		pane.Script(live.Say(reply))
		cmd := fleet.Command(fleet.Binary, "ask", pane.ID)
		cmd.Stdin = strings.NewReader(prompt + "\n")
		exit := fleet.Exec(cmd)
		if got := pane.Prompts(); !slices.Equal(got, []string{prompt}) {
			t.Errorf("the agent got %q", got)
		}
		return exit
	}
	if got := ask(false); got.Code != exitCut || !strings.HasSuffix(got.Stdout, "The end.\n") {
		t.Errorf("with no hooks: %+v", got)
	}
	wantExit(t, ask(true), 0, reply+"\n")
}

func TestLiveExamplesAsk(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t).Serve("--allow-input")
	pane := fleet.Start(live.Options{})
	for program, script := range map[string]string{"bash": "ask.sh", "python3": "ask.py", "node": "dist/ask.js"} {
		prompt := "{\"from\": \"" + program + "\"}\n日本 & more"
		pane.Script(live.Say("Hello, " + program + "."))
		wantExit(t, fleet.Exec(fleet.Command(program, examples+script, pane.ID, prompt)), 0, "Hello, "+program+".\n")
		if got := pane.Prompts(); got[len(got)-1] != prompt {
			t.Errorf("the agent got %q", got)
		}
	}
}

func TestLiveExampleSupervisesSeveralPanes(t *testing.T) {
	t.Parallel()
	fleet := live.NewFleet(t).Serve("--allow-input")
	unsafe, safe := fleet.Start(live.Options{}), fleet.Start(live.Options{})
	supervisor := fleet.Command("python3", examples+"supervise.py")
	lines := startInGroup(t, supervisor)

	unsafe.Script(live.Reply{live.Shell("go test ./... && touch out.txt")})
	unsafe.Submit("test and touch")
	if line, _ := lines.ReadString('\n'); !strings.Contains(line, "needs a person: 'go test ./... && touch out.txt'") {
		t.Fatalf("it printed %q", line)
	}
	safe.Script(live.Reply{live.Shell("go test ./...")}, live.Say("Tested."))
	turn := safe.Arm("")
	safe.Submit("test")
	safe.WaitHook("PermissionRequest", 1)
	if got := safe.WaitTurn(turn.ID); got.Response != "Tested." {
		t.Errorf("got %+v", got)
	}
	if unsafe.Session().DialogID == "" {
		t.Error("the other command's dialog has closed")
	}
}

// startInGroup runs a program until the test ends, and then ends it with those that it has started.
func startInGroup(t *testing.T, cmd *exec.Cmd) *bufio.Reader {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return bufio.NewReader(out)
}
