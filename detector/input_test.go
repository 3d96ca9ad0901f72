package detector_test

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/panesense/panesense/detector"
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
		"UTF-16LE with no BOM":   {inUTF16(binary.LittleEndian, ""), true},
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
				partial := want.Agent == detector.AgentUnknown || warns(&want, detector.WarningExcerpt)
				switch {
				case strings.HasPrefix(name, "written") && (partial || warns(&want, detector.WarningUnstyledCapture) || strings.HasPrefix(f.name, "minimal")):
					continue // these show as much as they stand
				case strings.HasSuffix(name, "no BOM") && len(clean) < 10:
					continue // too short to tell
				case strings.HasPrefix(name, "under") && (partial || want.Turn.Prompt == ""):
					continue
				}
				got := classify(t, []byte(v.change(clean)), detector.Options{})
				if warns(&got, detector.WarningRepairedInput) != v.repaired {
					t.Errorf("%s: the warnings are %v", f.name, got.Warnings)
				}
				got.Warnings = slices.DeleteFunc(got.Warnings, func(w detector.Warning) bool { return w.Code == detector.WarningRepairedInput })
				if toJSON(t, got) != toJSON(t, want) {
					t.Errorf("%s:\n got %s\nwant %s", f.name, toJSON(t, got), toJSON(t, want))
				}
			}
		})
	}
}

func TestWrittenEscapesOnALiveScreenAreText(t *testing.T) {
	const command = `printf '\e[2m\033[0m'`
	verdict := classify(t, []byte("❯ how do I dim text\n\n● "+command+"\n\n"+rule+"\n❯ \n"+rule+"\n  ? for shortcuts\n"), detector.Options{})
	if verdict.Turn.Response != command || warns(&verdict, detector.WarningRepairedInput) {
		t.Errorf("got %s", toJSON(t, verdict))
	}
}

func TestJoinedRowsAreRefusedOrUnknown(t *testing.T) {
	for _, f := range loadCaptures(t) {
		rows := strings.Count(strings.TrimSpace(string(f.capture)), "\n") + 1
		live := classify(t, f.capture, f.opts).Agent == detector.AgentClaude
		verdict, err := detector.Classify([]byte(replacing("\n", "", "\r", "")(string(f.capture))), f.opts)
		if rows > 1 && !errors.Is(err, detector.ErrNoLineEnds) && (live && rows > 3 || verdict.Agent != detector.AgentUnknown) {
			t.Errorf("%s: got %s, %v", f.name, toJSON(t, verdict), err)
		}
	}
}

func TestRawStreamsNeedTheirSize(t *testing.T) {
	streams := slices.DeleteFunc(loadFrames(t), func(f frame) bool { return f.opts.Cols == 0 })
	for _, f := range streams {
		if _, err := detector.Classify(f.capture, detector.Options{}); !errors.Is(err, detector.ErrRawStream) {
			t.Errorf("%s: got %v", f.name, err)
		}
	}
	for _, opts := range []detector.Options{{Cols: 80}, {Rows: 24}, {Cols: 1001, Rows: 24}, {Cols: 80, Rows: 1001}, {Cols: -1, Rows: 24}} {
		if _, err := detector.Classify(streams[0].capture, opts); !errors.Is(err, detector.ErrSize) {
			t.Errorf("%d by %d: got %v", opts.Cols, opts.Rows, err)
		}
	}
}
