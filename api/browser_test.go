package api_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/browser"
	"github.com/panesense/panesense/internal/corpus"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

func TestMain(m *testing.M) {
	defer browser.Close()
	m.Run()
	if built != "" {
		_ = os.RemoveAll(filepath.Dir(built))
	}
}

// site is a server, and a tab in which to visit it.
type site struct {
	client
	watcher *watch.Watcher
	browser.Tab
	address, token string
	// frames has the last frame posted to each session, which is sent again so that none goes stale.
	frames   map[string]string
	framesMu sync.Mutex
	// intercept, if set, sees each request first, and returns whether it has dealt with it.
	intercept atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
	listener  *httptest.Server
	running   atomic.Pointer[api.Server]
	streams   atomic.Int64 // how many are open
}

func newSite(t *testing.T, config api.Config) *site {
	t.Helper()
	s := &site{client: client{t: t}}
	s.start(config)
	s.listener = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/events" {
			s.streams.Add(1)
			defer s.streams.Add(-1)
		}
		if intercept := s.intercept.Load(); intercept == nil || !(*intercept)(w, r) {
			s.running.Load().ServeHTTP(w, r)
		}
	}))
	t.Cleanup(func() {
		s.sessions.Close()
		s.listener.CloseClientConnections()
		s.listener.Close()
	})
	s.address = s.listener.URL
	go s.keepFresh(t.Context())
	s.Tab = browser.TakeTab(t)
	return s
}

// start puts a server with no sessions at the site's address, and shuts down the one that was there.
func (s *site) start(config api.Config) {
	s.framesMu.Lock()
	defer s.framesMu.Unlock()
	if s.sessions != nil {
		defer s.sessions.Close()
	}
	s.sessions = registry.NewRegistry(registry.Config{})
	config.Watcher = watch.New(s.sessions)
	s.server, s.watcher, s.token, s.frames = api.New(s.sessions, config), config.Watcher, config.Token, map[string]string{}
	s.running.Store(s.server)
}

// disconnect cuts the page off, as a phone in a tunnel is, until the function that it returns is called.
func (s *site) disconnect() (reconnect func()) {
	s.t.Helper()
	s.intercept.Store(new(func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }))
	s.listener.CloseClientConnections()
	s.Shows("#connection", "Not connected")
	return func() { s.intercept.Store(nil) }
}

// reload waits for the page to be live again.
func (s *site) reload() {
	s.t.Helper()
	s.Do(chromedp.Reload())
	s.Expect(`document.body.classList.contains("live")`)
}

// open presses the tile of a pane.
func (s *site) open(id string) {
	s.t.Helper()
	s.Click(`.tile[data-key="`+id+`"] a`, "")
	s.Expect(`$("#pane")?.dataset.id === "` + id + `"`)
}

// visit opens a path, and gives the page the token if there is one.
func (s *site) visit(path string) {
	s.t.Helper()
	s.Open(s.address + path)
	if s.token != "" {
		s.Expect(`document.activeElement.id === "token"`)
		s.Type(s.token + "\r")
	}
}

// post sends each frame twice, which settles it.
func (s *site) post(id string, frames ...string) {
	s.t.Helper()
	s.framesMu.Lock()
	defer s.framesMu.Unlock()
	for _, frame := range frames {
		s.frames[id] = frame
		s.sendFrame(id)
		s.sendFrame(id)
	}
}

func (s *site) sendFrame(id string) {
	target := "http://localhost/sessions/" + id + "/frames?settle=0s&agents=all"
	request := httptest.NewRequestWithContext(asOwnUser(context.Background()), http.MethodPost, target, strings.NewReader(s.frames[id]))
	request.Header.Set("Authorization", "Bearer "+s.token)
	s.server.ServeHTTP(httptest.NewRecorder(), request)
}

func (s *site) keepFresh(ctx context.Context) {
	for tick := time.Tick(2 * time.Second); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		s.framesMu.Lock()
		for id := range s.frames {
			s.sendFrame(id)
		}
		s.framesMu.Unlock()
	}
}

func (s *site) remove(id string) {
	s.t.Helper()
	s.framesMu.Lock()
	defer s.framesMu.Unlock()
	delete(s.frames, id)
	s.do("DELETE /sessions/"+id, "").has(http.StatusNoContent)
}

// hang holds up requests for a path, or all with "", until the function that it returns is called.
func (s *site) hang(path string) (resume func()) {
	ctx, resume := context.WithCancel(s.t.Context())
	s.intercept.Store(new(func(_ http.ResponseWriter, r *http.Request) bool {
		if path == "" || r.URL.Path == path {
			<-ctx.Done()
		}
		return false
	}))
	return resume
}

// fitsEveryScreen checks that nothing sticks out of a small phone or a desktop, and that both schemes apply.
func (s *site) fitsEveryScreen(name string) {
	s.t.Helper()
	for _, scheme := range [][2]string{{"dark", "rgb(15, 17, 22)"}, {"light", "rgb(244, 245, 247)"}} {
		for _, size := range [][2]int64{{320, 720}, {1280, 945}} {
			s.Look(scheme[0], size[0], size[1])
			s.Expect(`getComputedStyle(document.body).backgroundColor === ` + browser.Quote(scheme[1]))
			s.Expect(`[document.documentElement, ...$$(".top, .panel, .card, .tile, .dialog, .choice, pre")].every((node) => node.scrollWidth <= node.clientWidth)`)
			s.Save(fmt.Sprint(name, "-", scheme[0], "-", size[0]))
		}
	}
}

var recordings = sync.OnceValues(func() (*corpus.Set, error) { return corpus.Load("recorded/2.1.358") })

func recordedCase(t *testing.T, name string) corpus.Case {
	t.Helper()
	set, err := recordings()
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(set.Cases, func(c corpus.Case) bool { return filepath.Base(c.Name) == name })
	if at < 0 {
		t.Fatalf("no frame is named %s", name)
	}
	return set.Cases[at]
}

func (s *site) recorded(name string) string {
	s.t.Helper()
	return string(recordedCase(s.t, name).Frame)
}
