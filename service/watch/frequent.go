package watch

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/panesense/panesense/service"
)

const (
	// frequentPoll is how often a pane is read while someone waits on its turn.
	frequentPoll = 40 * time.Millisecond
	// repaintPause is longer than an agent takes between the writes of one repaint.
	repaintPause = 25 * time.Millisecond
	// frequentRest is how much longer the loop rests after a look than the look took. It bounds their cost,
	// however many panes want one.
	frequentRest = 2
)

// lookFrequently reads the panes that cannot wait for the next poll, all in one call, until the context ends.
func (p *poller) lookFrequently(ctx context.Context, reader service.PaneReader) {
	for ctx.Err() == nil {
		due := p.duePanes()
		if len(due) == 0 {
			select {
			case <-p.wanted:
				pauseFor(ctx, repaintPause)
			case <-ctx.Done():
			}
			continue
		}
		began := time.Now()
		limited, cancel := context.WithTimeout(ctx, pollTimeout)
		captures, _ := reader.ReadPanes(limited, slices.Sorted(maps.Keys(due))) // the poll reports a source that fails
		cancel()
		for i := range captures {
			if pane := due[captures[i].ID]; pane != nil {
				pane.offer(ctx, &captures[i], began)
			}
		}
		took := time.Since(began)
		pauseFor(ctx, max(frequentPoll-took, repaintPause, min(frequentRest*took, p.Poll)))
	}
}

func (p *poller) duePanes() map[string]*Pane {
	p.mu.Lock()
	defer p.mu.Unlock()
	due := map[string]*Pane{}
	for id, pane := range p.panes {
		if pane.wantsLook.Swap(false) || pane.feed.IsAwaited() {
			due[id] = pane
		}
	}
	return due
}

// wake has the loop check which panes are due. It never blocks.
func (p *poller) wake() {
	select {
	case p.wanted <- struct{}{}:
	default:
	}
}
