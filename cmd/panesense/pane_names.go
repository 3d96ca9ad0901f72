package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/service"
)

var (
	tmuxID = regexp.MustCompile(`^(%|tmux:)\d+$`)
	// tmuxName is session:window.pane, and the window's name.
	tmuxName = regexp.MustCompile(`(?s)^(.*?:\d+\.\d+) (.*)$`)
)

// sessionID takes a tmux pane by its own id, "%3", as well as any session's id.
func sessionID(pane string) string {
	if number, isTmux := strings.CutPrefix(pane, "%"); isTmux {
		return "tmux:" + number
	}
	return pane
}

// paneName is the shortest form that sessionID takes.
func paneName(id string) string {
	if number, isTmux := strings.CutPrefix(id, "tmux:"); isTmux {
		return "%" + number
	}
	return id
}

// noPaneError is for an id or a name that fits no session.
type noPaneError string

func (pane noPaneError) Error() string {
	return fmt.Sprintf("the server sees no agent in %s; \"panesense ls\" lists the panes in which it does. "+
		"It needs --tmux or --herdr to watch panes", string(pane))
}

// findPane gives the session's id for a pane's id or name. It waits for an agent that is starting.
func findPane(ctx context.Context, server *client.Client, pane string, wait time.Duration) (id string, err error) {
	retry(ctx, min(wait, agentStart), func() bool {
		id, err = lookUpPane(ctx, server, pane)
		return errors.Is(err, noPaneError(pane))
	})
	return id, err
}

func findPanes(ctx context.Context, server *client.Client, panes []string, wait time.Duration) (ids []string, _ error) {
	for _, pane := range panes {
		id, err := findPane(ctx, server, pane, wait)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// findPaneOfTurn also takes the id of a pane that has closed, as its turns outlive it.
func findPaneOfTurn(ctx context.Context, server *client.Client, pane string) (string, error) {
	id, err := lookUpPane(ctx, server, pane)
	if errors.Is(err, noPaneError(pane)) {
		if _, err := server.Turns(ctx, sessionID(pane)); !hasStatus(err, http.StatusBadRequest) {
			return sessionID(pane), nil
		}
	}
	return id, err
}

func lookUpPane(ctx context.Context, server *client.Client, pane string) (string, error) {
	if pane == "" {
		return "", misuse("the pane is an empty string: give an id or a name that \"panesense ls\" shows")
	}
	// An id comes first, as a window can be named anything.
	_, err := server.Session(ctx, sessionID(pane))
	switch {
	case !hasStatus(err, http.StatusNotFound) && !hasStatus(err, http.StatusBadRequest):
		return sessionID(pane), err
	case tmuxID.MatchString(pane):
		return "", noPaneError(pane)
	}
	list, err := server.Sessions(ctx)
	if err != nil {
		return "", err
	}
	var fitting []string
	for _, session := range list.Sessions {
		if slices.Contains(namesOf(&session), pane) {
			fitting = append(fitting, paneName(session.ID))
		}
	}
	switch len(fitting) {
	case 0:
		return "", noPaneError(pane)
	case 1:
		return sessionID(fitting[0]), nil
	}
	return "", fmt.Errorf("the name %q fits several panes, so give one of their ids: %s", pane, strings.Join(fitting, ", "))
}

func namesOf(session *service.Session) []string {
	if session.Pane == nil {
		return nil
	}
	if parts := tmuxName.FindStringSubmatch(session.Pane.Name); parts != nil && session.Origin == service.OriginTmux {
		return parts
	}
	return []string{session.Pane.Name}
}
