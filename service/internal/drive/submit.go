package drive

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/verdict"
)

// startUp is how long an agent may look busy with no turn. Codex does, a moment after it has drawn its first box.
const startUp = 3 * time.Second

// CheckFor refuses a prompt that this agent would run itself, or whose keys are not known.
func (p *Pane) CheckFor(prompt string, command bool) error {
	switch {
	case !command && p.isCommand(prompt):
		return invalid("the prompt", p.habits.Title+" would take it for a command, and command is not true")
	case p.keyboard().Submit == "":
		return keysUnknown(StepWait, "submit a prompt to "+p.habits.Title)
	}
	return nil
}

// Submit pastes a prompt into a box that before has just shown to be free, sees it there alone, and submits
// it. It returns the View.Turn once a turn has started, or the old one if the prompt has only left the box.
func (p *Pane) Submit(ctx context.Context, before View, prompt string) (turn string, err error) {
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	submit := []string{p.keyboard().Submit}
	ours, err := p.pasteAlone(ctx, prompt, before)
	if guard := &p.keyboard().Guard; err == nil && p.guards(prompt) {
		ours.after, submit = "\n"+guard.Mark, guard.Submit
		if err = p.press(ctx, StepSubmit, guard.Raise...); err == nil {
			err = p.seeAlone(ctx, StepSubmit, ours, before)
		}
	}
	if err == nil {
		err = p.press(ctx, StepSubmit, submit...)
	}
	switch {
	case err == nil:
		return p.seeTaken(ctx, ours, before)
	case ours.paste == "", hasReason(err, ReasonMixedPrompt): // it never came into the box, or has gone out
		return "", err
	}
	return "", p.giveUp(ctx, ours, err)
}

// pasteAlone pastes a prompt and sees it alone in the box. With an error, it returns as much as it has typed.
func (p *Pane) pasteAlone(ctx context.Context, prompt string, before View) (ours typed, err error) {
	pieces := []string{p.padded(prompt)}
	if p.guards(prompt) && !p.folds(pieces[0]) {
		pieces = p.pieces(pieces[0])
	}
	for _, piece := range pieces {
		err := p.paste(ctx, StepPaste, piece)
		if hasReason(err, verdict.ReasonOverlay, verdict.ReasonNoAgent) { // the source has typed nothing
			return ours, err
		}
		ours.paste += piece
		ours.ink = ink(ours.paste)
		if err != nil {
			return ours, err
		}
		time.Sleep(p.keyboard().PasteRest)
		if err := p.seeAlone(ctx, StepPaste, ours, before); err != nil {
			return ours, err
		}
		ours.seen = len(ours.paste)
	}
	return ours, nil
}

// guards is false for a command, which can open a picker: the keys after Submit would land in that.
func (p *Pane) guards(prompt string) bool {
	return p.keyboard().Guard.Mark != "" && !p.isCommand(prompt)
}

// seeAlone waits for what was typed to be drawn, and fails unless Submit would now send just that.
func (p *Pane) seeAlone(ctx context.Context, step Step, ours typed, before View) error {
	// Another turn may have taken the text with it, or the text may only be late.
	still, began := stillFor(repaint), time.Now()
	view, err := p.await(ctx, step, "the prompt in the box", func(v View) bool {
		mayPass := v.Verdict.Turn.Phase == verdict.PhaseActive && v.Turn == before.Turn && time.Since(began) < startUp && ctx.Err() == nil
		return v.Verdict.Dialog != nil || v.showsBox() && p.holds(ours, v) && !mayPass || still(v) && v.Turn != before.Turn
	})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return err
	case view.Verdict.Dialog != nil:
		return failure(step, verdict.ReasonDialog, "a dialog opened")
	case view.Turn != before.Turn && !p.holds(ours, view):
		return Mixed()
	case view.Turn != before.Turn, view.Verdict.Turn.Phase == verdict.PhaseActive:
		return failure(step, verdict.ReasonActive, "another turn started")
	case !p.isAlone(ours, view):
		return failure(step, verdict.ReasonDraft, "someone else typed into the box")
	case p.takesSubmit(view.Verdict.Surface.Overlay, ours):
		return failure(step, verdict.ReasonOverlay, "something opened that would take the key that submits")
	}
	return nil
}

// takesSubmit is false for the menu that stays open under a whole command.
func (p *Pane) takesSubmit(overlay verdict.Overlay, ours typed) bool {
	return overlay != verdict.OverlayNone && (overlay != verdict.OverlaySlashMenu || !p.isCommand(ours.paste))
}

// seeTaken waits for a turn to start. A hook can delay that for long, so a prompt that has left the box is
// not given up.
func (p *Pane) seeTaken(ctx context.Context, ours typed, before View) (turn string, err error) {
	ours.after = strings.TrimSuffix(ours.after, p.keyboard().Guard.Mark) // the keys that submit have removed it
	empty := stillFor(repaint)
	view, _, _ := p.watch(ctx, patience, func(v View) bool {
		return v.Turn != before.Turn || empty(v) && v.showsBox() && v.BoxText == "" && ctx.Err() != nil
	})
	if view.Turn != before.Turn || !view.editsBox() || !p.holds(ours, view) {
		return cmp.Or(view.Turn, before.Turn), nil
	}
	return "", p.giveUp(ctx, ours, failure(StepSubmit, ReasonNotSeen, "the agent did not take the prompt"))
}
