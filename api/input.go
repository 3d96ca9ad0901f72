package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	typist "github.com/panesense/panesense/service/input"
)

const (
	defaultAskWait = "10m"
	// largestInput leaves room, in herdr's requests of 1 MiB, for a prompt's escapes.
	largestInput = 512 << 10
)

type askRequest struct {
	Exchange
	SessionPath
	Patience
	Wait    string `query:"wait" example:"10m" doc:"How long to wait in all, for the pane to be free and then for the turn, as a Go duration of at most 1h. Left out, it is 10m."`
	Command bool   `query:"command" doc:"The same as command in the body, for a prompt sent as plain text."`
	Key     string `header:"Idempotency-Key" maxLength:"255" doc:"Any text of up to 255 bytes. A repeat with the same key gives the first one's turn, and types nothing."`
}

type askJSON struct {
	Prompt  string `json:"prompt" example:"run the tests" doc:"The text to submit. CRLF, CR and form feed become line ends, and colour codes are dropped. Any other control character but tab is refused."`
	Command bool   `json:"command,omitempty" doc:"Allows a prompt that the agent would run itself, such as /compact or !make."`
}

type answerRequest struct {
	Exchange
	SessionPath
}

type answerJSON struct {
	DialogID string       `json:"dialog_id" example:"k3xq7rmw2b5ndy4h-d1" doc:"The session's dialog_id, from when you judged the dialog."`
	Role     verdict.Role `json:"role,omitempty" doc:"Chooses the one option that has this role. Give either this or options."`
	Options  []int        `json:"options,omitempty" doc:"Chooses by number, from 1. A multi-select takes several: just those are ticked, and then it is submitted."`
	Text     string       `json:"text,omitempty" doc:"What to write, if a chosen option's role is free_text."`
}

type dismissRequest struct {
	Exchange
	SessionPath
}

type dismissJSON struct {
	Draft *string `json:"draft,omitempty" nullable:"false" example:"fix the si" doc:"Also clears the box, if this is its text, as the session's verdict gives it."`
}

// addInput adds the routes that send keys to a watched pane.
func (s *Server) addInput() {
	const shuttingDown = "The server is shutting down. Whatever was typed has been taken back."
	const tooLarge = "The body is over 512 KiB."
	tags := []string{tagTurns}
	register(s, typing, huma.Operation{
		OperationID: "ask", Method: http.MethodPost, Path: "/sessions/{id}/ask", Tags: tags,
		Summary: "Submit a prompt, and wait for its turn",
		Description: "Waits behind earlier asks until can_send holds, arms a turn, pastes the prompt, sees it alone in the box, " +
			"and submits it. From then on it is that turn's long poll with follow=true, and answers 200 however that ends.",
		RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
			jsonType:     {Schema: schemaOf[askJSON](s)},
			"text/plain": {Schema: &huma.Schema{Type: huma.TypeString}, Example: "run the tests"},
		}},
	}, problems{
		http.StatusBadRequest: "The id, wait or the body is not valid.", http.StatusNotFound: noSession,
		http.StatusConflict:              "The pane was not free within wait, or a step failed. The problem has the reason and the step.",
		http.StatusRequestEntityTooLarge: tooLarge, http.StatusServiceUnavailable: shuttingDown,
		http.StatusUnprocessableEntity: "The prompt is blank, has a control character or is a command, or its key was used for another prompt.",
	}, s.ask)
	register(s, typing, huma.Operation{
		OperationID: "answer", Method: http.MethodPost, Path: "/sessions/{id}/answer", Tags: tags,
		Summary:     "Answer a dialog",
		Description: "Chooses an option of the dialog that dialog_id names, and answers with the session once that dialog has closed.",
		RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{jsonType: {Schema: schemaOf[answerJSON](s)}}},
	}, problems{
		http.StatusBadRequest: "The id or the body is not valid.", http.StatusNotFound: noSession,
		http.StatusConflict:              "That dialog is no longer open, its keys are not known, or a step failed. The problem has the reason and the step.",
		http.StatusRequestEntityTooLarge: tooLarge, http.StatusServiceUnavailable: shuttingDown,
		http.StatusUnprocessableEntity: "The answer does not fit the dialog. No key was sent.",
	}, s.answer)
	register(s, typing, huma.Operation{
		OperationID: "interrupt", Method: http.MethodPost, Path: "/sessions/{id}/interrupt", Tags: tags,
		Summary:     "Interrupt the running turn",
		Description: "Answers with the session once the turn has stopped. If the agent puts a prompt from ask back in the box, it is cleared.",
	}, problems{
		http.StatusBadRequest: "The id is not valid.", http.StatusNotFound: noSession, http.StatusServiceUnavailable: shuttingDown,
		http.StatusConflict: "No turn is running, or a step failed. The problem has the reason and the step.",
	}, func(ctx context.Context, in *SessionPath) (*reply[service.Session], error) {
		session, err := s.typist.Interrupt(s.config.Log.WithContext(ctx), in.ID)
		return &reply[service.Session]{session}, inputProblem(err)
	})
	register(s, typing, huma.Operation{
		OperationID: "dismiss", Method: http.MethodPost, Path: "/sessions/{id}/dismiss", Tags: tags,
		Summary: "Bring the pane back to its box",
		Description: "Closes a menu, a viewer or help, scrolls to the end, and leaves vim's NORMAL mode. It answers no permission, " +
			"question or plan. A pane that is at its box already gets no key.",
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{jsonType: {Schema: schemaOf[dismissJSON](s)}}},
	}, problems{
		http.StatusBadRequest: "The id or the body is not valid.", http.StatusNotFound: noSession,
		http.StatusConflict:              "A dialog needs an answer, the box holds another text, or a step failed. The problem has the reason and the step.",
		http.StatusRequestEntityTooLarge: tooLarge, http.StatusServiceUnavailable: shuttingDown,
	}, s.dismiss)
}

func (s *Server) ask(ctx context.Context, in *askRequest) (*reply[turnReply], error) {
	wait, err := parseDuration("wait", cmp.Or(in.Wait, defaultAskWait))
	if err != nil {
		return nil, err
	}
	body, err := readAsk(in.Request())
	if err != nil {
		return nil, err
	}
	// Only a caller who names a wait means it for a pane that is yet to come. For others that is a typo.
	if _, err := s.sessions.Get(in.ID); err != nil && in.Wait == "" {
		wait = 0
	}
	prompt := typist.Prompt{Text: body.Prompt, Command: body.Command || in.Command, Key: in.Key}
	turn, end, err := s.typist.Ask(s.config.Log.WithContext(ctx), in.ID, prompt, wait, in.through()...)
	return &reply[turnReply]{turnReply{turn, end}}, inputProblem(err)
}

func (s *Server) answer(ctx context.Context, in *answerRequest) (*reply[service.Session], error) {
	body, err := readInput(in.Request())
	if err != nil {
		return nil, err
	}
	var answer answerJSON
	if !decodeStrictly(body, &answer) {
		return nil, newProblem(http.StatusBadRequest,
			`the body is not an answer: send JSON such as {"dialog_id": "...", "role": "allow_once"} or {"dialog_id": "...", "options": [2]}`)
	}
	session, err := s.typist.Answer(s.config.Log.WithContext(ctx), in.ID, typist.Choice(answer))
	return &reply[service.Session]{session}, inputProblem(err)
}

func (s *Server) dismiss(ctx context.Context, in *dismissRequest) (*reply[service.Session], error) {
	body, err := readBody(in.Request(), largestInput, "clear that draft in the pane itself")
	if err != nil {
		return nil, err
	}
	var dismiss dismissJSON
	if len(bytes.TrimSpace(body)) > 0 && !decodeStrictly(body, &dismiss) {
		return nil, newProblem(http.StatusBadRequest, `the body is not {"draft": "..."}: send that as JSON, or no body at all`)
	}
	session, err := s.typist.Dismiss(s.config.Log.WithContext(ctx), in.ID, dismiss.Draft)
	return &reply[service.Session]{session}, inputProblem(err)
}

// readAsk goes by the content type if that is JSON's or text's. curl -d labels anything a form, so under
// any other type a body that opens with a brace is JSON. A typo in it must not be typed as a prompt.
func readAsk(r *http.Request) (ask askJSON, err error) {
	body, err := readInput(r)
	if err != nil {
		return ask, err
	}
	label, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case label == "text/plain", label != jsonType && !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")):
		ask.Prompt = string(body)
	case !decodeStrictly(body, &ask):
		err = newProblem(http.StatusBadRequest, `the body is not {"prompt": "..."}: send that as JSON, or the prompt itself with Content-Type: text/plain`)
	}
	return ask, err
}

func readInput(r *http.Request) ([]byte, error) {
	return readBody(r, largestInput, "put the text in a file, and ask the agent to read that")
}

// decodeStrictly refuses unknown fields, and bytes that are not UTF-8, which decoding would replace.
func decodeStrictly(body []byte, into any) bool {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if !utf8.Valid(body) || decoder.Decode(into) != nil {
		return false
	}
	_, err := decoder.Token()
	return errors.Is(err, io.EOF)
}
