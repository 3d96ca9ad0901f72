// Package claude reads the screens of Claude Code.
//
// A reading finds the regions once (layout.go), cuts the latest turn into blocks (transcript.go), and
// lets each rule read its own region. The words and status glyphs that the rules look for are in
// vocabulary.toml.
package claude

import (
	_ "embed"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/verdict"
)

//go:embed vocabulary.toml
var vocabulary string

// Agent is Claude Code.
var Agent = judge.Agent{
	Name:       verdict.AgentClaude,
	Vocabulary: vocabulary,
	NewReader:  func() judge.Reader { return new(reader) },
	Habits: agent.Habits{
		Title:    "Claude Code",
		Resumes:  true,
		Command:  agent.CommandByMark,
		Folds:    folds,
		Keyboard: keyboard,
	},
}

func isCommand(prompt string) bool { return agent.CommandByMark(prompt) != agent.NoCommand }
