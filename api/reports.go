package api

import (
	"bytes"
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/service/registry"
)

type reportRequest struct {
	Exchange
	SessionPath
	TmuxServer string `query:"tmux_server" doc:"The pid of the tmux server in which the hook ran, as $TMUX has it. A watched pane of another server takes no such report." example:"4321"`
}

func (s *Server) addReports() {
	example := map[string]any{"hook_event_name": "Stop", "last_assistant_message": "It is in `pkg/__init__.py`."}
	register(s, private, huma.Operation{
		OperationID: "postReport", Method: http.MethodPost, Path: "/sessions/{id}/reports", Tags: []string{tagSessions},
		Summary: "Report an agent's own text",
		Description: "Takes the JSON of an agent's hook as it is; `panesense report` posts it. It supplies a turn's exact prompt " +
			"and response, and a dialog's input, where they are tied to it. It never starts or ends a turn.",
		RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
			jsonType: {Schema: &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}, Example: example},
		}},
	}, problems{
		http.StatusBadRequest: "The body is not what a hook sends.", http.StatusNotFound: noSession,
		http.StatusRequestEntityTooLarge: "The body is over --max-body.",
		http.StatusServiceUnavailable:    "Other large bodies are using the memory budget.",
	}, s.postReport)
}

func (s *Server) postReport(_ context.Context, in *reportRequest) (*struct{}, error) {
	err := s.bodies.use(in.Request(), 0, func(sent []byte) error { return s.sessions.Report(in.ID, in.TmuxServer, bytes.Clone(sent)) })
	if errors.Is(err, registry.ErrNotAReport) {
		err = newProblem(http.StatusBadRequest, "%s; post it unchanged, as the hooks that \"panesense hooks AGENT\" prints do", err)
	}
	return nil, err
}
