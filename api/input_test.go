package api_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/panetest"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

const (
	inputToken = "Authorization: Bearer t"
	onPane     = "POST /sessions/tmux:1"
)

// withPane runs a test against a server that watches the pane.
func withPane(t *testing.T, pane *panetest.Pane, allowInput bool, test func(c client)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		sessions := registry.NewRegistry(registry.Config{})
		defer sessions.Close()
		watcher := watch.New(sessions)
		pane.ID = "1"
		watcher.Start(t.Context(), panetest.Source{pane}, watch.Options{})
		time.Sleep(2 * time.Second)
		test(client{t, api.New(sessions, api.Config{Token: "t", AllowInput: allowInput, Watcher: watcher}), sessions})
	})
}

func TestWithInputOffTheRoutesAreForbiddenAndNoKeyIsSent(t *testing.T) {
	pane := new(panetest.Pane)
	withPane(t, pane, false, func(c client) {
		c.do(onPane+"/ask", "hello", inputToken).has(http.StatusForbidden, "--allow-input")
		c.do(onPane+"/answer", `{"dialog_id": "d", "options": [1]}`, inputToken).has(http.StatusForbidden, "--allow-input")
		c.do(onPane+"/interrupt", "", inputToken).has(http.StatusForbidden, "--allow-input")
		c.do(onPane+"/dismiss", "", inputToken).has(http.StatusForbidden, "--allow-input")
	})
	if len(pane.Inputs()) > 0 {
		t.Errorf("the pane received %q", pane.Inputs())
	}
}

func TestAskTakesJSONOrText(t *testing.T) {
	const form = "Content-Type: application/x-www-form-urlencoded"
	withPane(t, new(panetest.Pane), true, func(c client) {
		for _, each := range []struct{ query, label, body, prompt string }{
			{"", "Content-Type: application/json", `{"prompt": "one"}`, `"one"`},
			{"?wait=1m", form, ` {"prompt": "two"}`, `"two"`},
			{"", form, "a=b&c", `"a=b`},
			{"", "Content-Type: text/plain; charset=utf-8", `{"prompt": 4}`, `"{\"prompt\": 4}"`},
			{"?command=true", form, "/etc/hosts is odd", `"/etc/hosts is odd"`},
			{"", form, "/srv/main.go:12: \x1b[31mfailed\x1b[m\r\nwhy?", `"/srv/main.go:12: failed`},
			{"", form, `{"prompt": "/etc/passwd too", "command": true}`, `"/etc/passwd too"`},
		} {
			c.do(onPane+"/ask"+each.query, each.body, inputToken, each.label).
				has(http.StatusOK, `"prompt":`+each.prompt, `"response":"Done."`, `"wait":"matched"`)
		}
		keyed := func(prompt string) response { return c.do(onPane+"/ask", prompt, inputToken, "Idempotency-Key: k") }
		if first, repeat := keyed("once").id(), keyed("once").id(); first != repeat {
			c.t.Errorf("one key gave the turns %s and %s", first, repeat)
		}
		keyed("secret").has(http.StatusUnprocessableEntity, "key")
	})
}

func TestInputErrorsNameTheirCauseAndSendNoKey(t *testing.T) {
	pane := &panetest.Pane{Draft: "a secret draft"}
	withPane(t, pane, true, func(c client) {
		began := time.Now()
		c.do("POST /sessions/pushed/frames", sample(c.t, "suggestion"), inputToken).has(http.StatusOK)
		for _, each := range []struct {
			line, body string
			status     int
			says       string
		}{
			{onPane + "/ask", "", http.StatusUnprocessableEntity, "blank"},
			{onPane + "/ask", "secret\x1b[201~", http.StatusUnprocessableEntity, "U+001B"},
			{onPane + "/ask", "/secret", http.StatusUnprocessableEntity, "command"},
			{onPane + "/ask", `{"promt": "secret"}`, http.StatusBadRequest, "text/plain"},
			{onPane + "/ask", `{"prompt": "secret"}}`, http.StatusBadRequest, "text/plain"},
			{onPane + "/ask", strings.Repeat("secret", 100_000), http.StatusRequestEntityTooLarge, "512 KiB"},
			{onPane + "/ask?wait=soon", "secret", http.StatusBadRequest, "duration"},
			{onPane + "/ask?wait=1s", "secret", http.StatusConflict, `"reason":"draft","step":"wait"`},
			{"POST /sessions/tmux:2/ask", "secret", http.StatusNotFound, "no such session"},
			{"POST /sessions/pushed/ask", "secret", http.StatusConflict, "--tmux"},
			{onPane + "/answer", "secret", http.StatusBadRequest, "dialog_id"},
			{onPane + "/answer", `{"role": "deny"}`, http.StatusUnprocessableEntity, "dialog_id"},
			{onPane + "/answer", `{"dialog_id": "secret", "role": "deny"}`, http.StatusConflict, `"reason":"dialog_changed"`},
			{onPane + "/interrupt", "", http.StatusConflict, `"reason":"not_running"`},
		} {
			c.do(each.line, each.body, inputToken).has(each.status, each.says)
		}
		if took := time.Since(began); took > 2*time.Second {
			c.t.Errorf("the refusals took %s", took)
		}
		c.do(onPane+"/ask", "secret", inputToken).has(http.StatusConflict)
		if took := time.Since(began).Round(time.Minute); took != 10*time.Minute {
			c.t.Errorf("with no wait, ask waited %s", took)
		}
	})
	if len(pane.Inputs()) > 0 {
		t.Errorf("the pane received %q", pane.Inputs())
	}
}

func TestAnswerGivesTheSessionWithoutItsDialog(t *testing.T) {
	pane := &panetest.Pane{Command: "make"}
	withPane(t, pane, true, func(c client) {
		open, _ := c.sessions.Get("tmux:1")
		got := c.do(onPane+"/answer", `{"dialog_id": "`+open.DialogID+`", "role": "deny"}`, inputToken).has(http.StatusOK, `"id":"tmux:1"`)
		if strings.Contains(got.Body.String(), "dialog_id") || !slices.Equal(pane.Inputs(), []string{"2"}) {
			c.t.Errorf("after %q: %s", pane.Inputs(), got.Body)
		}
	})
}

func TestDismissClosesHelpAndClearsOnlyTheDraftThatItIsGiven(t *testing.T) {
	pane := &panetest.Pane{ShowsHelp: true}
	withPane(t, pane, true, func(c client) {
		c.do(onPane+"/dismiss", "", inputToken).has(http.StatusOK, `"overlay":"none"`)
		c.do(onPane+"/dismiss", "{}", inputToken).has(http.StatusOK)
		pane.Do(func(p *panetest.Pane) { p.Draft = "a secret draft" })
		c.do(onPane+"/dismiss", "", inputToken).has(http.StatusOK, `"draft":"a secret draft"`)
		c.do(onPane+"/dismiss", `{"draft": "another"}`, inputToken).has(http.StatusConflict, `"reason":"draft","step":"clear"`)
		c.do(onPane+"/dismiss", `{"darft": "secret"}`, inputToken).has(http.StatusBadRequest, "no body at all")
		if keys := pane.Inputs(); len(keys) != 1 {
			c.t.Errorf("the pane received %q", keys)
		}
		c.do(onPane+"/dismiss", `{"draft": "a secret draft"}`, inputToken).has(http.StatusOK, `"kind":"empty"`)
		pane.Do(func(p *panetest.Pane) { p.Command = "make" })
		c.do(onPane+"/dismiss", "", inputToken).has(http.StatusConflict, `"reason":"dialog"`)
	})
}

func TestADialogNeedsAttentionAndAPatientWaitOutlastsIt(t *testing.T) {
	withPane(t, &panetest.Pane{Command: "make"}, false, func(c client) {
		c.do("GET /sessions?until=attention&wait=1m", "", inputToken).has(http.StatusOK, `"attention":{"reason":"dialog"`, `"wait":"matched"`)
		const untilFree = "GET /sessions/tmux:1?until=can_send&wait=1m"
		c.do(untilFree, "", inputToken).has(http.StatusOK, `"wait":"dialog"`)
		c.do(untilFree+"&patient=true", "", inputToken).has(http.StatusOK, `"wait":"timeout"`)
	})
	withPane(t, new(panetest.Pane), false, func(c client) {
		c.do("GET /sessions/tmux:1?until=attention&wait=1m", "", inputToken).has(http.StatusOK, `"wait":"timeout"`)
	})
}

func TestOnlyAWatchedPaneHasAScreen(t *testing.T) {
	withPane(t, &panetest.Pane{Draft: "a draft"}, false, func(c client) {
		if plain := c.do("GET /sessions/tmux:1/screen", "", inputToken).has(http.StatusOK, `\n❯ a draft\n`); strings.Contains(plain.Body.String(), "rows") {
			c.t.Errorf("styles came unasked: %s", plain.Body)
		}
		c.do("GET /sessions/tmux:1/screen?styles=true", "", inputToken).has(http.StatusOK, `"rows":[[`)
		c.do("GET /sessions/tmux:2/screen", "", inputToken).has(http.StatusNotFound)
		c.do("POST /sessions/pushed/frames", idle, inputToken).has(http.StatusOK)
		c.do("GET /sessions/pushed/screen", "", inputToken).has(http.StatusConflict, "--tmux")
	})
}
