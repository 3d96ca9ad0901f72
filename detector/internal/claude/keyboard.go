package claude

import (
	"time"
	"unicode"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
)

// keyboard was tried on 2.1.228 and 2.1.358.
var keyboard = agent.Keyboard{
	Submit:   "Enter",
	Guards:   true,
	Popups:   "/@:#",
	Unfolded: agent.PasteSize{LineEnds: 2, Chars: 800},
	Quits:    []string{"/exit", "/quit", "exit", "quit", ":q", ":q!", ":wq", ":wq!"},
	Drops:    func(char rune) bool { return unicode.Is(unicode.Bidi_Control, char) },
	TabAs:    "    ",

	Interrupt:   []string{"Escape"},
	Cancel:      "Escape",
	Leave:       map[verdict.Overlay]string{verdict.OverlaySurvey: "0", verdict.OverlaySearch: "C-c"},
	ScrollToEnd: "C-End",
	VimInsert:   "a",

	// Digits are ignored for about 200 ms. Arrows are not, so a pointer that moves proves nothing.
	Deaf:      500 * time.Millisecond,
	LeaveList: "Tab",
}
