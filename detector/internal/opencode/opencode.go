// Package opencode reads the screens of OpenCode.
package opencode

import (
	"github.com/panesense/panesense/detector/internal/agent"
	"github.com/panesense/panesense/detector/internal/verdict"
)

// Agent is OpenCode. Its reader claims no screen yet.
var Agent = agent.Agent{
	Name:      verdict.AgentOpenCode,
	Table:     struct{ Glyphs, Phrases struct{} }{},
	NewReader: func() agent.Reader { return reader{} },
	Habits: agent.Habits{
		Title:      "OpenCode",
		Command:    agent.CommandByMark,
		ReadReport: func([]byte) (agent.Report, bool) { return agent.Report{}, false },
	},
}

type reader struct{ agent.Reader }

func (reader) Find(agent.Page) agent.Claim { return agent.Claim{} }
