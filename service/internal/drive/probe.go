package drive

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

const (
	// probePatience is how long a box may take to draw the mark.
	probePatience = 5 * time.Second
	// leaving callers are given this long, so that a shutdown is not held up by a pane that is deaf.
	probeGrace = 500 * time.Millisecond
)

// probe types one harmless character and takes it back. Only an agent that reads the keys draws it in its box, so a
// picture of one, a hung one, or a shell beside one never gets the prompt. It also says whether the guard's keys work.
func (p *Pane) probe(ctx context.Context, before View, wantsGuard bool) (isGuarded bool, err error) {
	mark := newTyped(agent.Mark)
	if err := p.press(ctx, StepProbe, agent.Mark); err != nil {
		return false, err
	}
	if err := p.seeMark(ctx); err != nil {
		return false, err
	}
	mark.wasDrawn = true
	if wantsGuard && !p.bindings.Known {
		if isGuarded, err = p.rehearseGuard(ctx, before); err != nil {
			return false, err
		}
	} else {
		isGuarded = wantsGuard
	}
	// Whatever a person types from now on stands behind the mark.
	if err := p.press(ctx, StepProbe, slices.Concat(repeat("Left", keysBehindMark), []string{"DC", "End"})...); err != nil {
		return false, p.giveUp(ctx, mark, err)
	}
	if p.bindings.Known {
		return isGuarded, nil
	}
	// With the agent's process out of sight, a terminal that only echoes could have drawn the mark. It cannot erase it.
	view, _, _ := p.watch(ctx, probePatience, func(v View) bool { return v.isDrawn() && !strings.HasPrefix(v.BoxText, agent.Mark) })
	if !view.isDrawn() || strings.HasPrefix(view.BoxText, agent.Mark) {
		_ = p.pressBlind(ctx, "C-u")
		return false, sourceFailure(StepProbe, ErrDeaf)
	}
	return isGuarded, nil
}

// keysBehindMark is more than a person types between a look and the next key.
const keysBehindMark = 8

// seeMark waits for the box to show the mark alone. With an error, it has taken the mark back as far as it could.
func (p *Pane) seeMark(ctx context.Context) error {
	began := time.Now()
	view, held, err := p.watch(ctx, probePatience, func(v View) bool {
		return v.Verdict.Dialog != nil || v.showsBox() && strings.Contains(v.BoxText, agent.Mark) || ctx.Err() != nil && time.Since(began) > probeGrace
	})
	mark := newTyped(agent.Mark)
	mark.wasDrawn = true
	switch {
	case held && view.Verdict.Dialog != nil:
		p.left = &Leftover{mark} // it may be in the box behind that
		return failure(StepProbe, verdict.ReasonDialog, "a dialog opened")
	case held && view.BoxText == agent.Mark:
		return nil
	case held && strings.Contains(view.BoxText, agent.Mark):
		return p.giveUp(ctx, mark, failure(StepProbe, verdict.ReasonDraft, "someone else typed into the box"))
	}
	_ = p.pressBlind(ctx, "BSpace") // whoever has the mark, or will read it later, erases it
	return cmp.Or(context.Cause(ctx), sourceFailure(StepProbe, cmp.Or(err, ErrDeaf)))
}

// rehearseGuard cuts the mark and puts it back, for an agent whose settings cannot be read. It leaves the mark alone in the box.
func (p *Pane) rehearseGuard(ctx context.Context, before View) (works bool, err error) {
	mark := newTyped(agent.Mark)
	mark.wasDrawn = true
	hasMark := func(v View) bool { return v.editsBox() && strings.Contains(v.BoxText, agent.Mark) }
	cut, err := p.try(ctx, func(v View) bool { return v.editsBox() && !hasMark(v) }, "C-u")
	if err == nil && cut {
		// What was cut goes back in front of whatever a person has typed since.
		if works, err = p.try(ctx, hasMark, "C-a", "C-y", "C-e"); err == nil && !works {
			err = p.press(ctx, StepProbe, agent.Mark)
		}
	}
	if err == nil {
		_, err = p.seeAlone(ctx, StepProbe, mark, before)
	}
	if err != nil {
		return false, p.giveUp(ctx, mark, err)
	}
	return works, nil
}

// try presses keys, and reports whether they have done what they should. If they have opened something instead, that is closed again.
func (p *Pane) try(ctx context.Context, done func(View) bool, keys ...string) (bool, error) {
	if err := p.press(ctx, StepProbe, keys...); err != nil {
		return false, err
	}
	view, held, err := p.watch(ctx, repaint, done)
	if held || err != nil || !view.isCovered() || view.runs() {
		return held, sourceFailure(StepProbe, err)
	}
	return false, p.uncover(ctx, view)
}
