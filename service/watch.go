package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"runtime/debug"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/detector"
)

// DefaultPoll is how often a watcher reads its panes.
const DefaultPoll = 250 * time.Millisecond

const (
	pollTimeout    = 5 * time.Second
	longestBackoff = 5 * time.Second
	// downAfter lets one failed poll pass without ending every wait.
	downAfter = time.Second
)

// WatchOptions adjusts a watcher. The zero value works.
type WatchOptions struct {
	Poll       time.Duration
	Vocabulary *detector.Vocabulary
	// Agents is those whose panes get a session.
	Agents detector.Agents
	// Log gets one line when the source fails, and one when it is back.
	Log zerolog.Logger
	// Classified, if set, is called with the verdict of each changed screen that has a session.
	Classified func(*detector.Verdict)
}

// watcher keeps a session for each Claude Code pane of one source.
type watcher struct {
	WatchOptions
	registry *Registry
	source   Source
	status   SourceStatus
	panes    map[string]*watchedPane
	seed     maphash.Seed
	polls    uint64
	failing  bool
	full     bool
}

// watchedPane keeps a hash of the last screen, and what was read from it, but not the screen.
type watchedPane struct {
	sessionID, instance string
	screen              uint64
	seen                *detector.Observation // nil until it shows Claude Code
	lastPoll            uint64
}

// Watch polls a source until the context ends or the registry closes. A source that cannot be read
// makes its sessions stale, and is tried again with back-off.
func (r *Registry) Watch(ctx context.Context, source Source, opts WatchOptions) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.shutdown, cancel)()
	opts.Poll, opts.Log = cmp.Or(opts.Poll, DefaultPoll), opts.Log.With().Str("source", string(source.Origin())).Logger()
	w := watcher{
		WatchOptions: opts, registry: r, source: source, panes: map[string]*watchedPane{}, seed: maphash.MakeSeed(),
		status: SourceStatus{Origin: source.Origin(), Error: "the first poll has not answered yet", Since: time.Now()},
	}
	r.setSource(w.status)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for pause := opts.Poll; ; {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		}
		began := time.Now()
		if w.poll(ctx) {
			pause = opts.Poll
			timer.Reset(pause - time.Since(began))
		} else {
			pause = max(min(2*pause, longestBackoff), opts.Poll)
			timer.Reset(pause)
		}
	}
}

func (w *watcher) poll(ctx context.Context) (ok bool) {
	limited, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	began := time.Now()
	panes, err := w.source.Poll(limited)
	if ctx.Err() != nil {
		return false
	}
	if err != nil {
		if limited.Err() != nil {
			err = fmt.Errorf("%s did not answer within %s", w.source.Origin(), pollTimeout)
		}
		w.fail(err, began)
		return false
	}
	w.polls++
	w.status.Panes = 0
	for i := range panes {
		w.take(&panes[i])
	}
	for id, pane := range w.panes {
		if pane.lastPoll != w.polls {
			w.withSession(pane, (*session).close)
			delete(w.panes, id)
		}
	}
	if !w.status.OK {
		w.status.OK, w.status.Error, w.status.Since, w.failing = true, "", time.Now(), false
		w.Log.Info().Int("panes", w.status.Panes).Msg("watching")
	}
	w.registry.setSource(w.status)
	return true
}

func (w *watcher) fail(err error, began time.Time) {
	if !w.failing {
		w.failing, w.status.Since = true, began
		w.Log.Warn().Err(err).Msg("cannot read the source; retrying")
	}
	w.status.OK, w.status.Error = false, printable(err.Error())
	w.status.Errors++
	w.registry.setSource(w.status)
	if time.Since(w.status.Since) < downAfter {
		return
	}
	for _, pane := range w.panes {
		w.withSession(pane, func(s *session) {
			s.sourceDown = true
			s.publish(nil, false)
		})
	}
}

func (w *watcher) take(pane *Pane) {
	known := w.panes[pane.ID]
	if known != nil && known.instance != pane.Instance {
		w.withSession(known, (*session).close)
		known = nil
	}
	if known == nil {
		known = &watchedPane{sessionID: string(w.source.Origin()) + ":" + pane.ID, instance: strings.Clone(pane.Instance)}
		w.panes[strings.Clone(pane.ID)] = known
	}
	known.lastPoll = w.polls
	if !pane.Unread {
		w.classifyIfChanged(known, pane)
	}
	if known.seen == nil {
		return
	}
	w.status.Panes++
	if pane.Unread {
		return
	}
	// An unchanged screen is still a frame, or nothing would settle.
	location := Location{Name: printable(pane.Location.Name), Directory: printable(pane.Location.Directory)}
	_, err := w.registry.Observe(known.sessionID, Frame{
		Seen: known.seen, watched: &watchedFrame{w.source.Origin(), location, pane.KeysDiverted},
	})
	if errors.Is(err, ErrFull) && !w.full {
		w.full = true
		w.Log.Warn().Err(err).Msg("some panes have no session")
	}
}

func (w *watcher) classifyIfChanged(known *watchedPane, pane *Pane) {
	screen := maphash.Bytes(w.seed, pane.Screen)
	if screen == known.screen {
		return
	}
	known.screen = screen
	seen := w.read(pane.Screen)
	// A shell that prints a few of Claude Code's rows reads as an excerpt.
	isExcerpt := slices.ContainsFunc(seen.Verdict.Warnings, func(w detector.Warning) bool { return w.Code == detector.WarningExcerpt })
	if known.seen != nil || pane.IsClaude || seen.Verdict.Agent == detector.AgentClaude && !isExcerpt {
		known.seen = &seen
		if w.Classified != nil {
			w.Classified(&seen.Verdict)
		}
	}
}

// read takes a screen that the detector refuses, or fails on, for a blank one. One pane must not stop the
// watching of all.
func (w *watcher) read(screen []byte) (seen detector.Observation) {
	defer func() {
		if recover() != nil { // its value might hold pane text
			w.Log.Error().Bytes("stack", debug.Stack()).Msg("the detector panicked")
		}
		if seen.Verdict.Agent == "" {
			seen, _ = detector.Observe(nil, detector.Options{})
		}
	}()
	seen, _ = detector.Observe(screen, detector.Options{Vocabulary: w.Vocabulary, Agents: w.Agents})
	return seen
}

// withSession calls a function on the pane's session, under its lock, if the watcher has one.
func (w *watcher) withSession(pane *watchedPane, do func(*session)) {
	if s, err := w.registry.lock(pane.sessionID); err == nil {
		defer s.mu.Unlock()
		if s.origin == w.source.Origin() {
			do(s)
		}
	}
}

// printable cleans text that a pane's program can choose, such as its directory.
func printable(text string) string {
	const longest = 1024
	return head(strings.Clone(strings.Map(func(char rune) rune {
		if unicode.IsControl(char) {
			return ' '
		}
		return char
	}, text)), longest)
}
