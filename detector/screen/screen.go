// Package screen turns terminal bytes into rows of styled text. It knows nothing of Claude Code.
//
// [Screen.Read] decodes a capture, as tmux or herdr print one, from the bottom up to a byte limit.
// [Replay] turns a raw PTY stream into such a capture.
package screen

import (
	"bytes"
	"slices"
	"strings"
)

// MaxRows is the most rows that one Read decodes, so that a body of line ends cannot take much memory.
const MaxRows = 10_000

// styleLookback is how far above the decoded rows Read looks for a style that carries over into them.
const styleLookback = 4 << 10

// Screen is the bottom of a capture. The zero value is ready for Read, which reuses its memory.
type Screen struct {
	// Rows ends at the last row that holds text.
	Rows []Row
	// Skipped counts the capture's bytes above Rows.
	Skipped int
	// MovesCursor reports escapes that only a raw stream holds. Read does not obey them.
	MovesCursor bool

	text []byte
	runs []run
	ends []rowEnd
	// padding counts the spaces in text that the capture did not spend a byte on.
	padding int
}

// rowEnd is where a row's text and runs stop in the shared buffers.
type rowEnd struct{ text, runs int }

// Read decodes the whole rows within the last limit bytes of capture. Escapes and control characters
// are removed, and no-break spaces become spaces. Rows of an earlier Read lose their styles. It decodes
// fewer rows if their tabs would stand for over 512 KiB of spaces.
func (s *Screen) Read(capture []byte, limit int) {
	capture = trimBlankEnd(capture)
	for fits := false; !fits; limit = (len(capture) - s.Skipped) / 2 {
		s.Skipped = windowStart(capture, limit)
		fits = s.scan(capture[s.Skipped:], styleAfter(capture[max(0, s.Skipped-styleLookback):s.Skipped]))
	}
	s.cutRows()
}

func trimBlankEnd(capture []byte) []byte {
	end := len(capture)
	for end > 0 && (capture[end-1] == ' ' || capture[end-1] == '\n' || capture[end-1] == '\r') {
		end--
	}
	return capture[:end]
}

func windowStart(capture []byte, limit int) int {
	start := 0
	if len(capture) > limit {
		start = nextRow(capture, len(capture)-limit)
	}
	if len(capture)-start >= MaxRows {
		for extra := bytes.Count(capture[start:], []byte{'\n'}) + 1 - MaxRows; extra > 0; extra-- {
			start = nextRow(capture, start)
		}
	}
	return start
}

func nextRow(capture []byte, from int) int {
	if i := bytes.IndexByte(capture[from:], '\n'); i >= 0 {
		return from + i + 1
	}
	return len(capture)
}

// cutRows writes each row once, and in place, as every pointer that it writes costs a running collector work.
func (s *Screen) cutRows() {
	text, before := string(s.text), s.Rows
	s.Rows = slices.Grow(before[:0], len(s.ends))[:len(s.ends)]
	var start rowEnd
	filled := 0
	for i, end := range s.ends {
		row := &s.Rows[i]
		row.Text = trimSpaces(text[start.text:end.text])
		row.Indent = indentOf(row.Text)
		row.runs = s.runs[start.runs:end.runs]
		if row.Text != "" {
			filled = i + 1
		}
		start = end
	}
	clear(before[min(len(s.ends), len(before)):])
	s.Rows = s.Rows[:filled]
}

// Rows are padded and indented by the dozen, so spaces are skipped eight at a time.
const eightSpaces = "        "

// trimSpaces gives a blank row no pointer into the text, which would keep that alive.
func trimSpaces(text string) string {
	for strings.HasSuffix(text, eightSpaces) {
		text = text[:len(text)-len(eightSpaces)]
	}
	for end := len(text); end > 0; end-- {
		if text[end-1] != ' ' {
			return text[:end]
		}
	}
	return ""
}

func indentOf(text string) (indent int) {
	for strings.HasPrefix(text[indent:], eightSpaces) {
		indent += len(eightSpaces)
	}
	for indent < len(text) && text[indent] == ' ' {
		indent++
	}
	return indent
}
