package api

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/panesense/panesense/api/internal/connections"
)

const gzipMagic = "\x1f\x8b"

// ReadCapture reads a capture of up to limit bytes, and inflates it if it is gzip. An error names the
// cause and the cure.
func ReadCapture(from io.Reader, limit int64) ([]byte, error) {
	var capture bytes.Buffer
	body, _, err := inflate(from, limit, "")
	if err == nil {
		_, err = capture.ReadFrom(body)
	}
	switch {
	case err != nil:
		return nil, readProblem(err)
	case capture.Len() == 0:
		return nil, emptyProblem()
	}
	return capture.Bytes(), nil
}

// readBody reads a request's body that is too small to need the budget. tooLarge is the cure for a larger one.
func readBody(r *http.Request, limit int64, tooLarge string) ([]byte, error) {
	var data []byte
	body, _, err := inflate(r.Body, limit, "")
	if err == nil {
		data, err = io.ReadAll(body)
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, newProblem(http.StatusRequestEntityTooLarge, "the body is over %d KiB: %s", limit>>10, tooLarge)
	} else if err != nil {
		return nil, readProblem(err)
	}
	connections.Serving(r.Context())
	return data, nil
}

// inflate gives up to limit bytes of a body. It also knows gzip by its first bytes, as curl sends no label unless it is told to.
func inflate(from io.Reader, limit int64, encoding string) (body io.Reader, packed bool, err error) {
	start := make([]byte, len(gzipMagic))
	count, err := io.ReadFull(from, start)
	if err != nil && count == 0 && !errors.Is(err, io.EOF) {
		return nil, false, err
	}
	start, err = start[:count], nil // after one byte, the next read gives the error again
	switch packed = string(start) == gzipMagic; strings.ToLower(encoding) {
	case "", "identity":
	case "gzip", "x-gzip":
		packed = count > 0
	default:
		return nil, false, newProblem(http.StatusUnsupportedMediaType, "this Content-Encoding is not supported: use gzip, or none")
	}
	if body = io.MultiReader(bytes.NewReader(start), from); packed {
		// Empty gzip members inflate to nothing, so the packed bytes need a limit too.
		body, err = gzip.NewReader(io.LimitReader(body, limit+smallBody))
	}
	return http.MaxBytesReader(nil, io.NopCloser(body), limit), packed, err
}

func emptyProblem() *problem {
	return newProblem(http.StatusBadRequest,
		"the body is empty, so the capture probably failed: run the capture command by itself, and check the pane's id")
}

func readProblem(err error) *problem {
	if p, explained := errors.AsType[*problem](err); explained {
		return p
	}
	if over, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return newProblem(http.StatusRequestEntityTooLarge,
			"the body is over the limit of %d bytes, counted after inflating: send the visible screen without scrollback, or raise --max-body", over.Limit)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return newProblem(http.StatusRequestTimeout, "the body did not arrive in time: capture first and then send, or send less")
	}
	return newProblem(http.StatusBadRequest,
		"the body is cut short, or its gzip data is broken (%s): send all of it with curl --data-binary, and label only gzip with Content-Encoding", err)
}
