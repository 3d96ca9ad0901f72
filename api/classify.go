package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/api/internal/input"
	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

const classifyPath = "/classify"

var jsonType = []string{"application/json"}

func (s *Server) addClassify() {
	register(s, guarded, huma.Operation{
		OperationID: "classify", Method: http.MethodPost, Path: classifyPath, Tags: []string{tagClassify},
		Summary:     "Read one screen",
		Description: "Stateless: the same bytes always give the same verdict. One frame cannot show that a turn has succeeded; a session can.",
		RequestBody: s.captureBody(),
	}, captureProblems(), s.classify)
}

func (s *Server) classify(_ context.Context, in *input.Capture) (*reply[*verdict.Verdict], error) {
	found, err := detect(s, in, detector.Classify)
	if err != nil {
		return nil, err
	}
	s.CountVerdict(&found)
	return &reply[*verdict.Verdict]{&found}, nil
}

// classifyPlainly answers a request with no query. That leaves nothing for chi and huma to parse, and
// they would add a fifth to its cost.
func (s *Server) classifyPlainly(w http.ResponseWriter, r *http.Request) {
	w.(*replyWriter).route = classifyPath
	if !s.admit(w, r, guarded) {
		return
	}
	out, err := s.classify(r.Context(), &input.Capture{Exchange: input.NewExchange(r, w)})
	if err != nil {
		s.explain("classify", err).write(w)
		return
	}
	w.Header()["Content-Type"] = jsonType
	_ = writeJSON(w, out.Body) // nobody is left to tell
}
