package api_test

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

// scriptedPane is a source whose one pane shows whatever is pasted, and answers any prompt at once.
type scriptedPane struct {
	mu              sync.Mutex
	transcript, box string
	dialog          bool
	inputs          []string
}

func (*scriptedPane) Origin() service.Origin { return service.OriginTmux }

func (p *scriptedPane) Poll(ctx context.Context) ([]service.Pane, error) {
	return p.ReadPanes(ctx, nil)
}

func (p *scriptedPane) ReadPanes(context.Context, []string) ([]service.Pane, error) {
	const edge = "\x1b[90m────────────────────────────────────────\x1b[m\n"
	p.mu.Lock()
	defer p.mu.Unlock()
	bottom := "❯ " + p.box + "\n" + edge + "  ⏸ manual mode on\n"
	if p.dialog {
		bottom = " Bash command\n\n   make\n\n Do you want to proceed?\n ❯ 1. Yes\n   2. No\n\n Esc to cancel\n"
	}
	return []service.Pane{{ID: "1", Screen: []byte(p.transcript + edge + bottom)}}, nil
}

func (p *scriptedPane) Paste(_ context.Context, _, text string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.box = text
	p.inputs = append(p.inputs, text)
	return nil
}

func (p *scriptedPane) Press(_ context.Context, _ string, keys ...string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inputs = append(p.inputs, keys...)
	switch {
	case p.dialog:
		p.dialog = false
	case slices.Contains(keys, "Enter"):
		p.transcript += "\x1b[100m❯ " + strings.TrimSuffix(p.box, "\n  _") + "\x1b[m\n\n\x1b[97m●\x1b[m Done.\n\n\x1b[90m✻ Worked for 2s\x1b[m\n\n"
		p.box = ""
	default:
		p.box += "\n  _"
	}
	return nil
}

const (
	inputToken = "Authorization: Bearer t"
	onPane     = "POST /sessions/tmux:1"
)

// withPane runs a test against a server that watches the pane.
func withPane(t *testing.T, pane *scriptedPane, allowInput bool, test func(c client)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		sessions := registry.NewRegistry(registry.Config{})
		defer sessions.Close()
		watcher := watch.New(sessions)
		watcher.Start(t.Context(), pane, watch.Options{})
		time.Sleep(2 * time.Second)
		test(client{t, api.New(sessions, api.Config{Token: "t", AllowInput: allowInput, Watcher: watcher}), sessions})
	})
}

func TestWithInputOffTheRoutesAreForbiddenAndNoKeyIsSent(t *testing.T) {
	pane := new(scriptedPane)
	withPane(t, pane, false, func(c client) {
		c.do(onPane+"/ask", "hello", inputToken).has(http.StatusForbidden, "--allow-input")
		c.do(onPane+"/answer", `{"dialog_id": "d", "options": [1]}`, inputToken).has(http.StatusForbidden, "--allow-input")
		c.do(onPane+"/interrupt", "", inputToken).has(http.StatusForbidden, "--allow-input")
	})
	if len(pane.inputs) > 0 {
		t.Errorf("the pane received %q", pane.inputs)
	}
}

func TestAskTakesJSONOrText(t *testing.T) {
	const form = "Content-Type: application/x-www-form-urlencoded"
	withPane(t, new(scriptedPane), true, func(c client) {
		for _, each := range []struct{ query, label, body, prompt string }{
			{"", "Content-Type: application/json", `{"prompt": "one"}`, `"one"`},
			{"?wait=1m", form, ` {"prompt": "two"}`, `"two"`},
			{"", form, "a=b&c", `"a=b`},
			{"", "Content-Type: text/plain; charset=utf-8", `{"prompt": 4}`, `"{\"prompt\": 4}"`},
			{"?command=true", form, "/etc/hosts is odd", `"/etc/hosts is odd"`},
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
	pane := &scriptedPane{box: "a secret draft"}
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
	if len(pane.inputs) > 0 {
		t.Errorf("the pane received %q", pane.inputs)
	}
}

func TestAnswerGivesTheSessionWithoutItsDialog(t *testing.T) {
	pane := &scriptedPane{dialog: true}
	withPane(t, pane, true, func(c client) {
		open, _ := c.sessions.Get("tmux:1")
		got := c.do(onPane+"/answer", `{"dialog_id": "`+open.DialogID+`", "role": "deny"}`, inputToken).has(http.StatusOK, `"id":"tmux:1"`)
		if strings.Contains(got.Body.String(), "dialog_id") || !slices.Equal(pane.inputs, []string{"2"}) {
			c.t.Errorf("after %q: %s", pane.inputs, got.Body)
		}
	})
}

func TestADialogNeedsAttentionAndAPatientWaitOutlastsIt(t *testing.T) {
	withPane(t, &scriptedPane{dialog: true}, false, func(c client) {
		c.do("GET /sessions?until=attention&wait=1m", "", inputToken).has(http.StatusOK, `"attention":{"reason":"dialog"`, `"wait":"matched"`)
		const untilFree = "GET /sessions/tmux:1?until=can_send&wait=1m"
		c.do(untilFree, "", inputToken).has(http.StatusOK, `"wait":"dialog"`)
		c.do(untilFree+"&patient=true", "", inputToken).has(http.StatusOK, `"wait":"timeout"`)
	})
	withPane(t, new(scriptedPane), false, func(c client) {
		c.do("GET /sessions/tmux:1?until=attention&wait=1m", "", inputToken).has(http.StatusOK, `"wait":"timeout"`)
	})
}

func TestOnlyAWatchedPaneHasAScreen(t *testing.T) {
	withPane(t, &scriptedPane{box: "a draft"}, false, func(c client) {
		if plain := c.do("GET /sessions/tmux:1/screen", "", inputToken).has(http.StatusOK, `\n❯ a draft\n`); strings.Contains(plain.Body.String(), "rows") {
			c.t.Errorf("styles came unasked: %s", plain.Body)
		}
		c.do("GET /sessions/tmux:1/screen?styles=true", "", inputToken).has(http.StatusOK, `"rows":[[`)
		c.do("GET /sessions/tmux:2/screen", "", inputToken).has(http.StatusNotFound)
		c.do("POST /sessions/pushed/frames", idle, inputToken).has(http.StatusOK)
		c.do("GET /sessions/pushed/screen", "", inputToken).has(http.StatusConflict, "--tmux")
	})
}
