// Package pi reads the screens of the pi coding agent.
//
//	 fix the sign                       the transcript (messages.go, blocks.go)
//
//
//	 It is fixed.
//
//	── ⠼ Working ──────────────         the upper rule, which alone says that a turn runs
//	a draft                             the box, or a dialog in its place (dialog.go)
//	───────────────────────────
//	~/project (main)                    the footer
//	↑100 ↓20 0.1%/128k (auto)   model
//
// Neither a prompt nor a reply has a glyph, and in many terminals neither has a style. Then only the blank
// rows between them tell them apart. The words that the rules look for are in vocabulary.toml.
package pi

import (
	_ "embed"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

//go:embed vocabulary.toml
var vocabulary string

// Agent is pi.
var Agent = judge.Agent{
	Name:       verdict.AgentPi,
	Vocabulary: vocabulary,
	NewReader:  func() judge.Reader { return new(reader) },
	Habits: agent.Habits{
		Title:    "pi",
		Command:  agent.CommandByMark,
		Folds:    folds,
		Keyboard: keyboard,
	},
}

// keyboard was tried on 1.10.0. It has no Ctrl-C, of which two quit.
var keyboard = agent.Keyboard{
	Submit:   "Enter",
	Guards:   true,
	Popups:   "/@",
	Unfolded: agent.PasteSize{LineEnds: 9, Chars: 1000},
	Quits:    []string{"/quit"},
	TabAs:    "    ",

	Interrupt:   []string{"Escape"},
	Cancel:      "Escape",
	ScrollToEnd: "C-End",
}

// folds finds the chips that stand for a paste in the box. The transcript shows all of a prompt.
//
//	[paste #1 +15 lines]        [paste #2 1234 chars]
func folds(shown string) []agent.Fold {
	var found []agent.Fold
	for at, chip := range lex.Chips(shown) {
		numbered, named := strings.CutPrefix(lex.OneLine(chip), "[paste #")
		_, size, _ := strings.Cut(numbered, " ")
		switch count, unit, _ := lex.CutNumber(strings.TrimPrefix(size, "+")); {
		case named && unit == " lines]":
			found = append(found, agent.Fold{From: at, To: at + len(chip), LineEnds: count - 1, Chars: -1})
		case named && unit == " chars]": // it counts UTF-16 units, of which an emoji has two
			found = append(found, agent.Fold{From: at, To: at + len(chip), LineEnds: -1, Chars: -1, FewestChars: count / 2})
		}
	}
	return found
}
