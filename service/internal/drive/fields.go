package drive

import (
	"context"
	"slices"
	"time"

	"github.com/panesense/panesense/detector/verdict"
)

// write answers with text.
func (o *opening) write(ctx context.Context, field int, text string) error {
	if o.keyboard().Submit == "" {
		return keysUnknown(StepChoose, "submit a text")
	}
	key, err := o.approach(ctx, field)
	if err == nil {
		err = o.act(ctx, key, "the pointer on the text field", func(d *verdict.Dialog) bool { return d.Selected == field })
	}
	if err == nil {
		err = o.fill(ctx, field, text)
	}
	if err != nil {
		return err
	}
	return o.decide(ctx, StepConfirm, o.keyboard().Submit)
}

// fill pastes text into the field that has the pointer, and sees it there alone.
func (o *opening) fill(ctx context.Context, field int, text string) error {
	if text[len(text)-1] == '\\' { // Submit would be a newline
		text += " "
	}
	ours, empty := newTyped(text), *o.option(field)
	if err := o.paste(ctx, StepType, text); err != nil {
		return leaving(err, true)
	}
	time.Sleep(o.keyboard().PasteRest)
	var drawn View
	err := o.see(ctx, StepType, "the text in its field", func(d *verdict.Dialog) (holds bool) {
		if field <= len(d.Options) {
			drawn, holds = o.fieldOf(ours, &d.Options[field-1], &empty)
		}
		return holds
	})
	switch {
	case err != nil:
		return leaving(err, true)
	case o.dialog().Selected != field:
		return leaving(failure(StepType, ReasonPaneChanged, "someone else moved the pointer"), true)
	case !o.isAlone(ours, drawn):
		return leaving(failure(StepType, verdict.ReasonDraft, "the field holds someone else's text, too"), !o.unfill(ctx, field, ours, drawn))
	}
	return nil
}

// fieldOf gives a text field as if it were a box, if it holds what was typed. That can be drawn as its label,
// as its description, or across both.
func (o *opening) fieldOf(ours typed, option, empty *verdict.Option) (View, bool) {
	texts := []string{option.Label + " " + option.Description}
	switch {
	case option.Label == empty.Label && option.Description == empty.Description:
		return View{}, false
	case option.Label == empty.Label:
		texts = []string{option.Description}
	case option.Description == empty.Description:
		texts = []string{option.Label}
	default: // a hint can appear beside the text
		texts = append(texts, option.Label, option.Description)
	}
	var holder View
	for _, text := range texts {
		view := View{Observation: &verdict.Observation{BoxText: text}}
		if o.isAlone(ours, view) {
			return view, true
		}
		if o.holds(ours, view) {
			holder = view
		}
	}
	return holder, holder.Observation != nil
}

// unfill takes our text out of a field that has someone else's as well. It leaves a text that one write cannot
// remove, as a field does not show where its rows wrap.
func (o *opening) unfill(ctx context.Context, field int, ours typed, drawn View) bool {
	plan, found := o.planErasure(o.ownCells(ours, drawn.BoxText), drawn.BoxText)
	before := *o.option(field)
	return found && !plan.stopsShort && o.press(ctx, StepClear, plan.keys...) == nil && o.see(ctx, StepClear, "", func(d *verdict.Dialog) bool {
		return field > len(d.Options) || d.Options[field-1].Label != before.Label || d.Options[field-1].Description != before.Description
	}) == nil
}

// tickAndSubmit leaves just the given options of a multi-select ticked, and goes on from it.
func (o *opening) tickAndSubmit(ctx context.Context, numbers []int, field int, text string) error {
	var wrong []int
	for i, option := range o.dialog().Options {
		switch wanted := slices.Contains(numbers, i+1); {
		case option.Checked == nil, *option.Checked == wanted && i+1 != field:
		case len(option.Keys) == 0:
			return keysUnknown(StepChoose, "tick those options from where the pointer is")
		case i+1 != field:
			wrong = append(wrong, i+1)
		}
	}
	if o.keyboard().LeaveList == "" {
		return keysUnknown(StepChoose, "submit a multi-select")
	}
	for _, number := range wrong {
		if err := o.toggle(ctx, number); err != nil {
			return err
		}
	}
	if field != 0 {
		if err := o.tickField(ctx, field, text); err != nil {
			return err
		}
	}
	return o.leaveList(ctx, numbers)
}

func (o *opening) toggle(ctx context.Context, number int) error {
	key, err := o.approach(ctx, number)
	if err != nil {
		return err
	}
	was := isTicked(o.dialog(), number)
	return o.act(ctx, key, "the tick", func(d *verdict.Dialog) bool { return isTicked(d, number) != was })
}

func isTicked(dialog *verdict.Dialog, number int) bool {
	return number <= len(dialog.Options) && dialog.Options[number-1].Checked != nil && *dialog.Options[number-1].Checked
}

// tickField fills a multi-select's text field. Its key either gives it the pointer, or only ticks it.
func (o *opening) tickField(ctx context.Context, field int, text string) error {
	key, err := o.approach(ctx, field)
	if err == nil && !isTicked(o.dialog(), field) {
		err = o.act(ctx, key, "the text field", func(d *verdict.Dialog) bool { return d.Selected == field || isTicked(d, field) })
	}
	for range o.dialog().Options {
		if err == nil && o.dialog().Selected < field {
			err = o.move(ctx, "Down")
		}
	}
	if err == nil && o.dialog().Selected != field {
		err = failure(StepChoose, ReasonPaneChanged, "someone else moved the pointer")
	}
	if err == nil {
		err = o.fill(ctx, field, text)
	}
	if keep := o.keyboard().KeepField; err == nil && keep != "" {
		err = o.act(ctx, keep, "the tick", func(d *verdict.Dialog) bool { return isTicked(d, field) })
	}
	return err
}

// leaveList goes on to the next page, or to the option that submits, which it then chooses.
func (o *opening) leaveList(ctx context.Context, numbers []int) error {
	for range len(o.dialog().Options) + 1 {
		dialog := o.dialog()
		for i := range dialog.Options {
			if isTicked(dialog, i+1) != slices.Contains(numbers, i+1) {
				return failure(StepConfirm, ReasonPaneChanged, "someone else changed the ticks")
			}
		}
		if last := len(dialog.Options); dialog.Selected == last && dialog.Options[last-1].Checked == nil {
			key, err := o.approach(ctx, last)
			if err != nil {
				return err
			}
			return o.decide(ctx, StepConfirm, key)
		}
		if err := o.press(ctx, StepConfirm, o.keyboard().LeaveList); err != nil {
			return err
		}
		view, err := o.await(ctx, StepConfirm, "the way out of the list", func(v View) bool {
			return v.isDrawn() && (!o.isIn(v) || v.Verdict.Dialog.Selected != dialog.Selected)
		})
		if err != nil || !o.isIn(view) {
			return err
		}
		o.view = view
	}
	return keysUnknown(StepConfirm, "submit this multi-select")
}
