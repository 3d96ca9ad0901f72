//go:build live

package live

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"sync"
)

// Lane is a kind of request. Each has a script of its own, so that what an agent asks for itself never
// takes a reply that was meant for the user. Suggestion and Side need no script.
type Lane string

// The lanes.
const (
	Main       Lane = "main"
	Subagent   Lane = "subagent"   // a conversation whose first prompt holds SubagentMark
	Suggestion Lane = "suggestion" // the next prompt, which Claude Code shows in its box; see Suggest
	Compact    Lane = "compact"    // a summary of the conversation
	Side       Lane = "side"       // the rest, such as a title
)

// SubagentMark goes in the prompt that a reply gives to a subagent, to put its requests in their own lane.
const SubagentMark = "[subagent]"

// title is what the model calls every conversation.
const title = "Demo project work"

// Request is what an agent asked of its model.
type Request struct {
	Lane Lane
	// Prompt is the latest text from the user, without what the agent adds around it.
	Prompt string
	// AfterTool says that the request brings a tool's result, and no new prompt.
	AfterTool bool
	// Body is the whole request, in JSON.
	Body string

	model    string
	streamed bool
	tools    []string
	fallback Reply // for a lane that needs no script
}

// model is a pane's scripted API.
type model struct {
	program *program
	prompts func() []string

	mu         sync.Mutex
	scripts    map[Lane][]Reply
	responders map[Lane]func(Request) Reply
	requests   []Request
	problems   []string
	refused    *refusal
}

// refusal is a 400 that ended the conversation's last request. Claude Code answers one by asking again with
// fewer features, whatever its limit on retries. As a real API would, the model then refuses again.
type refusal struct {
	err     Error
	prompts int // how many the agent had taken
}

func newModel(p *Pane) *model {
	return &model{program: p.program, prompts: p.Prompts, scripts: map[Lane][]Reply{}, responders: map[Lane]func(Request) Reply{}}
}

// Script adds replies for the conversation's next requests, one each.
func (p *Pane) Script(replies ...Reply) { p.ScriptLane(Main, replies...) }

// ScriptLane adds replies for the next requests of a lane.
func (p *Pane) ScriptLane(lane Lane, replies ...Reply) {
	p.model.mu.Lock()
	defer p.model.mu.Unlock()
	p.model.scripts[lane] = append(p.model.scripts[lane], replies...)
}

// Respond sets the function that answers the conversation whenever its script has run out.
func (p *Pane) Respond(answer func(Request) Reply) { p.RespondLane(Main, answer) }

// RespondLane sets the function that answers a lane whenever its script has run out.
func (p *Pane) RespondLane(lane Lane, answer func(Request) Reply) {
	p.model.mu.Lock()
	defer p.model.mu.Unlock()
	p.model.responders[lane] = answer
}

// Always is a function for Respond that gives one reply to every request.
func Always(steps ...Step) func(Request) Reply {
	return func(Request) Reply { return steps }
}

// Requests returns a lane's requests so far, oldest first.
func (p *Pane) Requests(lane Lane) []Request {
	p.model.mu.Lock()
	defer p.model.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.model.requests), func(r Request) bool { return r.Lane != lane })
}

// WaitRequest returns a lane's nth request, counting from 1, once it has come.
func (p *Pane) WaitRequest(lane Lane, n int) Request {
	p.t.Helper()
	p.Fleet.WaitFor(fmt.Sprintf("%s request number %d", lane, n), func() bool { return len(p.Requests(lane)) >= n })
	return p.Requests(lane)[n-1]
}

var planFile = regexp.MustCompile(Home + `/\.claude/plans/[\w-]+\.md`)

// PlanFile is where Claude Code, in plan mode, tells the model to write its plan.
func (r Request) PlanFile() string { return planFile.FindString(r.Body) }

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the agent hung up
	}
	switch {
	case r.URL.Path == m.program.endpoint+"/count_tokens":
		writeJSON(w, http.StatusOK, object{"input_tokens": 120})
	case r.URL.Path == m.program.endpoint && r.Method == http.MethodPost:
		request, err := m.program.parse(body)
		if err != nil {
			m.complain("cannot read a request to the model: %v", err)
		}
		m.play(w, r, request, m.replyTo(request))
	case r.Method != http.MethodHead: // which only asks whether the API is there
		writeJSON(w, http.StatusNotFound, object{})
	}
}

func (m *model) replyTo(request Request) Reply {
	m.mu.Lock()
	if refused := m.refused; refused != nil && request.Lane == Main && refused.prompts == len(m.prompts()) {
		m.mu.Unlock()
		return Reply{refused.err}
	}
	if request.Lane == Main || request.Lane == Compact {
		m.refused = nil
	}
	m.requests = append(m.requests, request)
	script := m.scripts[request.Lane]
	if len(script) > 0 {
		m.scripts[request.Lane] = script[1:]
	}
	respond := m.responders[request.Lane]
	m.mu.Unlock()

	switch {
	case len(script) > 0:
		return script[0]
	case respond != nil:
		return respond(request)
	case request.fallback != nil:
		return request.fallback
	}
	m.complain("no reply was scripted for a %s request (after a tool: %v) with the prompt %.200q", request.Lane, request.AfterTool, request.Prompt)
	return Say("UNSCRIPTED")
}

func (m *model) refuse(w http.ResponseWriter, request Request, err Error) {
	if m.program.retriesBadRequest && err.Status == http.StatusBadRequest && request.Lane == Main {
		m.mu.Lock()
		m.refused = &refusal{err, len(m.prompts())}
		m.mu.Unlock()
	}
	err.write(w)
}

// complain keeps a problem for the end of the test, since a request can outlive it.
func (m *model) complain(format string, args ...any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.problems = append(m.problems, fmt.Sprintf(format, args...))
}

func (m *model) takeProblems() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	problems := m.problems
	m.problems = nil
	return problems
}
