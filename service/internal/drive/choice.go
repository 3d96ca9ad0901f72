package drive

import (
	"fmt"
	"slices"

	"github.com/panesense/panesense/detector/verdict"
)

// Choice is an answer to a dialog: either a Role or Options.
type Choice struct {
	// DialogID is the session's, from when the dialog was judged.
	DialogID string
	// Role must be that of exactly one option.
	Role verdict.Role
	// Options are numbers from 1. Only a multi-select takes several, and just those are left ticked.
	Options []int
	// Text is for an option whose role is free_text.
	Text string
}

const theAnswer = "the answer"

// CleanChoice cleans a choice's text as a prompt's is, and refuses a choice that would fit no dialog.
func CleanChoice(choice *Choice) (err error) {
	switch {
	case choice.DialogID == "":
		return invalid(theAnswer, "it has no dialog_id")
	case (choice.Role == "") == (len(choice.Options) == 0):
		return invalid(theAnswer, "it needs either role or options, and not both")
	case choice.Text != "":
		choice.Text, err = cleanText("the answer's text", choice.Text)
	}
	return err
}

// numbersIn is the options that the choice names in a dialog, and which of them is the text field, or 0.
func (c Choice) numbersIn(dialog *verdict.Dialog) (numbers []int, field int, err error) {
	numbers = slices.Compact(slices.Sorted(slices.Values(c.Options)))
	for i, option := range dialog.Options {
		if c.Role != "" && option.Role == c.Role {
			numbers = append(numbers, i+1)
		}
	}
	switch {
	case c.Role != "" && len(numbers) != 1:
		return nil, 0, invalid(theAnswer, fmt.Sprintf("%d options have that role, and it must name exactly one", len(numbers)))
	case numbers[0] < 1 || numbers[len(numbers)-1] > len(dialog.Options):
		return nil, 0, invalid(theAnswer, fmt.Sprintf("the dialog's options are 1 to %d", len(dialog.Options)))
	case len(numbers) > 1 && slices.ContainsFunc(numbers, func(n int) bool { return dialog.Options[n-1].Checked == nil }):
		return nil, 0, invalid(theAnswer, "only options that can be ticked can be chosen together")
	}
	if at := slices.IndexFunc(numbers, func(n int) bool { return dialog.Options[n-1].Role == verdict.RoleFreeText }); at >= 0 {
		field = numbers[at]
	}
	switch {
	case field == 0 && c.Text != "":
		return nil, 0, invalid(theAnswer, "it has text, but names no free_text option")
	case field != 0 && c.Text == "":
		return nil, 0, invalid(theAnswer, "it names a free_text option, but has no text")
	}
	return numbers, field, nil
}
