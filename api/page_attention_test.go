package api_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/browser"
)

func TestRepliesThatCameWhileAwayStandOutUntilSeen(t *testing.T) {
	s := newSite(t, api.Config{})
	for i := range 9 {
		s.post(fmt.Sprint("worker-", i), idle, busy)
		if i%3 != 0 {
			s.post(fmt.Sprint("worker-", i), done)
		}
	}
	s.visit("/#pane/worker-0")
	s.Shows("#pane-standing", "Working")
	s.OpenAnother("about:blank")
	s.Expect("document.hidden")
	for i := 0; i < 9; i += 3 {
		s.post(fmt.Sprint("worker-", i), done)
	}
	s.Expect(`document.title === "3 new · panesense"`)

	const unread = `$$(".tile.unread").map(({ dataset }) => dataset.key).join()`
	s.Front()
	s.Expect(`document.title === "2 new · panesense"`) // the open one has now been seen
	s.Type(kb.Escape)
	s.reload()
	s.Expect(unread + ` === "worker-3,worker-6"`)
	s.fitsEveryScreen("unread")
	session, _ := s.sessions.Get("worker-3")
	s.Expect(fmt.Sprint(`Date.parse($(".tile.unread .age").dateTime) === `, session.Turn.FinishedAt.UnixMilli()))
	s.open("worker-3")
	s.Shows("#next", "Next new reply")
	s.Type(kb.Escape)
	s.Expect(unread + ` === "worker-6"`)
	s.Click("#read-all", "")
	s.Expect(unread + ` === "" && document.title === "panesense"`)
}

func TestThePageAndTheServerAgreeOnWhoNeedsSomeone(t *testing.T) {
	s := newSite(t, api.Config{})
	draft := strings.Replace(idle, "❯ ", "❯ and the docs", 1)
	s.post("asks", sample(t, "permission"))
	s.post("draft", draft)
	s.post("failed-under-a-viewer", sample(t, "limit"), s.recorded("viewers-a-transcript"))
	s.post("interrupted", idle, busy, interrupted)
	s.post("streams-with-a-draft", sample(t, "streaming"))
	s.post("typed-by-a-client", idle)
	s.do("POST /sessions/typed-by-a-client/turns", "").has(201)
	s.post("typed-by-a-client", draft)
	s.visit("/")
	s.Expect(`$$(".tile").length === 6`)
	s.Until("the cards are those of the sessions with attention", func() bool {
		var want []string
		for _, session := range s.sessions.List() {
			if session.Attention != nil {
				want = append(want, session.ID)
			}
		}
		return len(want) >= 4 && browser.Eval[string](s.Tab, `$$(".card").map(({ dataset }) => dataset.key).sort().join()`) == strings.Join(want, ",")
	})
}

func TestDismissLastsUntilTheNextNeed(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", idle, busy, interrupted)
	s.visit("/")
	s.Click(".card button", "Dismiss")
	s.reload()
	s.Shows(".tile.unknown", "Interrupted")
	s.Shows("#needed", "No pane is waiting")
	s.post("a", sample(t, "limit"))
	s.Shows(".card", "usage limit")
}

func TestAFailedPaneWhoseFramesStopIsStale(t *testing.T) {
	s := newSite(t, api.Config{})
	pane := s.watch(sample(t, "limit"), nil)
	s.visit("/")
	s.Shows(".card", "usage limit", "will go on by itself")
	pane.fail(errors.New("no server is running"))
	s.Shows(".card", "Out of sight", "Its screen has stopped arriving", "resets")
	s.Lacks("#fleet", "will go on by itself")
}

func TestNamesThatDifferOnlyAtTheirEndCanBeToldApart(t *testing.T) {
	s := newSite(t, api.Config{})
	for i := range 30 {
		s.post(fmt.Sprint("storefront-checkout-redesign-worktree-", i), idle)
	}
	s.visit("/")
	s.Expect(`$$(".tile .head").every((head) => head.scrollWidth > head.clientWidth) && new Set($$(".tile .tail")
		.filter((tail) => tail.getBoundingClientRect().right <= tail.closest("h3").getBoundingClientRect().right + 1)
		.map((tail) => tail.innerText)).size === 30`)
	s.fitsEveryScreen("names")
}
