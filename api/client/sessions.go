package client

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/panesense/panesense/service"
)

// List is some sessions, and the state of each watched source.
type List struct {
	Sessions []service.Session      `json:"sessions"`
	Sources  []service.SourceStatus `json:"sources"`
	// Wait is why a long poll returned.
	Wait service.WaitEnd `json:"wait,omitempty"`
}

// Turn is a turn as a long poll left it.
type Turn struct {
	service.Turn
	// Wait is why the long poll returned. With any but [service.WaitMatched], the answer has not come yet.
	Wait service.WaitEnd `json:"wait,omitempty"`
}

// IsWholeSuccess reports whether Response is the answer that was waited for, with nothing missing. A turn
// that Continues has only a word on work that goes on, and one with JoinedPrompts may answer those.
// ResponseSource says whether it is also the agent's exact text.
func (t *Turn) IsWholeSuccess() bool {
	return t.Wait == service.WaitMatched && t.Result == service.ResultSuccess && !t.ResponseTruncated && !t.Continues && len(t.JoinedPrompts) == 0
}

// Option makes a wait for a turn go on where it would end.
type Option string

// The options.
const (
	// Patient leaves a dialog for someone else to answer.
	Patient Option = "patient"
	// Background goes on to the turns that the turn's background shells wake.
	Background Option = "background"
)

func withOptions(query url.Values, options []Option) url.Values {
	for _, option := range options {
		query.Set(string(option), "true")
	}
	return query
}

func sessionPath(id string) string { return "/sessions/" + url.PathEscape(id) }

func turnPath(id, turnID string) string { return sessionPath(id) + "/turns/" + url.PathEscape(turnID) }

// Health returns the JSON of /healthz. It needs no token.
func (c *Client) Health(ctx context.Context) (health json.RawMessage, err error) {
	err = c.call(ctx, request{method: http.MethodGet, path: "/healthz"}, &health)
	return health, err
}

// Status is what /healthz says of a server's run.
type Status struct {
	StartedAt time.Time              `json:"started_at"`
	Sources   []service.SourceStatus `json:"sources"`
}

// Status needs no token.
func (c *Client) Status(ctx context.Context) (status Status, err error) {
	err = c.call(ctx, request{method: http.MethodGet, path: "/healthz"}, &status)
	return status, err
}

// Sources returns the state of each watched source. It needs no token.
func (c *Client) Sources(ctx context.Context) ([]service.SourceStatus, error) {
	status, err := c.Status(ctx)
	return status.Sources, err
}

// Sessions lists every session.
func (c *Client) Sessions(ctx context.Context) (list List, err error) {
	err = c.call(ctx, request{method: http.MethodGet, path: "/sessions"}, &list)
	return list, err
}

// Session returns one session, by an id such as "tmux:3".
func (c *Client) Session(ctx context.Context, id string) (session service.Session, err error) {
	err = c.call(ctx, request{method: http.MethodGet, path: sessionPath(id)}, &session)
	return session, err
}

// WaitAny waits for up to an hour until a condition holds in one of the named sessions, or in any if none is
// named. It lists those in which it does.
func (c *Client) WaitAny(ctx context.Context, until service.Condition, wait time.Duration, ids ...string) (list List, err error) {
	query := url.Values{"until": {string(until)}, "id": ids}
	err = c.call(ctx, request{method: http.MethodGet, path: "/sessions", query: query, wait: wait}, &list)
	return list, err
}

// Screen captures a watched pane now.
func (c *Client) Screen(ctx context.Context, id string, withStyles bool) (screen service.Screen, err error) {
	query := url.Values{"styles": {strconv.FormatBool(withStyles)}}
	err = c.call(ctx, request{method: http.MethodGet, path: sessionPath(id) + "/screen", query: query}, &screen)
	return screen, err
}

// Turns lists a session's last turns, oldest first.
func (c *Client) Turns(ctx context.Context, id string) ([]service.Turn, error) {
	var list struct{ Turns []service.Turn }
	err := c.call(ctx, request{method: http.MethodGet, path: sessionPath(id) + "/turns"}, &list)
	return list.Turns, err
}

// Turn returns one turn as it stands, even if another carries it on.
func (c *Client) Turn(ctx context.Context, id, turnID string) (turn Turn, err error) {
	err = c.call(ctx, request{method: http.MethodGet, path: turnPath(id, turnID), query: url.Values{"wait": {"0s"}}}, &turn)
	return turn, err
}

// WaitTurn waits for up to an hour until a turn has finished, and any that the agent began by itself to carry
// it on. It returns the last of them.
func (c *Client) WaitTurn(ctx context.Context, id, turnID string, wait time.Duration, options ...Option) (turn Turn, err error) {
	err = c.call(ctx, request{
		method: http.MethodGet, path: turnPath(id, turnID),
		query: withOptions(url.Values{"follow": {"true"}, "wait": {"0s"}}, options), wait: wait,
	}, &turn)
	return turn, err
}

// Report hands a session the JSON that one of its agent's hooks sent.
func (c *Client) Report(ctx context.Context, id string, sent []byte) error {
	return c.call(ctx, request{method: http.MethodPost, path: sessionPath(id) + "/reports", body: sent}, nil)
}

// ReportFromTmux is Report from a pane of the tmux server with this pid. Every server numbers its panes from 0.
func (c *Client) ReportFromTmux(ctx context.Context, id, serverPID string, sent []byte) error {
	return c.call(ctx, request{method: http.MethodPost, path: sessionPath(id) + "/reports", query: url.Values{"tmux_server": {serverPID}}, body: sent}, nil)
}
