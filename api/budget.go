package api

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/panesense/panesense/api/internal/connections"
)

const (
	// smallBody is larger than a pane's screen. Only a body past it draws on the budget.
	smallBody = 128 << 10
	// budgetBytes is how much of large bodies and large grids is in memory at once.
	budgetBytes = 64 << 20
	budgetWait  = 5 * time.Second
	// bytesPerCell covers both of a raw stream's screens, and the capture made from one.
	bytesPerCell = 48
	// mostWaiting bounds the requests that wait for the budget, as each holds the start of its body.
	mostWaiting = 128
	// mostDecoding bounds the large bodies that are being decoded, which can take several times their size.
	mostDecoding = 2
)

// bodyBudget makes large bodies take turns. Ordinary captures never touch it, so they never wait behind one.
type bodyBudget struct {
	maxBody, size            int64
	bytes, waiting, decoding *semaphore.Weighted
}

func newBodyBudget(maxBody int64) *bodyBudget {
	size := max(budgetBytes, maxBody)
	return &bodyBudget{maxBody, size, semaphore.NewWeighted(size), semaphore.NewWeighted(mostWaiting), semaphore.NewWeighted(mostDecoding)}
}

var bodyBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// use reads the request's body, and lends it to decode. gridSize is the memory that replaying it as a raw stream would take.
func (b *bodyBudget) use(r *http.Request, gridSize int64, decode func([]byte) error) error {
	if r.ContentLength > b.maxBody {
		return readProblem(&http.MaxBytesError{Limit: b.maxBody})
	}
	body, packed, err := inflate(r.Body, b.maxBody, r.Header.Get("Content-Encoding"))
	if err != nil {
		return readProblem(err)
	}
	buffer := bodyBuffers.Get().(*bytes.Buffer)
	defer func() {
		if buffer.Reset(); buffer.Cap() <= smallBody/4 {
			bodyBuffers.Put(buffer)
		}
	}()
	isLarge := r.ContentLength >= smallBody
	if !isLarge {
		if _, err := buffer.ReadFrom(io.LimitReader(body, smallBody)); err != nil {
			return readProblem(err)
		}
		isLarge = buffer.Len() == smallBody
	}
	if isLarge || gridSize > 8*smallBody {
		size, isKnown := int64(buffer.Len()), r.ContentLength > 0 && !packed
		if isKnown {
			size = r.ContentLength
		} else if isLarge {
			size = b.maxBody
		}
		share := min(size+gridSize, b.size)
		connections.Serving(r.Context()) // the budget bounds these from here on, so none need be closed for room
		if !b.take(r.Context(), share) {
			return newProblem(http.StatusServiceUnavailable,
				"other large captures are using the memory budget of %d MiB: try again in a moment, or send the visible screen without scrollback", b.size>>20)
		}
		defer b.bytes.Release(share)
		if isKnown {
			buffer.Grow(int(size) - buffer.Len() + bytes.MinRead)
		}
		if _, err := buffer.ReadFrom(body); err != nil {
			return readProblem(err)
		}
		if err := b.decoding.Acquire(r.Context(), 1); err != nil {
			return err
		}
		defer b.decoding.Release(1)
	}
	connections.Serving(r.Context())
	return decode(buffer.Bytes())
}

func (b *bodyBudget) take(ctx context.Context, share int64) bool {
	if !b.waiting.TryAcquire(1) {
		return false
	}
	defer b.waiting.Release(1)
	ctx, cancel := context.WithTimeout(ctx, budgetWait)
	defer cancel()
	return b.bytes.Acquire(ctx, share) == nil
}
