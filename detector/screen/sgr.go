package screen

import "encoding/binary"

// The starts of the escapes that make up most of a capture, as little-endian words.
const (
	defaultFG = esc | '['<<8 | '3'<<16 | '9'<<24 | 'm'<<32
	paletteFG = esc | '['<<8 | '3'<<16 | '8'<<24 | ';'<<32 | '5'<<40 | ';'<<48
	rgbFG     = esc | '['<<8 | '3'<<16 | '8'<<24 | ';'<<32 | '2'<<40 | ';'<<48
)

// foreground reads an escape that only sets the text's colour, in one pass. For any other its size is 0,
// and parseEscape and Style.apply do the work.
func foreground(data []byte) (color Color, size int) {
	const longest = len("\x1b[38;2;255;255;255m")
	if len(data) < longest {
		return 0, 0
	}
	switch word := binary.LittleEndian.Uint64(data); {
	case word&(1<<40-1) == defaultFG:
		return 0, 5
	case word&(1<<56-1) == paletteFG:
		if index, at := shortNumber(data, 7); data[at] == 'm' {
			return paletteColor(index), at + 1
		}
	case word&(1<<56-1) == rgbFG:
		r, afterR := shortNumber(data, 7)
		g, afterG := shortNumber(data, afterR+1)
		b, afterB := shortNumber(data, afterG+1)
		if data[afterR] == ';' && data[afterG] == ';' && data[afterB] == 'm' {
			return rgbColor(r, g, b), afterB + 1
		}
	}
	return 0, 0
}

// shortNumber reads up to three digits, and returns the offset past them.
func shortNumber(data []byte, at int) (value, next int) {
	for end := at + 3; at < end && data[at]-'0' <= 9; at++ {
		value = value*10 + int(data[at]-'0')
	}
	return value, at
}
