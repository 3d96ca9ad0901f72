package api

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/rs/zerolog"

	"github.com/panesense/panesense/service/registry"
)

func TestAPanicIsAProblemAndItsValueIsNotLogged(t *testing.T) {
	var log bytes.Buffer
	sessions := registry.NewRegistry(registry.Config{})
	defer sessions.Close()
	server, reply := New(sessions, Config{Log: zerolog.New(&log)}), httptest.NewRecorder()
	server.router.Get("/bug", func(http.ResponseWriter, *http.Request) { panic("a secret") })
	server.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/bug", http.NoBody))
	if reply.Code != http.StatusInternalServerError || reply.Header().Get("Content-Type") != problemType ||
		!strings.Contains(log.String(), "panicked") || strings.Contains(log.String()+reply.Body.String(), "secret") {
		t.Errorf("got %d %s, and logged %s", reply.Code, reply.Body, &log)
	}
}

// serveRoute answers one request on a server that has a further route, POST /extra, which fails with err.
func serveRoute(t *testing.T, config Config, level access, err error, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	sessions := registry.NewRegistry(registry.Config{})
	defer sessions.Close()
	server, reply := New(sessions, config), httptest.NewRecorder()
	register(server, level, huma.Operation{OperationID: "extra", Method: http.MethodPost, Path: "/extra"}, nil,
		func(context.Context, *struct{}) (*struct{}, error) { return nil, err })
	request := httptest.NewRequest(http.MethodPost, "http://localhost/extra", http.NoBody)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	server.ServeHTTP(reply, request)
	return reply
}

func TestTheCauseOfA500IsLoggedAndNotSent(t *testing.T) {
	var log bytes.Buffer
	reply := serveRoute(t, Config{Log: zerolog.New(&log)}, public, errors.New("the disk is full"))
	if reply.Code != http.StatusInternalServerError || strings.Contains(reply.Body.String(), "disk") ||
		!strings.Contains(log.String(), `"level":"error","operation":"extra","error":"the disk is full"`) {
		t.Errorf("got %d %s, and logged %s", reply.Code, reply.Body, &log)
	}
}

func TestEveryKnownErrorHasItsStatusAndAdvice(t *testing.T) {
	for _, known := range knownErrors {
		reply := serveRoute(t, Config{}, public, known.err)
		retry := known.status == http.StatusTooManyRequests || known.status == http.StatusServiceUnavailable
		if reply.Code != known.status || !strings.Contains(reply.Body.String(), known.advice) || retry != (reply.Header().Get("Retry-After") != "") {
			t.Errorf("%v: got %d %v %s", known.err, reply.Code, reply.Header(), reply.Body)
		}
	}
}

func TestInputNeedsTheFlagTheTokenAndOurOwnSite(t *testing.T) {
	const token = "Authorization: Bearer sesame"
	on := Config{Token: "sesame", AllowInput: true}
	for name, test := range map[string]struct {
		config  Config
		headers []string
		status  int
		detail  string
	}{
		"off":                {Config{}, nil, 403, "serve --allow-input"},
		"off, with a token":  {Config{Token: "sesame"}, []string{token}, 403, "serve --allow-input"},
		"no token is set":    {Config{AllowInput: true}, []string{"Authorization: Bearer "}, 403, "needs a token"},
		"no token is sent":   {on, nil, 401, "Bearer TOKEN"},
		"another site":       {on, []string{token, "Sec-Fetch-Site: cross-site"}, 403, "another site"},
		"another port":       {on, []string{token, "Origin: http://localhost:8080"}, 403, "another site"},
		"our page":           {on, []string{token, "Sec-Fetch-Site: same-origin"}, 204, ""},
		"not from a browser": {on, []string{token}, 204, ""},
	} {
		reply := serveRoute(t, test.config, typing, nil, test.headers...)
		if reply.Code != test.status || !strings.Contains(reply.Body.String(), test.detail) {
			t.Errorf("%s: got %d %s", name, reply.Code, reply.Body)
		}
	}
}
