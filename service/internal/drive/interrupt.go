package drive

import (
	"context"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/verdict"
)

// Asked is a prompt that Submit has sent, and the turn that it became.
type Asked struct {
	// Turn is the View.Turn once a turn has started, or the old one if the prompt has only left the box.
	Turn string
	// typed is what the box held when the prompt went. One that was folded can come back under another chip.
	typed  typed
	prompt string
}

// Interrupt stops the running turn. If that is the one asked, and the agent puts its prompt back in the box,
// Interrupt clears it.
func (p *Pane) Interrupt(ctx context.Context, asked Asked) error {
	before, err := p.Begin(ctx)
	switch {
	case err != nil:
		return err
	case !before.runs():
		return refusal(ReasonNotRunning, "no turn is running")
	case before.Verdict.Dialog != nil:
		return p.cancel(ctx, before)
	case before.Verdict.Surface.Overlay != verdict.OverlayNone:
		return refusal(verdict.ReasonOverlay, "a menu or a viewer is open, and would take the key")
	case len(p.keyboard().Interrupt) == 0, before.VimInsert && p.keyboard().VimInsert == "":
		return keysUnknown(StepWait, "interrupt "+p.habits.Title)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	if err := p.checkKeys(p.bindings.InBox, p.keyboard().Interrupt...); err != nil {
		return err
	}
	err = p.stop(ctx, before)
	if before.VimInsert {
		p.returnToInsert(ctx)
	}
	// A draft that stood in the box keeps the prompt from coming back.
	if err != nil || before.Turn != asked.Turn || before.BoxText != "" {
		return err
	}
	return p.clearPutBack(ctx, asked, before)
}

// runs reports a turn that works, or waits for an answer. Other dialogs open between turns.
func (v View) runs() bool {
	if dialog := v.Verdict.Dialog; dialog != nil {
		return dialog.Kind == verdict.DialogPermission || dialog.Kind == verdict.DialogQuestion || dialog.Kind == verdict.DialogPlanApproval
	}
	return v.Verdict.Turn.Phase == verdict.PhaseActive
}

// stop presses the keys that interrupt. Each follows a look at a running turn, since on an idle box the same
// keys can open something.
func (p *Pane) stop(ctx context.Context, before View) error {
	keyboard := p.keyboard()
	// A queued prompt can start the next turn at once.
	stopped := func(v View) bool {
		return v.Turn != before.Turn || v.showsBox() && v.Verdict.Turn.Phase != verdict.PhaseActive
	}
	ready := View.isDrawn
	keys := keyboard.Interrupt
	if before.VimInsert { // the first Escape only leaves that mode
		keys = append([]string{"Escape"}, keys...)
		ready = func(v View) bool { return v.isDrawn() && !v.VimInsert }
	}
	for i, key := range keys {
		if i > 0 {
			time.Sleep(escapeRest)
			view, err := p.await(ctx, StepInterrupt, "the turn", ready)
			if err != nil || stopped(view) {
				return err
			}
			if view.Verdict.Dialog != nil {
				return failure(StepInterrupt, verdict.ReasonDialog, "a dialog opened")
			}
		}
		if err := p.press(ctx, StepInterrupt, key); err != nil {
			return err
		}
	}
	if keyboard.InterruptAgain > 0 {
		if view, held, _ := p.watch(ctx, keyboard.InterruptAgain, stopped); !held && view.showsBox() {
			if err := p.press(ctx, StepInterrupt, keys[len(keys)-1]); err != nil {
				return err
			}
		}
	}
	_, err := p.await(ctx, StepInterrupt, "that the turn has stopped", stopped)
	return err
}

// escapeRest keeps an Escape and the next key from being read as one sequence, which no screen would show.
const escapeRest = 100 * time.Millisecond

func (p *Pane) returnToInsert(ctx context.Context) {
	view, _, _ := p.watch(ctx, time.Second, View.editsBox)
	if view.editsBox() && !view.VimInsert && p.press(ctx, StepClear, p.keyboard().VimInsert) == nil {
		_, _, _ = p.watch(ctx, patience, func(v View) bool { return v.VimInsert })
	}
}

// cancel closes a dialog with no answer.
func (p *Pane) cancel(ctx context.Context, before View) error {
	if p.keyboard().Cancel == "" {
		return keysUnknown(StepWait, "close this dialog")
	}
	open := opening{Pane: p, id: before.DialogID, view: before}
	if err := open.waitUntilListening(ctx); err != nil {
		return err
	}
	return open.decide(ctx, StepInterrupt, p.keyboard().Cancel)
}

// clearPutBack takes the prompt out of the box, if the interrupt has put it there.
func (p *Pane) clearPutBack(ctx context.Context, asked Asked, before View) error {
	const putBackWithin = 500 * time.Millisecond
	// A turn that stays in the transcript has given nothing back, so any text in the box is a person's.
	stays := func(v View) bool {
		return v.Verdict.LastTurn.Result == verdict.ResultInterrupted && v.Verdict.Turn.Prompt == before.Verdict.Turn.Prompt
	}
	view, _, _ := p.watch(ctx, putBackWithin, func(v View) bool { return v.BoxText != "" || stays(v) && !v.Running })
	ours := asked.typed
	if !p.holds(ours, view) {
		ours = newTyped(asked.prompt)
	}
	if !view.editsBox() || !p.isAlone(ours, view) && (stays(view) || !strings.HasPrefix(visible(view.BoxText), ours.visible)) {
		return nil
	}
	if !p.takeBack(ctx, ours) {
		return leaving(failure(StepClear, ReasonNotSeen, "the turn has stopped, but its prompt came back into the box"), true)
	}
	return nil
}
