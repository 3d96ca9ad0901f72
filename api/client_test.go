package api_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/service/registry"
)

const (
	mostSessions = 8

	rule = "\x1b[90m────────────────────────────────────────\x1b[m\n"
	idle = rule + "❯ \n" + rule + "  ? for shortcuts\n"
	busy = "❯ go\n\n✢ Musing…\n\n" + rule + "❯ \n" + rule + "  esc to interrupt\n"
	done = "❯ go\n\n● A secret.\n\n✻ Worked for 2s\n\n" + idle
)

func sample(tb testing.TB, name string) string {
	tb.Helper()
	capture, err := os.ReadFile("web/samples/" + name + ".ansi")
	if err != nil {
		tb.Fatal(err)
	}
	return string(capture)
}

// strictSchemas is both committed documents, changed to refuse any field or value that they do not list.
var strictSchemas = sync.OnceValues(func() (both []routers.Router, err error) {
	for _, name := range []string{"openapi.json", "openapi-3.0.json"} {
		document, err := openapi3.NewLoader().LoadFromFile("../openapi/" + name)
		if err != nil {
			return nil, err
		}
		router, err := legacy.NewRouter(document)
		if err != nil {
			return nil, err
		}
		for _, schema := range document.Components.Schemas {
			if values, grows := schema.Value.Extensions["x-extensible-enum"].([]any); grows {
				schema.Value.Enum = values
			} else if len(schema.Value.Properties) > 0 {
				schema.Value.AdditionalProperties.Has = new(false)
			}
		}
		both = append(both, router)
	}
	return both, nil
})

// client calls a server with no network, and checks every reply against the schema.
type client struct {
	t        *testing.T
	server   *api.Server
	sessions *registry.Registry
}

func newClient(t *testing.T, config api.Config) client {
	t.Helper()
	sessions := registry.NewRegistry(registry.Config{MaxSessions: mostSessions})
	t.Cleanup(sessions.Close)
	return client{t, api.New(sessions, config), sessions}
}

// asOwnUser makes a request look as if it had come over the server's Unix socket.
func asOwnUser(ctx context.Context) context.Context {
	return context.WithValue(ctx, http.LocalAddrContextKey, &net.UnixAddr{})
}

type response struct {
	*httptest.ResponseRecorder
	t *testing.T
}

// do takes a line such as "GET /sessions", and headers such as "Host: example.com".
func (c client) do(line, body string, headers ...string) response {
	c.t.Helper()
	method, target, _ := strings.Cut(line, " ")
	request := httptest.NewRequestWithContext(asOwnUser(c.t.Context()), method, target, strings.NewReader(body))
	request.Host = "localhost:7263"
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
	}
	recorder := httptest.NewRecorder()
	c.server.ServeHTTP(recorder, request)
	c.checkSchema(request, recorder)
	return response{recorder, c.t}
}

func (c client) checkSchema(request *http.Request, reply *httptest.ResponseRecorder) {
	c.t.Helper()
	documents, err := strictSchemas()
	if err != nil {
		c.t.Fatal(err)
	}
	for _, document := range documents {
		route, params, err := document.FindRoute(request)
		if err != nil { // a page, or no route
			continue
		}
		if route.Operation.Responses.Status(reply.Code) == nil {
			c.t.Errorf("%s %s: the status %d is not documented", request.Method, request.URL, reply.Code)
		}
		err = openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, PathParams: params, Route: route},
			Status:                 reply.Code, Header: reply.Header(), Body: io.NopCloser(bytes.NewReader(reply.Body.Bytes())),
			Options: &openapi3filter.Options{ExcludeResponseBody: reply.Header().Get("Content-Type") == "text/event-stream"},
		})
		if err != nil {
			c.t.Errorf("%s %s does not fit OpenAPI %s: %.600v", request.Method, request.URL, route.Spec.OpenAPI, err)
		}
	}
}

// has asserts the status, and that the body holds each piece.
func (r response) has(status int, pieces ...string) response {
	r.t.Helper()
	if r.Code != status {
		r.t.Errorf("got %d, want %d: %.400s", r.Code, status, r.Body)
	}
	if status >= http.StatusBadRequest && (r.Header().Get("Content-Type") != "application/problem+json" || strings.Contains(r.Body.String(), "secret")) {
		r.t.Errorf("not a problem document without pane text: %v %.400s", r.Header(), r.Body)
	}
	for _, piece := range pieces {
		if !strings.Contains(r.Body.String(), piece) {
			r.t.Errorf("no %s in %.1500s", piece, r.Body)
		}
	}
	return r
}

func (r response) id() string {
	r.t.Helper()
	var body struct{ ID string }
	if err := json.Unmarshal(r.Body.Bytes(), &body); err != nil {
		r.t.Fatal(err)
	}
	return body.ID
}
