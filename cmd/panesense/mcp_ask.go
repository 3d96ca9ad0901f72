package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// freePatience is how long ask waits for a pane to be free. It is short, as that pane may be waiting for the caller.
var freePatience = 8 * time.Second

type askInput struct {
	Pane   string `json:"pane" jsonschema:"The pane's id or name, from list_panes."`
	Prompt string `json:"prompt" jsonschema:"What to ask, with all that the other agent needs to know."`
	Key    string `json:"key,omitempty" jsonschema:"Optional: a text that no other job has used. A repeat with it gives the first turn, and types nothing."`
}

type waitInput struct {
	Pane string `json:"pane" jsonschema:"The pane that was asked."`
	Turn string `json:"turn" jsonschema:"The turn that ask or wait gave."`
}

func (c *toolCall) ask(ctx context.Context, in askInput) (*toolResult, error) {
	id, err := c.findOther(ctx, in.Pane)
	if err != nil {
		return nil, err
	}
	if in.Key == "" {
		in.Key = c.openAsks.keyFor(id, in.Prompt)
	}
	turn, err := c.server.Ask(ctx, id, client.Prompt{Text: in.Prompt, Key: in.Key}, min(freePatience, c.timeLeft()))
	if err != nil {
		return c.explainRefusal(ctx, id, err)
	}
	c.openAsks.noteTurn(in.Key, turn.ID)
	isRepeat := !turn.StartedAt.IsZero() && turn.StartedAt.Before(c.began.Add(-time.Second))
	result, err := c.waitOn(ctx, id, turn)
	if err == nil && isRepeat {
		result.add("note", "an earlier call had asked this, so nothing was typed now, and this is that call's turn")
	}
	return result, err
}

func (c *toolCall) explainRefusal(ctx context.Context, id string, err error) (*toolResult, error) {
	problem, refused := errors.AsType[*client.Problem](err)
	switch {
	case !refused:
		return nil, fmt.Errorf("%w. The prompt may have gone in: call ask again with the same arguments, which will not type it twice", err)
	case problem.Status != http.StatusConflict || problem.Step != "wait":
		return nil, err
	}
	result := newResult(id)
	switch problem.Reason {
	case verdict.ReasonDialog:
		result.add("status", "a dialog is in the way, and nothing was typed")
		c.addDialog(ctx, result, id, "call ask again")
	case verdict.ReasonActive, verdict.ReasonSettling, verdict.ReasonArmed:
		result.add("status", "busy, and nothing was typed")
		result.add("next", "It may be waiting for you, so do not keep asking. Do other work or end your turn, and ask later.")
	default:
		result.add("status", "busy, and nothing was typed")
		result.add("why", problem.Detail)
		result.add("next", "Tell the user, who may have to look at that pane.")
	}
	return result, nil
}

func (c *toolCall) wait(ctx context.Context, in waitInput) (*toolResult, error) {
	id, err := findPaneOfTurn(ctx, c.server, in.Pane)
	if err != nil {
		return nil, err
	}
	turn, err := c.server.WaitTurn(ctx, id, in.Turn, 0)
	if hasStatus(err, http.StatusNotFound) {
		return nil, fmt.Errorf("%s has no turn %q, or no longer keeps it: use the pane and the turn that ask gave, or call read", paneName(id), in.Turn)
	} else if err != nil {
		return nil, err
	}
	c.openAsks.noteSequel(in.Turn, turn.ID)
	return c.waitOn(ctx, id, turn)
}

// waitOn spends the rest of the call on a turn. A dialog that the client has not seen ends that early.
func (c *toolCall) waitOn(ctx context.Context, id string, turn client.Turn) (*toolResult, error) {
	for time.Since(c.began) < callPatience && (turn.Wait == service.WaitTimeout || turn.Wait == service.WaitDialog && c.hasToldDialog(ctx, id)) {
		if turn.Wait == service.WaitDialog {
			pause(ctx, min(250*time.Millisecond, c.timeLeft()))
		}
		later, err := c.server.WaitTurn(ctx, id, turn.ID, c.timeLeft())
		if err != nil {
			return nil, fmt.Errorf("%w. The turn goes on, so do not ask again: call %s", err, waitCall(id, turn.ID))
		}
		c.openAsks.noteSequel(turn.ID, later.ID)
		turn = later
	}
	c.closeIfEnded(ctx, &turn)
	return c.describeTurn(ctx, id, &turn, 1), nil
}

// closeIfEnded lets a turn's prompt be asked afresh, unless the client has left, and so will not hear how it ended.
func (c *toolCall) closeIfEnded(ctx context.Context, turn *client.Turn) {
	if (hasAnswer(turn) || hasFailed(turn)) && ctx.Err() == nil {
		c.openAsks.close(turn.ID)
	}
}

func (c *toolCall) hasToldDialog(ctx context.Context, id string) bool {
	session, err := c.server.Session(ctx, id)
	told, _ := c.toldDialogs.Load(id)
	return err == nil && (session.DialogID == "" || told == session.DialogID)
}
