package api

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/panesense/panesense/service/registry"
)

// Several routes' requests embed the types of this file. They are exported because huma skips any that is not.

// Exchange gives a handler the request and its writer, for what huma's inputs do not cover.
type Exchange struct {
	request *http.Request
	writer  http.ResponseWriter
}

// Resolve is called by huma on any input that embeds an Exchange.
func (e *Exchange) Resolve(ctx huma.Context) []error {
	e.request, e.writer = humachi.Unwrap(ctx)
	return nil
}

// Request is the request as it came.
func (e *Exchange) Request() *http.Request { return e.request }

// Writer is the reply's writer.
func (e *Exchange) Writer() http.ResponseWriter { return e.writer }

// SessionPath names a session.
type SessionPath struct {
	ID string `path:"id" example:"tmux:3" doc:"The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"`
}

// TurnPath names a turn.
type TurnPath struct {
	SessionPath
	Turn string `path:"turn" example:"k3xq7rmw2b5ndy4h-1" doc:"The turn's id."`
}

// Patience is what a wait for a turn goes on through.
type Patience struct {
	Patient    bool `query:"patient" doc:"With true, a dialog does not end the wait: it is left for someone else to answer."`
	Background bool `query:"background" doc:"With true, go on as follow does, and also to the turns that this one's background shells wake."`
}

func (p Patience) through() (through []registry.Through) {
	if p.Patient {
		through = append(through, registry.ThroughDialogs)
	}
	if p.Background {
		through = append(through, registry.ThroughContinuing, registry.ThroughBackground)
	}
	return through
}
