package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

func (s *Server) addClassify() {
	register(s, guarded, huma.Operation{
		OperationID: "classify", Method: http.MethodPost, Path: "/classify", Tags: []string{tagClassify},
		Summary:     "Read one screen",
		Description: "Stateless: the same bytes always give the same verdict. One frame cannot show that a turn has succeeded; a session can.",
		RequestBody: s.captureBody(),
	}, captureProblems(), s.classify)
}

func (s *Server) classify(_ context.Context, in *CaptureQuery) (*reply[*verdict.Verdict], error) {
	found, err := detect(s, in, detector.Classify)
	if err == nil {
		err = reserveReply(in.Writer(), &found)
	}
	if err != nil {
		return nil, err
	}
	s.CountVerdict(&found)
	return &reply[*verdict.Verdict]{&found}, nil
}
