package api_test

import (
	"bufio"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
)

// readEvent reads a stream as the HTML standard says to, and decodes the data.
func readEvent(t *testing.T, lines *bufio.Scanner) map[string]any {
	t.Helper()
	event := map[string]any{}
	for lines.Scan() && (lines.Text() != "" || len(event) == 0) {
		var value any
		switch field, text, _ := strings.Cut(lines.Text(), ": "); field {
		case "", ":":
		case "data":
			if err := json.Unmarshal([]byte(text), &value); err != nil {
				t.Fatal(err)
			}
			event[field] = value
		default:
			event[field] = text
		}
	}
	return event
}

func eventSchemas(t *testing.T, request *http.Request, contentType string) (schemas []*openapi3.Schema) {
	t.Helper()
	documents, err := strictSchemas()
	if err != nil {
		t.Fatal(err)
	}
	for _, document := range documents {
		route, _, err := document.FindRoute(request)
		if err != nil {
			t.Fatal(err)
		}
		schemas = append(schemas, route.Operation.Responses.Status(http.StatusOK).Value.Content[contentType].Schema.Value)
	}
	return schemas
}

func TestEveryEventOfARealStreamFitsTheDocuments(t *testing.T) {
	s := newServed(t)
	s.do("POST /sessions/a/frames?settle=0s", idle).has(200)
	conn := s.dial("GET /events", "")
	reply, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	defer conn.Close() // first, as closing the body reads it to its end
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "/events", http.NoBody)
	schemas, lines := eventSchemas(t, request, reply.Header.Get("Content-Type")), bufio.NewScanner(reply.Body)
	seen := map[any]bool{}
	readUntil := func(name string) {
		for !seen[name] {
			event := readEvent(t, lines)
			for _, schema := range schemas {
				if err := schema.VisitJSON(event); err != nil {
					t.Fatalf("%v: %.600v", event, err)
				}
			}
			seen[event["event"]] = true
		}
	}
	readUntil("state")
	for _, frame := range []string{busy, busy, permissionFor("make"), permissionFor("make"), done, done, done} {
		s.do("POST /sessions/a/frames", frame).has(200)
	}
	s.do("DELETE /sessions/a", "").has(204)
	readUntil("session_closed")
	for range 2400 { // while nothing is read: more than the batch that is being sent and a full queue
		s.post("b", idle)
		_ = s.sessions.Delete("b")
	}
	readUntil("lagged")
	if len(seen) != len(schemas[0].OneOf) {
		t.Errorf("of %d kinds, only these came: %v", len(schemas[0].OneOf), seen)
	}
}

func (s served) post(id, frame string) {
	s.server.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(asOwnUser(s.t.Context()), http.MethodPost, "http://localhost/sessions/"+id+"/frames", strings.NewReader(frame)))
}
