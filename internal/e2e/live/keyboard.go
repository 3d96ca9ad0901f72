//go:build live

package live

import (
	"crypto/rand"
	"strings"
	"time"
)

// Keys presses keys by their names in tmux, such as "Enter", "Escape" and "C-c".
func (p *Pane) Keys(keys ...string) {
	p.t.Helper()
	p.Fleet.Tmux(append([]string{"send-keys", "-t", p.ID, "--"}, keys...)...)
}

// Type sends text as keystrokes, all at once. A newline is Ctrl-J.
func (p *Pane) Type(text string) {
	p.t.Helper()
	p.send(text, "-r")
}

// Paste sends text as a bracketed paste.
func (p *Pane) Paste(text string) {
	p.t.Helper()
	p.send(text, "-p")
}

// send goes through a buffer, where tmux reads nothing as its own syntax.
func (p *Pane) send(text, flag string) {
	p.t.Helper()
	buffer := rand.Text()
	cmd := p.Fleet.tmuxCommand("load-buffer", "-b", buffer, "-", ";", "paste-buffer", flag, "-d", "-b", buffer, "-t", p.ID)
	cmd.Stdin = strings.NewReader(text)
	if _, err := output(cmd); err != nil {
		p.t.Error(err)
	}
}

// Box is what the input box shows, a hint or a suggestion included. It is empty if there is no box.
// It does not come from panesense, so it can be used to check panesense.
func (p *Pane) Box() string {
	p.t.Helper()
	if text, found := p.program.box(p.Screen()); found {
		return strings.TrimSpace(text)
	}
	return ""
}

// Submit does what a person does: it pastes a prompt, sees it in the box, presses Enter, and sees it go.
func (p *Pane) Submit(prompt string) {
	p.t.Helper()
	end := []rune(squeeze(prompt))
	end = end[max(0, len(end)-20):]
	inBox := func() bool {
		box := squeeze(p.Box())
		return strings.Contains(box, string(end)) || strings.Contains(box, "[Pasted")
	}
	p.Paste(prompt)
	p.Fleet.WaitFor("the prompt to show in the box", inBox)
	p.Keys("Enter")
	p.Fleet.WaitFor("the prompt to leave the box", func() bool { return !inBox() })
}

// PressUntil presses a key, and again every two seconds until the condition holds. It is for dialogs,
// which ignore keys in their first moments and give no sign of when those end.
func (p *Pane) PressUntil(key, what string, holds func() bool) {
	p.t.Helper()
	var pressed time.Time
	p.Fleet.WaitFor(what, func() bool {
		if !pressed.IsZero() && holds() {
			return true
		}
		if time.Since(pressed) > 2*time.Second {
			p.Keys(key)
			pressed = time.Now()
		}
		return false
	})
}

// Approve takes the first option of each dialog, which allows a command once, until the input box is back.
// It presses Enter, which unlike a digit leaves nothing in the box if it comes twice.
func (p *Pane) Approve() {
	p.t.Helper()
	p.PressUntil("Enter", "the dialog to close", func() bool {
		_, found := p.program.box(p.Screen())
		return found
	})
}
