package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"golang.org/x/sync/semaphore"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/proc"
	"github.com/panesense/panesense/service/internal/track"
	"github.com/panesense/panesense/service/registry"
)

// mostLooks keeps [Pane.Look] from trying for ever at a screen that never rests. They outlast the time for which the
// tracker holds a frame back, so that whoever types knows of every turn that the screen shows.
const mostLooks = 12

// Pane turns the captures of one pane into its session's frames. They come from the poll, from frequent looks
// and from callers who type, so it also keeps them in order.
type Pane struct {
	poller             *poller
	feed               *registry.Feed
	instance, terminal string
	// wantsLook says that the last capture should be confirmed before the next poll.
	wantsLook atomic.Bool

	// tenant is nil until the pane has shown an agent.
	tenant atomic.Pointer[Tenant]

	// busy is held while a capture is taken in, and guards the rest.
	busy *semaphore.Weighted
	// takenAt is when the last capture was taken in.
	takenAt time.Time
	// screen is a hash of that capture, and seen what was read from it, or nil until the pane has shown an
	// agent. The capture is not kept.
	screen uint64
	seen   *verdict.Observation
	// historyRead is the hash of the last screen for which the history was read.
	historyRead uint64
	presence
	besides besidesScreen
	// record is what the agent's own said when it was last read, and changedAt is when the screen last changed.
	record    *track.Record
	changedAt time.Time
}

func (p *poller) newPane(capture *service.Pane) *Pane {
	pane := &Pane{
		poller: p, feed: p.watcher.sessions.NewFeed(p.source.Origin(), capture.ID, p.wake),
		instance: strings.Clone(capture.Instance), terminal: strings.Clone(capture.Terminal), busy: semaphore.NewWeighted(1),
	}
	p.watcher.panes.Store(pane.feed, pane)
	return pane
}

// ID is the source's id for the pane. It changes when the pane moves, so ask for it at each use.
func (p *Pane) ID() string { return p.feed.PaneID() }

// Source is the multiplexer that has the pane.
func (p *Pane) Source() service.Source { return p.poller.source }

// Identity is the same for one pane even after a restart of panesense, and differs for every other.
func (p *Pane) Identity() string {
	return string(p.Source().Origin()) + ":" + p.instance + ":" + cmp.Or(p.terminal, p.ID())
}

// is tells this pane from another that has taken its id.
func (p *Pane) is(capture *service.Pane) bool {
	return p.instance == capture.Instance && p.terminal == capture.Terminal
}

// Capture reads the pane now, and tells its session nothing.
func (p *Pane) Capture(ctx context.Context) (*service.Pane, error) {
	reader, can := p.Source().(service.PaneReader)
	if !can {
		return nil, ErrNotWatched
	}
	limited, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	captures, err := reader.ReadPanes(limited, []string{p.ID()})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("%w: %s", ErrUnread, printable(err.Error()))
	case len(captures) == 0 || captures[0].Unread || !p.is(&captures[0]):
		return nil, ErrUnread
	}
	return &captures[0], nil
}

// Look captures the pane now, and again while the session wishes for that. It returns what the last capture showed.
func (p *Pane) Look(ctx context.Context) (*verdict.Observation, error) {
	if err := p.busy.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.busy.Release(1)
	for looks := 1; ; looks++ {
		began := time.Now()
		capture, err := p.Capture(ctx)
		if err != nil {
			return nil, err
		}
		p.checkedAt = time.Time{} // whoever looks is about to type
		if !p.read(capture) {
			return nil, ErrUnread
		}
		seen, wish := p.take(ctx, capture, began)
		if !wish.LookAgain || looks == mostLooks {
			return seen, nil
		}
		pauseFor(ctx, repaintPause)
	}
}

// offer takes a capture in unless it overlaps another in time, as either of two such can be the older.
// One that needs the record or the history as well is taken in the background.
func (p *Pane) offer(ctx context.Context, capture *service.Pane, began time.Time) {
	if capture.Held {
		p.feed.SetState(registry.FeedHeld)
	}
	if capture.Unread || !p.is(capture) || !p.busy.TryAcquire(1) {
		return
	}
	finish := func(wish track.Outcome) {
		p.busy.Release(1)
		if wish.LookAgain {
			p.wantsLook.Store(true)
			p.poller.wake()
		}
	}
	if capturedAt(capture, began).Before(p.takenAt) || !p.read(capture) {
		finish(track.Outcome{})
		return
	}
	wanted := p.feed.RecordWish()
	if !wanted.IsDue && p.canSkip(capture) {
		finish(track.Outcome{})
		return
	}
	if !p.wantsRecord(wanted) {
		if wish := p.show(capture, began, track.Frame{Seen: p.seen, HasHistory: p.canReadHistory(capture)}); !wish.ReadHistory {
			finish(wish)
			return
		}
	}
	p.poller.watcher.running.Go(func() {
		_, wish := p.take(ctx, capture, began)
		finish(wish)
	})
}

// canSkip thins out the frames of a pane that has long stood still, as they tell its session only that it is still there.
func (p *Pane) canSkip(capture *service.Pane) bool {
	const stillFor, every = 4 * time.Second, 600 * time.Millisecond
	return time.Since(p.changedAt) > stillFor && time.Since(p.takenAt) < every && p.besides == p.besidesScreen(capture)
}

// besidesScreen is all else that a frame tells.
type besidesScreen struct {
	location     service.Location
	keysDiverted bool
	hearing      proc.Hearing
}

func (p *Pane) besidesScreen(capture *service.Pane) besidesScreen {
	return besidesScreen{capture.Location, capture.KeysDiverted, p.hearing}
}

func capturedAt(capture *service.Pane, callBegan time.Time) time.Time {
	if capture.At.IsZero() {
		return callBegan
	}
	return capture.At
}

// read brings what is known of the screen and its processes up to date. It is false for a pane that has never shown an agent.
func (p *Pane) read(capture *service.Pane) bool {
	before := p.seen
	if p.readIfChanged(capture); p.seen != nil {
		p.checkTenant(capture, before)
	}
	return p.seen != nil
}

// take makes the capture that was just read a frame, with whatever else the session needs. An unchanged screen is a
// frame too, or nothing would settle.
func (p *Pane) take(ctx context.Context, capture *service.Pane, began time.Time) (*verdict.Observation, track.Outcome) {
	p.readRecord(ctx)
	wish := p.show(capture, began, track.Frame{Seen: p.seen, HasHistory: p.canReadHistory(capture)})
	if wish.ReadHistory {
		return p.takeWithHistory(ctx, capture, began)
	}
	return p.seen, wish
}

// show hands a frame to the session.
func (p *Pane) show(capture *service.Pane, began time.Time, frame track.Frame) track.Outcome {
	p.takenAt = time.Now()
	if now := p.besidesScreen(capture); now != p.besides {
		now.location = service.Location{Name: strings.Clone(now.location.Name), Directory: strings.Clone(now.location.Directory)}
		p.besides = now
	}
	frame.HalfPainted, frame.Columns, frame.Record = capture.HalfPainted, capture.Columns, p.record
	if tenant := p.tenant.Load(); tenant != nil {
		frame.Tenancy, frame.UsesVim, frame.AgentLives = tenant.number, p.usesVim, tenant.IsAgent() && p.hearing != proc.Gone
	}
	_, frame.Watched = p.Source().(service.PaneReader)
	wish, err := p.feed.Observe(registry.Capture{
		Frame: frame, Server: strings.Clone(capture.Server), Began: capturedAt(capture, began), KeysDiverted: capture.KeysDiverted, NotListening: !p.hearing.TakesKeys(),
		Location: service.Location{Name: printable(capture.Location.Name), Directory: printable(capture.Location.Directory)},
	})
	if errors.Is(err, registry.ErrFull) {
		p.poller.warnFull.Do(func() { p.poller.Log.Warn().Err(err).Msg("some panes have no session") })
	}
	return wish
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
