package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// toolResult is two blocks of text. The first is ours, in lines of "name: value". The second is the pane's, as it is.
type toolResult struct {
	facts strings.Builder
	text  string
}

func newResult(id string) *toolResult {
	result := &toolResult{}
	result.add("pane", paneName(id))
	return result
}

// add keeps a value to its line, so that a pane's text cannot pass for another fact.
func (r *toolResult) add(name, value string) {
	if value != "" {
		fmt.Fprintf(&r.facts, "%s: %s\n", name, oneLine(value))
	}
}

func (r *toolResult) encode() *mcp.CallToolResult {
	blocks := []mcp.Content{&mcp.TextContent{Text: r.facts.String()}}
	if r.text != "" {
		blocks = append(blocks, &mcp.TextContent{Text: r.text})
	}
	return &mcp.CallToolResult{Content: blocks}
}

func waitCall(id, turnID string) string {
	return fmt.Sprintf(`wait with {"pane": %q, "turn": %q}`, paneName(id), turnID)
}

// describeTurn says where a turn stands, and what to do next.
func (c *toolCall) describeTurn(ctx context.Context, id string, turn *client.Turn, part int) *toolResult {
	result := newResult(id)
	result.add("turn", turn.ID)
	switch {
	case hasAnswer(turn):
		c.addReply(result, id, turn, part)
	case hasFailed(turn):
		result.add("status", "ended with no reply")
		result.add("why", failureOf(turn))
	case turn.Wait == service.WaitDialog:
		result.add("status", "waiting at a dialog")
		c.addDialog(ctx, result, id, "call "+waitCall(id, turn.ID))
	case turn.Wait == service.WaitTimeout:
		result.add("status", "still working")
		result.add("held_up_by", cmp.Or(turn.Failure, &verdict.Failure{}).Message)
		result.add("next", "Do not ask again. Call "+waitCall(id, turn.ID))
	default:
		result.add("status", "no reply yet, as the wait ended as "+string(turn.Wait))
		result.add("next", "Do not ask again. Look with read and screen=true, and tell the user, or call "+waitCall(id, turn.ID))
	}
	return result
}

func (c *toolCall) addReply(result *toolResult, id string, turn *client.Turn, part int) {
	parts := partsOf(turn.Response, c.agent)
	result.text = parts[part-1]
	switch {
	case turn.Response == "":
		result.add("status", "finished, with an empty reply")
	case len(parts) == 1:
		result.add("status", "finished, and its reply follows")
	default:
		result.add("status", fmt.Sprintf("finished, and only part %d of %d of its reply follows", part, len(parts)))
	}
	if part < len(parts) {
		result.add("next", fmt.Sprintf(`For the rest, call read with {"pane": %q, "turn": %q, "part": %d}`, paneName(id), turn.ID, part+1))
	}
	if flaw := flawOf(turn, true); flaw != nil {
		result.add("warning", flaw.Error())
	}
	if turn.Response != "" && turn.ResponseSource != service.ResponseFromAgent {
		result.add("warning", "the reply was read off the screen, so it is not exact: its lines may be wrapped, and its Markdown gone")
	}
}

func (c *toolCall) addDialog(ctx context.Context, result *toolResult, id, then string) {
	session, err := c.server.Session(ctx, id)
	if err != nil || session.Verdict.Dialog == nil {
		result.add("next", "It has closed since, so "+then)
		return
	}
	c.toldDialogs.Store(id, session.DialogID)
	result.add("dialog_id", session.DialogID)
	if c.allowsAnswer {
		result.add("next", "The dialog follows. Call answer, or leave it to the user. Then "+then)
	} else {
		result.add("next", "The dialog follows. Only the user may answer it, so tell them. Then "+then)
	}
	var shown strings.Builder
	printDialog(&shown, session.Verdict.Dialog)
	if input := session.Verdict.Dialog.Input; len(input) > 0 {
		fmt.Fprintf(&shown, "exact input: %s\ndirectory: %q\n", input, session.Verdict.Dialog.Directory)
	}
	result.text = shown.String()
}
