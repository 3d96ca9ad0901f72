package main

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// paneNews is one line of watch: a need for a person, or a turn that has finished.
type paneNews struct {
	Event     string             `json:"event"`
	Session   string             `json:"session"`
	Agent     verdict.Agent      `json:"agent"`
	Pane      *service.Location  `json:"pane,omitempty"`
	Attention *service.Attention `json:"attention,omitempty"`
	DialogID  string             `json:"dialog_id,omitempty"`
	Dialog    *verdict.Dialog    `json:"dialog,omitempty"`
	Draft     string             `json:"draft,omitempty"`
	Turn      *service.Turn      `json:"turn,omitempty"`
}

// lookout turns a server's events into news, and tells each once, however often it has to connect.
type lookout struct {
	tell      func(*paneNews)
	startedAt time.Time
	panes     map[string]*watchedPane
}

type watchedPane struct {
	// about is what all its news has in common.
	about paneNews
	// need is the one that was told last, while it lasts, and looks is what the screen showed of it.
	need  *service.Attention
	looks string
	// isFromEarlierRun says that the server has restarted since, and so knows that need by another time and id.
	isFromEarlierRun bool
	// toldTurns is the latest turns that were told. Those that finished before firstSeen are no news.
	toldTurns []string
	firstSeen time.Time
}

func newLookout(tell func(*paneNews)) *lookout {
	return &lookout{tell: tell, panes: map[string]*watchedPane{}}
}

// follow returns when the stream of events breaks.
func (l *lookout) follow(ctx context.Context, server *client.Client) error {
	status, err := server.Status(ctx)
	if err != nil {
		return err
	}
	if !status.StartedAt.Equal(l.startedAt) {
		l.startedAt = status.StartedAt
		for _, pane := range l.panes {
			pane.isFromEarlierRun, pane.firstSeen = true, time.Time{}
		}
	}
	mayHaveMissed := true
	return server.Follow(ctx, "", func(event service.Event) {
		if mayHaveMissed || event.Kind == service.EventLagged {
			mayHaveMissed = false
			l.catchUp(ctx, server)
		}
		switch event.Kind {
		case service.EventState:
			l.takeState(event.Session)
		case service.EventTurnFinished:
			l.takeTurn(event.SessionID, event.Turn)
		case service.EventSessionClosed:
			delete(l.panes, event.SessionID)
		default:
		}
	})
}

// catchUp tells the turns that finished while events were lost.
func (l *lookout) catchUp(ctx context.Context, server *client.Client) {
	for id, pane := range l.panes {
		if pane.firstSeen.IsZero() {
			continue
		}
		turns, _ := server.Turns(ctx, id) // its session may be gone
		for _, turn := range turns {
			if turn.FinishedAt.After(pane.firstSeen) {
				l.takeTurn(id, &turn)
			}
		}
	}
}

func (l *lookout) pane(id string) *watchedPane {
	if l.panes[id] == nil {
		l.panes[id] = &watchedPane{about: paneNews{Session: id, Agent: verdict.AgentUnknown}}
	}
	return l.panes[id]
}

func (l *lookout) takeTurn(id string, turn *service.Turn) {
	const remembered = 200 // more than a session keeps
	pane := l.pane(id)
	if slices.Contains(pane.toldTurns, turn.ID) {
		return
	}
	pane.toldTurns = append(pane.toldTurns[max(len(pane.toldTurns)-remembered, 0):], turn.ID)
	news := pane.about
	news.Event, news.Turn = string(service.EventTurnFinished), turn
	l.tell(&news)
}

func (l *lookout) takeState(session *service.Session) {
	pane, need, v := l.pane(session.ID), session.Attention, &session.Verdict
	if pane.about.Pane = session.Pane; v.Agent != verdict.AgentUnknown {
		pane.about.Agent = v.Agent
	}
	if pane.firstSeen.IsZero() {
		pane.firstSeen = session.ObservedAt
	}
	if need == nil {
		// A new server takes a few frames to see a need.
		if !pane.isFromEarlierRun || v.CanSend || v.Turn.Phase == verdict.PhaseActive {
			pane.need = nil
		}
		return
	}
	looks := looksOf(session)
	wasTold := pane.need != nil && pane.need.Reason == need.Reason &&
		(pane.need.Since.Equal(need.Since) || pane.isFromEarlierRun && pane.looks == looks)
	pane.need, pane.looks, pane.isFromEarlierRun = need, looks, false
	if wasTold {
		return
	}
	news := pane.about
	news.Event, news.Attention = "attention", need
	switch need.Reason {
	case service.AttentionDialog:
		news.DialogID, news.Dialog = session.DialogID, v.Dialog
	case service.AttentionDraft:
		news.Draft = v.Input.Draft
	default:
		news.Turn = session.Turn
	}
	l.tell(&news)
}

// looksOf tells one need from another by the screen alone. A draft is the same need while someone types on.
func looksOf(session *service.Session) string {
	v := &session.Verdict
	if v.Dialog == nil {
		return v.Turn.Prompt
	}
	return strings.Join([]string{v.Turn.Prompt, v.Dialog.Title, v.Dialog.Subject, v.Dialog.Question}, "\x00")
}
