// Package opencode reads the screens of OpenCode.
//
// OpenCode draws prompts, tool output, errors, dialogs and its box alike, as panels: rows behind a bar.
// Any of them can hold any words, so a reading starts from the bottom, where only the live one can be:
//
//	┃  fix the sign                   the transcript (blocks.go, turn.go)
//
//	   It is fixed.
//
//	   ▣  Build · Model · 3.3s
//
//	┃  a draft                        the box (box.go), or a permission or a question in its place
//	┃  Build · Model Provider
//	╹▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀
//	 ⬝⬝■■■■⬝⬝  esc interrupt          the footer (footer.go), which alone says that a turn runs
//
// layout.go finds those regions, and lines.go takes the sidebar, the scrollbar and a toast off their rows.
// Colours are compared only with others on the same screen, as there are dozens of themes. The words and
// glyphs that the rules look for are in vocabulary.toml.
package opencode

import (
	_ "embed"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/verdict"
)

//go:embed vocabulary.toml
var vocabulary string

// Agent is OpenCode.
var Agent = judge.Agent{
	Name:       verdict.AgentOpenCode,
	Vocabulary: vocabulary,
	NewReader:  func() judge.Reader { return new(reader) },
	Habits: agent.Habits{
		Title:       "OpenCode",
		Command:     command,
		Folds:       folds,
		ReportsLate: true,
		Resumes:     true,
		Keyboard:    keyboard,
	},
}
