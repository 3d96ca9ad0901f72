// Package repair undoes what shells, editors and pipes do to a capture on its way here.
package repair

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const esc = 0x1b

// Encoding returns the data as UTF-8 with no byte order mark, and with nothing left of a character or
// an escape that was cut at either end.
func Encoding(data []byte) (clean []byte, repaired bool) {
	const lowestMarkByte = 0xef
	// The transform copies all of the data, so it is kept for data that may open with a mark.
	if clean = data; len(data) > 0 && data[0] >= lowestMarkByte {
		clean, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	}
	clean = trimCutEnd(trimCutStart(clean))
	return clean, !bytes.Equal(clean, data)
}

// LineEnds turns the lone carriage returns of a capture with no line feeds into line feeds.
func LineEnds(capture []byte) []byte {
	if bytes.IndexByte(bytes.TrimRight(capture, "\n"), '\n') >= 0 || bytes.IndexByte(capture, '\r') < 0 {
		return capture
	}
	return bytes.ReplaceAll(capture, []byte{'\r'}, []byte{'\n'})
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
