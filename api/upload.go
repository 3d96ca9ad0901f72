package api

import (
	"net/http"
	"strings"
	"sync"
)

var bodyBuffers = sync.Pool{New: func() any { return new([]byte) }}

// upload is one capture on its way in, with what it holds until it has been decoded.
type upload struct {
	budget *budget
	// gridSize is the memory that replaying it as a raw stream would take.
	gridSize int64

	buffer   *[]byte
	taken    int64
	decoding bool
}

// receive reads the body. With a large one, it returns when it is this request's turn to decode.
func (u *upload) receive(r *http.Request, limit int64) ([]byte, error) {
	body := bodyReader{limit: limit, expected: max(r.ContentLength, 0)}
	switch encoding := strings.ToLower(r.Header.Get("Content-Encoding")); encoding {
	case "gzip", "x-gzip":
		body.labelledGzip = true
	case "", "identity":
	default:
		return nil, newProblem(http.StatusUnsupportedMediaType, "this Content-Encoding is not supported: use gzip, or none")
	}
	body.outgrow = func(size int64) (err error) {
		u.taken, err = u.budget.take(r.Context(), size+u.gridSize)
		return err
	}
	u.buffer = bodyBuffers.Get().(*[]byte)
	data, err := body.read(r.Body, (*u.buffer)[:0])
	if err != nil {
		return nil, err
	}
	if cap(data) <= smallBody {
		*u.buffer = data
	}
	if u.taken == 0 && u.gridSize > 8*smallBody {
		err = body.outgrow(0)
	}
	if u.taken > 0 {
		err = u.budget.decoding.Acquire(r.Context(), 1)
		u.decoding = err == nil
	}
	return data, err
}

// release ends the use of the bytes that receive returned.
func (u *upload) release() {
	if u.decoding {
		u.budget.decoding.Release(1)
	}
	u.budget.giveBack(u.taken)
	if u.buffer != nil {
		bodyBuffers.Put(u.buffer)
	}
}
