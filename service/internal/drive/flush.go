package drive

import (
	"context"
	"errors"
	"strings"

	"github.com/panesense/panesense/detector/verdict"
)

// hasLeft reports the error of an act whose agent no longer has the terminal.
func hasLeft(err error) bool { return hasReason(err, verdict.ReasonNoAgent, ReasonAgentChanged) }

// flush removes a paste that the agent may never have read. That waits in the terminal's queue, or stands on the
// line of the shell that has taken over, and would run at a person's next Enter.
func (p *Pane) flush(ctx context.Context, ours typed, err error) error {
	lines := strings.Count(ours.paste+ours.after, "\n") + 1
	lookCtx, cancel := lasting(ctx)
	defer cancel()
	view, lookErr := p.Look(lookCtx)
	switch {
	case errors.Is(lookErr, ErrGone), lookErr == nil && !view.isDrawn():
		return leaving(err, !p.abortLine(ctx, lines))
	case lookErr == nil && view.Verdict.Dialog != nil: // so the agent reads
	default:
		// Ctrl-C would end an agent that has only stalled, or the program that the pane was started afresh with.
		_ = p.pressBlind(ctx, cutLines(lines)...)
	}
	if hasLeft(err) {
		return err
	}
	p.left = &Leftover{ours}
	return leaving(err, true)
}

// abortLine empties the terminal's queue and a shell's line. At a terminal that the agent has left raw, Ctrl-C is
// just one more byte, so the lines are cut as well.
func (p *Pane) abortLine(ctx context.Context, lines int) (done bool) {
	return p.pressBlind(ctx, append([]string{"C-c"}, cutLines(lines)...)...) == nil
}

// cutLines allows for editors that take a second key for the line end.
func cutLines(lines int) []string { return repeat("C-u", 2*lines) }

func (p *Pane) pressBlind(ctx context.Context, keys ...string) error {
	ctx, cancel := lasting(ctx)
	defer cancel()
	return p.PressBlind(ctx, keys...)
}
