package api

import (
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/panesense/panesense/api/internal/jsonstream"
)

// writeTimeout is how long a client has to read a reply. It runs from the reply's start, so a long poll can wait.
const writeTimeout = 30 * time.Second

// replyWriter is the writer that every handler gets. It notes how the reply went, and whether its client
// has stopped reading.
type replyWriter struct {
	http.ResponseWriter
	budget *replyBudget
	// route is the pattern that matched, when no router has noted it.
	route  string
	status int
	failed bool
	// value is what is being written as JSON. It is weighed only if it turns out to be large.
	value any
	// holding says that the reply has a share of the budget.
	holding bool
	// blockedSince is when the write in progress began. It is set only while holding.
	blockedSince atomic.Pointer[time.Time]
}

// writeJSON is how every reply's body is written.
func writeJSON(w io.Writer, value any) error {
	if reply, ok := w.(*replyWriter); ok {
		reply.value = value
	}
	return jsonstream.Write(w, value)
}

func (w *replyWriter) WriteHeader(status int) {
	sent := w.status != 0
	w.status = status
	if sent { // huma says that the client has left in the middle of a reply
		return
	}
	if seconds := retryAfter(status); seconds != "" {
		w.Header().Set("Retry-After", seconds)
	}
	w.allow(writeTimeout)
	w.ResponseWriter.WriteHeader(status)
}

func (w *replyWriter) Write(data []byte) (int, error) {
	if w.status == 0 {
		w.WriteHeader(http.StatusOK)
	}
	if w.value != nil && len(data) >= jsonstream.PieceSize {
		w.budget.hold(w, jsonstream.Size(w.value))
		w.value = nil
	}
	w.beginWrite()
	defer w.endWrite()
	count, err := w.ResponseWriter.Write(data)
	w.failed = w.failed || err != nil
	return count, err
}

// FlushError is what an [http.ResponseController] calls to flush.
func (w *replyWriter) FlushError() error {
	w.beginWrite()
	defer w.endWrite()
	return http.NewResponseController(w.ResponseWriter).Flush()
}

func (w *replyWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *replyWriter) beginWrite() {
	if w.holding {
		w.blockedSince.Store(new(time.Now()))
	}
}

func (w *replyWriter) endWrite() { w.blockedSince.Store(nil) }

// stalled reports whether the client has stopped reading. Any goroutine may ask.
func (w *replyWriter) stalled() bool {
	since := w.blockedSince.Load()
	return since != nil && time.Since(*since) >= longestStall
}

// allow gives the client that long to take what is written. With 0, it ends a write that is blocked.
func (w *replyWriter) allow(limit time.Duration) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(limit)) // a recorder has none
}
