package detector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/claude"
	"github.com/panesense/panesense/detector/internal/codex"
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/opencode"
	"github.com/panesense/panesense/detector/internal/pi"
	"github.com/panesense/panesense/detector/verdict"
)

// known is every agent that has a reader.
var known = []*judge.Agent{
	&claude.Agent,
	&codex.Agent,
	&opencode.Agent,
	&pi.Agent,
}

// tables has the glyphs and phrases of each known agent, in the same order, and is the shape of a vocabulary
// file. Claude Code's keys stand at the top of that file, and each other's under its name, as in [codex.glyphs].
type tables struct {
	claude.Table
	Codex    codex.Table    `toml:"codex"`
	OpenCode opencode.Table `toml:"opencode"`
	Pi       pi.Table       `toml:"pi"`
}

// Agents is a set of agents to read. The zero value is all of them.
type Agents struct{ leftOut uint }

// AllAgents is every agent that panesense can read.
func AllAgents() Agents { return Agents{} }

// ParseAgents reads "all", or names with commas between, such as "claude,codex".
func ParseAgents(names string) (Agents, error) {
	set := Agents{leftOut: 1<<len(known) - 1}
	for name := range strings.SplitSeq(strings.ToLower(names), ",") {
		name = strings.TrimSpace(name)
		switch at := indexOf(verdict.Agent(name)); {
		case name == "all":
			set = AllAgents()
		case at < 0:
			return Agents{}, fmt.Errorf("%.32q is no agent that panesense reads: give all, or some of %s", name, AllAgents())
		default:
			set.leftOut &^= 1 << at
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

func (a Agents) has(index int) bool { return a.leftOut&(1<<index) == 0 }

func indexOf(name verdict.Agent) int {
	return slices.IndexFunc(known, func(each *judge.Agent) bool { return each.Name == name })
}
