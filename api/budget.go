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
)

// budget makes large requests take turns. Ordinary captures never touch it, so they never wait behind one.
type budget struct {
	size  int64
	bytes *semaphore.Weighted
}

func newBudget(maxBody int64) *budget {
	size := max(budgetBytes, maxBody)
	return &budget{size, semaphore.NewWeighted(size)}
}

// take returns how much to give back.
func (b *budget) take(ctx context.Context, size int64) (taken int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, budgetWait)
	defer cancel()
	size = min(size, b.size)
	if b.bytes.Acquire(ctx, size) != nil {
		return 0, newProblem(http.StatusServiceUnavailable,
			"other large captures are using the memory budget of %d MiB: try again in a moment, or send the visible screen without scrollback", b.size>>20)
	}
	return size, nil
}

func (b *budget) giveBack(taken int64) {
	if taken > 0 {
		b.bytes.Release(taken)
	}
}
