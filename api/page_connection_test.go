package api_test

import (
	"fmt"
	"testing"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/browser"
)

func TestAHungServerIsNoticedWhereverTheReaderIs(t *testing.T) {
	s := newSite(t, api.Config{})
	for i := range 20 {
		s.post(fmt.Sprint("worker-", i), done)
	}
	s.visit("/")
	s.Locate(".tile", "worker-19")
	s.Expect(`(window.place = scrollY) > 0 && (window.tile = $(".tile"))`)
	resume := s.hang("") // the stream stays open, and says nothing
	s.Shows("#trouble", "The server is not answering. What you see may be out of date.")
	s.Expect(`inSight($("#trouble")) && inSight($("#connection", "Not connected"))`)
	s.Save("hung")
	resume()
	s.Shows("#connection", "Live")
	s.Expect(`!$("#trouble") && scrollY === place && tile.isConnected`)
	s.sessions.Close()
	s.Shows("#trouble", "Trying again")
}

func TestThePageAsksForTheToken(t *testing.T) {
	s := newSite(t, api.Config{Token: "sesame"})
	s.post("a", done)
	s.Open(s.address)
	s.Shows("#sign-in", "panesense token")
	s.Type("wrong\r")
	s.Shows("#refused", "refused")
	s.fitsEveryScreen("token")
	s.Type("sesame\r")
	s.Shows(".tile", "A secret.")
}

func TestAfterARestartATurnsOutcomeIsNotKnown(t *testing.T) {
	s := newSite(t, api.Config{Token: "sesame"})
	s.post("gone", idle, busy)
	s.post("back", idle, busy)
	s.visit("/")
	s.Expect(`$$(".tile.active").length === 2`)

	s.start(api.Config{Token: "new"})
	s.post("back", done)
	s.Shows("#sign-in", "It may have restarted with a new one")
	s.Expect(`!$("#trouble") && document.activeElement.id === "token"`)
	s.Save("new-token")
	s.Type("new\r")
	s.Shows(".tile.unknown", "Outcome not known")
	s.Shows(".tile.ready", "A secret.")
	s.Lacks(".card, .failed", "")
	s.open("gone")
	s.Lacks("#pane", "Running")
	s.Click("#pane button", "Dismiss")
	s.Shows("#pane", "There is no such pane")
}

func TestAPaneThatClosedOutOfSightShowsHowItsTurnEnded(t *testing.T) {
	for ending, want := range map[string]string{"well": `$(".tile.unknown", "Its turn came to an end") && !$(".card")`, "not at all": `$(".card", "Closed mid-turn")`} {
		t.Run(ending, func(t *testing.T) {
			s := newSite(t, api.Config{})
			pane := s.watch(busy, nil)
			s.visit("/")
			s.Shows(".tile", "Working")
			reconnect := s.disconnect()
			if ending == "well" {
				pane.show(done)
				s.do("GET /sessions/tmux:1?until=can_send&wait=1m", "").has(200, "matched")
			}
			pane.show("")
			s.Until("the session has closed", func() bool { return len(s.sessions.List()) == 0 })
			reconnect()
			s.Expect(want)
		})
	}
}

func TestSevenTabsShareOneStreamAndAllKeepUp(t *testing.T) {
	s := newSite(t, api.Config{})
	s.post("a", idle)
	s.visit("/")
	tabs := []browser.Tab{s.Tab}
	for range 6 {
		tabs = append(tabs, s.OpenAnother(s.address))
		tabs[len(tabs)-1].Shows(".tile", "Ready")
	}
	s.post("a", sample(t, "permission"))
	for _, tab := range tabs {
		tab.Expect(`document.title === "(1) panesense" && $("#connection", "Live") && !$("#trouble")`)
	}
	s.Until("one stream is open", func() bool { return s.streams.Load() == 1 })
}
