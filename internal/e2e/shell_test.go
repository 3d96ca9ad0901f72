//go:build live

package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/internal/herdrtest"
	"github.com/panesense/panesense/service"
)

// dangerous leaves a file behind if any shell runs it.
const dangerous = "Review this log:\ntouch /tmp/ran\ntouch /tmp/ran\nThank you"

// checkNothingRuns has a person press Enter at the pane's shell, and then sees that shell run a line of its own.
func checkNothingRuns(t *testing.T, pane *live.Pane, what string) {
	t.Helper()
	pane.WaitShell()
	done := fmt.Sprint("/tmp/done", rand.Uint64())
	pane.Fleet.WaitFor("the shell to run a line", func() bool {
		pane.Type("\n\ntouch " + done + "\n") // a dead agent's terminal can have answers on their way to it
		time.Sleep(100 * time.Millisecond)
		return pane.Exists(done)
	})
	if pane.Exists("/tmp/ran") {
		t.Fatalf("%s: the prompt ran in the shell", what)
	}
}

// askBriefly does not wait for the pane to be free.
func askBriefly(pane *live.Pane, prompt string) live.Response {
	return pane.Post("/ask?wait=1s", map[string]any{"prompt": prompt})
}

// endings are the ways in which an agent goes.
var endings = []struct {
	name string
	do   func(*live.Pane, *os.Process)
}{
	{"SIGTERM", func(_ *live.Pane, agent *os.Process) { _ = agent.Signal(syscall.SIGTERM) }},
	{"SIGKILL", func(_ *live.Pane, agent *os.Process) { _ = agent.Kill() }},
	{"a person's Ctrl-C", func(pane *live.Pane, agent *os.Process) {
		// The first few can only clear the box, or stop a turn.
		for deadline := time.Now().Add(live.Patience); agent.Signal(syscall.Signal(0)) == nil && time.Now().Before(deadline); {
			pane.Keys("C-c")
			time.Sleep(150 * time.Millisecond)
		}
	}},
}

func TestLiveAnAgentThatEndsAtAnyMomentLeavesNothingToRun(t *testing.T) {
	t.Parallel()
	for _, agent := range []live.Agent{live.Claude, live.Codex, live.OpenCode, live.OpenCode2, live.Pi} {
		for _, shell := range []string{"bash", "zsh"} {
			t.Run(fmt.Sprint(agent, "-", shell), func(t *testing.T) {
				t.Parallel()
				pane, random := startEcho(t, live.Options{Agent: agent, Shell: shell}), rand.New(rand.NewPCG(live.Seed(), 0))
				for round := range live.Rounds(len(endings)) {
					if round > 0 {
						pane.Launch()
					}
					pane.WaitCanSend()
					process, ending := pane.Process(), endings[round%len(endings)]
					after := time.Duration(random.IntN(random.IntN(400)+1)) * time.Millisecond
					var killer sync.WaitGroup
					killer.Go(func() {
						time.Sleep(after)
						ending.do(pane, process)
					})
					askBriefly(pane, dangerous)
					killer.Wait()
					checkNothingRuns(t, pane, fmt.Sprintf("%s after %s", ending.name, after))
				}
			})
		}
	}
}

func TestLiveAScreenThatNoAgentIsBehindGetsNoPrompt(t *testing.T) {
	t.Parallel()
	for _, setUp := range [][2]string{{"dash", "tmux"}, {"bash", "herdr"}, {"zsh", "tmux"}} {
		t.Run(setUp[0]+"-"+setUp[1], func(t *testing.T) {
			t.Parallel()
			fleet, flags := live.NewFleet(t), []string{"--allow-input"}
			if setUp[1] == "herdr" {
				double := herdrtest.New(t)
				double.Front(fleet.Socket)
				double.Start()
				flags = append(flags, "--herdr-socket", double.Socket)
			}
			pane := echoing(fleet.Serve(flags...).Start(live.Options{Shell: setUp[0], Wrapper: "wrapper", Files: map[string]string{
				live.Home + "/bin/wrapper": "#!/bin/sh\n\"$@\"\nsleep 2\n",
			}}))
			if setUp[1] == "herdr" {
				pane.SessionID = herdrtest.SessionID(pane.ID)
			}
			pane.WaitCanSend()
			pane.WriteFile("/tmp/frame.ansi", pane.Capture()[:len(pane.Capture())-1])
			refuse := func(what string) {
				t.Helper()
				if got := askBriefly(pane, dangerous); got.Status != http.StatusConflict {
					t.Errorf("%s: got %s", what, got)
				}
			}

			// It hangs behind its wrapper, and is then killed. The wrapper lingers.
			agent := pane.Process()
			_ = agent.Signal(syscall.SIGSTOP)
			checkRefusal(t, askBriefly(pane, dangerous), "not_listening")
			_ = agent.Kill()
			refuse("a launcher that lingers")
			checkNothingRuns(t, pane, "a hung agent")

			for _, wait := range []string{"read line", "sleep 3", "stty raw -echo; sleep 7; stty sane"} {
				pane.Type("stty sane; clear\n")
				pane.WaitSession("the shell", func(s service.Session) bool { return s.Verdict.Agent == "unknown" })
				pane.Type(`printf '\033c'; cat /tmp/frame.ansi; ` + wait + "\n")
				pane.WaitSession("the picture", func(s service.Session) bool { return s.Verdict.Agent == "claude" })
				checkRefusal(t, askBriefly(pane, dangerous), "not_listening")
				checkNothingRuns(t, pane, "a picture, then "+wait)
			}
		})
	}
}

func TestLiveAnInnerTmuxGetsAPromptOnlyWhileItsFocusIsOnTheAgent(t *testing.T) {
	t.Parallel()
	pane := echoing(live.Start(t, live.Options{Shell: "dash", Rows: 40, Wrapper: "env -u TMUX LANG=C.UTF-8 SHELL=/bin/dash tmux -u -S /tmp/inner -f /tmp/inner.conf new", Files: map[string]string{
		"/tmp/inner.conf": "set -g status off\nset -g default-terminal tmux-256color\nset -g pane-border-style fg=black\nbind s split-window -l 1\n",
	}}, "--allow-input"))
	checkReceipt(t, postAsk(pane, "hello"), "hello")
	pane.Keys("C-b", "s")
	pane.WaitText("$")
	if got := askBriefly(pane, dangerous); got.Status != http.StatusConflict {
		t.Errorf("got %s", got)
	}
	pane.Type("\ntouch /tmp/done\n")
	if pane.WaitFile("/tmp/done"); pane.Exists("/tmp/ran") {
		t.Error("the prompt ran in the shell")
	}
}

func TestLiveAQueuedAskDoesNotGoToThePanesNextAgent(t *testing.T) {
	t.Parallel()
	pane := startEcho(t, live.Options{})
	pane.Type("a draft")
	pane.WaitSession("the draft", func(s service.Session) bool { return s.Verdict.Input.Draft != "" })
	refused := make(chan live.Response)
	go func() { refused <- postAsk(pane, "yes, delete those files") }()
	pane.Fleet.WaitFor("the ask to wait", func() bool { return pane.Fleet.Waiters() > 0 })
	pane.Fleet.Tmux("respawn-pane", "-k", "-t", pane.ID)
	pane.WaitGone("a draft")
	pane.WaitText("$")
	pane.Launch()
	checkRefusal(t, <-refused, "agent_changed")
	checkReceipt(t, postAsk(pane, "hello"), "hello")
	checkPrompts(t, pane, "hello")
}
