package watch

import (
	"context"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// historyTimeout is how long a pane goes without frames while its history is read.
const historyTimeout = 2 * time.Second

// canReadHistory is false once it has been read for this screen, as it would show nothing new.
func (p *Pane) canReadHistory(capture *service.Pane) bool {
	_, can := p.Source().(service.HistoryReader)
	return can && capture.HasHistory && p.historyRead != p.screen
}

// takeWithHistory looks again, with the rows that have scrolled off. If that fails, the capture has to do.
func (p *Pane) takeWithHistory(ctx context.Context, capture *service.Pane, began time.Time) (*verdict.Observation, track.Outcome) {
	p.historyRead = p.screen
	if taller, seen := p.readHistory(ctx); seen != nil {
		outcome := p.show(taller, began, track.Frame{Seen: seen, WithHistory: true})
		if outcome.Held > 0 { // only another such look can bear it out
			p.historyRead = 0
		}
		return seen, outcome
	}
	return p.seen, p.show(capture, began, track.Frame{Seen: p.seen})
}

// captureHistory is nil if it fails.
func (p *Pane) captureHistory(ctx context.Context) *service.Pane {
	ctx, cancel := context.WithTimeout(ctx, historyTimeout)
	defer cancel()
	reader, can := p.Source().(service.HistoryReader)
	if !can || p.poller.historyReads.Acquire(ctx, 1) != nil {
		return nil
	}
	defer p.poller.historyReads.Release(1)
	taller, err := reader.ReadHistory(ctx, p.ID())
	if err != nil || taller.Unread || !p.is(&taller) {
		return nil
	}
	return &taller
}

func (p *Pane) readHistory(ctx context.Context) (*service.Pane, *verdict.Observation) {
	taller := p.captureHistory(ctx)
	if taller == nil {
		return nil, nil
	}
	// A dialog that has opened since would read differently with its history, and so get two ids.
	if seen := p.poller.read(taller, true); seen.Readable {
		return taller, seen
	}
	return nil, nil
}
