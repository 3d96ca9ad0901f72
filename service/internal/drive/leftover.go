package drive

import "context"

// Leftover is a prompt that could not be taken back, as when a dialog has covered the box. It would keep
// every later prompt out, so the caller hands it to [Pane.Clear] once the box shows a draft.
type Leftover struct{ ours typed }

// Leftover is what Submit or Clear has left in this pane, or nil.
func (p *Pane) Leftover() *Leftover { return p.left }

// giveUp takes back what was typed for a prompt that has failed with err.
func (p *Pane) giveUp(ctx context.Context, ours typed, err error) error {
	if !hasLeft(err) && p.takeBack(ctx, ours) {
		return err
	}
	if ours.isUnconfirmed() || hasLeft(err) {
		return p.flush(ctx, ours, err)
	}
	p.left = &Leftover{ours}
	return leaving(err, true)
}

// Clear takes a leftover out of the box, if nothing else is in it: a person who has added to it has made it theirs.
func (p *Pane) Clear(ctx context.Context, left *Leftover, view View) {
	bare := left.ours
	bare.after = "" // a guard's keys may not have arrived
	for _, ours := range []typed{left.ours, bare} {
		if p.isAlone(ours, view) {
			_ = p.giveUp(ctx, ours, nil) // it stays a leftover if keys do not reach the box yet
			return
		}
	}
}
