package drive

import (
	"context"
	"time"

	"github.com/panesense/panesense/detector/verdict"
)

// Answer answers the dialog that the choice names, and returns once that has closed. From its first key on it
// goes through to the end, even if the caller leaves: half an answer would be in the next one's way.
func (p *Pane) Answer(ctx context.Context, choice Choice) error {
	view, err := p.Begin(ctx)
	if err != nil && !hasReason(err, verdict.ReasonNoAgent) {
		return err
	}
	open := opening{Pane: p, id: choice.DialogID, view: view}
	if !open.isIn(view) {
		return dialogChanged(StepWait)
	}
	numbers, field, err := choice.numbersIn(open.dialog())
	if err != nil {
		return err
	}
	if err := open.waitUntilListening(ctx); err != nil {
		return err
	}
	if err := open.leaveField(ctx, numbers[0]); err != nil {
		return err
	}
	switch {
	case open.option(numbers[0]).Checked != nil:
		return open.tickAndSubmit(ctx, numbers, field, choice.Text)
	case field != 0:
		return open.write(ctx, field, choice.Text)
	}
	key, err := open.approach(ctx, numbers[0])
	if err != nil {
		return err
	}
	return open.decide(ctx, StepChoose, key)
}

// opening is one opening of a dialog, and the last look at it.
type opening struct {
	*Pane
	id   string
	view View
}

func (o *opening) dialog() *verdict.Dialog { return o.view.Verdict.Dialog }

func (o *opening) option(number int) *verdict.Option { return &o.dialog().Options[number-1] }

// isIn does not go by the id alone, which stands still once a shutdown has begun.
func (o *opening) isIn(view View) bool {
	dialog := view.Verdict.Dialog
	return view.DialogID == o.id && dialog != nil && dialog.Fingerprint == o.dialog().Fingerprint && view.DialogPlace == o.view.DialogPlace
}

// see looks until the dialog shows something. It fails if the dialog goes, or its options become others.
func (o *opening) see(ctx context.Context, step Step, what string, shows func(*verdict.Dialog) bool) error {
	view, err := o.await(ctx, step, what, func(v View) bool { return !o.isIn(v) || shows(v.Verdict.Dialog) })
	switch {
	case err != nil:
		return err
	case !o.isIn(view), len(view.Verdict.Dialog.Options) != len(o.dialog().Options):
		return dialogChanged(step)
	}
	o.view = view
	return nil
}

// press sends keys to the dialog, unless they have been given another meaning there.
func (o *opening) press(ctx context.Context, step Step, keys ...string) error {
	if err := o.checkKeys(o.bindings.InDialog, keys...); err != nil {
		return err
	}
	return o.Pane.press(ctx, step, keys...)
}

// act presses a key that leaves the dialog open, and sees what it should do.
func (o *opening) act(ctx context.Context, key, what string, shows func(*verdict.Dialog) bool) error {
	if err := o.press(ctx, StepChoose, key); err != nil {
		return err
	}
	return o.see(ctx, StepChoose, what, shows)
}

// waitUntilListening waits out the moments in which a new dialog ignores keys. Nothing on screen shows their
// end, and trying until a key works could answer the next dialog as well.
func (o *opening) waitUntilListening(ctx context.Context) error {
	if left := o.keyboard().Deaf - o.view.DialogAge; left > 0 {
		// Looks in between catch a dialog that closes, and one just like it that opens.
		_, _, _ = o.watch(ctx, left, func(v View) bool { return !o.isIn(v) || ctx.Err() != nil })
		if err := o.see(ctx, StepWait, "the dialog", func(*verdict.Dialog) bool { return true }); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// leaveField moves the pointer off a text field, where the keys that choose an option would be typed as text.
func (o *opening) leaveField(ctx context.Context, wanted int) error {
	at := o.dialog().Selected
	if at < 2 || o.option(at).Role != verdict.RoleFreeText || len(o.option(wanted).Keys) > 0 {
		return nil
	}
	return o.move(ctx, "Up")
}

// approach moves the pointer until one key would choose the option, and returns that key.
func (o *opening) approach(ctx context.Context, number int) (string, error) {
	for range len(o.dialog().Options) + 1 {
		keys := o.keysFor(number)
		switch len(keys) {
		case 0:
			return "", keysUnknown(StepChoose, "choose that option from where the pointer is")
		case 1:
			return keys[0], nil
		}
		if err := o.move(ctx, keys[0]); err != nil {
			return "", err
		}
	}
	return "", failure(StepChoose, ReasonPaneChanged, "someone else is moving the pointer")
}

// keysFor needs none from the reader for a menu. Arrows are harmless there, and each is seen to work before the next.
func (o *opening) keysFor(number int) []string {
	dialog := o.dialog()
	switch keys := o.option(number).Keys; {
	case len(keys) > 0, dialog.Selected == 0, dialog.Kind != verdict.DialogMenu && dialog.Kind != verdict.DialogSetup:
		return keys
	case number < dialog.Selected:
		return []string{"Up", "Enter"}
	case number > dialog.Selected:
		return []string{"Down", "Enter"}
	}
	return []string{"Enter"}
}

func (o *opening) move(ctx context.Context, key string) error {
	from := o.dialog().Selected
	return o.act(ctx, key, "that the pointer has moved", func(d *verdict.Dialog) bool { return d.Selected != from })
}

// decide presses the key that closes the dialog, once.
func (o *opening) decide(ctx context.Context, step Step, key string) error {
	if err := o.press(ctx, step, key); err != nil {
		return err
	}
	return o.seeClosed(ctx, step)
}

// seeClosed takes a screen with no agent on it for half a repaint, unless it lasts: an answer can be to quit.
func (o *opening) seeClosed(ctx context.Context, step Step) error {
	drawnAt := time.Now()
	_, held, err := o.watch(ctx, patience, func(v View) bool {
		if v.isDrawn() {
			drawnAt = time.Now()
			return !o.isIn(v)
		}
		return time.Since(drawnAt) >= repaint
	})
	if held || isGone(err) {
		return nil
	}
	return failure(step, ReasonNotSeen, "the key was sent once, and the pane did not show that the dialog has closed")
}
