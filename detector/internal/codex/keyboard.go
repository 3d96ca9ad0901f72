package codex

import (
	"time"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

// keyboard was tried on 0.139.0 and 0.177.3. It has no Ctrl-C, which quits Codex when it is idle.
var keyboard = agent.Keyboard{
	Submit:   "Enter",
	Guards:   true,
	Popups:   "/@$",
	Quits:    []string{"/exit", "/quit"},
	Unfolded: agent.PasteSize{LineEnds: 1000, Chars: 1000}, // only characters count

	Interrupt:   []string{"Escape"},
	Cancel:      "Escape",
	Leave:       map[verdict.Overlay]string{verdict.OverlayTranscript: "q", verdict.OverlaySubagent: "C-_"},
	ScrollToEnd: "C-End",
	Deaf:        300 * time.Millisecond,
}
