// Package drive types into an agent's pane: it submits a prompt, answers a dialog, interrupts a turn, or brings the
// pane back to its box.
//
// Every step is the same: look, act, and look again until the screen shows what the act should have done.
// If it shows something else, the step takes back what it typed and fails with an [*Error]. A key that
// decides anything is sent once, and never repeated, since a repeat can land on whatever comes next.
//
// A context is heeded only between steps. A caller that leaves must not cut a step short, or nobody would
// know what the pane has received.
//
// The package names no agent. What differs between them is in [agent.Keyboard].
package drive

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/keys"
)

const (
	// patience is how long an agent may take to draw what a key did. Only a failure takes that long.
	patience = 10 * time.Second
	// repaint is how long a screen with no agent on it may be only half drawn.
	repaint = time.Second
	// The pause between two looks starts short, as most keys show at once, and grows.
	shortestPause, longestPause = 5 * time.Millisecond, 100 * time.Millisecond
)

// View is one look at a pane.
type View struct {
	*verdict.Observation
	// DialogID names this opening of the dialog, and DialogAge is how long it is known to have been open.
	DialogID  string
	DialogAge time.Duration
	// Turn is the id of the turn that started last, and Running says that it has not finished.
	Turn    string
	Running bool
	// InNormalMode and IsScrolled are what only earlier frames can tell: that the box is in vim's NORMAL mode, and
	// that the screen shows older rows.
	InNormalMode, IsScrolled bool
}

// Pane is a pane whose keyboard the caller has to itself, but for a person who may sit at it.
type Pane struct {
	// Look captures the pane now. An error may pass, but for [ErrGone], [ErrReplaced] and [ErrAbandoned].
	Look func(ctx context.Context) (View, error)
	// Paste and Press send nothing if they fail with one of those three, [ErrDiverted] or [ErrDeaf].
	Paste func(ctx context.Context, text string) error
	Press func(ctx context.Context, keys ...string) error
	// PressBlind is Press for whichever program has the terminal, even if that is no longer the agent.
	PressBlind func(ctx context.Context, keys ...string) error
	// LeaveMode, if there is need, ends a mode in which the multiplexer keeps the keys.
	LeaveMode func(ctx context.Context) error
	// Bindings reads what the agent's settings say of its keys.
	Bindings func() keys.Bindings

	bindings keys.Bindings
	// habits are those of the agent that the first look showed.
	habits *agent.Habits
	// left is what Submit could not take back.
	left *Leftover
}

// Begin takes the look with which an act starts, and learns from it which agent this is.
func (p *Pane) Begin(ctx context.Context) (View, error) {
	view, drawn, err := p.watch(ctx, repaint, View.isDrawn)
	switch {
	case err != nil:
		return view, sourceFailure(StepWait, err)
	case !drawn:
		return view, refusal(verdict.ReasonNoAgent, "the pane shows no live agent")
	}
	p.habits, p.bindings = detector.HabitsOf(view.Verdict.Agent), p.Bindings()
	return view, nil
}

func (p *Pane) keyboard() *agent.Keyboard { return &p.habits.Keyboard }

// checkKeys refuses keys that the agent's user has given another meaning.
func (p *Pane) checkKeys(rebound []string, wanted ...string) error {
	for _, key := range wanted {
		if slices.Contains(rebound, key) {
			return refusal(ReasonKeysUnknown, fmt.Sprintf("%s's %s gives the key %s another meaning", p.habits.Title, p.bindings.File, key))
		}
	}
	return nil
}

// lasting is the context of one call to the pane, which the caller's leaving does not end.
func lasting(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), patience)
}

func (p *Pane) paste(ctx context.Context, step Step, text string) error {
	ctx, cancel := lasting(ctx)
	defer cancel()
	return sourceFailure(step, p.Paste(ctx, text))
}

func (p *Pane) press(ctx context.Context, step Step, keys ...string) error {
	ctx, cancel := lasting(ctx)
	defer cancel()
	return sourceFailure(step, p.Press(ctx, keys...))
}

// await looks until shows holds, and returns that view. If it never does, the error says that the pane did
// not show what, and the view is the last one, or empty.
func (p *Pane) await(ctx context.Context, step Step, what string, shows func(View) bool) (View, error) {
	view, held, err := p.watch(ctx, patience, shows)
	switch {
	case held:
		return view, nil
	case err != nil:
		return view, sourceFailure(step, err)
	}
	return view, failure(step, ReasonNotSeen, "the pane did not show "+what)
}

// watch is await for a given time. The error is the last look's.
func (p *Pane) watch(ctx context.Context, limit time.Duration, shows func(View) bool) (last View, held bool, err error) {
	last.Observation = new(verdict.Observation)
	deadline := time.Now().Add(limit)
	for pause := shortestPause; ; pause = min(pause+pause/4, longestPause) {
		lookCtx, cancel := lasting(ctx)
		view, err := p.Look(lookCtx)
		cancel()
		if err == nil {
			last = view
			if shows(view) {
				return view, true, nil
			}
		}
		if isFinal(err) || !time.Now().Before(deadline) {
			return last, false, err
		}
		time.Sleep(min(pause, time.Until(deadline)))
	}
}

// isDrawn is false for half a repaint, which shows neither a box nor a dialog.
func (v View) isDrawn() bool { return v.Verdict.Agent != verdict.AgentUnknown }

// showsBox reports whether the box is in view.
func (v View) showsBox() bool {
	return v.isDrawn() && v.Verdict.Input.Kind != verdict.InputAbsent
}

// editsBox reports whether editing keys would reach the box.
func (v View) editsBox() bool { return v.showsBox() && v.Verdict.Dialog == nil }
