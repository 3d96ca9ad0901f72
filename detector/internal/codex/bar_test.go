package codex_test

import (
	"testing"

	"github.com/panesense/panesense/internal/corpus"
)

func TestTheFirstReleases(t *testing.T) {
	const hints = " ⏎ send   Ctrl+J newline   Ctrl+C quit\n"
	for frame, want := range map[string]corpus.Labels{
		"user\nfix the sign\n\ncodex\nIt is fixed:\n\n  a + b\n\n▌ Ask Codex to do anything\n" + hints: {
			"turn.prompt": "fix the sign", "turn.response": "It is fixed:\n\n  a + b", "input.kind": "placeholder",
		},
		"user\nfix the sign\n\n▌ • Working (3s • Ctrl C to interrupt)\n": {"turn.phase": "active", "input.kind": "absent"},
		"▌ fix the sign\n▌ in calc.py\n\n> I will look.\n\n Working (3s • Esc to interrupt)\n\n▌ and the\n▌ lexer\n" + hints: {
			"turn.phase": "active", "turn.prompt": "fix the sign\nin calc.py", "turn.response": "I will look.", "input.draft": "and the\nlexer",
		},
		"user\nfix the sign\n\n▌Allow command?\n▌ Yes   Always   No\n▌ Approve and run the command\n": {
			"dialog.kind": "permission", "dialog.subject_truncated": true, "dialog.options.0": nil,
		},
		"▌ a quote\n▌ in a pager\n": {"agent": "unknown"},
	} {
		if faults := want.JudgeExactly(look(t, frame).Verdict); len(faults) > 0 {
			t.Errorf("%v for:\n%s", faults, frame)
		}
	}
}
