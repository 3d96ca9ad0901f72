package api

import (
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/panesense/panesense/api/internal/connections"
)

const (
	// writeTimeout is how long a client has to read a reply. It runs from the reply's start, so a long poll can wait.
	writeTimeout = 30 * time.Second
	// smallReply is larger than a pane's explained verdict. Only JSON past it has to take a turn.
	smallReply = 128 << 10
	// mostLargeReplies bounds the memory that clients who have stopped reading can keep in use.
	mostLargeReplies = 16
	// longestStall is how long a client may take no piece of a large reply while every turn is taken.
	longestStall = time.Second
	pieceSize    = 32 << 10
)

// replyWriter is the writer that every handler gets. It notes how the reply went, and makes large replies take turns.
type replyWriter struct {
	http.ResponseWriter
	request *http.Request
	status  int
	failed  bool

	turns   *semaphore.Weighted
	hasTurn bool
	// jsonSent is the size of the reply's JSON so far, or of that of a stream's latest events.
	jsonSent int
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
	if w.Header().Get("Content-Type") != eventStreamType {
		connections.Served(w.request.Context())
	}
	w.allow(writeTimeout)
	w.ResponseWriter.WriteHeader(status)
}

func (w *replyWriter) Write(data []byte) (written int, err error) {
	if w.status == 0 {
		w.WriteHeader(http.StatusOK)
	}
	for piece := range slices.Chunk(data, pieceSize) {
		err = w.unlessStalled(func() error {
			count, err := w.ResponseWriter.Write(piece)
			written += count
			return err
		})
		if err != nil {
			w.failed = true
			break
		}
	}
	return written, err
}

// FlushError is what an [http.ResponseController] calls to flush.
func (w *replyWriter) FlushError() error {
	return w.unlessStalled(http.NewResponseController(w.ResponseWriter).Flush)
}

func (w *replyWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// unlessStalled ends a write whose client has stopped reading, once its turn is needed.
func (w *replyWriter) unlessStalled(write func() error) error {
	if !w.hasTurn {
		return write()
	}
	done := make(chan error, 1)
	go func() { done <- write() }()
	for {
		select {
		case err := <-done:
			return err
		case <-time.After(longestStall):
			if w.turns.TryAcquire(1) {
				w.turns.Release(1)
			} else {
				w.allow(0)
			}
		}
	}
}

func (w *replyWriter) tryTurn() bool {
	w.hasTurn = w.hasTurn || w.turns.TryAcquire(1)
	return w.hasTurn
}

// awaitTurn takes nothing from the client's time to read.
func (w *replyWriter) awaitTurn() error {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Time{}) // a recorder has none
	err := w.turns.Acquire(w.request.Context(), 1)
	w.hasTurn = err == nil
	w.allow(writeTimeout)
	return err
}

func (w *replyWriter) endTurn() {
	if w.hasTurn {
		w.turns.Release(1)
	}
	w.hasTurn, w.jsonSent = false, 0
}

// allow gives the client that long to take what is written. With 0, it ends a write that is blocked.
func (w *replyWriter) allow(limit time.Duration) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(limit)) // a recorder has none
}
