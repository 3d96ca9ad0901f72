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
	if level == private {
		all[http.StatusForbidden] = "The server has no token, and the request is cross-site or has an unlisted Host."
	}
	if op.Responses == nil {
		op.Responses = map[string]*huma.Response{}
	}
	content := map[string]*huma.MediaType{problemType: {Schema: schemaOf[problem](s)}}
	op.Responses["default"] = &huma.Response{Description: "Any other error.", Content: content}
	for status, meaning := range all {
		op.Responses[strconv.Itoa(status)] = &huma.Response{Description: meaning, Content: content}
	}
	// huma would read a body that it knows of, and refuse any but JSON. So it is only documented.
	body := op.RequestBody
	op.RequestBody = nil
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, asProblem(err)
		}
		return out, nil
	})
	if body != nil {
		s.api.OpenAPI().Paths[op.Path].Post.RequestBody = body
	}
}

func schemaOf[T any](s *Server) *huma.Schema {
	return s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

// okWith documents a 200 whose body huma does not write.
func okWith(description, contentType string, schema *huma.Schema) map[string]*huma.Response {
	return map[string]*huma.Response{"200": {Description: description, Content: map[string]*huma.MediaType{contentType: {Schema: schema}}}}
}
