package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

type paneInput struct {
	Pane string `json:"pane" jsonschema:"The pane's id or name, from list_panes."`
}

type readInput struct {
	paneInput
	Screen bool   `json:"screen,omitempty" jsonschema:"With true, give what the pane shows now, in place of a reply."`
	Turn   string `json:"turn,omitempty" jsonschema:"A turn other than the last."`
	Part   int    `json:"part,omitempty" jsonschema:"Which part of a long reply, from 1."`
}

type answerInput struct {
	paneInput
	DialogID string `json:"dialog_id" jsonschema:"The id of the dialog that you have judged. If another is open by now, no key is sent."`
	Options  []int  `json:"options,omitempty" jsonschema:"The number of the option to choose, or several where the dialog has boxes to tick."`
	Role     string `json:"role,omitempty" jsonschema:"In place of options: allow_once, allow_always, deny or free_text."`
	Text     string `json:"text,omitempty" jsonschema:"What to write, for an option whose role is free_text."`
}

func (c *toolCall) listPanes(ctx context.Context, _ struct{}) (*toolResult, error) {
	list, err := c.server.Sessions(ctx)
	if err != nil {
		return nil, err
	}
	result := &toolResult{}
	own, isCertain := c.seat.among(list.Sessions, c.agent)
	switch {
	case isCertain:
	case len(own) > 0:
		result.add("note", "your own pane cannot be known for certain; the one that is marked is the only one that fits you")
	default:
		result.add("note", "your own pane cannot be known, so none is marked; if you are in one, it is among those that are not ready")
	}
	if err := sourceErrors(list); err != nil {
		result.add("warning", "this list may be out of date: "+err.Error())
	}
	result.add("panes", strconv.Itoa(len(list.Sessions)))
	var rows strings.Builder
	for _, session := range list.Sessions {
		pane := cmp.Or(session.Pane, &service.Location{})
		if err := printIndented(&rows, struct {
			Pane      string                  `json:"pane"`
			Name      string                  `json:"name,omitempty"`
			Agent     verdict.Agent           `json:"agent"`
			Directory string                  `json:"directory,omitempty"`
			State     string                  `json:"state"`
			Needs     service.AttentionReason `json:"needs_a_person,omitempty"`
			Own       bool                    `json:"own,omitempty"`
		}{
			paneName(session.ID), pane.Name, session.Verdict.Agent, pane.Directory, stateOf(&session),
			cmp.Or(session.Attention, &service.Attention{}).Reason, slices.Contains(own, session.ID),
		}, ""); err != nil {
			return nil, err
		}
	}
	result.text = rows.String()
	return result, nil
}

// findOther refuses the caller's own pane.
func (c *toolCall) findOther(ctx context.Context, pane string) (string, error) {
	id, err := lookUpPane(ctx, c.server, pane)
	if err != nil {
		return "", err
	}
	list, err := c.server.Sessions(ctx)
	if own, _ := c.seat.among(list.Sessions, c.agent); slices.Contains(own, id) {
		return "", fmt.Errorf("%s is your own pane, so no key was sent: choose another from list_panes", paneName(id))
	}
	return id, err
}

func (c *toolCall) read(ctx context.Context, in readInput) (*toolResult, error) {
	id, err := findPaneOfTurn(ctx, c.server, in.Pane)
	if err != nil {
		return nil, err
	}
	if in.Screen {
		return c.readScreen(ctx, id)
	}
	var turn client.Turn
	isLatest := true
	if in.Turn != "" {
		turn, err = c.server.Turn(ctx, id, in.Turn)
	} else {
		turn, isLatest, err = lastFinishedTurn(ctx, c.server, id)
	}
	if err != nil {
		return nil, err
	}
	if parts := len(partsOf(turn.Response, c.agent)); in.Part < 0 || in.Part > parts {
		return nil, fmt.Errorf("part is from 1 to %d for this reply", parts)
	}
	c.closeIfEnded(ctx, &turn)
	result := c.describeTurn(ctx, id, &turn, max(in.Part, 1))
	result.add("prompt", excerpt(turn.Prompt))
	if !isLatest {
		result.add("note", "a later turn has not finished yet, so this is the one before it")
	}
	return result, nil
}

func (c *toolCall) readScreen(ctx context.Context, id string) (*toolResult, error) {
	screen, err := c.server.Screen(ctx, id, false)
	if err != nil {
		return nil, err
	}
	result := newResult(id)
	if session, err := c.server.Session(ctx, id); err == nil {
		result.add("state", stateOf(&session))
		result.add("dialog_id", session.DialogID)
	}
	result.text = screen.Text
	return result, nil
}

func (c *toolCall) interrupt(ctx context.Context, in paneInput) (*toolResult, error) {
	id, err := c.findOther(ctx, in.Pane)
	if err != nil {
		return nil, err
	}
	if _, err := c.server.Interrupt(ctx, id); err != nil {
		return nil, err
	}
	c.openAsks.closeAllOf(id)
	result := newResult(id)
	result.add("status", "its turn has stopped")
	return result, nil
}

func (c *toolCall) answer(ctx context.Context, in answerInput) (*toolResult, error) {
	id, err := c.findOther(ctx, in.Pane)
	if err != nil {
		return nil, err
	}
	list, err := c.server.Sessions(ctx)
	if err != nil {
		return nil, err
	}
	if c.seat.mayBe(id, list.Sessions, c.agent) {
		return nil, fmt.Errorf("your own pane cannot be known for certain, and %s could be it, so no key was sent: leave that dialog to the user", paneName(id))
	}
	choice := client.Choice{DialogID: in.DialogID, Role: verdict.Role(in.Role), Options: in.Options, Text: in.Text}
	if _, err := c.server.Answer(ctx, id, choice); err != nil {
		return nil, err
	}
	result := newResult(id)
	result.add("status", "the dialog has closed")
	result.add("next", "If you are waiting for a turn there, call wait again.")
	return result, nil
}
