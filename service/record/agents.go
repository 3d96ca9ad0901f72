// Package record gets an agent's own words: from the record that it keeps of its conversation, and from its hooks.
package record

import (
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/keys"
	"github.com/panesense/panesense/service/internal/proc"
	"github.com/panesense/panesense/service/internal/track"
)

// format is how one agent gives its own words.
type format struct {
	agent verdict.Agent
	// read is what its record says now, or nil if that is out of reach.
	read func(*Follower, track.RecordWish) *track.Record
	// hooks is the file that makes the agent run a command, given as its arguments, with each report.
	hooks func(command []string) string
	// report reads what such a hook sends. It is false for JSON that is not this agent's.
	report func(sent []byte) (track.Report, bool)
	// bindings reads what its settings say of its keys. It is nil for an agent at which no key is pressed unseen.
	bindings func(*proc.Surroundings) keys.Bindings
}

var formats = []format{
	{verdict.AgentClaude, readClaude, claudeHooks, claudeReport, claudeBindings},
	{verdict.AgentCodex, readCodex, codexHooks, codexReport, codexBindings},
	{verdict.AgentOpenCode, readOpenCode, opencodeHooks, opencodeReport, nil},
	{verdict.AgentPi, readPi, nil, nil, nil},
}

// Hooks is the file that makes an agent run a command, given as its arguments, with each report.
// It is false for an agent that has none.
func Hooks(agent verdict.Agent, command []string) (string, bool) {
	for _, each := range formats {
		if each.agent == agent && each.hooks != nil {
			return each.hooks(command), true
		}
	}
	return "", false
}

// AgentsWithHooks names those for which [Hooks] has a file.
func AgentsWithHooks() (names []string) {
	for _, each := range formats {
		if each.hooks != nil {
			names = append(names, string(each.agent))
		}
	}
	return names
}

// Bindings reads what the settings of a running agent say of its keys.
func Bindings(agent verdict.Agent, at *proc.Surroundings) keys.Bindings {
	for _, each := range formats {
		if each.agent == agent && each.bindings != nil {
			return each.bindings(at)
		}
	}
	return keys.Bindings{Known: true}
}

// ReadReport reads the JSON that a hook of any agent sends. The agent is unknown if it is none's.
func ReadReport(sent []byte) (verdict.Agent, track.Report) {
	for _, each := range formats {
		if each.report == nil {
			continue
		}
		if report, ok := each.report(sent); ok {
			return each.agent, report
		}
	}
	return verdict.AgentUnknown, track.Report{}
}
