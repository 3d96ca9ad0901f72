package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/watch"
)

type screenRequest struct {
	SessionPath
	Styles  bool `query:"styles" doc:"With true, the reply also has rows, with their styles."`
	History bool `query:"history" doc:"With true, it starts with rows that have scrolled off, up to 300 rows in all."`
}

func (s *Server) addScreen() {
	register(s, private, huma.Operation{
		OperationID: "getScreen", Method: http.MethodGet, Path: "/sessions/{id}/screen", Tags: []string{tagSessions},
		Summary: "See a watched pane's screen", Description: "It is captured now, and not kept. No key is sent.",
	}, problems{
		http.StatusBadRequest: "The id is not valid.", http.StatusNotFound: noSession,
		http.StatusConflict:           "The session's frames are posted, so there is no pane to capture.",
		http.StatusServiceUnavailable: "The pane cannot be read now.",
	}, func(ctx context.Context, in *screenRequest) (*reply[service.Screen], error) {
		screen, err := s.config.Watcher.Screen(ctx, in.ID, watch.ScreenOptions{Styles: in.Styles, History: in.History})
		return &reply[service.Screen]{screen}, err
	})
}
