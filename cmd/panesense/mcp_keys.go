package main

import (
	"crypto/rand"
	"slices"
	"sync"
	"time"
)

// openAsks stands in for the keys that a client did not give. Until the client has heard how an ask ended, a
// repeat of its call gets the same key, and so the same turn.
type openAsks struct {
	mu   sync.Mutex
	asks []*openAsk
}

type openAsk struct {
	session, prompt, key string
	// turns is its own, and those that have carried it on.
	turns []string
	// heardAt is when the client last showed an interest in it.
	heardAt time.Time
}

func (o *openAsks) keyFor(session, prompt string) string {
	// Much later, the same words are a new job, to which the old reply would be a wrong one.
	const forgottenAfter = 10 * time.Minute
	o.mu.Lock()
	defer o.mu.Unlock()
	o.asks = slices.DeleteFunc(o.asks, func(ask *openAsk) bool { return time.Since(ask.heardAt) > forgottenAfter })
	for _, ask := range o.asks {
		if ask.session == session && ask.prompt == prompt {
			return ask.key
		}
	}
	ask := &openAsk{session: session, prompt: prompt, key: rand.Text(), heardAt: time.Now()}
	o.asks = append(o.asks, ask)
	return ask.key
}

func (o *openAsks) noteTurn(key, turnID string) {
	o.addTurn(turnID, func(ask *openAsk) bool { return ask.key == key })
}

func (o *openAsks) noteSequel(turnID, sequelID string) {
	o.addTurn(sequelID, func(ask *openAsk) bool { return slices.Contains(ask.turns, turnID) })
}

func (o *openAsks) addTurn(turnID string, isIts func(*openAsk) bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, ask := range o.asks {
		if isIts(ask) {
			ask.turns, ask.heardAt = slices.Compact(append(ask.turns, turnID)), time.Now()
		}
	}
}

func (o *openAsks) close(turnID string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.asks = slices.DeleteFunc(o.asks, func(ask *openAsk) bool { return slices.Contains(ask.turns, turnID) })
}

func (o *openAsks) closeAllOf(session string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.asks = slices.DeleteFunc(o.asks, func(ask *openAsk) bool { return ask.session == session && len(ask.turns) > 0 })
}
