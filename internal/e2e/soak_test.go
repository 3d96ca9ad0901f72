//go:build live

package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// TestLiveSoak holds random conversations with each agent, to meet the screens that nobody has thought of. It takes
// minutes, so it runs only when LIVE_SOAK gives it a seed.
func TestLiveSoak(t *testing.T) {
	seed, err := strconv.ParseUint(os.Getenv("LIVE_SOAK"), 10, 64)
	if err != nil {
		t.Skip("LIVE_SOAK names no seed")
	}
	for i, agent := range live.Agents {
		for k, size := range [][2]int{{60, 20}, {80, 24}, {120, 40}, {200, 50}} {
			t.Run(fmt.Sprint(agent, "-", size[0]), func(t *testing.T) {
				t.Parallel()
				w := writer{rand.New(rand.NewPCG(seed, uint64(10*i+k)))} //nolint:gosec // Both are small.
				options := live.Options{Agent: agent, Cols: size[0], Rows: size[1], Renderer: oneOf(w, live.Inline, live.Fullscreen), Report: w.IntN(2) == 0}
				t.Logf("%s, with hooks: %t", options.Renderer, options.Report)
				pane := live.Start(t, options, "--agents", "all", "--allow-input")
				for n := range 15 {
					soakTurn(t, pane, w, n)
				}
			})
		}
	}
}

// soakTurn asks, approves each command that the turn runs, and checks that the answer is this turn's, and whole or marked as cut.
func soakTurn(t *testing.T, pane *live.Pane, w writer, n int) {
	t.Helper()
	commands := make([]string, oneOf(w, 0, 0, 1, 2))
	for i := range commands {
		commands[i] = fmt.Sprintf("touch f%d_%d", n, i) + strings.Repeat(oneOf(w, " && echo more words", "\necho a line"), oneOf(w, 0, 0, 3, 30))
		pane.Script(append(oneOf(w, live.Reply{}, live.Say(w.text(plainWords))), live.Shell(commands[i])))
	}
	first, last := fmt.Sprintf("Start %d.", n), fmt.Sprintf("End %d.", n)
	pane.Script(live.Say(first + "\n\n" + w.markdown() + last))

	prompt := "Do " + w.text(oneOf(w, plainWords, oddWords))
	got := postAsk(pane, prompt)
	if got.Status != http.StatusOK {
		t.Fatalf("turn %d: %q got %s", n, prompt, got)
	}
	for _, command := range commands {
		open := pane.WaitSession("the command", func(s service.Session) bool {
			dialog := s.Verdict.Dialog
			return dialog != nil && dialog.Subject != "" &&
				(unspaced(dialog.Subject) == unspaced(command) || dialog.SubjectTruncated)
		})
		if got := postAnswer(pane, open.DialogID, answerFields{"role": "allow_once"}); got.Status != http.StatusOK {
			t.Fatalf("turn %d: the answer got %s", n, got)
		}
	}
	turn := pane.WaitTurn(got.Turn().ID)
	if turn.Result != service.ResultSuccess || !strings.HasSuffix(turn.Response, last) || !turn.ResponseTruncated && !strings.HasPrefix(turn.Response, first) {
		t.Fatalf("turn %d: %q got %+v", n, prompt, turn)
	}
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

var (
	plainWords = strings.Fields("fix the parser and run tests")
	// oddWords are Markdown, the agents' own glyphs, and what opens their popups.
	oddWords = strings.Fields("fix the parser and run tests fix the parser and run tests - * + 1. 3) > # ## --- === | a|b ` `code` **bold** _x_ ~~s~~ " +
		`\ [x] [t](http://u.v) ![i](p.png) <http://a.b> <b> &lt; __init__.py 漢字 é 🙂 ↑ ↓ · … ❯ › ● • ─── $HOME @src /tmp/x !now :smile: #12 (y) Yes esc ?`)
)

// writer makes up prompts and replies.
type writer struct{ *rand.Rand }

func oneOf[T any](w writer, choices ...T) T { return choices[w.IntN(len(choices))] }

// text has sizes on both sides of those at which agents wrap, scroll and fold.
func (w writer) text(words []string) string {
	lines := make([]string, oneOf(w, 1, 1, 2, 3, 4, 12, 25, 45))
	longest := min(oneOf(w, 1, 2, 4, 15, 70, 140), 500/len(lines))
	for i := range lines {
		lines[i] = oneOf(w, "", "", "", "", "  ", "\n")
		for range 1 + w.IntN(longest) {
			lines[i] += oneOf(w, words...) + oneOf(w, " ", " ", fmt.Sprint(" ", w.IntN(1000), " "))
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (w writer) markdown() (text string) {
	for range w.IntN(4) {
		text += oneOf(w,
			w.text(plainWords), w.text(oddWords), "## Head", "- "+w.text(plainWords), "| a | b |\n|---|---|\n| one | two words |",
			"```go\nfunc f() {\n\t"+strings.ReplaceAll(w.text(plainWords), "\n", "\n\t")+"\n}\n```",
		) + "\n\n"
	}
	return text
}
