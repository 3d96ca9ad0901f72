package codex

import (
	"time"

	"github.com/panesense/panesense/detector/internal/agent"
)

// keyboard was tried on 0.139.0 and 0.177.3. It has no Ctrl-C, which quits Codex when it is idle.
var keyboard = agent.Keyboard{
	Submit: "Enter",
	// Codex takes keys that come in a burst for a paste, and an Enter right after them for a part of it.
	PasteRest: 300 * time.Millisecond,
	Popups:    "/@$",
	Unfolded:  agent.PasteSize{LineEnds: 1000, Chars: 1000},

	Interrupt: []string{"Escape"},
	Dismiss:   "Escape",
	Deaf:      300 * time.Millisecond,
}
