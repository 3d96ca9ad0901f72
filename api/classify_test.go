package api_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/detector"
)

const asJSON = "Content-Type: application/json"

func zipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write([]byte(text))
	_ = writer.Close()
	return packed.String()
}

func wrapped(text string) string {
	body, _ := json.Marshal(map[string]string{"text": text})
	return string(body)
}

func TestEveryWayToSendACaptureGivesOneVerdict(t *testing.T) {
	c, capture := newClient(t, api.Config{}), sample(t, "suggestion")
	want := c.do("POST /classify", capture).has(200, `"kind":"suggestion"`, `"can_send":true`, `"warnings":[]`).Body.String()
	for name, got := range map[string]response{
		"as a form":       c.do("POST /classify", capture, "Content-Type: application/x-www-form-urlencoded"),
		"as bytes":        c.do("POST /classify", capture, "Content-Type: application/octet-stream", "Accept: text/html"),
		"as JSON":         c.do("POST /classify", wrapped(capture), "Content-Type: Application/JSON; charset=utf-8"),
		"gzip":            c.do("POST /classify", zipped(capture), "Content-Encoding: gzip"),
		"unlabelled gzip": c.do("POST /classify", zipped(capture)),
		"gzip JSON":       c.do("POST /classify", zipped(wrapped(capture)), asJSON, "Content-Encoding: gzip"),
		"with scrollback": c.do("POST /classify", strings.Repeat("an old row\n", 200_000)+capture),
		"with a size":     c.do("POST /classify?cols=80&rows=24", capture),
		"as a raw stream": c.do("POST /classify?cols=120&rows=50", "\x1b[2J\x1b[H"+strings.ReplaceAll(capture, "\n", "\r\n")),
	} {
		if got.Body.String() != want {
			t.Errorf("%s: got %s", name, got.Body)
		}
	}
	c.do("GET /sessions", "").has(200, `"sessions":[]`)
}

func TestARequestCanChooseOtherAgentsThanTheServer(t *testing.T) {
	onlyCodex, err := detector.ParseAgents("codex")
	if err != nil {
		t.Fatal(err)
	}
	c := newClient(t, api.Config{Agents: onlyCodex})
	c.do("GET /healthz", "").has(200, `"agents":["codex"]`)
	for _, route := range []string{"POST /classify", "POST /sessions/a/frames"} {
		c.do(route, done).has(200, `"agent":"unknown"`, `"no_agent"`)
		c.do(route+"?agents=all", done).has(200, `"agent":"claude"`)
		c.do(route+"?agents=opencode&agents=claude", done).has(200, `"agent":"claude"`)
	}
}

func TestATitleCanShowThatATurnRuns(t *testing.T) {
	const codex = "› go\n\n• It is\n\n\x1b[1m›\x1b[0m \x1b[2mExplain this codebase\x1b[0m\n\n  gpt-5.5 default · ~/demo\n"
	c := newClient(t, api.Config{Agents: detector.AllAgents()})
	for _, route := range []string{"POST /classify", "POST /sessions/a/frames"} {
		c.do(route+"?title=demo", codex).has(200, `"agent":"codex"`, `"phase":"ready"`)
		c.do(route+"?title="+url.QueryEscape("⠋ demo"), codex).has(200, `"phase":"active"`)
	}
}

func TestEveryTestCaseFitsTheSchema(t *testing.T) {
	c := newClient(t, api.Config{})
	paths, _ := filepath.Glob("../detector/testdata/*/*.case")
	for i, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, capture, _ := strings.Cut(string(file), "\n---\n"); !strings.Contains(path, "-stream-") {
			c.do(fmt.Sprint("POST /classify?explain=", i%10 == 0), strings.ReplaceAll(capture, "␛", "\x1b")).has(200)
		}
	}
	c.do("POST /classify?explain=true", done).has(200, `"evidence":[{`, `"regions":{`, `"screen":{`)
}

func TestBadInputNamesItsCauseAndCure(t *testing.T) {
	c := newClient(t, api.Config{MaxBody: 1 << 20})
	large := strings.Repeat("a secret\n", 1<<17)
	c.do("POST /classify", "").has(400, "capture probably failed")
	c.do("POST /classify", wrapped(""), asJSON).has(400, "capture probably failed")
	c.do("POST /classify", strings.ReplaceAll(done, "\n", "")).has(400, "curl -d", "--data-binary")
	c.do("POST /classify", done, asJSON).has(400, "is not JSON", "text/plain")
	c.do("POST /classify", `{"txt": "a secret"}`, asJSON).has(400, `no string named \"text\"`)
	c.do("POST /classify", `{"text": ["a secret"]}`, asJSON).has(400, `no string named \"text\"`)
	c.do("POST /classify", wrapped(done)).has(400, "Content-Type: application/json")
	c.do("POST /classify", "a secret\x1b[2A\x1b[3G"+done).has(400, "raw PTY stream", "cols and rows")
	c.do("POST /classify?cols=80&rows=24", "a secret\x1b[2A\x1b[3G"+done).has(400, "pasted", "as a file")
	c.do("POST /classify", "\x89PNG\r\n\x1a\na secret").has(400, "this is not a text capture")
	c.do("POST /classify?agents=claude,vim", done).has(422, "agents", "claude,codex,opencode")
	c.do("POST /sessions/a/frames?agents=claude&agents=vim", done).has(422, "agents", "give all")
	c.do("POST /classify?cols=80", done).has(400, "cols and rows go together")
	c.do("POST /classify?cols=1001&rows=24", done).has(422, "cols", "1 to 1000")
	c.do("POST /classify?explain=secret", done).has(422, "explain")
	c.do("POST /classify", zipped(done)[:40]).has(400, "gzip data is broken")
	c.do("POST /classify", done, "Content-Encoding: gzip").has(400, "gzip data is broken")
	c.do("POST /classify", done, "Content-Encoding: br").has(415, "use gzip")
	c.do("POST /classify", "--x\r\n\r\n"+done, "Content-Type: multipart/form-data; boundary=x").has(415, "not -F")
	c.do("POST /classify", large).has(413, "--max-body")
	c.do("POST /classify", zipped(large)).has(413, "after inflating")
	c.do("POST /classify", large[:1<<20]).has(200)
	c.do("GET /secret", "").has(404, "/docs")
	c.do("GET /static/secret", "").has(404, "/docs")
	if allowed := c.do("GET /classify", "").has(405, "use POST").Header().Get("Allow"); allowed != "POST" {
		t.Errorf("it allows %q", allowed)
	}
}

func TestAStalledUploadTimesOut(t *testing.T) {
	server := httptest.NewServer(newClient(t, api.Config{UploadTimeout: 50 * time.Millisecond}).server)
	defer server.Close()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprint(conn, "POST /classify HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\nthe start")
	if reply, _ := io.ReadAll(conn); !bytes.HasPrefix(reply, []byte("HTTP/1.1 408")) {
		t.Errorf("got %s", reply)
	}
}

func TestLargeBodiesShareABudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, large := newClient(t, api.Config{}), strings.Repeat("an old row\n", 20_000)
		rest, stalled := io.Pipe()
		var uploads sync.WaitGroup
		for range 8 { // with no length, each can reach 8 MiB
			uploads.Go(func() {
				c.server.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/classify", io.MultiReader(strings.NewReader(large), rest)))
			})
		}
		synctest.Wait()
		c.do("POST /classify", done).has(200)
		if reply := c.do("POST /classify", large).has(503, "64 MiB"); reply.Header().Get("Retry-After") == "" {
			t.Error("no Retry-After")
		}
		for range 128 {
			uploads.Go(func() { c.do("POST /classify", large).has(200) })
		}
		time.AfterFunc(time.Second, func() { _ = stalled.Close() })
		synctest.Wait()
		c.do("POST /classify", large).has(503, "64 MiB") // the queue is full
		uploads.Wait()
	})
}

func TestLogsAndMetricsHoldNoPaneTextOrID(t *testing.T) {
	var log bytes.Buffer
	c := newClient(t, api.Config{Log: zerolog.New(&log).Level(zerolog.DebugLevel)})
	c.do("POST /classify", "\ufeff"+done)
	c.do("POST /classify", done, asJSON)
	c.do("POST /sessions/secret/frames", busy)
	c.do("POST /sessions/secret/frames?settle=0s", done)
	c.do("POST /sessions/secret/frames", done)
	c.do("SECRET /secret", "")
	metrics := c.do("GET /metrics", "").has(200,
		`panesense_http_requests_total{method="POST",route="/classify",status="200"} 1`,
		`panesense_http_requests_total{method="POST",route="/classify",status="400"} 1`,
		`panesense_http_request_duration_seconds_count{method="POST",route="/classify"} 2`,
		`panesense_http_request_duration_seconds_count{method="POST",route="/sessions/{id}/frames"} 3`,
		`panesense_verdicts_total{input_kind="empty",phase="ready"} 3`,
		`panesense_warnings_total{code="repaired_input"} 1`, `panesense_warnings_total{code="style_drift"} 0`,
		`panesense_sessions{origin="push"} 1`, `panesense_waiters 0`, `panesense_turns_total{result="success"} 1`)
	if both := strings.ToLower(log.String() + metrics.Body.String()); strings.Contains(both, "secret") || strings.Count(log.String(), `"request"`) != 7 {
		t.Errorf("got %s", both)
	}
}
