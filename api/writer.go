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
	// largeReplyBytes bounds the memory that clients who have stopped reading can keep in use.
	largeReplyBytes = 32 << 20
	// leastShare is what a turn counts as, unless its reply is known to be larger. It covers a turn's texts.
	leastShare = 2 << 20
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

	turns *semaphore.Weighted
	// share is how much of turns it holds.
	share int64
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
	if w.share == 0 {
		written, err = w.ResponseWriter.Write(data)
		w.failed = w.failed || err != nil
		return written, err
	}
	return w.writeInPieces(data)
}

// writeInPieces is for a reply that holds a turn, and must give that up if it stalls.
func (w *replyWriter) writeInPieces(data []byte) (written int, err error) {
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
	if w.share == 0 {
		return write()
	}
	done := make(chan error, 1)
	go func() { done <- write() }()
	for {
		select {
		case err := <-done:
			return err
		case <-time.After(longestStall):
			if w.turns.TryAcquire(w.share) {
				w.turns.Release(w.share)
			} else {
				w.allow(0)
			}
		}
	}
}

func (w *replyWriter) tryTurn(size int) bool {
	if share := int64(min(max(size, leastShare), largeReplyBytes)); w.share == 0 && w.turns.TryAcquire(share) {
		w.share = share
	}
	return w.share > 0
}

// awaitTurn takes nothing from the client's time to read.
func (w *replyWriter) awaitTurn() error {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Time{}) // a recorder has none
	err := w.turns.Acquire(w.request.Context(), leastShare)
	if err == nil {
		w.share = leastShare
	}
	w.allow(writeTimeout)
	return err
}

func (w *replyWriter) endTurn() {
	if w.share > 0 {
		w.turns.Release(w.share)
	}
	w.share, w.jsonSent = 0, 0
}

// allow gives the client that long to take what is written. With 0, it ends a write that is blocked.
func (w *replyWriter) allow(limit time.Duration) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(limit)) // a recorder has none
}
