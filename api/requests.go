package api

import (
	"net/http"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5"
)

// writeTimeout drops a client that has stopped reading. It runs from each write, so a long poll can wait.
const writeTimeout = 30 * time.Second

var noSniff = []string{"nosniff"}

// observeRequests times out stalled uploads, turns a panic into a problem, and counts and logs the request.
func (s *Server) observeRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, recorder := time.Now(), &statusRecorder{ResponseWriter: w}
		w.Header()["X-Content-Type-Options"] = noSniff
		if r.ContentLength != 0 {
			s.limitUpload(w)
		}
		defer func() {
			if cause := recover(); cause != nil {
				s.reportPanic(cause, recorder)
			}
			// Only the pattern is used, and for no route not even the method: a client can put anything in those.
			method, route := r.Method, chi.RouteContext(r.Context()).RoutePattern()
			if route == "" || recorder.status == http.StatusMethodNotAllowed {
				method, route = "other", "unmatched"
			}
			took := time.Since(began)
			s.metrics.countRequest(method, route, recorder.status, took)
			s.config.Log.Debug().Str("method", method).Str("route", route).Int("status", recorder.status).Dur("ms", took).Msg("request")
		}()
		next.ServeHTTP(recorder, r)
	})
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

// limitUpload starts the body's time. net/http lifts the deadline when the body has been read.
func (s *Server) limitUpload(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(s.config.UploadTimeout)) // a recorder has none
}

func (s *Server) reportPanic(cause any, w *statusRecorder) {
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

type statusRecorder struct {
	http.ResponseWriter
	status int
	failed bool
}

func (w *statusRecorder) WriteHeader(status int) {
	w.status = status
	if seconds := retryAfter(status); seconds != "" {
		w.Header().Set("Retry-After", seconds)
	}
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout))
	w.ResponseWriter.WriteHeader(status)
}

func (w *statusRecorder) Write(data []byte) (int, error) {
	if w.status == 0 {
		w.WriteHeader(http.StatusOK)
	}
	n, err := w.ResponseWriter.Write(data)
	w.failed = w.failed || err != nil
	return n, err
}

func (w *statusRecorder) Unwrap() http.ResponseWriter { return w.ResponseWriter }
