package detector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/claude"
	"github.com/panesense/panesense/detector/internal/codex"
	"github.com/panesense/panesense/detector/internal/opencode"
	"github.com/panesense/panesense/detector/verdict"
)

// known is every agent that has a reader. The first is the one that is read by default.
var known = []*agent.Agent{
	&claude.Agent,
	&codex.Agent,
	&opencode.Agent,
}

// Agents is a set of agents to read. The zero value is Claude Code alone: a script that was written for it
// may type its commands wherever CanSend is true, so other agents are read only when asked for.
type Agents struct{ bits uint }

// AllAgents is every agent that panesense can read.
func AllAgents() Agents { return Agents{1<<len(known) - 1} }

// ParseAgents reads "all", or names with commas between, such as "claude,codex".
func ParseAgents(names string) (Agents, error) {
	var set Agents
	for name := range strings.SplitSeq(strings.ToLower(names), ",") {
		name = strings.TrimSpace(name)
		switch at := indexOf(verdict.Agent(name)); {
		case name == "all":
			set = AllAgents()
		case at < 0:
			return Agents{}, fmt.Errorf("%.32q is no agent that panesense reads: give all, or some of %s", name, AllAgents())
		default:
			set.bits |= 1 << at
		}
	}
	return set, nil
}

// List is the agents in the set.
func (a Agents) List() []verdict.Agent {
	var names []verdict.Agent
	for i, each := range known {
		if a.has(i) {
			names = append(names, each.Name)
		}
	}
	return names
}

// String is the set as [ParseAgents] reads it.
func (a Agents) String() string {
	var names []string
	for _, name := range a.List() {
		names = append(names, string(name))
	}
	return strings.Join(names, ",")
}

func (a Agents) has(index int) bool { return max(a.bits, 1)&(1<<index) != 0 }

func indexOf(name verdict.Agent) int {
	return slices.IndexFunc(known, func(each *agent.Agent) bool { return each.Name == name })
}
