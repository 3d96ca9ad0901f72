package repair

import (
	"bytes"
	"slices"
	"strings"
)

// How echo, printf, JSON, Python and cat -v write out the ESC and BEL bytes.
var (
	escSpellings  = []string{`\e`, `\E`, `\033`, `\x1b`, `\x1B`, `\u001b`, `\u001B`, `^[`}
	bellSpellings = []string{`\007`, `\x07`, `\u0007`, `^G`}
)

var (
	escapeDecoder = strings.NewReplacer(escapePairs()...)
	// A string literal has its line ends, quotes and backslashes written out too.
	literalDecoder = strings.NewReplacer(append(escapePairs(),
		`\\`, `\`, `\r`, "\r", `\n`, "\n", `\t`, "\t", `\"`, `"`, `\'`, `'`, `\xa0`, " ", `\u00a0`, " ")...)
)

func escapePairs() []string {
	var pairs []string
	for _, spelling := range escSpellings {
		pairs = append(pairs, spelling+`[`, "\x1b[", spelling+`]`, "\x1b]")
	}
	for _, spelling := range bellSpellings {
		pairs = append(pairs, spelling, "\a")
	}
	// A link's terminator is often followed by an escape, whose backslash it must leave alone.
	for _, spelling := range escSpellings {
		pairs = append(pairs, spelling+`\\\`+spelling[1:]+`[`, "\x1b\\\x1b[", spelling+`\`, "\x1b\\")
	}
	return append(pairs, "^M\n", "\n")
}

// HasWrittenEscapes reports whether any escape is written out as text.
func HasWrittenEscapes(capture []byte) bool {
	return bytes.IndexByte(capture, '[') >= 0 &&
		slices.ContainsFunc(escSpellings, func(spelling string) bool { return bytes.Contains(capture, []byte(spelling+"[")) })
}

// WrittenEscapes decodes every escape that is written out as text.
func WrittenEscapes(capture []byte) []byte {
	decoder := escapeDecoder
	if bytes.IndexByte(bytes.TrimSpace(capture), '\n') < 0 {
		decoder = literalDecoder
	}
	out := bytes.NewBuffer(make([]byte, 0, len(capture))) // decoding only shortens
	_, _ = decoder.WriteString(out, string(capture))      // never fails
	return out.Bytes()
}

// WrittenStyles decodes only the escapes that set a style. Unlike a title or a link, those can hide no words.
func WrittenStyles(capture []byte) []byte {
	out := make([]byte, 0, len(capture))
	for len(capture) > 0 {
		if spelled := writtenStyleAt(capture); spelled > 0 {
			out = append(out, esc)
			capture = capture[spelled:]
		}
		out = append(out, capture[0])
		capture = capture[1:]
	}
	return out
}

// writtenStyleAt is the length of the spelling of ESC with which a written-out style starts, or 0.
func writtenStyleAt(text []byte) int {
	if text[0] != '\\' && text[0] != '^' {
		return 0
	}
	for _, spelling := range escSpellings {
		if params, found := bytes.CutPrefix(text, []byte(spelling+"[")); found && bytes.HasPrefix(bytes.TrimLeft(params, "0123456789;:"), []byte("m")) {
			return len(spelling)
		}
	}
	return 0
}
