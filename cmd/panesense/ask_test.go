package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/panesense/panesense/api/client"
)

const (
	success = `{"id":"t-1","state":"finished","result":"success","response":"Done.","response_source":"agent","response_truncated":false,"wait":"matched"}`
	blocked = `{"id":"tmux:3","dialog_id":"t-d1","verdict":{"cannot_send_reason":"dialog","turn":{"status_text":"Pondering\u001b…"},"dialog":{
		"title":"Bash command","subject":"rm \u001b[2J\u202ex","subject_truncated":true,"options":[{"label":"Yes","role":"allow_once"}]}}}`
)

// stub gives one reply to every act and wait, for the outcomes that a real agent is slow to give.
type stub struct {
	*httptest.Server
	mu        sync.Mutex
	calls     []string
	lastQuery url.Values
}

func newStub(t *testing.T, status int, reply string) *stub {
	t.Helper()
	s, mux := &stub{}, http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") })
	mux.HandleFunc("GET /sessions/{id}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, blocked) })
	mux.HandleFunc("GET /events", http.NotFound)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.calls = append(s.calls, strings.TrimSpace(r.URL.Path+" "+r.Header.Get("Idempotency-Key")+" "+string(body)))
		s.lastQuery = r.URL.Query()
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, reply)
	})
	s.Server = httptest.NewServer(mux)
	t.Cleanup(s.Close)
	return s
}

// takeCalls returns the requests since it was last called, one a line.
func (s *stub) takeCalls() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	calls := strings.Join(s.calls, "\n")
	s.calls = nil
	return calls
}

func TestEachOutcomeOfAskHasItsCodeAndAdvice(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(success) }
	urlFlag := regexp.MustCompile(` --url \S+`)
	const limit = `"failure","failure":{"kind":"usage_limit","message":"Hit\u001b it"}`
	for name, c := range map[string]struct {
		status         int
		reply          string
		code           int
		stdout, advice string
	}{
		"success":       {200, success, 0, "Done.\n", ""},
		"exact bytes":   {200, with("Done.", `a\u001b\r\n`), 0, "a\x1b\r\n", ""},
		"command":       {200, with("success", "command", "Done.", ""), 0, "", ""},
		"cut":           {200, with("false", "true"), exitInexact, "Done.\n", "limit of tokens"},
		"rendered":      {200, with("agent", "screen"), exitInexact, "Done.\n", "--rendered"},
		"scrolled off":  {200, with("agent", "screen", "false", "true"), exitInexact, "Done.\n", "never showed all"},
		"joined":        {200, with("false", `true,"joined_prompts":["lunch?\u001b"]`), exitJoined, "Done.\n", `["lunch?\x1b"]`},
		"dialog":        {200, with("matched", "dialog"), exitDialog, "", "panesense answer %3 t-d1 NUMBER\n  panesense wait %3 --turn t-1"},
		"hidden part":   {200, with("matched", "dialog"), exitDialog, "", "│ rm �[2J�x [some of this is hidden]\n  1. Yes (allow_once)\n"},
		"still goes on": {200, with("matched", "timeout"), exitTimeout, "", "panesense wait %3 --turn t-1"},
		"failure":       {200, with(`"success"`, limit), exitNoSuccess, "", "(usage_limit): Hit� it. Ask again"},
		"continues":     {200, with(`"success"`, limit+`,"continues":true`, "matched", "timeout"), exitTimeout, "", "do not ask again"},
		"only launched": {200, with(`"success"`, `"success","continues":true`), exitNoSuccess, "", "no later turn"},
		"lost":          {200, with("success", "lost", "matched", "closed"), exitNoSuccess, "", "result is lost"},
		"stale":         {200, with("finished", "running", "success", "none", "matched", "stale"), exitFailure, "", "ended as stale"},
		"dialog first":  {409, `{"detail":"no","reason":"dialog"}`, exitDialog, "", "nothing was typed"},
		"never free":    {409, `{"detail":"no","reason":"draft","step":"wait"}`, exitTimeout, "", "not free in time (draft)"},
		"a step":        {409, `{"detail":"it changed","reason":"dialog","step":"submit"}`, exitFailure, "", "it changed"},
		"refused":       {403, `{"detail":"input is off"}`, exitFailure, "", "input is off"},
		"not ours":      {502, `<html>`, exitFailure, "", "502 Bad Gateway"},
		"cut off":       {200, `{"id":`, exitFailure, "", "--idempotency-key "},
	} {
		got := runLine(t, "PANESENSE_URL="+newStub(t, c.status, c.reply).URL+" ask --timeout 1ns %3 go", "")
		if got.code != c.code || got.stdout != c.stdout || !strings.Contains(urlFlag.ReplaceAllString(got.stderr, ""), c.advice) || (got.stderr == "") != (c.code == 0) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestWhatTheCommandsSend(t *testing.T) {
	s := newStub(t, 200, success)
	const key = "PANESENSE_IDEMPOTENCY_KEY=k "
	for line, want := range map[string]string{
		key + "ask %3 -- -v":                `/sessions/tmux:3/ask k {"prompt":"-v"}`,
		key + "ask -- herdr:w1:p2 --json":   `/sessions/herdr:w1:p2/ask k {"prompt":"--json"}`,
		key + "ask tmux:3 /clear --command": `/sessions/tmux:3/ask k {"prompt":"/clear","command":true}`,
		key + "ask %3":                      `/sessions/tmux:3/ask k {"prompt":" <a>\nb"}`,
		"answer %3 d1 deny":                 `/sessions/tmux:3/answer  {"dialog_id":"d1","role":"deny"}`,
		"answer %3 d1 1,3 4":                `/sessions/tmux:3/answer  {"dialog_id":"d1","options":[1,3,4]}`,
		"answer %3 d1 --text --":            `/sessions/tmux:3/answer  {"dialog_id":"d1","role":"free_text","text":"--"}`,
		key + "ask %3 Review -":             `/sessions/tmux:3/ask k {"prompt":"Review\n\n <a>\nb"}`,
		"dismiss %3":                        `/sessions/tmux:3/dismiss  {}`,
		"dismiss %3 --draft x":              `/sessions/tmux:3/dismiss  {"draft":"x"}`,
		"interrupt %3":                      `/sessions/tmux:3/interrupt`,
		"wait %3 --turn t-1":                `/sessions/tmux:3/turns/t-1`,
	} {
		expect(t, "PANESENSE_URL="+s.URL+" "+line, "\ufeff <a>\r\nb\r\n", 0, "")
		if got := s.takeCalls(); got != want {
			t.Errorf("%s sent %s, want %s", line, got, want)
		}
	}
	at := "PANESENSE_URL=" + s.URL
	expect(t, at+" ask --json %3 go", "", 0, `"wait": "matched"`)
	first := s.takeCalls()
	if expect(t, at+" ask %3 go", "", 0, "Done."); first == s.takeCalls() {
		t.Errorf("two asks have one key: %s", first)
	}
	expect(t, at+" ask %3", "a\n\xff", 1, "line 2 of the prompt is not UTF-8")
	for line, want := range map[string]string{
		"ask": "argument is missing", "ask %3": "no prompt", "ask %3 run the tests": "unexpected argument", "ask %3 -v": "put -- before",
		"ask %3 Review -": "standard input is empty", "ask %3 run tests": "in quotes",
		"answer %3 d1": "a choice", "answer %3 d1 deny 2": "one role", "interrupt": "argument is missing",
		"wait --turn t-1": "one pane", "wait --until done": "can_send, dialog, attention or change", "ls --url 127.0.0.1:1": "http://HOST:PORT",
	} {
		expect(t, at+" "+line, "", exitUsage, want)
	}
	if got := s.takeCalls(); got != "" {
		t.Errorf("a mistake sent %s", got)
	}
}

func TestOnlyAWholeReplyOffTheScreenCanPassAsRendered(t *testing.T) {
	rendered := strings.Replace(success, "agent", "screen", 1)
	expect(t, "ask %3 go --rendered --url "+newStub(t, 200, rendered).URL, "", 0, "Done.")
	if got := runLine(t, "ask %3 go --rendered --url "+newStub(t, 200, strings.Replace(rendered, "false", "true", 1)).URL, ""); got.code != exitInexact {
		t.Errorf("got %+v", got)
	}
}

func TestTheWayOfWaitingReachesTheServerAndTheAdvice(t *testing.T) {
	s := newStub(t, 200, strings.Replace(success, "matched", "timeout", 1))
	for _, command := range []string{"ask %3 go", "wait %3 --turn t-1"} {
		expect(t, command+" --patient --background --timeout 1ms --url "+s.URL, "", exitTimeout, "wait %3 --turn t-1 --patient --background")
		if s.lastQuery.Get("patient") != "true" || s.lastQuery.Get("background") != "true" {
			t.Errorf("%s sent %v", command, s.lastQuery)
		}
	}
}

func TestAPipeThatStaysOpenIsWarnedOfOrTimesOut(t *testing.T) {
	s := newStub(t, 200, success)
	pipe, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	defer writer.Close()
	if got := start(t, "ask %3 Review --url "+s.URL, pipe).end(); got.code != 0 || !strings.Contains(got.stderr, "is a pipe") || strings.Count(got.stderr, "\n") != 1 {
		t.Errorf("got %+v", got)
	}
	s.takeCalls()
	if got := start(t, "ask %3 Review - --timeout 50ms --url "+s.URL, pipe).end(); got.code != exitTimeout || s.takeCalls() != "" {
		t.Errorf("got %+v", got)
	}
}

// cancelAt ends a context once a text is written to it.
type cancelAt struct {
	strings.Builder
	text   string
	cancel func()
}

func (w *cancelAt) Write(text []byte) (int, error) {
	if strings.Contains(string(text), w.text) {
		w.cancel()
	}
	return w.Builder.Write(text)
}

func TestProgressIsOneLineThatIsErased(t *testing.T) {
	server, _ := client.New(newStub(t, 200, "").URL, "")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := cancelAt{text: "%3", cancel: cancel}
	drawProgress(ctx, &out, server, "tmux:3")
	if got := out.String(); !strings.HasSuffix(got, "s dialog Pondering�…\x1b[?7h\r\x1b[K") || strings.Contains(got, "\n") {
		t.Errorf("got %q", got)
	}
}
