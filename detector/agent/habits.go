// Package agent says how to follow and drive each agent: its commands, its keys, and how it folds text.
package agent

import (
	"strings"
)

// Habits is what differs between agents besides their screens. It lets a session follow and drive any of
// them without naming one.
type Habits struct {
	// Title is the agent's name for people, such as "Claude Code".
	Title string
	// Command says whether the agent would run a prompt itself, and not hand it to the model.
	Command func(prompt string) Command
	// Folds finds the places in a drawn prompt or draft that stand for text which is not drawn, in order.
	Folds func(shown string) []Fold
	// Resumes says that it has the model go on with a reply that has run out of tokens, and draws the rest as a further block.
	Resumes bool
	// ReportsLate says that its first report can come after the screen has shown the reply.
	ReportsLate bool
	Keyboard    Keyboard
}

// Command is what an agent makes of a prompt.
type Command uint8

// The kinds of prompt.
const (
	NoCommand    Command = iota
	SlashCommand         // it may turn out to be work for the model
	ShellCommand
)

// CommandByMark knows "/name" and "!line". A path such as "/etc/hosts" is no command.
func CommandByMark(prompt string) Command {
	name := prompt
	if end := strings.IndexAny(prompt, " \n"); end >= 0 {
		name = prompt[:end]
	}
	switch {
	case strings.HasPrefix(name, "!"):
		return ShellCommand
	case strings.HasPrefix(name, "/") && !strings.Contains(name[1:], "/"):
		return SlashCommand
	}
	return NoCommand
}

// Fold is a place in drawn text that stands for more, such as "[Pasted text #1 +29 lines]".
type Fold struct {
	// From and To are its offsets in the drawn text.
	From, To int
	// LineEnds and Chars are how many of each it says that it hides. Either is -1 if it does not say.
	LineEnds, Chars int
	// FewestChars is the least that the agent would fold in this way, if that is known.
	FewestChars int
}
