package api_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/api"
)

func (c client) show(frames int, screen string) {
	c.t.Helper()
	for range frames {
		time.Sleep(250 * time.Millisecond)
		c.do("POST /sessions/tmux:3/frames", screen).has(200)
	}
}

func TestAskAndWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, armed := newClient(t, api.Config{}), make(chan struct{})
		var script sync.WaitGroup
		script.Go(func() {
			turn := c.do("POST /sessions/tmux:3/turns?wait=60s", `{"prompt": "go"}`).has(201, `"state":"armed"`)
			close(armed)
			c.do("GET "+turn.Header().Get("Location")+"?wait=10m", "").
				has(200, `"wait":"matched"`, `"result":"success"`, `"source":"explicit_input"`, `"response":"A new one."`)
		})
		c.show(2, done)
		<-armed
		c.do("POST /sessions/tmux:3/turns", "").has(409, `"reason":"armed"`)
		c.show(8, done)
		c.show(2, strings.TrimSuffix(done, idle)+strings.Replace(done, "A secret.", "A new one.", 1))
		script.Wait()
		c.do("GET /sessions/tmux%3A3/turns", "").has(200, `"state":"finished"`)
		c.do("GET /sessions", "").has(200, `"id":"tmux:3"`, `"origin":"push"`, `"result":"success"`)
	})
}

func TestLongPollsOnASession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, api.Config{})
		c.show(1, sample(t, "permission"))
		c.do("GET /sessions/tmux:3?until=dialog&wait=1s", "").has(200, `"wait":"matched"`, `"fingerprint":"`)
		c.do("GET /sessions/tmux:3?until=dialog&after=1&wait=1s", "").has(200, `"wait":"timeout"`)
		c.do("GET /sessions/tmux:3?until=can_send&wait=1s", "").has(200, `"wait":"dialog"`)
		c.do("GET /sessions/tmux:3?until=no_dialog&wait=1h", "").has(200, `"wait":"stale"`, `"stale":true`)
		c.show(1, sample(t, "limit"))
		c.do("GET /sessions/tmux:3", "").has(200, `"resets_at":"`)
	})
}

func TestAnExplanationIsNotKept(t *testing.T) {
	c := newClient(t, api.Config{})
	c.do("POST /sessions/a/frames?explain=true", done).has(200, `"screen":{`)
	if kept := c.do("GET /sessions/a", "").has(200).Body.String(); strings.Contains(kept, `"screen":`) || strings.Contains(kept, `"wait"`) {
		t.Errorf("got %s", kept)
	}
}

func TestSessionErrors(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, api.Config{})
		c.do("GET /sessions/none", "").has(404, "no such session")
		c.do("POST /sessions/none/turns?wait=1s", "").has(404, "no such session")
		c.do("POST /sessions/a%20b/frames", idle).has(400, "1 to 128")
		c.do("POST /sessions/"+strings.Repeat("a", 129)+"/frames", idle).has(400, "1 to 128")
		c.do("POST /sessions/a/frames", "").has(400, "empty")
		c.do("POST /sessions/a/frames?settle=1", idle).has(400, "settle", "250ms")
		c.do("POST /sessions/a/frames?at=noon", idle).has(400, "RFC 3339")
		c.do("GET /sessions", "").has(200, `"sessions":[]`)

		c.do("POST /sessions/replay/frames?at=2026-03-01T13:00:00+01:00", idle).has(200)
		c.do("POST /sessions/replay/frames?at=2026-03-01T11:59:59Z", idle).has(409, "older")
		c.do("POST /sessions/replay/frames", idle).has(409, "with at or frames without")
		c.do("POST /sessions/a/frames", idle).has(200)
		c.do("POST /sessions/b/frames", busy).has(200)
		for i := 3; i < mostSessions; i++ {
			c.do(fmt.Sprintf("POST /sessions/%d/frames", i), idle).has(200)
		}
		c.do("POST /sessions/c/frames", idle).has(429, "--max-sessions")

		c.do("GET /sessions/a?wait=2h", "").has(400, "0s to 1h")
		c.do("GET /sessions/a?until=soon", "").has(422, "can_send")
		c.do("GET /sessions/a/turns/from-before-a-restart", "").has(404, "restart")
		c.do("POST /sessions/b/turns?wait=1s", "").has(409, `"reason":"active"`)
		c.do("POST /sessions/a/turns", `{"promt": "a secret"}`).has(400, `\"prompt\"`)
		c.do("POST /sessions/a/turns", strings.Repeat(" ", 200_000)).has(413, "without its prompt")
		c.do("DELETE /sessions/a/turns/"+c.do("POST /sessions/a/turns", "").has(201).id(), "").has(204)
		turn := c.do("POST /sessions/a/turns", "").has(201).id()
		c.do("POST /sessions/a/frames", busy).has(200)
		c.do("DELETE /sessions/a/turns/"+turn, "").has(409, "has started")
		c.do("DELETE /sessions/a", "").has(204)
		c.do("DELETE /sessions/a", "").has(404)
	})
}

func TestEventsStreamUntilShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, stream := newClient(t, api.Config{}), make(chan response)
		c.show(1, idle)
		c.do("POST /sessions/other/frames", idle)
		go func() { stream <- c.do("GET /events?session=tmux:3", "") }()
		c.show(1, busy)
		c.show(2, strings.Replace(done, "A secret.", "One\n\n  event: forged", 1))
		c.do("DELETE /sessions/tmux:3", "")
		time.Sleep(20 * time.Second)
		c.sessions.Close()
		var kinds []string
		body := (<-stream).has(200, `data: {"session":"tmux:3","turn":{`, "\n:\n").Body.String()
		for line := range strings.Lines(body) {
			if kind, isEvent := strings.CutPrefix(line, "event: "); isEvent {
				kinds = append(kinds, strings.TrimSpace(kind))
			}
		}
		if got := strings.Join(kinds, " "); got != "state turn_started state state turn_finished state session_closed" || strings.Contains(body, "other") {
			t.Errorf("got %s", body)
		}
	})
}

func TestALongPollOnAnySession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, api.Config{})
		c.show(1, sample(t, "permission"))
		c.do("GET /sessions?until=dialog&id=other&id=tmux:3&wait=1s", "").has(200, `"wait":"matched"`, `"dialog_id":"`)
		c.do("GET /sessions?until=can_send&wait=1s", "").has(200, `"wait":"timeout"`, `"sessions":[]`)
		c.do("GET /sessions?id=other", "").has(200, `"sessions":[]`)
		c.do("GET /sessions?until=dialog&id=other", "").has(404, "no such session")
		c.do("GET /sessions?until=dialog&id=a/b", "").has(400, "a session id is")
	})
}

func TestReportsAndFollowing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, top := newClient(t, api.Config{}), strings.TrimSuffix(done, idle)
		launched := top + "❯ count\n\n● Launched.\n\n✻ Waiting for 1 background agent to finish\n\n"
		c.show(2, done)
		turn := c.do("POST /sessions/tmux:3/turns", "").has(201).Header().Get("Location")
		c.show(2, launched+idle)
		c.do("POST /sessions/tmux:3/reports", `{"hook_event_name": "Stop", "last_assistant_message": "**Two.**"}`).has(204)
		c.do("POST /sessions/tmux:3/reports", `{"text": "Two."}`).has(400, "panesense hooks")
		c.show(2, launched+"● Two.\n\n✻ Worked for 2s\n\n"+idle)
		c.do("GET "+turn, "").has(200, `"response":"Launched."`, `"continues":true`, `"response_source":"screen"`)
		c.do("GET "+turn+"?follow=true&wait=1s", "").has(200, `"response":"**Two.**"`, `"follows":"`, `"response_source":"agent"`)
		c.do("GET /sessions/tmux:3/turns", "").has(200, `"dropped":0`)
	})
}

func TestAMisspeltParameterIsRefusedByName(t *testing.T) {
	c := newClient(t, api.Config{Token: "sesame", AllowInput: true})
	const token = "Authorization: Bearer sesame"
	for _, route := range routes(t) {
		c.do(route+"?wiat=60s", idle, token).has(422, `\"wiat\" is not a query parameter`)
	}
	c.do("GET /sessions/a?until=dialog&Wait=1s", "", token).has(422, "Wait", "which takes until, wait")
	c.do("GET /sessions/a?until=dialog;wait=1s", "", token).has(422, "join its parameters with &")
	c.do("GET /sessions", "", token).has(200, `"sessions":[]`) // the frame was not observed
}

func TestAPromptOrADraftThatIsCutSaysSo(t *testing.T) {
	c, long := newClient(t, api.Config{}), strings.Repeat("\n  "+strings.Repeat("x", 38), 2000)
	c.do("POST /sessions/a/frames", strings.Replace(busy, "❯ go", "❯ go"+long, 1)).has(200, `"prompt_truncated":true`)
	c.do("POST /sessions/b/frames", strings.Replace(idle, "❯", "❯ a"+long, 1)).has(200, `"truncated":true`)
}

func TestAHookMakesOnlyTheLastBlockExact(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, api.Config{})
		c.show(2, busy)
		c.do("POST /sessions/tmux:3/reports", `{"hook_event_name": "Stop", "last_assistant_message": "A **secret**."}`).has(204)
		c.show(8, strings.Replace(done, "● A secret.", "● I will look.\n\n● Bash(ls)\n  ⎿  a\n\n● A secret.", 1))
		c.do("GET /sessions/tmux:3/turns", "").has(200, `"response_source":"agent"`, `"full_response_rendered":true`)
	})
}
