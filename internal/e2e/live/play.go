//go:build live

package live

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

// stream writes a reply in the form of one vendor's API.
type stream interface {
	// text adds to the open block, or starts one if that is of the other kind.
	text(words string, thinking bool)
	tool(Tool)
	fail(Error)
	// end finishes the reply, for the usual reason if stop is empty.
	end(stop Stop)
}

// play sends a reply step by step, until the agent hangs up.
func (m *model) play(w http.ResponseWriter, r *http.Request, request Request, reply Reply) {
	out := &events{w: w}
	stream := m.program.stream(out, request)
	var stop Stop
	for _, step := range reply.flat() {
		switch step := step.(type) {
		case Text:
			stream.text(string(step), false)
		case Think:
			stream.text(string(step), true)
		case Tool:
			stream.tool(step)
		case Shell:
			stream.tool(m.program.shell(string(step)))
		case InputTokens:
			out.inputTokens = int(step)
		case Stop:
			stop = step
		case Error:
			if step = step.withDefaults(); out.started {
				stream.fail(step)
			} else {
				m.refuse(w, request, step)
			}
			return
		case Pause:
			select {
			case <-time.After(time.Duration(step)):
			case <-r.Context().Done():
				return
			}
		case *Gate:
			step.reached.Store(true)
			select {
			case <-step.opened:
			case <-r.Context().Done():
				return
			}
		}
	}
	if stop != Drop {
		stream.end(stop)
	}
}

func (e Error) withDefaults() Error {
	const overloaded = 529
	usual := map[int]string{
		http.StatusBadRequest: "invalid_request_error", http.StatusUnauthorized: "authentication_error",
		http.StatusTooManyRequests: "rate_limit_error", overloaded: "overloaded_error",
	}
	e.Type = cmp.Or(e.Type, usual[e.Status], "api_error")
	e.Message = cmp.Or(e.Message, http.StatusText(e.Status), "Overloaded")
	return e
}

// write has a body that both vendors' clients read.
func (e Error) write(w http.ResponseWriter) {
	for name, value := range e.Headers {
		w.Header().Set(name, value)
	}
	writeJSON(w, e.Status, object{"type": "error", "error": object{"type": e.Type, "message": e.Message}})
}

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the agent may have hung up
}

// events is a response of server-sent events.
type events struct {
	w           http.ResponseWriter
	started     bool
	inputTokens int
}

func (e *events) send(kind string, data object) {
	if !e.started {
		e.w.Header().Set("Content-Type", "text/event-stream")
		e.started = true
	}
	data["type"] = kind
	fmt.Fprintf(e.w, "event: %s\ndata: %s\n\n", kind, toJSON(data))
	_ = http.NewResponseController(e.w).Flush() // the agent may have hung up
}

func toJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // a test scripted something that JSON cannot hold
	}
	return string(text)
}

func newID(prefix string) string { return prefix + "_" + rand.Text() }
