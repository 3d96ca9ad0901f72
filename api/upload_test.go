package api

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestOnlyTwoLargeBodiesAreDecodedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, finish := newBudget(DefaultMaxBody), make(chan struct{})
		var decoding atomic.Int32
		send := func(size int, gridSize int64) int32 {
			go func() {
				body := upload{budget: shared, gridSize: gridSize}
				defer body.release()
				if _, err := body.receive(httptest.NewRequest(http.MethodPost, "/", strings.NewReader(strings.Repeat("x", size))), DefaultMaxBody); err != nil {
					t.Error(err)
				}
				decoding.Add(1)
				<-finish
			}()
			synctest.Wait()
			return decoding.Load()
		}
		large, largeGrid, third, small := send(1<<20, 0), send(10, 8<<20), send(1<<20, 0), send(10, 0)
		close(finish)
		synctest.Wait()
		if large != 1 || largeGrid != 2 || third != 2 || small != 3 || decoding.Load() != 4 {
			t.Errorf("as each came, %d, %d, %d and %d were being decoded", large, largeGrid, third, small)
		}
	})
}
