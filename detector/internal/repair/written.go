package repair

import (
	"bytes"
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

// WrittenEscapes decodes escapes that are written out as text, and reports whether there are any.
func WrittenEscapes(capture []byte) (decoded []byte, found bool) {
	for _, spelling := range escSpellings {
		found = found || bytes.Contains(capture, []byte(spelling+"["))
	}
	if !found {
		return capture, false
	}
	decoder := escapeDecoder
	if bytes.IndexByte(bytes.TrimSpace(capture), '\n') < 0 {
		decoder = literalDecoder
	}
	out := bytes.NewBuffer(make([]byte, 0, len(capture))) // decoding only shortens
	_, _ = decoder.WriteString(out, string(capture))      // never fails
	return out.Bytes(), true
}
