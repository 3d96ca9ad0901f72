//go:build live

package live

import (
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Reply is the model's answer to one request. Texts run on as one block, across gates and pauses, until
// a step of another kind.
type Reply []Step

// Step is a part of a reply.
type Step interface{ step() }

// Say is a reply of one text.
func Say(text string) Reply { return Reply{Text(text)} }

// Suggest is a reply for the [Suggestion] lane. Claude Code asks for one from a conversation's second reply
// on, and may drop one that comes while it is still ending the turn, so this one comes late.
func Suggest(prompt string) Reply { return Reply{Pause(2 * time.Second), Text(prompt)} }

// Text is words for the user, sent at once.
type Text string

// Think is the model's reasoning.
type Think string

// Tool calls one of the agent's own tools.
type Tool struct {
	Name string
	// Input is sent as JSON. For Codex, a string is the input of a free-form tool, such as apply_patch.
	Input any
}

// Shell runs a command with whichever tool the agent has for that. Every agent asks for approval first,
// but Claude Code does so only for a command that changes something, as touch does.
type Shell string

// Pause is a silence of the model's. To hold a reply until the test has seen something, use a [Gate].
type Pause time.Duration

// InputTokens is the size that Claude Code is told its conversation has. It goes first in a reply.
type InputTokens int

// Stop ends a reply in an unusual way: with a stop reason of the API's, or with Drop.
type Stop string

// The stops that every agent knows.
const (
	MaxTokens Stop = "max_tokens"
	// Drop ends the stream in the middle.
	Drop Stop = "drop"
)

// Error is an HTTP error in place of a reply. After a text or a tool, it is an error inside the stream.
// Only Status is needed. Claude Code and Codex are set not to retry; OpenCode retries 429 and 5xx.
type Error struct {
	Status        int
	Type, Message string
	Headers       map[string]string
}

// UsageLimit is the error of a Claude subscription that is used up until then. See [Options].
func UsageLimit(resets time.Time) Error {
	return Error{Status: http.StatusTooManyRequests, Headers: map[string]string{
		"anthropic-ratelimit-unified-status":               "rejected",
		"anthropic-ratelimit-unified-representative-claim": "five_hour",
		"anthropic-ratelimit-unified-reset":                strconv.FormatInt(resets.Unix(), 10),
	}}
}

// ByWord is a text that is sent a word at a time.
func ByWord(text string, every time.Duration) Reply { return paced(text, " ", every) }

// ByLine is a text that is sent a line at a time.
func ByLine(text string, every time.Duration) Reply { return paced(text, "\n", every) }

func paced(text, separator string, every time.Duration) (reply Reply) {
	for piece := range strings.SplitAfterSeq(text, separator) {
		reply = append(reply, Text(piece), Pause(every))
	}
	return reply
}

// Gate holds a reply at one point until the test opens it.
type Gate struct {
	reached atomic.Bool
	opened  chan struct{}
	once    sync.Once
}

// NewGate returns a closed gate.
func NewGate() *Gate {
	return &Gate{opened: make(chan struct{})}
}

// Open lets the reply go on.
func (g *Gate) Open() { g.once.Do(func() { close(g.opened) }) }

// Reached says whether a reply has come as far as the gate.
func (g *Gate) Reached() bool { return g.reached.Load() }

// WaitGate returns once a reply has come as far as the gate.
func (p *Pane) WaitGate(gate *Gate) {
	p.t.Helper()
	p.Fleet.WaitFor("a reply to reach its gate", gate.Reached)
}

// A reply can be a step of another, as in Reply{ByLine(text, pace), gate}.
func (Reply) step()       {}
func (Text) step()        {}
func (Think) step()       {}
func (Tool) step()        {}
func (Shell) step()       {}
func (Pause) step()       {}
func (Stop) step()        {}
func (InputTokens) step() {}
func (Error) step()       {}
func (*Gate) step()       {}

func (r Reply) flat() (steps []Step) {
	for _, step := range r {
		if inner, ok := step.(Reply); ok {
			steps = append(steps, inner.flat()...)
		} else {
			steps = append(steps, step)
		}
	}
	return steps
}
