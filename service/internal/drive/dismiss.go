package drive

import (
	"cmp"
	"context"
	"slices"

	"github.com/panesense/panesense/detector/verdict"
)

// mostLayers is how many menus and viewers can lie over one another.
const mostLayers = 6

// Dismiss brings the pane back to its box. It answers nothing. With a draft, it also empties the box if that holds it.
func (p *Pane) Dismiss(ctx context.Context, draft *string) error {
	view, err := p.Begin(ctx)
	if err != nil {
		return err
	}
	if p.LeaveMode != nil {
		if err := p.LeaveMode(ctx); err != nil {
			return sourceFailure(StepDismiss, err)
		}
	}
	for layer := 0; view.isCovered(); layer++ {
		switch {
		case view.Verdict.Dialog != nil && (view.runs() || slices.Contains(needAnswers, view.Verdict.Dialog.Kind)):
			return failure(StepDismiss, verdict.ReasonDialog, "the dialog needs an answer, or an interrupt if a turn waits at it")
		case layer == mostLayers:
			return failure(StepDismiss, ReasonNotSeen, "the pane did not come back to its box")
		}
		if err := p.uncover(ctx, view); err != nil {
			return err
		}
		if view, err = p.await(ctx, StepDismiss, "an agent", View.isDrawn); err != nil {
			return err
		}
	}
	if view, err = p.scrollToEnd(ctx, view); err == nil {
		view, err = p.leaveNormalMode(ctx, view)
	}
	if err != nil {
		return err
	}
	return p.emptyBox(ctx, view, draft)
}

// needAnswers is the dialogs besides a turn's own at which Cancel would decide something, as by quitting.
var needAnswers = []verdict.DialogKind{verdict.DialogSetup, verdict.DialogForm}

// isCovered reports a dialog or an overlay.
func (v View) isCovered() bool {
	return v.Verdict.Dialog != nil || v.isDrawn() && v.Verdict.Surface.Overlay != verdict.OverlayNone
}

// uncover closes whatever lies on top.
func (p *Pane) uncover(ctx context.Context, view View) error {
	if view.Verdict.Dialog != nil {
		return p.stepOutOfMenu(ctx, view)
	}
	overlay := view.Verdict.Surface.Overlay
	hasClosed := func(v View) bool { return v.isDrawn() && v.Verdict.Surface.Overlay != overlay }
	// It may be only a screen that is scrolled up, or a hint that waits for a second Escape. Cancel would then stop a
	// turn or open something, and this key does neither.
	if harmless := p.keyboard().ScrollToEnd; overlay == verdict.OverlayOther && harmless != "" {
		if err := p.press(ctx, StepDismiss, harmless); err != nil {
			return err
		}
		if _, closed, _ := p.watch(ctx, repaint, hasClosed); closed {
			return nil
		}
	}
	key := cmp.Or(p.keyboard().Leave[overlay], p.keyboard().Cancel)
	if key == "" {
		return keysUnknown(StepDismiss, "close this")
	}
	if err := p.press(ctx, StepDismiss, key); err != nil {
		return err
	}
	_, err := p.await(ctx, StepDismiss, "that it has closed", hasClosed)
	return err
}

// stepOutOfMenu need not close it. In one with a search field, the first Cancel only leaves that.
func (p *Pane) stepOutOfMenu(ctx context.Context, view View) error {
	if p.keyboard().Cancel == "" {
		return keysUnknown(StepDismiss, "close this menu")
	}
	open := opening{Pane: p, id: view.DialogID, view: view}
	if err := open.waitUntilListening(ctx); err != nil {
		return err
	}
	if err := open.press(ctx, StepDismiss, p.keyboard().Cancel); err != nil {
		return err
	}
	_, _, err := p.watch(ctx, 2*repaint, func(v View) bool { return v.isDrawn() && !open.isIn(v) })
	return sourceFailure(StepDismiss, err)
}

func (p *Pane) scrollToEnd(ctx context.Context, view View) (View, error) {
	isScrolled := func(v View) bool { return !v.Readable || v.IsScrolled }
	if !isScrolled(view) || p.keyboard().ScrollToEnd == "" {
		return view, nil
	}
	if err := p.press(ctx, StepDismiss, p.keyboard().ScrollToEnd); err != nil {
		return view, err
	}
	return p.await(ctx, StepDismiss, "the end of the transcript", func(v View) bool { return v.isDrawn() && !isScrolled(v) })
}

func (p *Pane) leaveNormalMode(ctx context.Context, view View) (View, error) {
	if !view.InNormalMode || p.keyboard().VimInsert == "" {
		return view, nil
	}
	if err := p.press(ctx, StepDismiss, p.keyboard().VimInsert); err != nil {
		return view, err
	}
	return p.await(ctx, StepDismiss, "vim's INSERT mode", func(v View) bool { return v.VimInsert })
}

// emptyBox takes a draft as the session gives it, or as it was pasted. With none, it only leaves an empty shell mode.
func (p *Pane) emptyBox(ctx context.Context, view View, draft *string) error {
	const shellMode = "!"
	if view.BoxText == "" || draft == nil && view.BoxText != shellMode {
		return nil
	}
	if draft != nil && !p.isAlone(newTyped(*draft), view) && !p.isAlone(newTyped(shellMode+*draft), view) {
		return failure(StepClear, verdict.ReasonDraft, "the box holds another text, which was left as it is")
	}
	// A box that has scrolled shows only a part, and white space at a row's end is not drawn.
	const mostRounds, unseenSpace = 100, 8
	for round := 0; view.BoxText != ""; round++ {
		before, count := view.BoxText, min(length(p.cells(view.BoxText))+unseenSpace, mostErased/2)
		err := p.press(ctx, StepClear, slices.Concat(repeat("DC", min(count, stepsPerWrite)), repeat("BSpace", count))...)
		if err == nil {
			still := stillFor(scrollRest)
			view, err = p.await(ctx, StepClear, "the draft go", func(v View) bool {
				return v.editsBox() && (v.BoxText == "" || still(v) && (v.BoxText != before || v.BoxCut))
			})
		}
		if err == nil && round == mostRounds {
			err = failure(StepClear, ReasonNotSeen, "the box did not become empty")
		}
		if err != nil {
			return err
		}
	}
	return nil
}
