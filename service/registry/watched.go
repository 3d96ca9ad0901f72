package registry

import (
	"context"
	"errors"
	"hash/maphash"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// historyTimeout keeps one pane's history from holding up a poll for long.
const historyTimeout = 2 * time.Second

// watchedPane turns the captures of one pane into its session's frames. They come from the poll, from
// close looks and from callers who type, so it also keeps them in order.
type watchedPane struct {
	watcher            *watcher
	instance, terminal string
	id                 atomic.Pointer[string]
	session            atomic.Pointer[session] // nil until it shows an agent
	gone               atomic.Bool

	// busy is held while a capture is taken in, and guards the rest. It is a channel so that a wait for it can end.
	busy chan struct{}
	// takenAt is when the last capture arrived.
	takenAt time.Time
	// screen is a hash of that capture, and seen what was read from it. The capture is not kept.
	screen uint64
	seen   *verdict.Observation
	// historyRead is the hash of the last screen for which the history was read.
	historyRead uint64
}

// watchedFrame is what a source knows about a frame besides its screen.
type watchedFrame struct {
	pane         *watchedPane
	capturedAt   time.Time
	location     service.Location
	keysDiverted bool
}

func newWatchedPane(w *watcher, pane *service.Pane) *watchedPane {
	p := &watchedPane{watcher: w, instance: strings.Clone(pane.Instance), terminal: strings.Clone(pane.Terminal), busy: make(chan struct{}, 1)}
	p.id.Store(new(strings.Clone(pane.ID)))
	return p
}

// is tells this pane from another that has taken its id.
func (p *watchedPane) is(pane *service.Pane) bool {
	return p.instance == pane.Instance && p.terminal == pane.Terminal
}

func (p *watchedPane) sessionID() string {
	return string(p.watcher.source.Origin()) + ":" + *p.id.Load()
}

func (p *watchedPane) retire() {
	p.gone.Store(true)
	p.withSession((*session).close)
}

func (p *watchedPane) moveTo(id string) {
	if *p.id.Load() != id {
		p.id.Store(new(strings.Clone(id)))
		p.watcher.registry.closePosted(p.sessionID())
		p.withSession(func(s *session) { s.rename(p.sessionID()) })
	}
}

// withSession calls a function on the pane's session, under its lock, if it has a live one.
func (p *watchedPane) withSession(do func(*session)) {
	if s := p.session.Load(); s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.isLive() {
			do(s)
		}
	}
}

// offer takes a capture in unless it overlaps another in time, as either of two such can be the older.
func (p *watchedPane) offer(ctx context.Context, pane *service.Pane, began time.Time) {
	select {
	case p.busy <- struct{}{}:
		defer func() { <-p.busy }()
	default:
		return
	}
	if !capturedAt(pane, began).Before(p.takenAt) {
		p.take(ctx, pane, began)
	}
}

func capturedAt(pane *service.Pane, callBegan time.Time) time.Time {
	if pane.At.IsZero() {
		return callBegan
	}
	return pane.At
}

// take makes a capture a frame. An unchanged screen is one too, or nothing would settle. It returns what
// the session was shown, or nil.
func (p *watchedPane) take(ctx context.Context, pane *service.Pane, began time.Time) *verdict.Observation {
	if pane.Held {
		p.withSession(func(s *session) { s.setFeed(feedHeld) })
	}
	if pane.Unread || !p.is(pane) || p.gone.Load() {
		return nil
	}
	before := p.seen
	p.readIfChanged(pane)
	pane = p.untorn(ctx, pane, before)
	seen := p.seen
	if seen == nil {
		return nil
	}
	if withHistory, read := p.historyIfWanted(ctx, pane); read {
		// A dialog that has opened since would read differently with its history, and so get two ids.
		if further := p.watcher.read(&withHistory, true); further.Readable {
			pane, seen = &withHistory, further
		}
	}
	p.takenAt = time.Now()
	location := service.Location{Name: printable(pane.Location.Name), Directory: printable(pane.Location.Directory)}
	_, err := p.watcher.registry.Observe(p.sessionID(), Frame{Seen: seen, watched: &watchedFrame{p, capturedAt(pane, began), location, pane.KeysDiverted}})
	if errors.Is(err, ErrFull) {
		p.watcher.warnFull.Do(func() { p.watcher.Log.Warn().Err(err).Msg("some panes have no session") })
	}
	if p.gone.Load() { // while this frame was on its way
		p.retire()
	}
	return seen
}

func (p *watchedPane) readIfChanged(pane *service.Pane) {
	w := p.watcher
	screen := maphash.Comparable(w.seed, [2]uint64{maphash.Bytes(w.seed, pane.Screen), maphash.String(w.seed, pane.Title)})
	if screen == p.screen {
		return
	}
	p.screen = screen
	seen := w.read(pane, false)
	// A shell that prints a few of an agent's rows reads as an excerpt.
	isExcerpt := slices.ContainsFunc(seen.Verdict.Warnings, func(w verdict.Warning) bool { return w.Code == verdict.WarningExcerpt })
	if p.seen == nil && (seen.Verdict.Agent == verdict.AgentUnknown || isExcerpt) {
		return
	}
	p.seen = seen
	if w.Classified != nil {
		w.classified.Lock()
		defer w.classified.Unlock()
		w.Classified(&seen.Verdict)
	}
}

// historyIfWanted looks again, with the rows that have scrolled off, if the screen alone would leave the
// session in doubt or with a gap in a reply.
func (p *watchedPane) historyIfWanted(ctx context.Context, pane *service.Pane) (withHistory service.Pane, read bool) {
	reader, can := p.watcher.source.(service.HistoryReader)
	if !can || !pane.HasHistory || p.historyRead == p.screen {
		return service.Pane{}, false
	}
	wanted := false
	p.withSession(func(s *session) { wanted = s.tracker.WantsHistory(p.seen, time.Now()) })
	if !wanted {
		return service.Pane{}, false
	}
	p.historyRead = p.screen
	ctx, cancel := context.WithTimeout(ctx, historyTimeout)
	defer cancel()
	withHistory, err := reader.ReadHistory(ctx, *p.id.Load())
	return withHistory, err == nil && !withHistory.Unread && p.is(&withHistory)
}

// read takes a screen that the detector refuses, or fails on, for a blank one. One pane must not stop the
// watching of all.
func (w *watcher) read(pane *service.Pane, withHistory bool) (seen *verdict.Observation) {
	seen = new(verdict.Observation)
	defer func() {
		if recover() != nil { // its value might hold pane text
			w.Log.Error().Bytes("stack", debug.Stack()).Msg("the detector panicked")
		}
		if seen.Verdict.Agent == "" {
			*seen, _ = detector.Observe(nil, detector.Options{})
		}
	}()
	*seen, _ = detector.Observe(pane.Screen, detector.Options{Vocabulary: w.Vocabulary, Agents: w.Agents, Title: pane.Title, History: withHistory})
	return seen
}

// printable cleans text that a pane's program can choose, such as its directory.
func printable(text string) string {
	const longest = 1024
	return track.Head(strings.Clone(strings.Map(func(char rune) rune {
		if unicode.IsControl(char) {
			return ' '
		}
		return char
	}, text)), longest)
}
