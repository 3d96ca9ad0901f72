package codex

import (
	"time"

	"github.com/panesense/panesense/detector/agent"
)

// keyboard was tried on 0.139.0 and 0.177.3. It has no Ctrl-C, which quits Codex when it is idle.
var keyboard = agent.Keyboard{
	Submit:   "Enter",
	Guard:    agent.ReadlineGuard(),
	Popups:   "/@$",
	Unfolded: agent.PasteSize{LineEnds: 1000, Chars: 1000}, // only characters count

	Interrupt: []string{"Escape"},
	Dismiss:   "Escape",
	Deaf:      300 * time.Millisecond,
}
