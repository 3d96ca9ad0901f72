package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

type healthStatus string

const (
	healthOK       healthStatus = "ok"
	healthDegraded healthStatus = "degraded"
)

type health struct {
	Status    healthStatus           `json:"status" doc:"Whether every watched source can be read."`
	Version   string                 `json:"version" doc:"The build's version." example:"v1.0.0"`
	StartedAt time.Time              `json:"started_at" doc:"When the server started. After a change, its earlier sessions and dialog ids are gone."`
	Input     bool                   `json:"input" doc:"Whether the server takes ask, answer, interrupt and dismiss: it was started with --allow-input."`
	MaxBody   int64                  `json:"max_body" doc:"The most bytes in a capture, as --max-body sets it." example:"8388608"`
	Agents    []verdict.Agent        `json:"agents" doc:"The agents that it reads, unless a request asks for others."`
	Sources   []service.SourceStatus `json:"sources" doc:"Each watched source."`
}

func (s *Server) addHealth() {
	startedAt := time.Now()
	register(s, public, huma.Operation{
		OperationID: "getHealth", Method: http.MethodGet, Path: "/healthz", Tags: []string{tagOperations},
		Summary:     "Check the server and its sources",
		Description: "It answers 200 while a source is down too, since restarting panesense would not bring that back.",
	}, nil, func(context.Context, *struct{}) (*reply[health], error) {
		state := health{
			Status: healthOK, Version: s.config.Version, StartedAt: startedAt, Input: s.takesInput(), MaxBody: s.config.MaxBody,
			Agents: s.config.Agents.List(), Sources: s.sessions.Sources(),
		}
		for _, source := range state.Sources {
			if !source.OK {
				state.Status = healthDegraded
			}
		}
		return &reply[health]{state}, nil
	})
}
