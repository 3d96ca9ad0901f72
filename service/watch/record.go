package watch

import (
	"context"
	"time"

	"github.com/panesense/panesense/service/internal/track"
)

// writesWithin is how long after its screen has changed an agent can write to its record.
const writesWithin = time.Second

// wantsRecord is false for a pane at rest, so that watching it costs no reading.
func (p *Pane) wantsRecord(wish track.RecordWish) bool {
	tenant := p.tenant.Load()
	return tenant != nil && tenant.follower != nil && (wish.IsDue || time.Since(p.changedAt) < writesWithin)
}

// readRecord comes after the capture, so that the record is never the older of the two.
func (p *Pane) readRecord(ctx context.Context) {
	if wish := p.feed.RecordWish(); p.wantsRecord(wish) && p.poller.recordReads.Acquire(ctx, 1) == nil {
		defer p.poller.recordReads.Release(1)
		p.record = p.tenant.Load().follower.Read(wish)
	}
}

// Recorded is what the agent's record has now of the conversations that have changed since a time, or nil.
func (p *Pane) Recorded(ctx context.Context, since time.Time) *track.Record {
	if p.busy.Acquire(ctx, 1) != nil {
		return nil
	}
	defer p.busy.Release(1)
	if tenant := p.tenant.Load(); tenant != nil && tenant.follower != nil {
		return tenant.follower.Read(track.RecordWish{Searches: true, Since: since, IsDue: true})
	}
	return nil
}
