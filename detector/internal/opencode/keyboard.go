package opencode

import (
	"time"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

// keyboard was tried on 1.17.11, 1.19.5 and 2.2.5. It has no Ctrl-C, which quits when the box is empty, and no
// guard, since the box cannot put back a line that it has cut.
var keyboard = agent.Keyboard{
	Submit:    "Enter",
	Popups:    "/@",
	Unfolded:  agent.PasteSize{LineEnds: 1, Chars: 150},
	AfterFold: " ",
	Quits:     append([]string{"/exit", "/quit", "/q"}, quits...),

	// The first Esc only arms the second, and the timer of an earlier interrupt can disarm it.
	Interrupt:      []string{"Escape", "Escape"},
	InterruptAgain: time.Second,
	Cancel:         "Escape",
	Leave:          map[verdict.Overlay]string{verdict.OverlayTranscript: "Up"},
	ScrollToEnd:    "End",

	LeaveList: "Tab",
	KeepField: "Enter",
}
