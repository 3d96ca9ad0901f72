// Package detector reads the screen of a Claude Code pane: bytes in, [Verdict] out.
//
//	verdict, err := detector.Classify(capture, detector.Options{})
//	if err == nil && verdict.CanSend {
//		// Typing a prompt and Enter now submits exactly that prompt.
//	}
//
// It has no clock and keeps nothing between calls, so it never says that a turn has succeeded: one
// frame cannot. [Observe] adds what a tracker needs to decide that over time.
//
// A reading finds the regions once (layout.go), cuts the latest turn into blocks (transcript.go), and
// lets each rule read its own region. Every glyph and phrase is in vocabulary.toml.
package detector

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/panesense/panesense/detector/internal/repair"
	"github.com/panesense/panesense/detector/screen"
)

// Options adjusts a reading. The zero value reads a capture with the built-in vocabulary.
type Options struct {
	// Explain adds Evidence, Regions and Screen to the verdict.
	Explain bool
	// Cols and Rows, when set, say that the bytes are a raw PTY stream for a screen of this size.
	Cols, Rows int
	// Vocabulary replaces the built-in one when it is not nil.
	Vocabulary *Vocabulary
}

// The errors of [Classify] and [Observe]. Each names the cause and the cure, and none holds pane text.
var (
	ErrNoLineEnds = errors.New("the capture's rows have been joined into one, as curl -d does: " +
		"send it with curl --data-binary, and quote any shell variable that holds it")
	ErrRawStream = errors.New("the capture moves the cursor, so it is a raw PTY stream: " +
		"give the terminal's size as cols and rows, or send the output of tmux capture-pane -e -p")
	ErrSize = fmt.Errorf("cols and rows go together, each from 1 to %d: "+
		"give the terminal's size for a raw PTY stream, and neither for a capture", screen.MaxSize)
)

// Classify reads one screen. It is safe for concurrent use, and the verdict shares no memory with the
// capture. An empty capture is a blank screen.
func Classify(capture []byte, opts Options) (Verdict, error) {
	r := newReader(opts.Vocabulary)
	defer r.release()
	if err := r.load(capture, opts); err != nil {
		return Verdict{}, err
	}
	return r.verdict(opts.Explain), nil
}

// load repairs the input and finds its layout.
func (r *reader) load(input []byte, opts Options) error {
	capture, repaired := repair.Encoding(input)
	if opts.Cols != 0 || opts.Rows != 0 {
		if min(opts.Cols, opts.Rows) < 1 || max(opts.Cols, opts.Rows) > screen.MaxSize {
			return ErrSize
		}
		r.read(screen.Replay(capture, opts.Cols, opts.Rows))
	} else {
		capture = repair.LineEnds(capture)
		r.read(capture)
		repaired = r.readWrittenEscapes(capture) || repaired
		if r.screen.MovesCursor {
			return ErrRawStream
		}
		if r.rowsAreJoined() {
			return ErrNoLineEnds
		}
	}
	r.repaired = repaired
	return nil
}

// readWrittenEscapes reads the capture again with its written-out escapes decoded, and keeps that
// reading only if it shows more of Claude Code. A command such as printf '\e[1m' stays as it is.
func (r *reader) readWrittenEscapes(capture []byte) bool {
	asItStands := r.certainty()
	if asItStands == certain || bytes.IndexByte(capture[r.screen.Skipped:], '\x1b') >= 0 {
		return false
	}
	if r.screen.Skipped > 0 {
		if _, found := repair.WrittenEscapes(capture[max(0, len(capture)-firstWindow):]); !found {
			return false
		}
	}
	decoded, found := repair.WrittenEscapes(capture)
	if !found {
		return false
	}
	if r.read(decoded); r.certainty() > asItStands || r.screen.MovesCursor {
		return true
	}
	r.read(capture)
	return false
}

// rowsAreJoined reports a single row that holds the starts of several.
func (r *reader) rowsAreJoined() bool {
	const shortestRule = 8
	if len(r.rows) != 1 || r.screen.Skipped > 0 {
		return false
	}
	text, starts := r.rows[0].Text, 0
	for _, list := range []glyphs{r.glyphs.Prompt, r.glyphs.Reply, r.glyphs.Result} {
		for _, g := range list {
			starts += strings.Count(text, g.text)
		}
	}
	if r.glyphs.Prompt.open(text) && starts > 1 {
		return true
	}
	for _, g := range r.glyphs.DialogEdge {
		if strings.Contains(text, strings.Repeat(g.text, shortestRule)) && strings.Trim(text, g.text+" ") != "" {
			return true
		}
	}
	return starts > 1 && r.rows[0].Indent > 0 || starts > 2
}
