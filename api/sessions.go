package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

const (
	longestWait = time.Hour
	noSession   = "No such session."
	badQuery    = "The id or a query parameter is not valid."
)

type frameRequest struct {
	Exchange
	SessionPath
	Settle string `query:"settle" example:"1s" doc:"Sets the session's settling window from this frame on, as a Go duration."`
	At     string `query:"at" doc:"The capture's time in RFC 3339, such as 2026-03-01T12:00:00.25Z, for replays. A session takes it on every frame or on none."`
}

type sessionRequest struct {
	Exchange
	SessionPath
	Until   string `query:"until" enum:"can_send,dialog,no_dialog,attention,change" doc:"What to wait for: can_send, dialog, no_dialog, attention, or change, which is the default."`
	Wait    string `query:"wait" doc:"How long to wait, as a Go duration of at most 1h, such as 30s. A condition that already holds matches at once."`
	After   uint64 `query:"after" doc:"Only a state with a higher seq matches."`
	Patient bool   `query:"patient" doc:"With true, a dialog does not end a wait for can_send: it is left for someone else to answer."`
}

type sessionReply struct {
	service.Session
	Wait service.WaitEnd `json:"wait,omitempty" doc:"Why a long poll returned. Only with until or wait."`
}

type listRequest struct {
	Until string   `query:"until" enum:"can_send,dialog,no_dialog,attention,change" doc:"What to wait for in any session: can_send, dialog, no_dialog, attention, or change, which is the default. Only those that match are listed."`
	Wait  string   `query:"wait" doc:"How long to wait, as a Go duration of at most 1h, such as 30s. A condition that already holds matches at once."`
	IDs   []string `query:"id,explode" doc:"Only this session counts. Repeat it for several."`
}

type sessionList struct {
	Sessions []service.Session      `json:"sessions" doc:"Every session, or those that match, by id."`
	Sources  []service.SourceStatus `json:"sources" doc:"Each watched source. An empty list of sessions means no panes only while these are ok."`
	Wait     service.WaitEnd        `json:"wait,omitempty" doc:"Why a long poll returned. Only with until or wait."`
}

func (s *Server) addSessions() {
	tags := []string{tagSessions}
	frameProblems := captureProblems()
	frameProblems[http.StatusConflict] = "A watcher feeds the session, or at is out of order or mixed with live frames."
	frameProblems[http.StatusTooManyRequests] = "The session is new, and --max-sessions is reached."
	register(s, private, huma.Operation{
		OperationID: "postFrame", Method: http.MethodPost, Path: "/sessions/{id}/frames", Tags: tags,
		Summary:     "Observe a capture",
		Description: "Creates the session if it is new. Keep posting while a turn runs, changed or not: only frames settle a turn.",
		Parameters:  captureParameters(),
		RequestBody: s.captureBody(),
	}, frameProblems, s.postFrame)
	register(s, private, huma.Operation{
		OperationID: "listSessions", Method: http.MethodGet, Path: "/sessions", Tags: tags,
		Summary:     "List the sessions, or wait on any of them",
		Description: "With the status of each watched source. With until or wait, a long poll. It answers 200 however it ends.",
	}, problems{
		http.StatusBadRequest: badQuery, http.StatusNotFound: "A long poll names sessions, and none of them exists.",
		http.StatusUnprocessableEntity: "until is not valid.",
	}, s.listSessions)
	register(s, private, huma.Operation{
		OperationID: "getSession", Method: http.MethodGet, Path: "/sessions/{id}", Tags: tags,
		Summary: "Get a session, or wait on it", Description: "With until or wait, a long poll. It answers 200 however it ends.",
	}, problems{http.StatusBadRequest: badQuery, http.StatusNotFound: noSession, http.StatusUnprocessableEntity: "until or after is not valid."}, s.getSession)
	register(s, private, huma.Operation{
		OperationID: "deleteSession", Method: http.MethodDelete, Path: "/sessions/{id}", Tags: tags,
		Summary: "Close a session", Description: "Its waits end as closed. A watcher opens a new one at its next poll.",
	}, problems{http.StatusNotFound: noSession}, func(_ context.Context, in *SessionPath) (*struct{}, error) {
		return nil, s.sessions.Delete(in.ID)
	})
}

func (s *Server) postFrame(_ context.Context, in *frameRequest) (*reply[service.Session], error) {
	var frame registry.Frame
	var err error
	if frame.Settle, err = parseDuration("settle", in.Settle); err != nil {
		return nil, err
	}
	if in.Settle != "" && frame.Settle == 0 {
		frame.Settle = time.Nanosecond // any second frame settles
	}
	if in.At != "" {
		// A "+" that was not escaped arrives as a space.
		if frame.At, err = time.Parse(time.RFC3339Nano, strings.Replace(in.At, " ", "+", 1)); err != nil || frame.At.IsZero() {
			return nil, newProblem(http.StatusBadRequest, "at is not a time: write it in RFC 3339, such as 2026-03-01T12:00:00.25Z")
		}
	}
	seen, err := detect(s, in.Request(), detector.Observe)
	if err == nil {
		err = reserveReply(in.Writer(), &seen.Verdict)
	}
	if err != nil {
		return nil, err
	}
	frame.Seen = &seen
	session, err := s.sessions.Observe(in.ID, frame)
	if err != nil {
		return nil, err
	}
	s.CountVerdict(&seen.Verdict)
	// An explanation holds the screen, so only this reply gets it.
	session.Verdict.Evidence, session.Verdict.Regions, session.Verdict.Screen = seen.Verdict.Evidence, seen.Verdict.Regions, seen.Verdict.Screen
	return &reply[service.Session]{session}, nil
}

func (s *Server) listSessions(ctx context.Context, in *listRequest) (*reply[sessionList], error) {
	wait, err := parseDuration("wait", in.Wait)
	if err != nil {
		return nil, err
	}
	var list sessionList
	if in.Until == "" && in.Wait == "" {
		list.Sessions = slices.DeleteFunc(s.sessions.List(), func(session service.Session) bool {
			return len(in.IDs) > 0 && !slices.Contains(in.IDs, session.ID)
		})
	} else {
		list.Sessions, list.Wait, err = s.sessions.WaitAny(ctx, in.IDs, cmp.Or(service.Condition(in.Until), service.UntilChange), wait)
	}
	list.Sources = s.sessions.Sources()
	return &reply[sessionList]{list}, err
}

func (s *Server) getSession(ctx context.Context, in *sessionRequest) (*reply[sessionReply], error) {
	wait, err := parseDuration("wait", in.Wait)
	if err != nil {
		return nil, err
	}
	var after *uint64
	if in.Request().URL.Query().Get("after") != "" {
		after = &in.After
	}
	var out reply[sessionReply]
	if in.Until == "" && in.Wait == "" && after == nil {
		out.Body.Session, err = s.sessions.Get(in.ID)
	} else {
		until := cmp.Or(service.Condition(in.Until), service.UntilChange)
		out.Body.Session, out.Body.Wait, err = s.sessions.WaitSession(ctx, in.ID, until, after, wait, Patience{Patient: in.Patient}.through()...)
	}
	return &out, err
}

func parseDuration(name, text string) (time.Duration, error) {
	if text == "" {
		return 0, nil
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 || duration > longestWait {
		return 0, newProblem(http.StatusBadRequest, "%s is not a duration from 0s to 1h: give a number with a unit, such as 250ms, 30s or 10m", name)
	}
	return duration, nil
}
