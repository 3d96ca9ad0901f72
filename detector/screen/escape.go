package screen

import "bytes"

const esc = 0x1b

// escape is one escape sequence. A malformed or cut one has no final byte.
type escape struct {
	csi    bool
	params []byte // of a CSI, with any private marker and intermediates
	final  byte
}

// parseEscape reads the sequence whose ESC is at the offset, and returns the offset past it.
func parseEscape(data []byte, at int) (seq escape, next int) {
	at++
	if at == len(data) {
		return seq, at
	}
	switch data[at] {
	case '[':
		end := at + 1
		for end < len(data) && data[end]-0x20 < 0x20 {
			end++
		}
		if end == len(data) || data[end] < 0x40 || data[end] > 0x7e {
			return seq, end
		}
		return escape{csi: true, params: data[at+1 : end], final: data[end]}, end + 1
	case ']', 'P', 'X', '^', '_', 'k':
		return seq, stringEnd(data, at+1)
	}
	end := at
	for end < len(data) && data[end]-0x20 < 0x10 {
		end++
	}
	if end == len(data) || data[end] < 0x30 || data[end] > 0x7e {
		return seq, end
	}
	if end == at {
		seq.final = data[end]
	}
	return seq, end + 1
}

// stringEnd skips the payload of an OSC or its like. An unterminated one ends with its row, so that it
// cannot hide the rest of the screen.
func stringEnd(data []byte, at int) int {
	for ; at < len(data); at++ {
		switch data[at] {
		case '\a':
			return at + 1
		case esc, '\n':
			return at
		}
	}
	return at
}

// private reports a CSI with a private marker or an intermediate, which gives its final byte another meaning.
func (e escape) private() bool {
	return len(e.params) > 0 && (e.params[0] > ';' || e.params[len(e.params)-1] < '0')
}

func (e escape) isSGR() bool { return e.csi && e.final == 'm' && !e.private() }

// movesCursor reports an escape that a program sends to a terminal and that no capture tool writes.
func (e escape) movesCursor() bool {
	if !e.csi {
		return false
	}
	switch e.final {
	case 'A', 'B', 'D', 'E', 'F', 'G', 'H', 'd', 'f':
		// An SGR that lost its final "m" takes the next letter for one.
		return !e.private() && bytes.Count(e.params, []byte{';'}) < 2
	case 'h', 'l':
		return string(e.params) == "?1049" || string(e.params) == "?2026"
	}
	return false
}
