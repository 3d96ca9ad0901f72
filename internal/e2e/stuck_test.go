//go:build live

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// onePixel is an image that agents take for one.
const onePixel = "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"

func TestLiveNoOrdinaryActLeavesAPaneStuck(t *testing.T) {
	t.Parallel()
	for agent, commands := range map[live.Agent][]string{
		live.Claude:   {"/model", "/cost", "/help", "/config"},
		live.Codex:    {"/model", "/side", "/new", "/status"},
		live.OpenCode: {"/models", "/help"},
	} {
		t.Run(string(agent), func(t *testing.T) {
			t.Parallel()
			pane := startEcho(t, live.Options{Agent: agent, Files: map[string]string{"/tmp/shot.gif": onePixel}})
			for i, prompt := range []string{
				"/tmp/shot.gif", "Look at\n/tmp/shot.gif\nand tell me", "a long one\n\n/tmp/shot.gif\n" + numberedLines("log", 40),
				"from \u200eleft\u202a to right\u202c", "new: 🫩 and 🫆 here", "/srv/app/main.go:12: is wrong", "// is this needed?",
			} {
				before := len(pane.Requests(live.Main))
				got := postAsk(pane, prompt)
				if got.Status != http.StatusOK || got.Turn().Result != service.ResultSuccess || got.Turn().ResponseSource != service.ResponseFromAgent {
					t.Fatalf("prompt %d, %.40q, got %s", i, prompt, got)
				}
				if sent := pane.Requests(live.Main)[before].Prompt; unmarked(sent) != unmarked(prompt) {
					t.Errorf("%.60q arrived as %.60q", prompt, sent)
				}
			}
			for _, command := range commands {
				if got := pane.Post("/ask?command=true&wait=3s", command); got.Status != http.StatusOK {
					t.Fatalf("%s got %s", command, got)
				}
				wantExit(t, pane.Fleet.Run("dismiss", pane.ID), 0, "")
				checkReceipt(t, postAsk(pane, "after "+command[1:]), "after "+command[1:])
			}
			if agent != live.OpenCode { // whose picker has no options but by a search
				pane.Post("/ask?command=true&wait=3s", "/model")
				answerNext(t, pane, answerFields{"options": []int{2}})
				wantExit(t, pane.Fleet.Run("dismiss", pane.ID), 0, "") // Codex goes on to another menu
			}
			if exit := pane.Fleet.Run("ask", "--command", "--timeout", "8s", pane.ID, "/exit"); exit.Code != 0 {
				t.Errorf("/exit gave %+v", exit)
			}
		})
	}
}

// unmarked drops the direction marks, which Claude Code does not take.
func unmarked(text string) string {
	return strings.TrimSpace(strings.NewReplacer("\u200e", "", "\u202a", "", "\u202c", "").Replace(text))
}

func TestLiveAQuestionIsAnsweredFromWhereverThePointerIs(t *testing.T) {
	t.Parallel()
	pane := live.Start(t, live.Options{Args: []string{"--permission-mode", "plan"}}, "--allow-input")
	ask := func(multiSelect bool) string {
		question := live.Tool{Name: "AskUserQuestion", Input: map[string]any{"questions": []any{questionOf("Which one?", multiSelect, "Red", "Green")}}}
		pane.Script(live.Reply{question}, live.Say("Noted."))
		return askUpToDialog(t, pane, "ask me")
	}
	turn := ask(false)
	pane.PressUntil("Down", "the pointer on the text row", func() bool { return pane.Session().Verdict.Dialog.Selected == 3 })
	answerNext(t, pane, answerFields{"options": []int{2}})
	if wantWholeReply(t, pane.WaitTurn(turn), "Noted."); !strings.Contains(pane.WaitRequest(live.Main, 2).Body, `=\"Green\"`) {
		t.Error("the model did not get that answer")
	}
	turn = ask(true)
	answerNext(t, pane, answerFields{"options": []int{1, 2}})
	wantWholeReply(t, pane.WaitTurn(turn), "Noted.")
}

func TestLiveAnAskAsCodexStartsInANewFolderWaitsAtItsTrustDialog(t *testing.T) {
	t.Parallel()
	pane := echoing(live.Start(t, live.Options{Agent: live.Codex, NoWait: true, Wrapper: "mkdir /tmp/new; cd /tmp/new; git init -q;"}, "--allow-input"))
	out := startInGroup(t, pane.Fleet.Command("sh", "-c", `panesense ask "$0" hello 2>&1`, pane.ID))
	for said := ""; !strings.Contains(strings.ToLower(said), "trust"); {
		var err error
		if said, err = out.ReadString('\n'); err != nil {
			t.Fatal("it has ended with no word of the dialog")
		}
	}
	answerNext(t, pane, answerFields{"options": []int{1}})
	if rest, _ := io.ReadAll(out); !strings.HasSuffix(string(rest), receiptFor("hello")+"\n") {
		t.Errorf("it went on with %q", rest)
	}
}

func TestLiveTwoServersTakeTurns(t *testing.T) {
	t.Parallel()
	pane := startEcho(t, live.Options{})
	other := serveRelease(t, pane.Fleet, pane.Fleet.Binary, "--allow-input", "--state-dir", t.TempDir())
	for round := range 6 {
		var callers sync.WaitGroup
		for _, url := range []string{pane.Fleet.URL(), other} {
			callers.Go(func() {
				prompt := fmt.Sprint("round ", round, " at ", url)
				if exit := pane.Fleet.Run("ask", "--url", url, pane.ID, prompt); exit.Code != 0 || exit.Stdout != receiptFor(prompt)+"\n" {
					t.Errorf("%s: %+v", prompt, exit)
				}
			})
		}
		callers.Wait()
	}
	if pane.WaitCanSend(); len(pane.Prompts()) != 12 {
		t.Errorf("the agent took %q", pane.Prompts())
	}
}

func TestLiveAnAskThatTmuxHasStalledRunsWhenItIsRetried(t *testing.T) {
	t.Parallel()
	pane := startEcho(t, live.Options{})
	tmux := pane.Fleet.TmuxProcess()
	_ = tmux.Signal(syscall.SIGSTOP)
	first := pane.Post("/ask?wait=1s", "deploy", "Idempotency-Key", "k")
	_ = tmux.Signal(syscall.SIGCONT)
	checkRefusal(t, first, "stale")
	checkReceipt(t, postAsk(pane, "deploy", "Idempotency-Key", "k"), "deploy")
	checkPrompts(t, pane, "deploy")
}

func TestLiveAServerThatIsKilledAtAnyMomentRunsNoJobTwice(t *testing.T) {
	t.Parallel()
	for _, agent := range live.Agents {
		t.Run(string(agent), func(t *testing.T) {
			t.Parallel()
			pane := live.Start(t, live.Options{Agent: agent, Daemon: true}, "--allow-input")
			pane.Respond(func(request live.Request) live.Reply {
				return live.Reply{live.Pause(time.Second), live.Text(receiptFor(request.Prompt))}
			})
			// Each is a step of the ask, by what the pane shows of it.
			steps := []func(prompt string) bool{
				func(string) bool { return true },
				func(string) bool { return pane.Box() == "_" },
				func(prompt string) bool { return pane.Shows(prompt) },
				func(prompt string) bool { return timesSent(pane, prompt) > 0 },
				func(prompt string) bool { return pane.Shows(receiptFor(prompt)) },
			}
			checkReceipt(t, postAsk(pane, "hello"), "hello")
			for i, isReached := range steps {
				prompt := fmt.Sprint("run job ", i)
				ask := func() live.Exit { return pane.Fleet.Run("ask", "--idempotency-key", prompt, pane.ID, prompt) }
				var first sync.WaitGroup
				first.Go(func() { ask() })
				for deadline := time.Now().Add(3 * time.Second); !isReached(prompt) && time.Now().Before(deadline); {
					time.Sleep(time.Millisecond)
				}
				_ = pane.Fleet.ServerProcess().Kill()
				first.Wait()
				pane.Fleet.Serve("--allow-input")
				again := ask()
				if sent := timesSent(pane, prompt); sent > 1 || sent == 1 && again.Stdout != receiptFor(prompt)+"\n" || sent == 0 && again.Code == 0 {
					t.Fatalf("step %d: it was sent %d times, and the retry gave %+v", i, sent, again)
				}
				draft := pane.Session().Verdict.Input.Draft
				if got := pane.Post("/dismiss", map[string]any{"draft": draft}); got.Status != http.StatusOK {
					t.Fatalf("step %d left %q: %s", i, draft, got)
				}
				pane.WaitCanSend()
			}
		})
	}
}

func TestLiveAWaitForATurnFromBeforeARestartEndsWhenItsPaneCloses(t *testing.T) {
	t.Parallel()
	pane, gate := live.Start(t, live.Options{}, "--allow-input"), live.NewGate()
	pane.Script(live.Reply{gate, live.Text("Deployed.")})
	pane.WaitCanSend()
	turn := pane.Post("/ask?wait=5s", "deploy").Turn()
	pane.WaitGate(gate)
	_ = pane.Fleet.ServerProcess().Kill()
	pane.Fleet.Serve("--allow-input")
	pane.WaitSession("the record", func(s service.Session) bool { return s.ReplySource == service.ResponseFromAgent })
	if got := pane.Get("/turns/" + turn.ID); got.Turn().State != service.TurnRunning {
		t.Fatalf("after the restart: %s", got)
	}
	var waiter sync.WaitGroup
	waiter.Go(func() {
		if got := pane.Get("/turns/" + turn.ID + "?wait=" + live.Patience.String()); got.Turn().Result != service.ResultUnknown {
			t.Errorf("got %s, want unknown", got)
		}
	})
	time.Sleep(time.Second) // for the wait to begin, though it ends alike if it is late
	pane.Close()
	waiter.Wait()
}

func timesSent(pane *live.Pane, prompt string) (count int) {
	for _, request := range pane.Requests(live.Main) {
		if strings.TrimSpace(request.Prompt) == prompt {
			count++
		}
	}
	return count
}
