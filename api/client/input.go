package client

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// Prompt is what [Client.Ask] submits.
type Prompt struct {
	Text string `json:"prompt"`
	// Command allows a leading "/" or "!", which the agent runs itself.
	Command bool `json:"command,omitempty"`
	// Key, if set, makes a repeated call return the first one's turn, and type nothing.
	Key string `json:"-"`
}

// Choice is an answer to a dialog: either a Role, or Options.
type Choice struct {
	// DialogID is the session's, from when the dialog was read. If another is open by now, no key is sent.
	DialogID string       `json:"dialog_id"`
	Role     verdict.Role `json:"role,omitempty"`
	// Options count from 1. A multi-select takes several.
	Options []int `json:"options,omitempty"`
	// Text is for an option that asks for some.
	Text string `json:"text,omitempty"`
}

// errNotUTF8 keeps JSON from changing such text in silence.
var errNotUTF8 = errors.New("the text is not UTF-8, so nothing was sent")

// Ask submits a prompt once the pane is free, and waits for its turn as [Client.WaitTurn] does. The wait, of
// up to an hour, covers both.
func (c *Client) Ask(ctx context.Context, id string, prompt Prompt, wait time.Duration, options ...Option) (turn Turn, err error) {
	if !utf8.ValidString(prompt.Text) {
		return turn, errNotUTF8
	}
	err = c.call(ctx, request{
		method: http.MethodPost, path: sessionPath(id) + "/ask",
		query: withOptions(url.Values{}, options), wait: wait, body: prompt, key: prompt.Key,
	}, &turn)
	return turn, err
}

// Answer answers a dialog, and returns the session once that has closed.
func (c *Client) Answer(ctx context.Context, id string, choice Choice) (session service.Session, err error) {
	if !utf8.ValidString(choice.Text) {
		return session, errNotUTF8
	}
	err = c.call(ctx, request{method: http.MethodPost, path: sessionPath(id) + "/answer", body: choice}, &session)
	return session, err
}

// Interrupt stops the running turn, and returns the session.
func (c *Client) Interrupt(ctx context.Context, id string) (session service.Session, err error) {
	err = c.call(ctx, request{method: http.MethodPost, path: sessionPath(id) + "/interrupt"}, &session)
	return session, err
}

// Dismiss brings the pane back to its box, and returns the session. It answers no dialog. With a draft, it
// also clears the box, if that is its text.
func (c *Client) Dismiss(ctx context.Context, id, draft string) (session service.Session, err error) {
	if !utf8.ValidString(draft) {
		return session, errNotUTF8
	}
	body := struct {
		Draft string `json:"draft,omitempty"`
	}{draft}
	err = c.call(ctx, request{method: http.MethodPost, path: sessionPath(id) + "/dismiss", body: body}, &session)
	return session, err
}
