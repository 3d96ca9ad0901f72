package main

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/internal/panetest"
)

func TestAPaneIsFoundByAnyNameThatFitsItAlone(t *testing.T) {
	f := startFleet(t,
		&panetest.Pane{ID: "1", Name: "my work:1.0 the api", Draft: "first"},
		&panetest.Pane{ID: "2", Name: "work:2.0 docs", Draft: "second"},
		&panetest.Pane{ID: "3", Name: "work:2.1 docs", Draft: "third"},
		&panetest.Pane{ID: "4", Name: "work:3.0 %9"})
	for name, want := range map[string]string{
		"%2": "second", "tmux:2": "second", "work:2.1": "third", "work:2.1 docs": "third", "the api": "first", "my work:1.0": "first",
		"docs": "ids: %2, %3", "%9": "no agent in %9", "work": "no agent in work", "a/b": "no agent in a/b", "": "empty string",
	} {
		var out strings.Builder
		_, getenv := parseLine(f.line(""))
		if run(t.Context(), []string{"screen", name}, &process{getenv, nil, &out, &out}); !strings.Contains(out.String(), want) {
			t.Errorf("%q gave %s", name, &out)
		}
	}
	expect(t, f.line("screen --json %1"), "", 0, `"rows": [`)
	expect(t, f.line("ask docs go"), "", 1, "several panes")
	expect(t, f.line("dismiss work:2.0 --draft first"), "", 1, "another text")
	expect(t, f.line("dismiss work:2.0 --draft second"), "", 0, "")
	expect(t, f.line("ask --rendered work:2.0 go"), "", 0, "Done.")
}

func TestReplyGivesTheLastFinishedTurnOrANamedOne(t *testing.T) {
	t.Parallel()
	pane := &panetest.Pane{ID: "1", Reply: "First."}
	f := startFleet(t, pane)
	expect(t, f.line("reply %1"), "", 1, "no turn finish")
	expect(t, f.line("reply %2"), "", 1, "no agent in %2")
	var first client.Turn
	if err := json.Unmarshal([]byte(expect(t, f.line("ask --rendered --json %1 one"), "", 0, "First.")), &first); err != nil {
		t.Fatal(err)
	}
	pane.Do(func(p *panetest.Pane) { p.Reply, p.Stalls = "Second.", true })
	expect(t, f.line("ask %1 two --timeout 1s"), "", exitTimeout, "no reply yet")
	if got := runLine(t, f.line("reply %1"), ""); got.code != exitInexact || got.stdout != "First.\n" || !strings.Contains(got.stderr, "a later turn") {
		t.Errorf("got %+v", got)
	}
	pane.Do(func(p *panetest.Pane) { p.Stalls = false })
	expect(t, f.line("wait %1"), "", 0, "ready")
	expect(t, f.line("reply --rendered %1"), "", 0, "Second.\n")
	expect(t, f.line("reply --rendered %1 --turn "+first.ID), "", 0, "First.\n")
}

func TestReplyCanGiveEveryBlock(t *testing.T) {
	blocks := strings.Replace(success, "{", `{"full_response":"I will.\n\nDone.","full_response_truncated":false,`, 1)
	expect(t, "reply %3 --full --turn t-1 --url "+newStub(t, 200, blocks).URL, "", 0, "I will.\n\nDone.\n")
	for _, flaw := range []string{"true", `false,"full_response_rendered":true`} {
		if got := runLine(t, "reply %3 --full --turn t-1 --url "+newStub(t, 200, strings.Replace(blocks, "false", flaw, 1)).URL, ""); got.code != exitInexact {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAPatientAskTellsOfEachDialogAndWaitsOn(t *testing.T) {
	t.Parallel()
	pane := &panetest.Pane{ID: "1", Stalls: true}
	f := startFleet(t, pane)
	ask := start(t, f.line("ask --patient --rendered %1 go"), nil)
	for len(pane.Prompts()) == 0 && ask.stderr.String() == "" {
		time.Sleep(10 * time.Millisecond)
	}
	for i, command := range []string{"make one", "make two"} {
		pane.Do(func(p *panetest.Pane) { p.Command = command })
		ask.stderr.await(t, i+1, "panesense answer %1 ")
	}
	pane.Do(func(p *panetest.Pane) { p.Command, p.Stalls = "", false })
	if got := ask.end(); got.code != 0 || got.stdout != "Done.\n" || strings.Count(got.stderr, "│ make") != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestAskTellsAtOnceOfADialogThatKeepsItOut(t *testing.T) {
	t.Parallel()
	pane := &panetest.Pane{ID: "1", Command: "make"}
	ask := start(t, startFleet(t, pane).line("ask --rendered %1 go"), nil)
	ask.stderr.await(t, 1, "waiting for someone")
	pane.Do(func(p *panetest.Pane) { p.Command = "" })
	if got := ask.end(); got.code != 0 || got.stdout != "Done.\n" {
		t.Errorf("got %+v", got)
	}
}
