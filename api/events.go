package api

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

// heartbeat keeps proxies from closing a quiet stream, and finds a client that has vanished.
const heartbeat = 15 * time.Second

const eventStreamType = "text/event-stream"

type eventsRequest struct {
	Exchange
	Session string `query:"session" doc:"Follow only this session, such as tmux:3. It need not exist yet."`
}

type turnEvent struct {
	Session string        `json:"session" doc:"The session's id." example:"tmux:3"`
	Turn    *service.Turn `json:"turn" doc:"The turn that started or finished."`
}

type closedEvent struct {
	Session string `json:"session" doc:"The session's id." example:"tmux:3"`
}

type laggedEvent struct {
	Detail string `json:"detail" doc:"What happened, and what to do."`
}

func (s *Server) addEvents() {
	event := func(kind service.EventKind, meaning string, data *huma.Schema) *huma.Schema {
		data.Description = "The event's JSON."
		return &huma.Schema{
			Title: string(kind), Description: meaning, Type: huma.TypeObject, Required: []string{"event", "data"},
			Properties: map[string]*huma.Schema{
				"event": {Type: huma.TypeString, Enum: []any{kind}, Description: "The event's name."}, "data": data,
			},
		}
	}
	stream := &huma.Schema{OneOf: []*huma.Schema{
		event(service.EventState, "A session's state: first for each, and then whenever its seq rises.", schemaOf[service.Session](s)),
		event(service.EventTurnStarted, "A turn has started.", schemaOf[turnEvent](s)),
		event(service.EventTurnFinished, "A turn has finished.", schemaOf[turnEvent](s)),
		event(service.EventSessionClosed, "A session is gone.", schemaOf[closedEvent](s)),
		event(service.EventLagged, "Events were dropped. Forget every session: the current state follows.", schemaOf[laggedEvent](s)),
	}}
	register(s, private, huma.Operation{
		OperationID: "streamEvents", Method: http.MethodGet, Path: "/events", Tags: []string{tagSessions},
		Summary: "Follow sessions as server-sent events",
		Description: "The current state comes first, and a reconnect starts again from it. Ignore events that you do not know. " +
			"The reply never ends, so a client that waits for all of it shows nothing: follow it with `curl -N`.",
		Responses: okWith("The stream. Its schema is that of each event, whose data is JSON.", eventStreamType, stream),
	}, problems{http.StatusBadRequest: "The session's id is not valid."}, s.streamEvents)
}

func (s *Server) streamEvents(ctx context.Context, in *eventsRequest) (*huma.StreamResponse, error) {
	subscription, err := s.sessions.Subscribe(in.Session)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(huma.Context) {
		defer subscription.Close()
		in.Writer().Header().Set("Content-Type", eventStreamType)
		in.Writer().Header().Set("X-Accel-Buffering", "no")
		if in.Request().Method == http.MethodHead {
			in.Writer().WriteHeader(http.StatusOK)
			return
		}
		s.relay(ctx, subscription, in.Writer().(*replyWriter))
	}}, nil
}

// relay writes events until the client leaves or stops reading, or the server shuts down.
func (s *Server) relay(ctx context.Context, subscription *registry.Subscription, w *replyWriter) {
	var unblocker sync.WaitGroup
	defer unblocker.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	unblocker.Go(func() {
		select {
		case <-s.sessions.Done(): // a write to a stalled client would hold the shutdown up
			w.allow(100 * time.Millisecond)
		case <-ctx.Done():
		}
	})
	for {
		quiet, cancel := context.WithTimeout(ctx, heartbeat)
		events, err := subscription.Next(quiet)
		cancel()
		if err != nil && (ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded)) {
			return
		}
		w.allow(writeTimeout)
		if writeEvents(w, events) != nil || w.FlushError() != nil {
			return
		}
		w.endTurn()
	}
}

func writeEvents(w io.Writer, events []service.Event) error {
	if len(events) == 0 {
		_, err := io.WriteString(w, ":\n\n")
		return err
	}
	for _, event := range events {
		var payload any
		switch event.Kind {
		case service.EventState:
			payload = event.Session
		case service.EventTurnStarted, service.EventTurnFinished:
			payload = turnEvent{event.SessionID, event.Turn}
		case service.EventSessionClosed:
			payload = closedEvent{event.SessionID}
		case service.EventLagged:
			payload = laggedEvent{"this stream fell too far behind and lost events: the current state follows, and each session's turns has what finished"}
		}
		if err := writeEvent(w, event.Kind, payload); err != nil {
			return err
		}
	}
	return nil
}

// writeEvent relies on JSON having no raw line ends, so that pane text cannot start an event of its own.
func writeEvent(w io.Writer, kind service.EventKind, payload any) error {
	if _, err := fmt.Fprintf(w, "event: %s\ndata: ", kind); err != nil {
		return err
	}
	if err := writeJSON(w, payload); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
