package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

type captureJSON struct {
	Text *string `json:"text" nullable:"false" doc:"The capture."`
}

const sampleCapture = "❯ fix the sign\n\n● It is fixed.\n\n✻ Crunched for 2s\n\n" +
	"────────────────────────\n❯ \n────────────────────────\n  ? for shortcuts\n"

func (s *Server) captureBody() *huma.RequestBody {
	object := schemaOf[captureJSON](s)
	s.api.OpenAPI().Components.Schemas.SchemaFromRef(object.Ref).Properties["text"].Examples = []any{sampleCapture}
	// RapiDoc would wrap an example that has no name in JSON, and send that.
	examples := map[string]*huma.Example{"finished": {Summary: "Claude Code after a reply", Value: sampleCapture}}
	return &huma.RequestBody{
		Required: true,
		Description: "The capture, as `tmux capture-pane -e -p` or `herdr pane read --format ansi` prints it, under any " +
			"content type or none. Only with `application/json` is it an object. It may be gzip.",
		Content: map[string]*huma.MediaType{
			"text/plain": {Schema: &huma.Schema{Type: huma.TypeString}, Examples: examples},
			jsonType:     {Schema: object},
		},
	}
}

func captureProblems() problems {
	return problems{
		http.StatusBadRequest:            "The body is empty, is not text, has lost its line ends, is a raw stream that was pasted or has no size, or is broken JSON or gzip.",
		http.StatusRequestTimeout:        "The body did not arrive in time.",
		http.StatusRequestEntityTooLarge: "The body is over --max-body.",
		http.StatusUnsupportedMediaType:  "The body has an encoding other than gzip, or is a multipart form.",
		http.StatusUnprocessableEntity:   "A query parameter is unknown or out of range, or names no agent.",
		http.StatusServiceUnavailable:    "Other large captures or replies are using their memory budget.",
	}
}

// detect reads the request's capture and hands it to the detector. Nothing keeps the bytes.
func detect[T any](s *Server, r *http.Request, read func([]byte, detector.Options) (T, error)) (result T, err error) {
	opts, err := s.optionsOf(r)
	if err != nil {
		return result, err
	}
	err = s.bodies.use(r, int64(opts.Cols*opts.Rows*bytesPerCell), func(body []byte) error {
		capture, err := unwrap(body, r.Header.Get("Content-Type"))
		if err != nil {
			return err
		}
		if result, err = read(capture, opts); errors.Is(err, detector.ErrNoLineEnds) && json.Valid(capture) {
			return newProblem(http.StatusBadRequest, "the body is JSON, but is not labelled so: add the header Content-Type: application/json")
		}
		return err
	})
	return result, err
}

// reserveReply refuses a large verdict that would have to wait to be sent, since it would be held in memory meanwhile.
func reserveReply(w http.ResponseWriter, v *verdict.Verdict) error {
	const bytesPerSpan = 64
	size := len(v.Turn.Prompt) + len(v.Turn.Response) + len(v.Input.Draft) + len(v.Input.Unattributed)
	for _, queued := range v.Input.Queued {
		size += len(queued)
	}
	if v.Dialog != nil {
		size += len(v.Dialog.Subject) + len(v.Dialog.Detail)
	}
	if v.Screen != nil {
		for _, row := range v.Screen.Rows {
			for _, span := range row {
				size += bytesPerSpan + len(span.Text)
			}
		}
	}
	if size > smallReply && !w.(*replyWriter).tryTurn(2*size) { // it is held both as it is and as JSON
		return newProblem(http.StatusServiceUnavailable,
			"other large replies are using the memory budget of %d MiB: try again in a moment, or send the visible screen without scrollback", largeReplyBytes>>20)
	}
	return nil
}

// unwrap takes the capture out of a JSON body.
func unwrap(body []byte, contentType string) ([]byte, error) {
	mediaType, _, _ := strings.Cut(contentType, ";")
	switch mediaType = strings.TrimSpace(mediaType); {
	case len(body) == 0:
	case strings.EqualFold(mediaType, "multipart/form-data") && bytes.HasPrefix(body, []byte("--")):
		return nil, newProblem(http.StatusUnsupportedMediaType, "the capture is inside a form: send it as the whole body, with curl --data-binary and not -F")
	case strings.EqualFold(mediaType, jsonType):
		body = bytes.TrimPrefix(body, []byte("\ufeff"))
		var wrapped captureJSON
		// The decoder's own errors quote the body.
		err := json.Unmarshal(body, &wrapped)
		if _, broken := errors.AsType[*json.SyntaxError](err); broken {
			return nil, newProblem(http.StatusBadRequest,
				`the body is labelled application/json but is not JSON: send a raw capture as text/plain, or encode it as {"text": "..."}`)
		}
		if err != nil || wrapped.Text == nil {
			return nil, newProblem(http.StatusBadRequest, `the JSON has no string named "text": send {"text": "..."} with the capture in it`)
		}
		body = []byte(*wrapped.Text)
	}
	if len(body) == 0 {
		return nil, emptyProblem()
	}
	return body, nil
}
