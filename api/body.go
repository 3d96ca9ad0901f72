package api

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
)

// smallBody is larger than a pane's screen. Only a body past it draws on the budget.
const smallBody = 128 << 10

var gzipMagic = []byte{0x1f, 0x8b}

// ReadCapture reads a capture of up to limit bytes, and inflates it if it is gzip. An error names the
// cause and the cure.
func ReadCapture(from io.Reader, limit int64) ([]byte, error) {
	capture, err := (&bodyReader{limit: limit}).read(from, nil)
	if err == nil && len(capture) == 0 {
		err = emptyProblem()
	}
	return capture, err
}

// bodyReader reads one body.
type bodyReader struct {
	limit int64
	// expected is the size that the sender announced, if it did.
	expected     int64
	labelledGzip bool
	// outgrow, if set, is asked before the body grows past smallBody, with the most that it can become.
	outgrow func(size int64) error
}

// read appends to buffer. gzip is known by its first bytes, as curl sends no label unless it is told to.
func (b *bodyReader) read(from io.Reader, buffer []byte) ([]byte, error) {
	if b.expected > b.limit {
		return nil, b.tooLarge()
	}
	buffer = slices.Grow(buffer, int(min(max(b.expected, bytes.MinRead), smallBody))+1)
	count, err := io.ReadAtLeast(from, buffer[:cap(buffer)], len(gzipMagic))
	buffer = buffer[:count]
	switch {
	case count > 0 && b.labelledGzip || bytes.HasPrefix(buffer, gzipMagic):
		return b.inflate(io.MultiReader(bytes.NewReader(bytes.Clone(buffer)), from), buffer[:0])
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF) && b.expected <= int64(count):
		return buffer, nil
	case err != nil:
		return nil, readProblem(err)
	}
	return b.readRest(from, buffer)
}

func (b *bodyReader) inflate(from io.Reader, buffer []byte) ([]byte, error) {
	b.expected = 0
	// Empty gzip members inflate to nothing, so the packed bytes need a limit too.
	inflated, err := gzip.NewReader(io.LimitReader(from, b.limit+smallBody))
	if err == nil {
		buffer, err = b.readRest(inflated, buffer)
	}
	if p, explained := errors.AsType[*problem](err); err == nil || explained && p.Status != http.StatusBadRequest {
		return buffer, err
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, readProblem(err)
	}
	return nil, newProblem(http.StatusBadRequest,
		"the gzip data is broken or cut short: send all of it with curl --data-binary, or send the capture as it is, without Content-Encoding")
}

func (b *bodyReader) readRest(from io.Reader, buffer []byte) ([]byte, error) {
	largest := b.limit
	if b.expected > 0 {
		largest = b.expected
	}
	for asked := b.outgrow == nil; ; {
		if int64(len(buffer)) > b.limit {
			return nil, b.tooLarge()
		}
		if !asked && len(buffer) > smallBody {
			if err := b.outgrow(largest); err != nil {
				return nil, err
			}
			asked = true
		}
		if len(buffer) == cap(buffer) {
			room := min(int64(len(buffer)), b.limit+1-int64(len(buffer)))
			if asked && b.expected > 0 {
				room = max(b.expected-int64(len(buffer)), 0) + 1
			}
			buffer = slices.Grow(buffer, int(room))
		}
		count, err := from.Read(buffer[len(buffer):cap(buffer)])
		buffer = buffer[:len(buffer)+count]
		switch {
		case errors.Is(err, io.EOF) && int64(len(buffer)) <= b.limit:
			return buffer, nil
		case err != nil && !errors.Is(err, io.EOF):
			return nil, readProblem(err)
		}
	}
}

func (b *bodyReader) tooLarge() *problem {
	return newProblem(http.StatusRequestEntityTooLarge,
		"the body is over the limit of %d bytes, counted after inflating: send the visible screen without scrollback, or raise --max-body", b.limit)
}

func emptyProblem() *problem {
	return newProblem(http.StatusBadRequest,
		"the body is empty, so the capture probably failed: run the capture command by itself, and check the pane's id")
}

func readProblem(err error) *problem {
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return newProblem(http.StatusRequestTimeout, "the body did not arrive in time: capture first and then send, or send less")
	}
	return newProblem(http.StatusBadRequest, "the body could not be read to its end (%s): send it again", err)
}
