package agent

import (
	"time"

	"github.com/panesense/panesense/detector/verdict"
)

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
	// Guards says that its box cuts a line with Ctrl-U and puts it back with Ctrl-Y, so that a person's last
	// key can be kept out of a prompt.
	Guards bool
	// Popups holds the characters that open a popup which takes Submit, if a prompt's last word has one.
	// A space after the word closes it.
	Popups string
	// Unfolded is the largest paste that the box draws in full. A larger one needs no such space.
	Unfolded PasteSize
	// Drops, if set, names the characters that the agent takes out of a prompt, and then wants Submit again for.
	Drops func(rune) bool
	// Quits are the prompts that make the agent exit.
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
	// Cancel closes a menu. At a permission, a question or a plan it ends the turn too.
	Cancel string
	// Leave has the key that closes an overlay, where that is not Cancel.
	Leave map[verdict.Overlay]string
	// ScrollToEnd brings the end of the transcript back into view.
	ScrollToEnd string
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

// Mark is the character that is typed besides a prompt, to see that the box listens and to guard the prompt's
// end. It opens no popup, and is harmless in a shell and in vim's NORMAL mode.
const Mark = "_"
