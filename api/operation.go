package api

import (
	"context"
	"maps"
	"net/http"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
)

// problems says what each error status of a route means.
type problems map[int]string

// register adds a route behind its guard, and documents its errors.
func register[I, O any](s *Server, level access, op huma.Operation, errs problems, handle func(context.Context, *I) (*O, error)) {
	all := problems{}
	maps.Copy(all, errs)
	if level != public {
		all[http.StatusUnauthorized] = "The server has a token, and the request does not carry it."
		op.Security = []map[string][]string{{bearerScheme: {}}, {}}
		op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
			if r, w := humachi.Unwrap(ctx); s.admit(w, r, level) {
				next(ctx)
			}
		}}
	}
	switch level {
	case private:
		all[http.StatusForbidden] = "The server has no token, and the request is cross-site or has an unlisted Host."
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
	// huma would read a body that it knows of, and refuse any but JSON. So it is only documented.
	body := op.RequestBody
	op.RequestBody = nil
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
