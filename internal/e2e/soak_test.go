//go:build live

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/panesense/panesense/internal/e2e/live"
	"github.com/panesense/panesense/service"
)

// TestLiveSoak holds random conversations with two of each agent in one directory, to meet the screens that nobody
// has thought of. LIVE_ROUNDS is how many turns each pane has.
func TestLiveSoak(t *testing.T) {
	t.Parallel()
	var asked, answered atomic.Int64
	t.Cleanup(func() {
		if t.Logf("%d of %d turns got their exact answer", answered.Load(), asked.Load()); 1000*answered.Load() < 995*asked.Load() {
			t.Error("too few")
		}
	})
	names := slices.Sorted(maps.Keys(everyMake))
	eachMake(t, func(t *testing.T, options live.Options) {
		two := startTwo(t, options)
		s := &soak{t: t, agent: options.Agent, plans: map[string][]live.Reply{}}
		two[0].Respond(s.respond)
		var panes sync.WaitGroup
		for i, pane := range two {
			w := writer{rand.New(rand.NewPCG(live.Seed(), uint64(2*slices.Index(names, path.Base(t.Name()))+i)))} //nolint:gosec // Both are small.
			panes.Go(func() {
				for n := range live.Rounds(4) {
					if asked.Add(1); s.turn(pane, w, fmt.Sprintf("job%dx%d", i, n)) {
						answered.Add(1)
					}
				}
			})
		}
		panes.Wait()
	})
}

// soak is the model of two panes. It knows a prompt by the job that it names.
type soak struct {
	t     *testing.T
	agent live.Agent
	mu    sync.Mutex
	plans map[string][]live.Reply
}

var jobName = regexp.MustCompile(`job\dx\d+p?`)

func (s *soak) plan(job string, replies ...live.Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.plans[job] = append(s.plans[job], replies...)
}

func (s *soak) respond(request live.Request) live.Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	jobs := append([]string{""}, jobName.FindAllString(request.Prompt, -1)...)
	job := jobs[len(jobs)-1]
	if mine := job + "p"; s.plans[mine] != nil && strings.Contains(request.Body, mine) { // some agents hand it over inside a tool's result
		job = mine
	}
	plan := s.plans[job]
	if len(plan) == 0 {
		return live.Say("UNPLANNED")
	}
	s.plans[job] = plan[1:]
	return plan[0]
}

// turn asks, and reports whether that got its exact answer. A success with any other text fails the test.
func (s *soak) turn(pane *live.Pane, w writer, job string) bool {
	resize := func() {
		size := oneOf(w, [2]int{60, 20}, [2]int{80, 24}, [2]int{120, 40}, [2]int{200, 50})
		pane.Resize(size[0], size[1])
	}
	if w.IntN(6) == 0 {
		resize()
	}
	gate, theirs := live.NewGate(), "For the person: "+job
	meanwhile := oneOf(w, nil, nil, nil, resize, func() {
		s.plan(job+"p", live.Say(theirs))
		pane.Submit("and " + job + "p?")
	})
	var commands []string
	if meanwhile != nil {
		s.plan(job, live.Reply{gate, readingTool(s.agent)})
	} else if s.agent != live.Pi {
		commands = make([]string, oneOf(w, 0, 0, 1, 2))
	}
	for i := range commands {
		commands[i] = fmt.Sprintf("touch %s_%d", job, i) + strings.Repeat(oneOf(w, " && echo more words", "\necho a line"), oneOf(w, 0, 0, 3, 30))
		s.plan(job, append(oneOf(w, live.Reply{}, live.Say(w.text(plainWords))), live.Shell(commands[i])))
	}
	want := "Start of " + job + ".\n\n" + w.markdown() + "End."
	s.plan(job, oneOf(w, live.Say(want), live.ByLine(want, 2*time.Millisecond)))
	prompt := "Do " + job + " " + w.text(oneOf(w, plainWords, oddWords))

	done := make(chan live.Response, 1)
	go func() {
		done <- pane.Post("/ask?patient=true&wait="+live.Patience.String(), map[string]any{"prompt": prompt})
	}()
	isOver := func() bool { return len(done) > 0 }
	if meanwhile != nil {
		if pane.Fleet.WaitFor("the model's silence", func() bool { return gate.Reached() || isOver() }); !isOver() {
			meanwhile()
		}
		gate.Open()
	}
	for _, command := range commands {
		quoted, _ := json.Marshal(command[:strings.IndexAny(command+" ", "_")+2])
		open := pane.WaitSession("the command", func(now service.Session) bool {
			return isOver() || now.Verdict.Dialog != nil && bytes.Contains(now.Verdict.Dialog.Input, quoted[:len(quoted)-1])
		})
		if got := postAnswer(pane, open.DialogID, answerFields{"role": "allow_once"}); !isOver() && got.Status != http.StatusOK {
			s.t.Errorf("%s: the answer got %s", job, got)
		}
	}
	got := <-done
	turn := got.Turn()
	if got.Status == http.StatusOK && len(turn.JoinedPrompts) > 0 && turn.Response == theirs {
		want = theirs
	}
	isClaimed := got.Status == http.StatusOK && turn.Result == service.ResultSuccess
	if isClaimed && turn.Response != want {
		s.t.Errorf("%s: %.80q got %.900s, want %.200q", job, prompt, got, want)
	} else if !isClaimed {
		s.t.Logf("%s: %.80q got no answer: %.400s\n%s", job, prompt, got, pane.Screen())
	}
	return isClaimed && turn.Response == want
}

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
