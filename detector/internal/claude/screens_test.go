package claude_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/internal/corpus"
)

// Rows of a screen with no colour.
const (
	rule    = "────────────────────────────────────────\n"
	divider = "╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌\n"
	asked   = "❯ go\n\n"
	replied = asked + "● Gone.\n\n"
	done    = replied + "✻ Worked for 2s\n\n"

	modeRow = "  ⏸ manual mode on\n"
	idleRow = "  ⏸ manual mode on · ? for shortcuts\n"
	busyRow = "  ⏸ manual mode on · esc to interrupt\n"
)

func box(text, footer string) string { return rule + "❯ " + text + "\n" + rule + footer }

// coloredBox makes the whole screen count as one with colours.
func coloredBox(text, footer string) string {
	edge := grey(strings.TrimSuffix(rule, "\n")) + "\n"
	return edge + "❯ " + text + "\n" + edge + footer
}

func styled(sgr, text string) string { return "\x1b[" + sgr + "m" + text + "\x1b[m" }
func grey(text string) string        { return styled("90", text) }
func red(text string) string         { return styled("31", text) }
func faint(text string) string       { return styled("2", text) }
func cursor(text string) string      { return styled("7", text) }
func shaded(text string) string      { return styled("100", text) }

// The start of a turn with colours.
var (
	coloredAsked   = shaded("❯ go") + "\n\n"
	coloredReplied = coloredAsked + styled("97", "●") + " Gone.\n"
)

// screens is the least screen that needs each rule, and then its labels as the members of a JSON object.
type screens map[string][2]string

func (s screens) check(t *testing.T) {
	t.Helper()
	for name, each := range s {
		var want corpus.Labels
		if err := json.Unmarshal([]byte("{"+each[1]+"}"), &want); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got, err := detector.Classify([]byte(each[0]), detector.Options{})
		if faults := want.JudgeExactly(got); err != nil || len(faults) > 0 {
			t.Errorf("%s: %v %v", name, faults, err)
		}
	}
}
