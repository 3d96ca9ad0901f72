package detector

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/panesense/panesense/detector/internal/agent"
	"github.com/panesense/panesense/detector/internal/repair"
	"github.com/panesense/panesense/detector/screen"
)

// The errors of [Classify] and [Observe]. Each names the cause and the cure, and none holds pane text.
var (
	ErrNoLineEnds = errors.New("the capture's rows have been joined into one, as curl -d does: " +
		"send it with curl --data-binary, and quote any shell variable that holds it")
	ErrRawStream = errors.New("the capture moves the cursor, so it is a raw PTY stream: " +
		"give the terminal's size as cols and rows, or send the output of tmux capture-pane -e -p")
	ErrSize = fmt.Errorf("cols and rows go together, each from 1 to %d: "+
		"give the terminal's size for a raw PTY stream, and neither for a capture", screen.MaxSize)
)

// load repairs the input and finds its layout.
func (r *reading) load(input []byte) error {
	opts := &r.opts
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
// reading only if it shows more of an agent. A command such as printf '\e[1m' stays as it is.
func (r *reading) readWrittenEscapes(capture []byte) bool {
	asItStands := r.certainty
	if asItStands == agent.Certain || bytes.IndexByte(capture[r.screen.Skipped:], '\x1b') >= 0 {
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
	if r.read(decoded); r.certainty > asItStands || r.screen.MovesCursor {
		return true
	}
	r.read(capture)
	return false
}

// rowsAreJoined reports a single row that holds the starts of several.
func (r *reading) rowsAreJoined() bool {
	const shortestRule = 8
	if len(r.screen.Rows) != 1 || r.screen.Skipped > 0 {
		return false
	}
	row, starts := &r.screen.Rows[0], 0
	for _, glyph := range "❯●⏺⎿" {
		starts += strings.Count(row.Text, string(glyph))
	}
	if strings.HasPrefix(row.Text, "❯") && starts > 1 {
		return true
	}
	for _, glyph := range "─▔━" {
		if strings.Contains(row.Text, strings.Repeat(string(glyph), shortestRule)) && strings.Trim(row.Text, string(glyph)+" ") != "" {
			return true
		}
	}
	return starts > 1 && row.Indent > 0 || starts > 2
}
