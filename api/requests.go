package api

import (
	"net/http"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5"
)

var noSniff = []string{"nosniff"}

// observeRequests times out stalled uploads, turns a panic into a problem, and counts and logs the request.
func (s *Server) observeRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, reply := time.Now(), &replyWriter{ResponseWriter: w, request: r, turns: s.largeReplies}
		w.Header()["X-Content-Type-Options"] = noSniff
		if r.ContentLength != 0 {
			// net/http lifts the deadline when the body has been read. A recorder has none.
			_ = http.NewResponseController(w).SetReadDeadline(began.Add(s.config.UploadTimeout))
		}
		defer func() {
			reply.endTurn()
			if cause := recover(); cause != nil {
				s.reportPanic(cause, reply)
			}
			s.record(r, reply, time.Since(began))
		}()
		next.ServeHTTP(reply, r)
	})
}

// record uses only the route's pattern, and for no route not even the method: a client can put anything in those.
func (s *Server) record(r *http.Request, reply *replyWriter, took time.Duration) {
	method, route := r.Method, chi.RouteContext(r.Context()).RoutePattern()
	if route == "" || reply.status == http.StatusMethodNotAllowed {
		method, route = "other", "unmatched"
	}
	s.metrics.countRequest(method, route, reply.status, took)
	s.config.Log.Debug().Str("method", method).Str("route", route).Int("status", reply.status).Dur("ms", took).Msg("request")
}

// headAsGet answers HEAD by the GET route, whose body net/http then leaves out. With no body to wait
// for, a long poll returns at once.
func headAsGet(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			chi.RouteContext(r.Context()).RouteMethod = http.MethodGet
			query := r.URL.Query()
			if wait, _ := parseDuration("wait", query.Get("wait")); wait > 0 { // the route refuses a bad one
				query.Set("wait", "0s")
				r = r.Clone(r.Context())
				r.URL.RawQuery = query.Encode()
			}
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) reportPanic(cause any, w *replyWriter) {
	if w.failed { // huma panics when a client has left
		return
	}
	record := s.config.Log.Error().Type("cause", cause).Bytes("stack", debug.Stack())
	if err, ok := cause.(runtime.Error); ok { // any other value might hold pane text
		record = record.Err(err)
	}
	record.Msg("a handler panicked")
	if w.status == 0 {
		internalProblem().write(w)
	}
}
