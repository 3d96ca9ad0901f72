package record

import (
	"cmp"
	"strings"
	"time"

	"github.com/panesense/panesense/service"
)

// opencodeMessage is a row of version 1's table message, with its parts.
type opencodeMessage struct {
	id    string
	parts []opencodePart
	Role  string `json:"role"`
	Time  struct {
		Created   int64 `json:"created"`
		Completed int64 `json:"completed"`
	} `json:"time"`
	Finish string `json:"finish"`
	Mode   string `json:"mode"`
	Error  *struct {
		Name string `json:"name"`
		Data struct {
			Message string `json:"message"`
		} `json:"data"`
	} `json:"error"`
}

func updateOpenCode1(q *query, session *opencodeSession) conversation {
	id := session.settled.id
	if session.next == 0 {
		q.each(`SELECT time_created FROM message WHERE session_id = ? AND data ->> 'role' = 'user' ORDER BY time_created DESC LIMIT 4`,
			[]any{id}, []any{&session.next}, func() {})
	}
	var messages []*opencodeMessage
	var messageID string
	var data []byte
	lastStep := -1
	q.each(`SELECT id, data FROM message WHERE session_id = ? AND time_created >= ? ORDER BY time_created, id`,
		[]any{id, session.next}, []any{&messageID, &data}, func() {
			message := &opencodeMessage{id: messageID}
			if decode(data, message); message.Role == "assistant" {
				lastStep = len(messages)
			}
			messages = append(messages, message)
		})
	all := *session
	for i, message := range messages {
		q.each(`SELECT data FROM part WHERE message_id = ? AND octet_length(data) <= ? ORDER BY id`, []any{message.id, longestLine}, []any{&data}, func() {
			message.parts = append(message.parts, opencodePart{})
			decode(data, &message.parts[len(message.parts)-1])
		})
		if i == lastStep && (i == 0 || messages[i-1].Time.Created < message.Time.Created) {
			*session = all
			session.next = message.Time.Created
		}
		if message.Role == "user" {
			all.takePrompt(message)
		} else if all.takeStep(message); i == lastStep && message.Time.Completed == 0 {
			break // a prompt behind it waits, and how this step ends says whether it joins
		}
		message.parts = nil
	}
	return all.settled
}

func (s *opencodeSession) takePrompt(message *opencodeMessage) {
	c, at := &s.settled, time.UnixMilli(message.Time.Created)
	var texts []string
	for _, part := range message.parts {
		if part.Type == "compaction" {
			s.replaysPrompt = part.Auto && c.isOpen()
			return
		}
		if part.Type == "text" && !part.Synthetic {
			texts = append(texts, part.Text)
		}
	}
	prompt := strings.Join(texts, "\n\n")
	switch {
	case len(message.parts) == 0: // they follow in a moment
	case s.replaysPrompt && (prompt == "" || prompt == c.last().Prompt), prompt == "" && c.isOpen():
		c.resume()
	case prompt == "":
		c.expect(message.id, "", at)
	case c.isAtWork() && !at.After(s.stepEndedAt):
		c.join(prompt)
	default:
		c.begin(message.id, prompt, at)
		if at.After(s.stepEndedAt) { // otherwise it has waited, and those that waited with it go too
			s.stepEndedAt = at.Add(betweenSteps)
		}
	}
	s.replaysPrompt = false
}

// betweenSteps is about how long OpenCode takes to start the next.
const betweenSteps = 300 * time.Millisecond

func (s *opencodeSession) takeStep(message *opencodeMessage) {
	c, at := &s.settled, time.UnixMilli(message.Time.Completed)
	if message.Mode == "compaction" {
		s.stepEndedAt = at.Add(betweenSteps)
		return
	}
	hasCalled, hasFailed := c.takeParts(message.parts)
	if s.stepEndedAt = at; !hasFailed { // a call that was declined ends the turn, and no row says so
		s.stepEndedAt = at.Add(betweenSteps)
	}
	switch failure := message.Error; {
	case message.Time.Completed == 0:
	case failure != nil && failure.Name == "MessageAbortedError":
		c.cut()
		c.end(service.ResultInterrupted, at)
	case failure != nil && failure.Name == "ContextOverflowError": // a compaction can follow
		c.answer(cmp.Or(failure.Data.Message, failure.Name), at)
	case failure != nil:
		c.fail(cmp.Or(failure.Data.Message, failure.Name), at)
	case hasCalled, message.Finish == "", message.Finish == "tool-calls", message.Finish == "unknown":
	case message.Finish == "stop":
		c.end(service.ResultSuccess, at)
	default: // its limit of tokens, or a filter
		c.cut()
		c.end(service.ResultSuccess, at)
	}
}
