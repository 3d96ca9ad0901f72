package api

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/panesense/panesense/api/internal/connections"
)

// problems says what each error status of a route means.
type problems map[int]string

// register adds a route whose request huma reads into an I, and whose reply it writes from an O.
func register[I, O any](s *Server, level access, op huma.Operation, errs problems, handle func(context.Context, *I) (*O, error)) {
	s.describe(level, &op, errs)
	// huma would read a body that it knows of, and refuse any but JSON. So it is only documented.
	body := op.RequestBody
	op.RequestBody = nil
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		r, w := humachi.Unwrap(ctx)
		s.screen(w, r, level, ctx.Operation(), body != nil, func() { next(ctx) })
	}}
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.explain(op.OperationID, err)
		}
		return out, nil
	})
	if body != nil {
		s.api.OpenAPI().Paths[op.Path].Post.RequestBody = body
	}
}

// registerPlain adds a route that reads its own request. huma only documents it, as its reflection would cost a
// route as quick as /classify a twentieth of its speed.
func registerPlain[O any](s *Server, level access, op huma.Operation, errs problems, handle func(http.ResponseWriter, *http.Request) (*O, error)) {
	op.Responses = okWith("OK", jsonType, schemaOf[O](s))
	s.describe(level, &op, errs)
	s.api.OpenAPI().AddOperation(&op)
	s.router.MethodFunc(op.Method, op.Path, func(w http.ResponseWriter, r *http.Request) {
		s.screen(w, r, level, &op, op.RequestBody != nil, func() {
			out, err := handle(w, r)
			if err != nil {
				s.explain(op.OperationID, err).write(w)
				return
			}
			w.Header().Set("Content-Type", jsonType)
			_ = writeJSON(w, out) // nobody is left to tell
		})
	})
}

// describe documents a route's guard and its errors.
func (s *Server) describe(level access, op *huma.Operation, errs problems) {
	all := problems{}
	maps.Copy(all, errs)
	if level != public {
		all[http.StatusUnauthorized] = "The request needs the token, and does not carry it."
		op.Security = []map[string][]string{{bearerScheme: {}}, {}}
	}
	if _, described := all[http.StatusUnprocessableEntity]; !described {
		all[http.StatusUnprocessableEntity] = "A query parameter is unknown or not valid."
	}
	if _, described := all[http.StatusServiceUnavailable]; !described && level >= private && op.Method == http.MethodGet {
		all[http.StatusServiceUnavailable] = "It would wait, and the server has no connection to spare for that."
	}
	switch level {
	case private:
		all[http.StatusForbidden] = "The request carries no token, and is cross-site or has an unlisted Host."
	case typing:
		all[http.StatusForbidden] = "The server was started without --allow-input, or the request is cross-site."
		op.Security = op.Security[:1] // the token is not optional
	case public, guarded:
	}
	if op.Responses == nil {
		op.Responses = map[string]*huma.Response{}
	}
	content := map[string]*huma.MediaType{problemType: {Schema: schemaOf[problem](s)}}
	op.Responses["default"] = &huma.Response{Description: "Any other error.", Content: content}
	for status, meaning := range all {
		op.Responses[strconv.Itoa(status)] = &huma.Response{Description: meaning, Content: content, Headers: headersOf(status)}
	}
}

// screen refuses what must not reach a route's handler.
func (s *Server) screen(w http.ResponseWriter, r *http.Request, level access, op *huma.Operation, readsBody bool, handle func()) {
	if level != public && !s.admit(w, r, level) {
		return
	}
	if refusal := checkQuery(r.URL.RawQuery, op); refusal != nil {
		refusal.write(w)
		return
	}
	if mayWait(r, op) {
		if !s.waits.TryAcquire(1) {
			newProblem(http.StatusServiceUnavailable,
				"the server has as many long polls and streams open as it can hold: try again in a moment, or wait on several sessions "+
					"at once with GET /sessions; a low limit on open files (ulimit -n) allows fewer").write(w)
			return
		}
		defer s.waits.Release(1)
	}
	if !readsBody {
		connections.Serving(r.Context())
	}
	handle()
}

// mayWait reports whether a request can hold its connection for long.
func mayWait(r *http.Request, op *huma.Operation) bool {
	var wait time.Duration
	if r.URL.RawQuery != "" {
		wait, _ = parseDuration("wait", r.URL.Query().Get("wait")) // the route refuses a bad one
	}
	return wait > 0 || op.OperationID == "ask" || op.OperationID == "streamEvents"
}

// checkQuery refuses a parameter that the route would ignore, as a caller who wrote wiat=60s believes that it waited.
func checkQuery(raw string, op *huma.Operation) *problem {
	if raw == "" {
		return nil
	}
	query, err := url.ParseQuery(raw)
	if err != nil {
		return newProblem(http.StatusUnprocessableEntity, "the query cannot be read: join its parameters with &, and write ; as %%3B and %% as %%25")
	}
	var known []string
	for _, param := range op.Parameters {
		if param.In == "query" {
			known = append(known, param.Name)
			delete(query, param.Name)
		}
	}
	if len(query) == 0 {
		return nil
	}
	return newProblem(http.StatusUnprocessableEntity, "%.40q is not a query parameter of this route, which takes %s",
		slices.Min(slices.Collect(maps.Keys(query))), cmp.Or(strings.Join(known, ", "), "none"))
}

// headersOf documents the headers that come with an error status.
func headersOf(status int) map[string]*huma.Param {
	if retryAfter(status) == "" {
		return nil
	}
	return map[string]*huma.Param{"Retry-After": {
		Description: "How many seconds to wait before trying again.", Required: true, Schema: &huma.Schema{Type: huma.TypeInteger},
	}}
}

func schemaOf[T any](s *Server) *huma.Schema {
	return s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

// okWith documents a 200 whose body huma does not write.
func okWith(description, contentType string, schema *huma.Schema) map[string]*huma.Response {
	return map[string]*huma.Response{"200": {Description: description, Content: map[string]*huma.MediaType{contentType: {Schema: schema}}}}
}
