package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/input"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

const (
	problemType = "application/problem+json"
	// statusClientLeft is only ever seen in logs and metrics.
	statusClientLeft = 499
)

// problem is an RFC 9457 problem document. It never repeats a request's body.
type problem struct {
	Title  string         `json:"title" doc:"The status, in words." example:"Bad Request"`
	Status int            `json:"status" doc:"The HTTP status." example:"400"`
	Detail string         `json:"detail" doc:"The cause and the cure." example:"the body is empty, so the capture probably failed"`
	Reason verdict.Reason `json:"reason,omitempty" doc:"Why a turn was not armed, or why input was refused, as with dialog_changed. Only with such a 409."`
	Step   input.Step     `json:"step,omitempty" doc:"The step at which ask, answer, interrupt or dismiss failed. Only from those routes."`
}

func newProblem(status int, format string, args ...any) *problem {
	return &problem{Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

func (p *problem) Error() string           { return p.Detail }
func (p *problem) GetStatus() int          { return p.Status }
func (*problem) ContentType(string) string { return problemType }

func (p *problem) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = writeJSON(w, p) // nobody is left to tell
}

// knownErrors gives each error of the lower packages its status. Their own words say what happened, and
// the advice adds what to do about it over HTTP.
var knownErrors = []struct {
	err    error
	status int
	advice string
}{
	{detector.ErrNoLineEnds, http.StatusBadRequest, ""},
	{detector.ErrRawStream, http.StatusBadRequest, ""},
	{detector.ErrPastedStream, http.StatusBadRequest, ""},
	{detector.ErrNotText, http.StatusBadRequest, ""},
	{detector.ErrSize, http.StatusBadRequest, ""},
	{registry.ErrBadID, http.StatusBadRequest, ""},
	{registry.ErrNoSession, http.StatusNotFound, "GET /sessions lists the live ones"},
	{registry.ErrNoTurn, http.StatusNotFound, "arm a new one"},
	{registry.ErrWatched, http.StatusConflict, "post to another id"},
	{registry.ErrOutOfOrder, http.StatusConflict, "post a replay's frames in the order of their at"},
	{registry.ErrMixedClock, http.StatusConflict, "post frames with at or frames without, use another id, or delete this session"},
	{registry.ErrNotArmed, http.StatusConflict, "wait for it, or interrupt it in the pane"},
	{registry.ErrFull, http.StatusTooManyRequests, "delete the ones that you no longer need, or raise --max-sessions"},
	{registry.ErrShutdown, http.StatusServiceUnavailable, "try again when it is back"},
	{watch.ErrNotWatched, http.StatusConflict, "start the server with --tmux or --herdr, and use one of the sessions that it opens"},
	{watch.ErrUnread, http.StatusServiceUnavailable, "check the pane's source at /healthz"},
	{input.ErrInvalid, http.StatusUnprocessableEntity, "no key was sent"},
	{context.Canceled, statusClientLeft, ""},
}

// cannotSendAdvice is what to do about each reason of a [registry.CannotSendError].
var cannotSendAdvice = map[verdict.Reason]string{
	verdict.ReasonNoAgent:      "start it there",
	verdict.ReasonNotListening: "look at the pane, whose agent may be stopped, hung or dead",
	verdict.ReasonDialog:       "answer it first",
	verdict.ReasonActive:       "add wait=60s to wait for its end",
	verdict.ReasonOverlay:      "close it",
	verdict.ReasonShellMode:    "leave it with Backspace",
	verdict.ReasonDraft:        "submit or erase it",
	verdict.ReasonUncertain:    "see the verdict's warnings, and capture with styles",
	verdict.ReasonSettling:     "add wait=60s, and keep the frames coming",
	verdict.ReasonStale:        "post one, or check the pane's source at /healthz",
	verdict.ReasonArmed:        "wait for it, or disarm it",
}

// asProblem is the one place where an error becomes a reply.
func asProblem(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if refusal, ok := errors.AsType[*registry.CannotSendError](err); ok {
		p := advisedProblem(http.StatusConflict, err, cannotSendAdvice[refusal.Reason])
		p.Reason = refusal.Reason
		return p
	}
	for _, known := range knownErrors {
		if errors.Is(err, known.err) {
			return advisedProblem(known.status, err, known.advice)
		}
	}
	return internalProblem()
}

func advisedProblem(status int, err error, advice string) *problem {
	if advice == "" {
		return newProblem(status, "%s", err)
	}
	return newProblem(status, "%s; %s", err, advice)
}

// explain is asProblem, and logs the cause of a 500, which its reply does not give. No error holds pane text.
func (s *Server) explain(operation string, err error) *problem {
	p := asProblem(err)
	if p.Status == http.StatusInternalServerError {
		s.config.Log.Error().Str("operation", operation).Err(err).Msg("a request failed")
	}
	return p
}

// retryAfter is the Retry-After header that goes with a status, in seconds, or empty.
func retryAfter(status int) string {
	switch status {
	case http.StatusServiceUnavailable:
		return "1"
	case http.StatusTooManyRequests: // a session has to close or expire first
		return "10"
	}
	return ""
}

func internalProblem() *problem {
	return newProblem(http.StatusInternalServerError, "panesense has a bug: please report it, with the log and the request")
}

// explainParameters rewrites huma's "validation failed" to name the parameter and say what it takes.
func explainParameters(ctx huma.Context, _ string, body any) (any, error) {
	model, ok := body.(*huma.ErrorModel)
	if !ok {
		return body, nil
	}
	var causes []string
	for _, detail := range model.Errors {
		_, name, _ := strings.Cut(detail.Location, ".")
		cause := name + ": " + detail.Message
		params := ctx.Operation().Parameters
		if at := slices.IndexFunc(params, func(param *huma.Param) bool { return param.Name == name }); at >= 0 {
			cause += ". " + params[at].Description
		}
		causes = append(causes, cause)
	}
	if len(causes) == 0 {
		causes = []string{model.Detail}
	}
	return newProblem(model.Status, "%s", strings.Join(causes, "; ")), nil
}

func notFound(w http.ResponseWriter, _ *http.Request) {
	newProblem(http.StatusNotFound, "no such route: GET /docs lists them, and a capture goes to POST /classify").write(w)
}

func (s *Server) methodNotAllowed(w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		if s.router.Match(chi.NewRouteContext(), method, r.URL.Path) {
			allowed = append(allowed, method)
		}
	}
	if slices.Contains(allowed, http.MethodGet) {
		allowed = slices.Insert(allowed, 1, http.MethodHead)
	}
	if len(allowed) == 0 {
		notFound(w, r)
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	newProblem(http.StatusMethodNotAllowed, "this route does not take that method: use %s", strings.Join(allowed, " or ")).write(w)
}
