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

// ReadReport reads the JSON that a hook of any agent sends. The agent is unknown if it is none's.
func ReadReport(sent []byte) (verdict.Agent, agent.Report) {
	for _, each := range known {
		if report, ok := each.Habits.ReadReport(sent); ok {
			return each.Name, report
		}
	}
	return verdict.AgentUnknown, agent.Report{}
}
