//go:build live

package live

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// This file speaks OpenAI's Responses API, as Codex uses it.

// offeredTool is a tool, or a namespace of them.
type offeredTool struct {
	Name  string
	Tools []offeredTool
}

func toolNames(tools []offeredTool) (names []string) {
	for _, tool := range tools {
		names = append(append(names, tool.Name), toolNames(tool.Tools)...)
	}
	return names
}

func parseResponses(body []byte) (Request, error) {
	var sent struct {
		Tools []offeredTool
		Input []struct {
			Type, Role string
			Content    content
			Tools      []offeredTool
		}
		Text struct {
			Format struct {
				Schema struct{ Properties object }
			}
		}
	}
	err := json.Unmarshal(body, &sent)
	request := Request{Lane: Main, Body: string(body), tools: toolNames(sent.Tools)}
	for _, item := range sent.Input {
		request.tools = append(request.tools, toolNames(item.Tools)...)
		text := item.Content.text()
		if strings.HasSuffix(item.Type, "_call_output") {
			request.AfterTool = true
		} else if item.Role == "user" && !strings.HasPrefix(text, "<environment_context>") {
			request.Prompt = text
			request.AfterTool = false
		}
	}
	// What Codex asks for itself, such as a title, it wants as JSON.
	if fields := sent.Text.Format.Schema.Properties; fields != nil {
		for name := range fields {
			fields[name] = title
		}
		request.Lane = Side
		request.fallback = Say(toJSON(fields))
	} else if strings.Contains(request.Prompt, "CONTEXT CHECKPOINT COMPACTION") {
		request.Lane = Compact
	} else if strings.Contains(request.Prompt, SubagentMark) {
		request.Lane = Subagent
	}
	return request, err
}

// responseStream writes one response.
type responseStream struct {
	out     *events
	request Request
	id      string
	item    object // the text that is being written, if any
	words   strings.Builder
}

func newResponseStream(out *events, request Request) stream {
	return &responseStream{out: out, request: request, id: newID("resp")}
}

func (s *responseStream) text(words string, thinking bool) {
	item := object{"type": "message", "id": newID("msg"), "role": "assistant", "content": []object{}}
	delta := "output_text.delta"
	if thinking {
		item = object{"type": "reasoning", "id": newID("rs"), "summary": []object{}}
		delta = "reasoning_summary_text.delta"
	}
	if s.item["type"] != item["type"] {
		s.endText("commentary")
		s.item = item
		s.send("output_item.added", object{"item": item})
		if thinking {
			s.send("reasoning_summary_part.added", object{"item_id": item["id"], "summary_index": 0})
		}
	}
	s.words.WriteString(words)
	s.send(delta, object{"item_id": s.item["id"], "summary_index": 0, "content_index": 0, "delta": words})
}

// endText closes the open text. Its phase says whether it was the answer, or a remark on the way.
func (s *responseStream) endText(phase string) {
	switch s.item["type"] {
	case nil:
		return
	case "reasoning":
		s.send("reasoning_summary_text.done", object{"item_id": s.item["id"], "summary_index": 0, "text": s.words.String()})
		s.item["summary"] = []object{{"type": "summary_text", "text": s.words.String()}}
	default:
		s.item["phase"] = phase
		s.item["content"] = []object{{"type": "output_text", "text": s.words.String()}}
	}
	s.send("output_item.done", object{"item": s.item})
	s.item = nil
	s.words.Reset()
}

func (s *responseStream) tool(call Tool) {
	s.endText("commentary")
	// Newer models get one tool, exec, and call the others from JavaScript.
	if !slices.Contains(s.request.tools, call.Name) && slices.Contains(s.request.tools, "exec") {
		call = Tool{"exec", fmt.Sprintf("// @exec: {\"yield_time_ms\": 600000}\ntext(await tools.%s(%s));", call.Name, toJSON(call.Input))}
	}
	item := object{"id": newID("fc"), "call_id": newID("call"), "name": call.Name}
	if input, freeForm := call.Input.(string); freeForm {
		item["type"] = "custom_tool_call"
		item["input"] = input
	} else {
		item["type"] = "function_call"
		item["arguments"] = toJSON(call.Input)
	}
	s.send("output_item.done", object{"item": item})
}

func (s *responseStream) fail(e Error) {
	s.send("failed", object{"response": object{"id": s.id, "error": object{"code": e.Type, "message": e.Message}}})
}

func (s *responseStream) end(stop Stop) {
	s.endText("final_answer")
	if stop == MaxTokens {
		stop = "max_output_tokens"
	}
	if stop != "" {
		s.send("incomplete", object{"response": object{"id": s.id, "incomplete_details": object{"reason": stop}}})
		return
	}
	usage := object{"input_tokens": 120, "output_tokens": 40, "total_tokens": 160}
	s.send("completed", object{"response": object{"id": s.id, "usage": usage}})
}

func (s *responseStream) send(kind string, data object) {
	if !s.out.started {
		s.out.send("response.created", object{"response": object{"id": s.id}})
	}
	s.out.send("response."+kind, data)
}
