package screen

import (
	"bytes"
	"strings"
)

// The final bytes of the other escapes that Replay obeys. "Cursor forward" is not one: some tools write spaces so.
const (
	editingFinals = "JKX@PLMSTIZaebrsu`"
	editingShorts = "78DEMc"
)

// Survey counts what tells a raw PTY stream from a capture, which has only text, styles and line ends.
type Survey struct {
	// Moves counts the escapes that move the cursor.
	Moves int
	// Steps counts those that go with line ends: a move up or down from where the cursor is, or a scroll region.
	Steps int
	// Edits reports anything else that changes what has been written: an erase, a backspace, or a
	// carriage return in the middle of a row.
	Edits bool
}

// SurveyOf reads all of the data, and keeps none of it.
func SurveyOf(data []byte) Survey {
	survey := Survey{Edits: bytes.IndexByte(data, '\b') >= 0 || overwrites(data)}
	for {
		at := bytes.IndexByte(data, esc)
		if at < 0 {
			return survey
		}
		seq, next := parseEscape(data, at)
		data = data[next:]
		if seq.csi && !seq.private() && strings.IndexByte("ABr", seq.final) >= 0 {
			survey.Steps++
		}
		switch {
		case seq.movesCursor():
			survey.Moves++
		case seq.csi:
			survey.Edits = survey.Edits || !seq.private() && strings.IndexByte(editingFinals, seq.final) >= 0
		default:
			survey.Edits = survey.Edits || strings.IndexByte(editingShorts, seq.final) >= 0
		}
	}
}

// overwrites reports a carriage return with more of its row after it.
func overwrites(data []byte) bool {
	for row := range bytes.Lines(data) {
		if bytes.IndexByte(bytes.TrimRight(row, "\r\n"), '\r') >= 0 {
			return true
		}
	}
	return false
}
