// Package codex reads the screens of Codex CLI.
//
// Codex has no frames to go by. What it has is a margin: every entry of the transcript, and the box, opens
// with a glyph in column 0, and all their other rows are indented. So a reading goes up from the bottom to
// the first row at the margin (layout.go), which is the box or a dialog's pointer if Codex is alive. Then it
// cuts the latest turn into blocks (transcript.go), and lets each rule read its own region. The words and
// glyphs that the rules look for are in vocabulary.toml.
package codex

import (
	_ "embed"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/verdict"
)

//go:embed vocabulary.toml
var vocabulary string

// Agent is Codex CLI.
var Agent = judge.Agent{
	Name:       verdict.AgentCodex,
	Vocabulary: vocabulary,
	NewReader:  func() judge.Reader { return new(reader) },
	Habits: agent.Habits{
		Title:       "Codex",
		Command:     agent.CommandByMark,
		Folds:       folds,
		ReportsLate: true,
		Keyboard:    keyboard,
	},
}
