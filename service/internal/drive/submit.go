package drive

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

// startUp is how long an agent may look busy with no turn. Codex does, a moment after it has drawn its first box.
const startUp = 3 * time.Second

// The guard keeps a person's keys out of a prompt. No look can: a key is drawn some time after it is typed.
//
//	❯ run the tests      the prompt
//	  _an                the mark, and two keys that a person has typed since the last look
//
// Once the mark is drawn, so is every key from before it, and any later key lands behind it.
var (
	raiseGuard = []string{"C-j", agent.Mark}
	// submitGuarded cuts the mark's line, submits the rest, and puts the line back without its mark. That goes to the
	// start of the line, since a submit can bring back a draft that a person has stashed.
	submitGuarded = []string{"C-u", "Enter", "C-a", "C-y", "C-a", "DC", "C-e"}
)

// CheckFor refuses a prompt that this agent would run itself, or whose keys are not known.
func (p *Pane) CheckFor(prompt string, command bool) error {
	switch {
	case !command && p.isCommand(prompt):
		return invalid("the prompt", p.habits.Title+" would take it for a command, and command is not true")
	case p.keyboard().Submit == "":
		return keysUnknown(StepWait, "submit a prompt to "+p.habits.Title)
	}
	return p.checkKeys(p.bindings.InBox, p.keyboard().Submit, agent.Mark, "Left", "Right", "DC", "End")
}

// Submit proves that a box which before has just shown to be free is listening, pastes a prompt into it, sees it
// there alone, and submits it.
func (p *Pane) Submit(ctx context.Context, before View, prompt string) (Asked, error) {
	if ctx.Err() != nil {
		return Asked{}, context.Cause(ctx)
	}
	// A command can open a picker, in which the keys after Submit would land.
	isGuarded := p.keyboard().Guards && !p.isCommand(prompt) && p.checkKeys(p.bindings.InBox, slices.Concat(raiseGuard, submitGuarded)...) == nil
	isGuarded, err := p.probe(ctx, before, isGuarded)
	if err != nil {
		return Asked{}, err
	}
	submit := []string{p.keyboard().Submit}
	ours, err := p.pasteAlone(ctx, p.pastesOf(prompt, isGuarded), before)
	if err == nil && isGuarded {
		ours.after, submit = "\n"+agent.Mark, submitGuarded
		if err = p.press(ctx, StepSubmit, raiseGuard...); err == nil {
			_, err = p.seeAlone(ctx, StepSubmit, ours, before)
		}
	}
	if err == nil {
		err = p.press(ctx, StepSubmit, submit...)
	}
	switch {
	case err == nil:
		asked, err := p.seeTaken(ctx, ours, before)
		asked.prompt = prompt
		return asked, err
	case ours.paste == "", hasReason(err, ReasonMixedPrompt): // it never came into the box, or has gone out
		return Asked{}, err
	}
	return Asked{}, p.giveUp(ctx, ours, err)
}

// pasteAlone pastes each piece and sees it alone in the box. With an error, it returns as much as it has typed.
func (p *Pane) pasteAlone(ctx context.Context, pieces []string, before View) (ours typed, err error) {
	for i, piece := range pieces {
		err := p.paste(ctx, StepPaste, piece)
		if sentNothing(err) {
			return ours, err
		}
		ours.paste += piece
		ours.visible, ours.wasDrawn = visible(ours.paste), false
		if err != nil {
			return ours, err
		}
		time.Sleep(p.keyboard().PasteRest)
		view, err := p.seeAlone(ctx, StepPaste, ours, before)
		if i < len(pieces)-1 && hasReason(err, verdict.ReasonOverlay) { // a popup, which the rest may close
			err = nil
		}
		if err != nil {
			ours.wasDrawn = view.showsBox() && p.holds(ours, view)
			return ours, err
		}
		ours = p.confirmed(ours, view.BoxText)
	}
	return ours, nil
}

// seeAlone waits for what was typed to be drawn, and fails unless Submit would now send just that.
func (p *Pane) seeAlone(ctx context.Context, step Step, ours typed, before View) (View, error) {
	// Another turn may have taken the text with it, or the text may only be late.
	still, absent, began := stillFor(repaint), absentFor(repaint), time.Now()
	view, err := p.await(ctx, step, "the prompt in the box", func(v View) bool {
		mayPass := v.Verdict.Turn.Phase == verdict.PhaseActive && v.Turn == before.Turn && time.Since(began) < startUp && ctx.Err() == nil
		return absent(v) || v.Verdict.Dialog != nil || v.showsBox() && p.holds(ours, v) && !mayPass || still(v) && v.Turn != before.Turn
	})
	switch {
	case err != nil:
	case !view.isDrawn():
		err = sourceFailure(step, ErrGone)
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case view.Verdict.Dialog != nil:
		err = failure(step, verdict.ReasonDialog, "a dialog opened")
	case view.Turn != before.Turn && !p.holds(ours, view):
		err = Mixed()
	case view.Turn != before.Turn, view.Verdict.Turn.Phase == verdict.PhaseActive:
		err = failure(step, verdict.ReasonActive, "another turn started")
	case !p.isAlone(ours, view):
		err = failure(step, verdict.ReasonDraft, "someone else typed into the box")
	case p.takesSubmit(view.Verdict.Surface.Overlay, ours):
		err = failure(step, verdict.ReasonOverlay, "something opened that would take the key that submits")
	}
	return view, err
}

// absentFor gives a test of whether the pane has shown no agent for so long.
func absentFor(span time.Duration) func(View) bool {
	drawnAt := time.Now()
	return func(v View) bool {
		if v.isDrawn() {
			drawnAt = time.Now()
		}
		return time.Since(drawnAt) >= span
	}
}

// takesSubmit is false for the menu that stays open under a whole command.
func (p *Pane) takesSubmit(overlay verdict.Overlay, ours typed) bool {
	return overlay != verdict.OverlayNone && (overlay != verdict.OverlaySlashMenu || !p.isCommand(ours.paste))
}

// seeTaken waits for a turn to start. A hook can delay that for long, so a prompt that has left the box is
// not given up.
func (p *Pane) seeTaken(ctx context.Context, ours typed, before View) (Asked, error) {
	wasGuarded := ours.after != ""
	ours.after = strings.TrimSuffix(ours.after, agent.Mark) // the keys that submit have removed it
	empty, absent := stillFor(repaint), absentFor(repaint)
	view, _, err := p.watch(ctx, patience, func(v View) bool {
		return v.Turn != before.Turn || absent(v) || empty(v) && v.showsBox() && v.BoxText == "" && ctx.Err() != nil
	})
	if wasGuarded && (errors.Is(err, ErrGone) || err == nil && view.Turn == before.Turn && !view.isDrawn()) {
		p.abortLine(ctx, 1) // a shell may have taken the guard's keys, and put back a line that it once cut
	}
	if err != nil || view.Turn != before.Turn || !view.editsBox() || !p.holds(ours, view) {
		return Asked{Turn: cmp.Or(view.Turn, before.Turn), typed: ours}, nil //nolint:nilerr // Enter has gone out, so the turn says what came of it.
	}
	ours.after += "\n" // Submit may have been given that meaning
	return Asked{}, p.giveUp(ctx, ours, failure(StepSubmit, ReasonNotSeen, "the agent did not take the prompt"))
}
