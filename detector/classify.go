// Package detector reads the screen of a coding agent's pane: bytes in, [Verdict] out.
//
//	verdict, err := detector.Classify(capture, detector.Options{})
//	if err == nil && verdict.CanSend {
//		// Typing a prompt and Enter now submits exactly that prompt.
//	}
//
// It has no clock and keeps nothing between calls, so it never says that a turn has succeeded: one
// frame cannot. [Observe] adds what a tracker needs to decide that over time.
//
// This package only decodes the capture and says which agent it shows. Under internal, each agent has a reader,
// and one judge draws the conclusions from what they see. Package verdict documents the fields.
package detector

import "github.com/panesense/panesense/detector/verdict"

// Options adjusts a reading. The zero value reads a capture of any agent with the built-in vocabulary.
type Options struct {
	// Explain adds Evidence, Regions and Screen to the verdict.
	Explain bool
	// Cols and Rows, when set, say that the bytes are a raw PTY stream for a screen of this size.
	Cols, Rows int
	// Vocabulary replaces the built-in one when it is not nil.
	Vocabulary *Vocabulary
	// Agents narrows the agents to read. Any other's screen is unknown.
	Agents Agents
	// Title is the pane's title, if it is known. It can show that a turn runs, and never that a pane is ready.
	Title string
	// History reads all of a capture's scrollback, up to 10,000 rows, and not only as far up as the latest turn goes.
	History bool
}

// Classify reads one screen. It is safe for concurrent use, and the verdict shares no memory with the
// capture. An empty capture is a blank screen.
func Classify(capture []byte, opts Options) (verdict.Verdict, error) {
	r := newReading(&opts)
	defer r.release()
	if err := r.load(capture); err != nil {
		return verdict.Verdict{}, err
	}
	return r.verdict(), nil
}
