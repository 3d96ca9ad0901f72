package detector

import "github.com/panesense/panesense/detector/internal/agent"

// Habits is what differs between agents besides their screens: their commands, folded pastes, hooks and keys.
type Habits = agent.Habits

// Keyboard is the keys that drive an agent.
type Keyboard = agent.Keyboard

// Fold is a place in drawn text that stands for more, such as a long paste.
type Fold = agent.Fold

// Report is the agent's own word on a turn, from one of its hooks.
type Report = agent.Report

// Command is what an agent makes of a prompt.
type Command = agent.Command

// The kinds of prompt.
const (
	NoCommand    = agent.NoCommand
	SlashCommand = agent.SlashCommand
	ShellCommand = agent.ShellCommand
)

// HabitsOf returns an agent's habits, which must not be changed. It is nil for an agent with no reader.
func HabitsOf(name Agent) *Habits {
	if at := indexOf(name); at >= 0 {
		return &known[at].Habits
	}
	return nil
}

// ReadReport reads the JSON that a hook of any agent sends. The agent is unknown if it is none's.
func ReadReport(sent []byte) (Agent, Report) {
	for _, each := range known {
		if report, ok := each.Habits.ReadReport(sent); ok {
			return each.Name, report
		}
	}
	return AgentUnknown, Report{}
}

// IsCommand reports whether Claude Code takes a prompt for a slash command or a shell command.
func IsCommand(prompt string) bool { return HabitsOf(AgentClaude).Command(prompt) != NoCommand }
