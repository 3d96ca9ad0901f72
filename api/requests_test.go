package api

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/service"
)

func TestAPanicIsAProblemAndItsValueIsNotLogged(t *testing.T) {
	var log bytes.Buffer
	sessions := service.NewRegistry(service.Config{})
	defer sessions.Close()
	server, reply := New(sessions, Config{Log: zerolog.New(&log)}), httptest.NewRecorder()
	server.router.Get("/bug", func(http.ResponseWriter, *http.Request) { panic("a secret") })
	server.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/bug", http.NoBody))
	if reply.Code != http.StatusInternalServerError || reply.Header().Get("Content-Type") != problemType ||
		!strings.Contains(log.String(), "panicked") || strings.Contains(log.String()+reply.Body.String(), "secret") {
		t.Errorf("got %d %s, and logged %s", reply.Code, reply.Body, &log)
	}
}
