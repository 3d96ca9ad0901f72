// Package repair undoes what shells, editors and pipes do to a capture on its way here.
package repair

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"
)

const esc = 0x1b

// Encoding returns the data as UTF-8 with no byte order mark, and with nothing left of a character or
// an escape that was cut at either end. It looks only at the ends, unless the data is UTF-16.
func Encoding(data []byte) (clean []byte, repaired bool) {
	if order, isUTF16 := utf16Order(data); isUTF16 {
		data, repaired = fromUTF16(data, order), true
	}
	clean = trimCutEnd(trimCutStart(bytes.TrimPrefix(data, []byte("\ufeff"))))
	return clean, repaired || len(clean) != len(data)
}

// LineEnds turns the lone carriage returns of a capture with no line feeds into line feeds.
func LineEnds(capture []byte) []byte {
	if bytes.IndexByte(bytes.TrimRight(capture, "\n"), '\n') >= 0 || bytes.IndexByte(capture, '\r') < 0 {
		return capture
	}
	return bytes.ReplaceAll(capture, []byte{'\r'}, []byte{'\n'})
}

// byteOrder is where the high byte of a UTF-16 unit stands. Calling a binary.ByteOrder for each unit
// would take most of the decoding's time.
type byteOrder int

const (
	bigEndian    byteOrder = 0
	littleEndian byteOrder = 1
)

// utf16Order goes by the byte order mark, or else by where the zeros of ASCII characters fall.
func utf16Order(data []byte) (order byteOrder, isUTF16 bool) {
	const sample, enough = 256, 4
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return littleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return bigEndian, true
	case bytes.IndexByte(data[:min(len(data), sample)], 0) < 0:
		return 0, false
	}
	var little, big int
	for at := 0; at+1 < min(len(data), 64*sample); at += 2 {
		switch {
		case data[at+1] == 0 && (data[at] == '\n' || data[at] == ' '):
			little++
		case data[at] == 0 && (data[at+1] == '\n' || data[at+1] == ' '):
			big++
		}
	}
	switch {
	case little >= enough && little > big:
		return littleEndian, true
	case big >= enough:
		return bigEndian, true
	}
	return 0, false
}

func fromUTF16(data []byte, order byteOrder) []byte {
	high := int(order)
	unit := func(at int) rune { return rune(data[at+high])<<8 | rune(data[at+1-high]) }
	out := make([]byte, 0, len(data)*3/2)
	for at := 0; at+2 <= len(data); at += 2 {
		char := unit(at)
		if utf16.IsSurrogate(char) && at+4 <= len(data) {
			if char = utf16.DecodeRune(char, unit(at+2)); char != utf8.RuneError {
				at += 2
			}
		}
		out = utf8.AppendRune(out, char)
	}
	return out
}

func trimCutStart(data []byte) []byte {
	for range utf8.UTFMax - 1 {
		if len(data) > 0 && !utf8.RuneStart(data[0]) {
			data = data[1:]
		}
	}
	// The rest of an SGR, such as "2;136;136;136m". Text such as "5m ago" is told apart by its space.
	rest := afterParams(bytes.TrimPrefix(data, []byte("[")), ';')
	params := data[:len(data)-len(rest)]
	if len(params) == 0 || !bytes.HasPrefix(rest, []byte("m")) || bytes.IndexByte(rest, esc) < 0 {
		return data
	}
	if !bytes.ContainsAny(params, "[;:") && bytes.HasPrefix(rest, []byte("m ")) && !bytes.HasPrefix(rest, []byte("m  ")) {
		return data
	}
	return rest[1:]
}

// afterParams skips an escape's parameters: the digits, and the bytes of ":;<=>?" up to the given one.
func afterParams(data []byte, highest byte) []byte {
	for len(data) > 0 && data[0] >= '0' && data[0] <= highest {
		data = data[1:]
	}
	return data
}

func trimCutEnd(data []byte) []byte {
	const longestEscape = 2 << 10 // a link
	// A tool may have added a line end after the cut.
	body := bytes.TrimRight(data, "\r\n")
	for start := len(body) - 1; start >= max(0, len(body)-utf8.UTFMax); start-- {
		if utf8.RuneStart(body[start]) {
			if !utf8.FullRune(body[start:]) {
				return body[:start]
			}
			break
		}
	}
	from := max(0, len(body)-longestEscape)
	if at := bytes.LastIndexByte(body[from:], esc); at >= 0 && unfinished(body[from+at+1:]) {
		return body[:from+at]
	}
	return data
}

// unfinished reports whether what follows an ESC stops short of the sequence's end.
func unfinished(sequence []byte) bool {
	switch {
	case len(sequence) == 0:
		return true
	case sequence[0] == '[':
		return len(afterParams(sequence[1:], '?')) == 0
	case sequence[0] == ']':
		return !bytes.ContainsAny(sequence, "\a\n")
	}
	return false
}
