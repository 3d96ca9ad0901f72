package client

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/panesense/panesense/service"
)

const (
	// longestSilence is three of the server's heartbeats.
	longestSilence = 45 * time.Second
	// longestEvent has room for a turn whose every character is escaped.
	longestEvent = 32 << 20
)

var errSilent = errors.New("it has been silent for too long")

// Follow hands over the events of one session, or of all if id is empty, until the stream or the context ends.
// The current state comes first. Its error is never nil.
func (c *Client) Follow(ctx context.Context, id string, take func(service.Event)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(longestSilence, func() { cancel(errSilent) })
	defer silence.Stop()
	reply, err := c.send(ctx, request{method: http.MethodGet, path: "/events", query: url.Values{"session": {id}}})
	if err != nil {
		return err
	}
	defer reply.Body.Close()

	var kind service.EventKind
	lines := bufio.NewScanner(reply.Body)
	for lines.Buffer(nil, longestEvent); lines.Scan(); silence.Reset(longestSilence) {
		switch field, value, _ := bytes.Cut(lines.Bytes(), []byte(": ")); string(field) {
		case "event":
			kind = service.EventKind(value)
		case "data":
			event, err := decodeEvent(kind, value)
			if err != nil {
				return fmt.Errorf("an event from %s is cut short, or is not panesense's: %w", c.address, err)
			}
			take(event)
		}
	}
	return fmt.Errorf("the events of %s have ended: %w", c.address, cmp.Or(context.Cause(ctx), lines.Err(), io.EOF))
}

// decodeEvent gives just the kind of an event that it does not know.
func decodeEvent(kind service.EventKind, data []byte) (service.Event, error) {
	switch kind {
	case service.EventState:
		var session service.Session
		err := json.Unmarshal(data, &session)
		return service.Event{Kind: kind, SessionID: session.ID, Session: &session}, err
	case service.EventTurnStarted, service.EventTurnFinished, service.EventSessionClosed:
		var about struct {
			Session string
			Turn    *service.Turn
		}
		err := json.Unmarshal(data, &about)
		return service.Event{Kind: kind, SessionID: about.Session, Turn: about.Turn}, err
	default:
		return service.Event{Kind: kind}, nil
	}
}
