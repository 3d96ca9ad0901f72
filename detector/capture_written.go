package detector

import (
	"bytes"
	"regexp"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/repair"
	"github.com/panesense/panesense/detector/screen"
)

// readWrittenEscapes deals with escapes that are written out, as in \e[2m. They are either the capture's
// own, spelled so by echo or cat -v, or words on the screen, such as a printf command. It reads the capture
// again if they are its own, and returns the decoded bytes if those are a raw stream.
func (r *reading) readWrittenEscapes(capture []byte) (stream []byte) {
	// A tool that wrote them out left none as it was.
	bottom := capture[min(r.screen.Skipped, max(0, len(capture)-firstWindow)):]
	if bytes.IndexByte(bottom, '\x1b') >= 0 || !repair.HasWrittenEscapes(bottom) {
		return nil
	}
	asItStands := r.certainty
	areStyles := asItStands > judge.NotShown && r.showsWrittenStyles()
	if asItStands < judge.Certain {
		decoded := repair.WrittenEscapes(capture)
		if asItStands == judge.NotShown && isStream(decoded) {
			return decoded
		}
		if r.read(decoded); r.certainty > asItStands {
			r.repaired = true
			return nil
		}
	}
	if areStyles {
		capture = repair.WrittenStyles(capture)
		r.repaired = true
	}
	r.read(capture)
	return nil
}

// isStream tells a raw stream from a screen that mentions a few of a stream's escapes.
func isStream(decoded []byte) bool {
	const fewest, bytesForEach = 16, 256
	hasReturns := bytes.IndexByte(decoded, '\r') >= 0 || bytes.Contains(decoded, []byte("^M"))
	return hasReturns && screen.SurveyOf(decoded).Moves >= max(fewest, len(decoded)/bytesForEach)
}

var (
	// drawnCursor is one character in reverse video. At the end of a row, tmux trims its space.
	drawnCursor = regexp.MustCompile(`\x1b\[(0;)?7m(.\x1b\[(0|27)?[m;]|$)`)
	// freshStyle is how herdr starts a style: with a reset first.
	freshStyle = regexp.MustCompile(`\x1b\[0(m\x1b\[|;)[237]m`)
	// tmuxReset is how tmux, and nobody else, ends an attribute.
	tmuxReset = []byte("\x1b[0m\x1b[39m\x1b[49m")
)

// showsWrittenStyles is for a screen with no colours, which shows its agent whether or not it is decoded.
// It reports a written-out style that no prompt, reply or draft would hold.
func (r *reading) showsWrittenStyles() bool {
	if r.winner == nil {
		return false
	}
	box := r.layout.Box.Rows
	for i := range r.screen.Rows {
		inBox := box.From <= i && i < box.To
		row := repair.WrittenStyles([]byte(r.screen.Rows[i].Text))
		switch at := bytes.IndexByte(row, '\x1b'); {
		case at < 0:
		case at == 0: // agents indent what others wrote
			return true
		case bytes.Contains(row, tmuxReset), inBox && (drawnCursor.Match(row) || freshStyle.Match(row)):
			return true
		}
	}
	return false
}
