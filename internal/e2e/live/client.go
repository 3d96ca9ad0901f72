//go:build live

package live

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/service"
)

// Response is an answer of panesense. Its Status is 0 if the call itself failed, which fails the test.
type Response struct {
	Status int
	Header http.Header
	Body   []byte

	t testing.TB
}

// String shows the response in a test's message.
func (r Response) String() string { return fmt.Sprintf("%d %s", r.Status, r.Body) }

// Decode reads the body's JSON into a value.
func (r Response) Decode(into any) {
	r.t.Helper()
	if err := json.Unmarshal(r.Body, into); err != nil {
		r.t.Errorf("cannot decode %v: %v", r, err)
	}
}

// Turn is the body as a turn.
func (r Response) Turn() (turn service.Turn) {
	r.t.Helper()
	r.Decode(&turn)
	return turn
}

// Session is the body as a session.
func (r Response) Session() (session service.Session) {
	r.t.Helper()
	r.Decode(&session)
	return session
}

// Field is one field of the body, such as "wait" or "reason", or nil if it is absent.
func (r Response) Field(name string) any {
	r.t.Helper()
	var fields map[string]any
	r.Decode(&fields)
	return fields[name]
}

// Call sends a request to the server. A string body goes as plain text, nil as none, and any other as
// JSON. Headers are names and values in turn.
func (f *Fleet) Call(method, path string, body any, headers ...string) Response {
	f.t.Helper()
	response, err := f.call(method, path, body, headers)
	if err != nil {
		f.t.Errorf("%s %s: %v", method, path, err)
	}
	response.t = f.t
	return response
}

func (f *Fleet) call(method, path string, body any, headers []string) (_ Response, err error) {
	var content []byte
	header := http.Header{}
	switch body := body.(type) {
	case nil:
	case string:
		content = []byte(body)
		header.Set("Content-Type", "text/plain")
	default:
		if content, err = json.Marshal(body); err != nil {
			return Response{}, err
		}
		header.Set("Content-Type", "application/json")
	}
	if f.Token != "" {
		header.Set("Authorization", "Bearer "+f.Token)
	}
	for pair := range slices.Chunk(headers, 2) {
		header.Set(pair[0], pair[1])
	}
	request, err := http.NewRequestWithContext(f.t.Context(), method, f.URL()+path, bytes.NewReader(content))
	if err != nil {
		return Response{}, err
	}
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	content, err = io.ReadAll(response.Body)
	return Response{Status: response.StatusCode, Header: response.Header, Body: content}, err
}

// Waiters is how many calls wait at the server.
func (f *Fleet) Waiters() (count int) {
	f.t.Helper()
	_, rest, _ := strings.Cut(string(f.Call(http.MethodGet, "/metrics", nil).Body), "\npanesense_waiters ")
	_, _ = fmt.Sscan(rest, &count) // with none, a wait for some times out
	return count
}

// Get calls a path below the pane's session, such as "/turns" or "?until=dialog&wait=1m".
func (p *Pane) Get(path string) Response {
	p.t.Helper()
	return p.Fleet.Call(http.MethodGet, "/sessions/"+p.SessionID+path, nil)
}

// Post calls a path below the pane's session, with a body and headers as in [Fleet.Call].
func (p *Pane) Post(path string, body any, headers ...string) Response {
	p.t.Helper()
	return p.Fleet.Call(http.MethodPost, "/sessions/"+p.SessionID+path, body, headers...)
}

// Session is the pane's session as it stands, or the zero value if there is none.
func (p *Pane) Session() service.Session {
	p.t.Helper()
	if response := p.Get(""); response.Status == http.StatusOK {
		return response.Session()
	}
	return service.Session{}
}

// WaitSession returns the session once the condition holds.
func (p *Pane) WaitSession(what string, holds func(service.Session) bool) (session service.Session) {
	p.t.Helper()
	p.Fleet.WaitFor(what, func() bool {
		session = p.Session()
		return session.ID != "" && holds(session)
	})
	return session
}

// WaitCanSend returns the session once it says that a prompt can be sent.
func (p *Pane) WaitCanSend() service.Session {
	p.t.Helper()
	return p.WaitSession("can_send", func(s service.Session) bool { return s.Verdict.CanSend })
}

// WaitDialog returns the session once it shows a dialog.
func (p *Pane) WaitDialog() service.Session {
	p.t.Helper()
	return p.WaitSession("a dialog", func(s service.Session) bool { return s.Verdict.Dialog != nil })
}

// Arm waits until a turn can be armed, and returns it. If prompt is empty, any prompt claims the turn.
func (p *Pane) Arm(prompt string) service.Turn {
	p.t.Helper()
	var body any
	if prompt != "" {
		body = map[string]string{"prompt": prompt}
	}
	response := p.Post("/turns?wait="+Patience.String(), body)
	if response.Status != http.StatusCreated {
		p.t.Fatalf("cannot arm a turn: %v", response)
	}
	return response.Turn()
}

// WaitTurn returns a turn once it has finished, whatever dialogs come first.
func (p *Pane) WaitTurn(id string) (turn service.Turn) {
	p.t.Helper()
	p.Fleet.WaitFor("turn "+id+" to finish", func() bool {
		response := p.Get("/turns/" + id + "?wait=10s")
		if response.Status != http.StatusOK {
			p.t.Fatalf("cannot wait for turn %s: %v", id, response)
		}
		turn = response.Turn()
		return turn.State == service.TurnFinished
	})
	return turn
}
