package api

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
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

// budget makes large requests take turns. Ordinary captures never touch it, so they never wait behind one.
type budget struct {
	size                     int64
	bytes, waiting, decoding *semaphore.Weighted
}

func newBudget(maxBody int64) *budget {
	size := max(budgetBytes, maxBody)
	return &budget{
		size: size, bytes: semaphore.NewWeighted(size),
		waiting: semaphore.NewWeighted(mostWaiting), decoding: semaphore.NewWeighted(mostDecoding),
	}
}

// take returns how much to give back.
func (b *budget) take(ctx context.Context, size int64) (taken int64, err error) {
	if !b.waiting.TryAcquire(1) {
		return 0, b.full()
	}
	defer b.waiting.Release(1)
	ctx, cancel := context.WithTimeout(ctx, budgetWait)
	defer cancel()
	size = min(size, b.size)
	if b.bytes.Acquire(ctx, size) != nil {
		return 0, b.full()
	}
	return size, nil
}

func (b *budget) full() *problem {
	return newProblem(http.StatusServiceUnavailable,
		"other large captures are using the memory budget of %d MiB: try again in a moment, or send the visible screen without scrollback", b.size>>20)
}

func (b *budget) giveBack(taken int64) {
	if taken > 0 {
		b.bytes.Release(taken)
	}
}
