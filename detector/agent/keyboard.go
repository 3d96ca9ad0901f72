package agent

import "time"

// Keyboard is the keys that drive an agent, by tmux's names for them. It holds only what was tried on the
// real program: whatever needs a field that is left empty is refused, and no key is sent.
//
// Some keys are taken to work everywhere. In the box, Left, Right, DC, C-a and C-e edit. In a list, Up and Down
// move the pointer. An option is chosen by its own Keys, of which all but the last only move the pointer.
type Keyboard struct {
	// Submit sends the text in the box, or in a dialog's text field.
	Submit string
	// PasteRest is how long after a paste Submit could still be taken for a part of it.
	PasteRest time.Duration
	// Guard, if it has a Mark, is used in place of Submit for any prompt but a command.
	Guard Guard
	// Popups holds the characters that open a popup which takes Submit, if a prompt's last word has one.
	// A space after the word closes it.
	Popups string
	// Unfolded is the largest paste that the box draws in full. A larger one needs no such space.
	Unfolded PasteSize
	// Quits are prompts with no mark of a command that make the agent exit all the same.
	Quits []string
	// TabAs is what a pasted tab becomes in the box, if it does not stay one character.
	TabAs string
	// AfterFold is what the box adds by itself after a folded paste.
	AfterFold string

	// Interrupt stops a running turn. Each key is pressed after a look which shows that the turn still runs.
	Interrupt []string
	// InterruptAgain, unless zero, says that the agent can forget those keys. If the turn still runs after
	// so long, the last of them is pressed again.
	InterruptAgain time.Duration
	// Dismiss closes a permission, a question or a plan, and ends its turn.
	Dismiss string
	// VimInsert returns to vim's INSERT mode, which an interrupt leaves, with the cursor where it was.
	VimInsert string

	// Deaf is the age, with a margin, from which a dialog takes a key that decides.
	Deaf time.Duration
	// LeaveList goes on from a multi-select's options: to a last option that submits them, or to the next page.
	LeaveList string
	// KeepField, if there is need, ends the typing in a multi-select's text field and keeps the text.
	KeepField string
}

// PasteSize is how much a paste holds.
type PasteSize struct{ LineEnds, Chars int }

// Guard keeps a person's keys out of a prompt. No look can: a key is drawn some time after it is typed.
//
//	❯ run the tests      the prompt
//	  _an                the mark, and two keys that a person has typed since the last look
//
// Once the mark is drawn, so is every key from before it, and any later key lands behind it.
type Guard struct {
	// Raise starts a new line, and types Mark on it.
	Raise []string
	// Mark is one character.
	Mark string
	// Submit, sent in one go, cuts that line, submits the rest, and puts the line back without its mark.
	Submit []string
}

// ReadlineGuard is the guard of a box that cuts a line with Ctrl-U and puts it back with Ctrl-Y.
func ReadlineGuard() Guard {
	return Guard{
		Raise:  []string{"C-j", "_"},
		Mark:   "_",
		Submit: []string{"C-u", "Enter", "C-y", "C-a", "DC", "C-e"},
	}
}
