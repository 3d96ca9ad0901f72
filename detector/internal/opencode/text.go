package opencode

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	"github.com/panesense/panesense/detector/internal/lex"
)

// dot parts the names in the box and under a turn.
const dot = "·"

const eightSpaces = "        "

func spaces(text string) int {
	count := 0
	for strings.HasPrefix(text[count:], eightSpaces) {
		count += len(eightSpaces)
	}
	for count < len(text) && text[count] == ' ' {
		count++
	}
	return count
}

func trimEnd(text string) string {
	for strings.HasSuffix(text, eightSpaces) {
		text = text[:len(text)-len(eightSpaces)]
	}
	return strings.TrimRight(text, " ")
}

func width(text string) int {
	_, columns := advance(text, math.MaxInt)
	return columns
}

// offsetOf is where a column starts in the text, or its length.
func offsetOf(text string, column int) int {
	offset, _ := advance(text, column)
	return offset
}

// advance walks the text up to a column. Most of a wide row is spaces and lines, which need no table.
func advance(text string, limit int) (offset, columns int) {
	const firstLine, lastBlock = '─', '▟'
	for offset < len(text) && columns < limit {
		if limit-columns >= len(eightSpaces) && strings.HasPrefix(text[offset:], eightSpaces) {
			offset += len(eightSpaces)
			columns += len(eightSpaces)
			continue
		}
		char, size := utf8.DecodeRuneInString(text[offset:])
		if size == 1 || char >= firstLine && char <= lastBlock {
			offset += size
			columns++
			continue
		}
		cluster := displaywidth.StringGraphemes(text[offset:])
		cluster.Next()
		offset += len(cluster.Value())
		columns += cluster.Width()
	}
	return offset, columns
}

// isClock knows "8:29 AM" and "08:29 · 12/25/2026".
func isClock(text string) bool {
	text, _, _ = strings.Cut(text, " "+dot)
	_, rest, hour := lex.CutNumber(text)
	rest, colon := strings.CutPrefix(rest, ":")
	_, rest, minute := lex.CutNumber(rest)
	return hour && colon && minute && utf8.RuneCountInString(rest) <= len(" AM")
}

// lastPart is what follows the last dot, as in "Build · Model · 3.3s".
func lastPart(text string) string {
	at := strings.LastIndex(text, dot)
	if at < 0 {
		return ""
	}
	return strings.TrimSpace(text[at+len(dot):])
}

func trailsOff(text string) bool {
	return strings.HasSuffix(text, "…") || strings.HasSuffix(text, "...")
}
