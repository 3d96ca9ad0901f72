package api

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

func (s *Server) addClassify() {
	registerPlain(s, guarded, huma.Operation{
		OperationID: "classify", Method: http.MethodPost, Path: "/classify", Tags: []string{tagClassify},
		Summary:     "Read one screen",
		Description: "Stateless: the same bytes always give the same verdict. One frame cannot show that a turn has succeeded; a session can.",
		Parameters:  captureParameters(),
		RequestBody: s.captureBody(),
	}, captureProblems(), s.classify)
}

func (s *Server) classify(w http.ResponseWriter, r *http.Request) (*verdict.Verdict, error) {
	found, err := detect(s, r, detector.Classify)
	if err == nil {
		err = reserveReply(w, &found)
	}
	if err != nil {
		return nil, err
	}
	s.CountVerdict(&found)
	return &found, nil
}
