package detector

import (
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

// HabitsOf returns an agent's habits, which must not be changed. It is nil for an agent with no reader.
func HabitsOf(name verdict.Agent) *agent.Habits {
	if at := indexOf(name); at >= 0 {
		return &known[at].Habits
	}
	return nil
}
