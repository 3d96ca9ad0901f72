package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service"
)

const (
	problemType = "application/problem+json"
	// statusClientLeft is only ever seen in logs and metrics.
	statusClientLeft = 499
)

// problem is an RFC 9457 problem document. It never repeats a request's body.
type problem struct {
	Title  string          `json:"title" doc:"The status, in words." example:"Bad Request"`
	Status int             `json:"status" doc:"The HTTP status." example:"400"`
	Detail string          `json:"detail" doc:"The cause and the cure." example:"the body is empty, so the capture probably failed"`
	Reason detector.Reason `json:"reason,omitempty" doc:"Why a turn was not armed. Only with that 409."`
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
	_ = json.NewEncoder(w).Encode(p) // nobody is left to tell
}

var errorStatuses = map[error]int{
	detector.ErrNoLineEnds: http.StatusBadRequest,
	detector.ErrRawStream:  http.StatusBadRequest,
	detector.ErrSize:       http.StatusBadRequest,
	service.ErrBadID:       http.StatusBadRequest,
	service.ErrNoSession:   http.StatusNotFound,
	service.ErrNoTurn:      http.StatusNotFound,
	service.ErrWatched:     http.StatusConflict,
	service.ErrOutOfOrder:  http.StatusConflict,
	service.ErrMixedClock:  http.StatusConflict,
	service.ErrNotArmed:    http.StatusConflict,
	service.ErrFull:        http.StatusTooManyRequests,
	service.ErrShutdown:    http.StatusServiceUnavailable,
	context.Canceled:       statusClientLeft,
}

// asProblem is the one place where an error becomes a reply.
func asProblem(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if refusal, ok := errors.AsType[*service.CannotSendError](err); ok {
		p := newProblem(http.StatusConflict, "%s", refusal)
		p.Reason = refusal.Reason
		return p
	}
	for known, status := range errorStatuses {
		if errors.Is(err, known) {
			return newProblem(status, "%s", err)
		}
	}
	return internalProblem()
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
	if len(allowed) == 0 {
		notFound(w, r)
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	newProblem(http.StatusMethodNotAllowed, "this route does not take that method: use %s", strings.Join(allowed, " or ")).write(w)
}
