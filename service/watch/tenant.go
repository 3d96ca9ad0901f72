package watch

import (
	"context"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/keys"
	"github.com/panesense/panesense/service/internal/proc"
	"github.com/panesense/panesense/service/record"
)

const (
	// checkEvery is how often the processes behind a screen that stands still are looked at. Whoever types looks anew.
	checkEvery = 2 * time.Second
	// longestAbsence is how long a screen can be without its agent, and how often one that changes is searched for another.
	longestAbsence = time.Second
)

// Tenant is one run of an agent in a pane. A pane has a new one when it is started afresh, or another agent takes it.
type Tenant struct {
	number  int
	agent   verdict.Agent
	panePID int
	// occupant is nil if the pane's processes are out of sight.
	occupant *proc.Occupant
	// follower is nil if its record is not read. The pane's busy guards it.
	follower *record.Follower
}

// IsAgent reports that the agent's own process is in sight, and not just ssh or an inner tmux.
func (t *Tenant) IsAgent() bool { return t.occupant != nil && t.occupant.IsAgent }

// Hearing looks at its process now.
func (t *Tenant) Hearing() proc.Hearing {
	if t.occupant == nil {
		return proc.MayListen
	}
	return t.occupant.Hearing()
}

// Bindings reads what its settings say of its keys.
func (t *Tenant) Bindings() keys.Bindings {
	if !t.IsAgent() {
		return keys.Bindings{}
	}
	return record.Bindings(t.agent, new(t.occupant.Surroundings()))
}

// LockTerminal waits until no other server types at it.
func (t *Tenant) LockTerminal(ctx context.Context) (unlock func(), err error) {
	if t.occupant == nil {
		return func() {}, nil
	}
	return t.occupant.LockTerminal(ctx)
}

// Tenant is the agent that the last capture was of, or the last to have had the pane. It is nil before the first.
func (p *Pane) Tenant() *Tenant { return p.tenant.Load() }

// presence is what was last seen of a pane's tenant.
type presence struct {
	hearing proc.Hearing
	usesVim bool
	// checkedAt is when its process was last looked at, searchedAt when the pane's foreground was, and shownAt when
	// the screen last showed an agent.
	checkedAt, searchedAt, shownAt time.Time
	// mayHaveLeft says that the screen has since been without one for longer than a repaint.
	mayHaveLeft bool
}

// checkTenant brings the tenant up to date with a capture. before is what the one before it showed.
func (p *Pane) checkTenant(capture *service.Pane, before *verdict.Observation) {
	tenant, agent, now := p.tenant.Load(), p.seen.Verdict.Agent, time.Now()
	isRespawned := tenant != nil && capture.PID != 0 && tenant.panePID != 0 && tenant.panePID != capture.PID
	if agent != verdict.AgentUnknown {
		p.shownAt = now
	}
	p.mayHaveLeft = p.mayHaveLeft || now.Sub(p.shownAt) > longestAbsence
	if before == p.seen && !isRespawned && now.Sub(p.checkedAt) < checkEvery {
		return
	}
	isUrgent := p.checkedAt.IsZero()
	if p.checkedAt = now; tenant != nil {
		p.hearing = tenant.Hearing()
	}
	switch {
	case isRespawned, tenant == nil:
		p.moveIn(capture, findOccupant(capture, agent))
	case agent == verdict.AgentUnknown:
	case tenant.IsAgent() && tenant.agent == agent && p.hearing != proc.Gone && p.hearing != proc.Behind:
		if p.mayHaveLeft = false; before.Verdict.Dialog != nil && before.Verdict.Dialog.Kind == verdict.DialogMenu {
			p.usesVim = tenant.Bindings().Vim
		}
	case isUrgent || p.mayHaveLeft || tenant.agent != agent || (before != p.seen || !p.hearing.TakesKeys()) && now.Sub(p.searchedAt) >= longestAbsence:
		p.searchedAt = now
		found := findOccupant(capture, agent)
		isAnother := found != nil && (tenant.occupant == nil || found.Replaces(tenant.occupant))
		// Behind ssh, only the screen can tell one run from the next.
		if isAnother || !tenant.IsAgent() && (p.mayHaveLeft || tenant.agent != agent) {
			p.moveIn(capture, found)
		}
		p.mayHaveLeft = false
	}
}

func (p *Pane) moveIn(capture *service.Pane, occupant *proc.Occupant) {
	tenant := &Tenant{agent: p.seen.Verdict.Agent, panePID: capture.PID, occupant: occupant}
	if earlier := p.tenant.Load(); earlier != nil {
		tenant.number = earlier.number + 1
	}
	if tenant.IsAgent() && !p.poller.NoRecords {
		tenant.follower = p.poller.watcher.records.Follow(tenant.agent, occupant.Process, occupant.Surroundings(), capture.Location.Directory)
	}
	p.record, p.changedAt = nil, time.Now()
	p.hearing, p.usesVim, p.mayHaveLeft = tenant.Hearing(), tenant.Bindings().Vim, false
	p.tenant.Store(tenant)
}

// findOccupant is nil if the pane's processes are out of sight.
func findOccupant(capture *service.Pane, agent verdict.Agent) *proc.Occupant {
	found, err := proc.FindOccupant(capture.PID, capture.TTY, string(agent))
	if err != nil {
		return nil
	}
	return &found
}
