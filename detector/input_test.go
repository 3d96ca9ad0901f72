package detector_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func inUTF16(order binary.AppendByteOrder, mark string) func(string) string {
	return func(text string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(mark + strings.ReplaceAll(text, "\n", "\r\n"))) {
			out = order.AppendUint16(out, unit)
		}
		return string(out)
	}
}

func TestCapturesAsPeopleSendThem(t *testing.T) {
	type variant struct {
		change   func(string) string
		repaired bool
	}
	variants := map[string]variant{
		"CRLF":                   {replacing("\n", "\r\n"), false},
		"CR":                     {replacing("\n", "\r"), false},
		"padded rows":            {replacing("\n", "      \n"), false},
		"blank rows around":      {func(s string) string { return "\n \n\n" + s + "\n  \n\n" }, false},
		"no final newline":       {func(s string) string { return strings.TrimRight(s, "\n") }, false},
		"plain spaces":           {replacing("\u00a0", " "), false},
		"BOM":                    {func(s string) string { return "\ufeff" + s }, true},
		"UTF-16LE":               {inUTF16(binary.LittleEndian, "\ufeff"), true},
		"UTF-16BE":               {inUTF16(binary.BigEndian, "\ufeff"), true},
		"ends in a character":    {func(s string) string { return s + "─"[:2] }, true},
		"ends in an escape":      {func(s string) string { return s + "\x1b[38;5" }, true},
		"starts in a character":  {func(s string) string { return "─"[1:] + "\n" + s }, true},
		"starts in an escape":    {func(s string) string { return "8;5;246m\x1b[0m\n" + s }, true},
		"under a MB of old rows": {func(s string) string { return strings.Repeat("an old row\n", 100_000) + s }, false},
	}
	for _, spelling := range []string{`\e`, `\033`, `\x1b`, `\u001b`, `^[`} {
		variants["written as "+spelling] = variant{replacing("\x1b", spelling), true}
	}
	frames := loadCaptures(t)
	for name, v := range variants {
		t.Run(name, func(t *testing.T) {
			for _, f := range frames {
				want, clean := classify(t, f.capture, detector.Options{}), strings.ReplaceAll(string(f.capture), "\r", "")
				partial := want.Agent == verdict.AgentUnknown || warns(&want, verdict.WarningExcerpt)
				switch {
				case strings.HasPrefix(name, "written") && (want.Agent == verdict.AgentUnknown || !strings.Contains(clean, "\x1b")):
					continue // there is nothing to reveal
				case strings.HasPrefix(name, "under") && (partial || want.Turn.Prompt == ""):
					continue
				}
				got := classify(t, []byte(v.change(clean)), detector.Options{})
				if warns(&got, verdict.WarningRepairedInput) != v.repaired {
					t.Errorf("%s: the warnings are %v", f.name, got.Warnings)
				}
				got.Warnings = slices.DeleteFunc(got.Warnings, func(w verdict.Warning) bool { return w.Code == verdict.WarningRepairedInput })
				if toJSON(t, got) != toJSON(t, want) {
					t.Errorf("%s:\n got %s\nwant %s", f.name, toJSON(t, got), toJSON(t, want))
				}
			}
		})
	}
}
