//go:build live

package live

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
)

// This file speaks Anthropic's Messages API.

// content is a message's blocks, which a request can also give as one string.
type content []struct{ Type, Text string }

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = []byte(`[{"type": "text", "text": ` + string(data) + `}]`)
	}
	return json.Unmarshal(data, (*[]struct{ Type, Text string })(c))
}

func (c content) text() string {
	var text strings.Builder
	for _, block := range c {
		text.WriteString(block.Text)
	}
	return text.String()
}

// conversation is what an agent's lanes are told apart by.
type conversation struct {
	instructions string
	last         string // all the text of the last message from the user
	hasTools     bool
}

// parseMessages puts a request in the Main or the Subagent lane.
func parseMessages(body []byte) (Request, conversation, error) {
	var sent struct {
		Model        string
		Stream       bool
		System       json.RawMessage
		OutputConfig json.RawMessage `json:"output_config"`
		Tools        []struct{}
		Messages     []struct {
			Role    string
			Content content
		}
	}
	err := json.Unmarshal(body, &sent)
	request := Request{Lane: Main, Body: string(body), model: sent.Model, streamed: sent.Stream}
	talk := conversation{instructions: string(sent.System) + string(sent.OutputConfig), hasTools: len(sent.Tools) > 0}
	for i, message := range sent.Messages {
		if message.Role != "user" {
			continue
		}
		talk.last = message.Content.text()
		for _, block := range message.Content {
			if block.Type == "tool_result" {
				request.AfterTool = true
			} else if block.Type == "text" && !strings.HasPrefix(block.Text, "<system-reminder>") {
				request.Prompt = block.Text
				request.AfterTool = false
			}
		}
		if i == 0 && strings.Contains(talk.last, SubagentMark) {
			request.Lane = Subagent
		}
	}
	return request, talk, err
}

// messageStream writes one message. For a request that wants no stream, it keeps the blocks until the end.
type messageStream struct {
	out     *events
	request Request
	blocks  []object
	open    string // the type of the block that is being written, if any
	stop    Stop
}

func newMessageStream(out *events, request Request) stream {
	return &messageStream{out: out, request: request, stop: "end_turn"}
}

func (s *messageStream) text(words string, thinking bool) {
	kind := "text"
	if thinking {
		kind = "thinking"
	}
	if s.open != kind {
		s.startBlock(kind, object{kind: ""})
	}
	s.delta(object{"type": kind + "_delta", kind: words})
	if !s.request.streamed {
		block := s.blocks[len(s.blocks)-1]
		block[kind] = block[kind].(string) + words
	}
}

func (s *messageStream) tool(call Tool) {
	if call.Input == nil {
		call.Input = object{}
	}
	block := object{"id": newID("toolu"), "name": call.Name, "input": object{}}
	s.startBlock("tool_use", block)
	s.delta(object{"type": "input_json_delta", "partial_json": toJSON(call.Input)})
	block["input"] = call.Input
	s.endBlock()
	s.stop = "tool_use"
}

func (s *messageStream) fail(e Error) {
	s.send("error", object{"error": object{"type": e.Type, "message": e.Message}})
}

func (s *messageStream) end(stop Stop) {
	stop = cmp.Or(stop, s.stop)
	s.endBlock()
	s.send("message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 40}})
	s.send("message_stop", object{})
	if !s.request.streamed {
		writeJSON(s.out.w, http.StatusOK, s.message(s.blocks, stop))
	}
}

func (s *messageStream) startBlock(kind string, block object) {
	s.endBlock()
	block["type"] = kind
	s.send("content_block_start", object{"index": len(s.blocks), "content_block": block})
	s.blocks = append(s.blocks, block)
	s.open = kind
}

func (s *messageStream) delta(delta object) {
	s.send("content_block_delta", object{"index": len(s.blocks) - 1, "delta": delta})
}

func (s *messageStream) endBlock() {
	if s.open == "thinking" {
		s.delta(object{"type": "signature_delta", "signature": "ZHVtbXk="})
	}
	if s.open != "" {
		s.send("content_block_stop", object{"index": len(s.blocks) - 1})
	}
	s.open = ""
}

func (s *messageStream) send(kind string, data object) {
	if !s.request.streamed {
		return
	}
	if !s.out.started {
		s.out.send("message_start", object{"message": s.message(nil, nil)})
	}
	s.out.send(kind, data)
}

func (s *messageStream) message(blocks []object, stop any) object {
	return object{
		"id": newID("msg"), "type": "message", "role": "assistant", "model": s.request.model,
		"content": append([]object{}, blocks...), "stop_reason": stop, "usage": object{"input_tokens": cmp.Or(s.out.inputTokens, 120), "output_tokens": 1},
	}
}
