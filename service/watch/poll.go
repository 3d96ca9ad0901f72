package watch

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

const (
	pollTimeout    = 5 * time.Second
	longestBackoff = 5 * time.Second
	// downAfter lets one failed poll pass without ending every wait.
	downAfter = time.Second
	// mostHistoryReads is how many panes' histories are read at once. Each can be a megabyte.
	mostHistoryReads = 4
	// mostRecordReads does the same for records, in which one line can be several.
	mostRecordReads = 4
)

// poller follows the panes of one source.
type poller struct {
	Options
	watcher *Watcher
	source  service.Source
	seed    maphash.Seed
	// wanted is signalled when a pane comes to need looks between the polls.
	wanted                    chan struct{}
	historyReads, recordReads *semaphore.Weighted
	warnFull                  sync.Once
	classified                sync.Mutex

	// Only the polling goroutine uses these.
	status  service.SourceStatus
	failing bool

	// mu guards the map, which each poll replaces.
	mu    sync.Mutex
	panes map[string]*Pane
}

func newPoller(w *Watcher, source service.Source, opts Options) *poller {
	p := &poller{
		Options: opts, watcher: w, source: source, seed: maphash.MakeSeed(),
		wanted: make(chan struct{}, 1), historyReads: semaphore.NewWeighted(mostHistoryReads), recordReads: semaphore.NewWeighted(mostRecordReads),
		status: service.SourceStatus{Origin: source.Origin(), Error: "the first poll has not answered yet", Since: time.Now()},
	}
	w.sessions.SetSource(p.status)
	return p
}

func (p *poller) run(ctx context.Context) {
	for pause := p.Poll; ctx.Err() == nil; {
		began := time.Now()
		if p.poll(ctx) {
			pause = p.Poll
			pauseFor(ctx, pause-time.Since(began))
		} else {
			pause = max(min(2*pause, longestBackoff), p.Poll)
			pauseFor(ctx, pause)
		}
	}
}

func pauseFor(ctx context.Context, span time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(span):
	}
}

func (p *poller) poll(ctx context.Context) (ok bool) {
	limited, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	began := time.Now()
	captures, err := p.source.Poll(limited)
	if ctx.Err() != nil {
		return false
	}
	if err != nil {
		if limited.Err() != nil {
			err = fmt.Errorf("%s did not answer within %s", p.source.Origin(), pollTimeout)
		}
		p.fail(err, began)
		return false
	}
	p.status.Panes = 0
	for i, pane := range p.match(captures) {
		pane.offer(ctx, &captures[i], began)
		if pane.feed.HasSession() {
			p.status.Panes++
		}
	}
	if !p.status.OK {
		p.failing = false
		p.status = service.SourceStatus{Origin: p.status.Origin, OK: true, Panes: p.status.Panes, Since: time.Now(), Errors: p.status.Errors}
		p.Log.Info().Int("panes", p.status.Panes).Msg("watching")
	}
	p.watcher.sessions.SetSource(p.status)
	return true
}

func (p *poller) fail(err error, began time.Time) {
	if !p.failing {
		p.failing = true
		p.status.Since = began
		p.Log.Warn().Err(err).Msg("cannot read the source; retrying")
	}
	p.status.OK = false
	p.status.Error = printable(err.Error())
	p.status.Errors++
	p.watcher.sessions.SetSource(p.status)
	if time.Since(p.status.Since) < downAfter {
		return
	}
	for _, pane := range p.panes {
		pane.feed.SetState(registry.FeedDown)
	}
}

// match returns the pane of each capture. It closes the sessions of panes that are gone, and renames the
// sessions of those that have moved.
func (p *poller) match(captures []service.Pane) []*Pane {
	byTerminal := map[string]*Pane{}
	for _, known := range p.panes {
		if known.terminal != "" {
			byTerminal[known.terminal] = known
		}
	}
	matched, kept := make([]*Pane, len(captures)), make(map[*Pane]bool, len(captures))
	panes, moves := make(map[string]*Pane, len(captures)), map[*registry.Feed]string{}
	for i := range captures {
		capture := &captures[i]
		pane := cmp.Or(byTerminal[capture.Terminal], p.panes[capture.ID])
		if pane == nil || !pane.is(capture) || kept[pane] {
			pane = p.newPane(capture)
		}
		if pane.ID() != capture.ID {
			moves[pane.feed] = capture.ID
		}
		matched[i], kept[pane], panes[capture.ID] = pane, true, pane
	}
	for _, known := range p.panes {
		if !kept[known] {
			known.feed.Close()
			p.watcher.panes.Delete(known.feed)
		}
	}
	p.watcher.sessions.Move(moves)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.panes = panes
	return matched
}
