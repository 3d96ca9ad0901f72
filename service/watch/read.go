package watch

import (
	"hash/maphash"
	"runtime/debug"
	"slices"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// readIfChanged brings p.seen up to date with a capture.
func (p *Pane) readIfChanged(capture *service.Pane) {
	seed := p.poller.seed
	screen := maphash.Comparable(seed, [2]uint64{maphash.Bytes(seed, capture.Screen), maphash.String(seed, capture.Title)})
	if screen == p.screen {
		return
	}
	p.screen, p.changedAt = screen, time.Now()
	seen := p.poller.read(capture, false)
	// A shell that prints a few of an agent's rows reads as an excerpt.
	isExcerpt := slices.ContainsFunc(seen.Verdict.Warnings, func(w verdict.Warning) bool { return w.Code == verdict.WarningExcerpt })
	if p.seen == nil && (seen.Verdict.Agent == verdict.AgentUnknown || isExcerpt) {
		return
	}
	p.seen = seen
	if p.poller.Classified != nil {
		p.poller.classified.Lock()
		defer p.poller.classified.Unlock()
		p.poller.Classified(&seen.Verdict)
	}
}

// read takes a screen that the detector refuses, or fails on, for a blank one. One pane must not stop the
// watching of all.
func (p *poller) read(capture *service.Pane, withHistory bool) (seen *verdict.Observation) {
	seen = new(verdict.Observation)
	defer func() {
		if recover() != nil { // its value might hold pane text
			p.Log.Error().Bytes("stack", debug.Stack()).Msg("the detector panicked")
		}
		if seen.Verdict.Agent == "" {
			*seen, _ = detector.Observe(nil, detector.Options{})
		}
	}()
	*seen, _ = detector.Observe(capture.Screen, detector.Options{Vocabulary: p.Vocabulary, Agents: p.Agents, Title: capture.Title, History: withHistory})
	return seen
}
