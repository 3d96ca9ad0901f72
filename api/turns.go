package api

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

type armRequest struct {
	Exchange
	SessionPath
	Wait string `query:"wait" doc:"How long to wait for the session to exist and to be able to send, as a Go duration of at most 1h, such as 60s."`
}

type armJSON struct {
	Prompt string `json:"prompt,omitempty" example:"run the tests" doc:"Only this prompt claims the turn. White space is ignored, and so are the marks that rendered Markdown loses."`
}

type armReply struct {
	Location string `header:"Location" doc:"The turn's path."`
	Body     service.Turn
}

type turnRequest struct {
	TurnPath
	Patience
	Wait   string `query:"wait" doc:"How long to wait for the turn to finish, as a Go duration of at most 1h, such as 10m."`
	Follow bool   `query:"follow" doc:"If the turn continues, go on to the turn that follows it, and so on, and give the last."`
}

type turnReply struct {
	service.Turn
	Wait service.WaitEnd `json:"wait,omitempty" doc:"Why a long poll returned. Only with wait."`
}

type turnList struct {
	Turns   []service.Turn `json:"turns" doc:"The last 50 at most, oldest first."`
	Dropped uint64         `json:"dropped" doc:"How many older ones are no longer kept, for lack of room."`
}

func (s *Server) addTurns() {
	const noTurn = "No such session or turn."
	tags := []string{tagTurns}
	register(s, private, huma.Operation{
		OperationID: "armTurn", Method: http.MethodPost, Path: "/sessions/{id}/turns", Tags: tags, DefaultStatus: http.StatusCreated,
		Summary: "Arm a turn",
		Description: "Says that you are about to submit a prompt. Type only after a 201. Nothing that is on screen now can " +
			"finish the turn, and it expires if it has not started in 60 s.",
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{jsonType: {Schema: schemaOf[armJSON](s)}}},
	}, problems{
		http.StatusBadRequest: "The id, wait or the body is not valid.", http.StatusNotFound: noSession,
		http.StatusConflict:              "can_send does not hold on a frame under 2 s old. The problem has the reason.",
		http.StatusRequestEntityTooLarge: "The prompt is over 128 KiB.",
		http.StatusServiceUnavailable:    "The server is shutting down.",
	}, s.armTurn)
	register(s, private, huma.Operation{
		OperationID: "listTurns", Method: http.MethodGet, Path: "/sessions/{id}/turns", Tags: tags,
		Summary: "List a session's turns", Description: "Armed or only seen, and finished or not.",
	}, problems{http.StatusNotFound: noSession}, func(_ context.Context, in *SessionPath) (*reply[turnList], error) {
		turns, err := s.sessions.Turns(in.ID)
		session, _ := s.sessions.Get(in.ID) // it fails as Turns does
		return &reply[turnList]{turnList{turns, session.TurnsDropped}}, err
	})
	register(s, private, huma.Operation{
		OperationID: "getTurn", Method: http.MethodGet, Path: "/sessions/{id}/turns/{turn}", Tags: tags,
		Summary:     "Get a turn, or wait for it to finish",
		Description: "With wait, a long poll. It answers 200 however it ends. The id of a turn from ask still works after a restart of the server.",
	}, problems{http.StatusBadRequest: badQuery, http.StatusNotFound: noTurn}, s.getTurn)
	register(s, private, huma.Operation{
		OperationID: "disarmTurn", Method: http.MethodDelete, Path: "/sessions/{id}/turns/{turn}", Tags: tags,
		Summary: "Disarm a turn", Description: "For a prompt that will not be submitted after all. The turn leaves no record.",
	}, problems{http.StatusNotFound: noTurn, http.StatusConflict: "The turn has started."},
		func(_ context.Context, in *TurnPath) (*struct{}, error) {
			return nil, s.sessions.Disarm(in.ID, in.Turn)
		})
}

func (s *Server) armTurn(ctx context.Context, in *armRequest) (*armReply, error) {
	wait, err := parseDuration("wait", in.Wait)
	if err != nil {
		return nil, err
	}
	prompt, err := readPrompt(in.Request())
	if err != nil {
		return nil, err
	}
	turn, err := s.sessions.Arm(ctx, in.ID, prompt, wait)
	return &armReply{"/sessions/" + in.ID + "/turns/" + turn.ID, turn}, err
}

// readPrompt takes JSON under any content type, as curl -d labels it a form.
func readPrompt(r *http.Request) (string, error) {
	body, err := readBody(r, smallBody, "arm the turn without its prompt")
	if err != nil || len(bytes.TrimSpace(body)) == 0 {
		return "", err
	}
	var arm armJSON
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields() // after a typo, any prompt would claim the turn
	if decoder.Decode(&arm) != nil || decoder.More() {
		return "", newProblem(http.StatusBadRequest, `the body is not {"prompt": "..."}: send that as JSON, or no body at all`)
	}
	return arm.Prompt, nil
}

func (s *Server) getTurn(ctx context.Context, in *turnRequest) (*reply[turnReply], error) {
	wait, err := parseDuration("wait", in.Wait)
	if err != nil {
		return nil, err
	}
	through := in.through()
	if in.Follow {
		through = append(through, registry.ThroughContinuing)
	}
	turn, end, err := s.typist.WaitTurn(ctx, in.ID, in.Turn, wait, through...)
	if in.Wait == "" {
		end = ""
	}
	return &reply[turnReply]{turnReply{turn, end}}, err
}
