package detector_test

import (
	"encoding/binary"
	"os"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
)

func parse(t *testing.T, file string) detector.Options {
	t.Helper()
	vocabulary, err := detector.ParseVocabulary([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return detector.Options{Vocabulary: vocabulary}
}

func TestVocabularyAddsToTheBuiltinOne(t *testing.T) {
	const file = "[glyphs]\nstatus = [\"⊘\"]\n\n[phrases]\ninterrupt = [\"Halted by\"]\n"
	halted := (&pane{status: grey + "⊘ Halted by the user" + reset}).capture()
	interrupted := (&pane{status: grey + "∷ Interrupted" + reset}).capture()
	for name, saved := range map[string]string{
		"as it is": file, "CRLF": strings.ReplaceAll(file, "\n", "\r\n"), "BOM": "\ufeff" + file,
		"UTF-16": inUTF16(binary.LittleEndian, "\ufeff")(file), "no final newline": strings.TrimSpace(file),
	} {
		for _, capture := range [][]byte{halted, interrupted} {
			if v := classify(t, capture, parse(t, saved)); v.LastTurn.Result != verdict.ResultInterrupted || len(v.Warnings) > 0 {
				t.Errorf("%s: got %s", name, toJSON(t, v))
			}
		}
	}
	if v := classify(t, halted, detector.Options{}); v.LastTurn.Result != verdict.ResultNone || !warns(&v, verdict.WarningUnrecognizedStatus) {
		t.Errorf("without the file: got %s", toJSON(t, v))
	}
}

// The stored file is never edited: it stands for what users have saved.
func TestPrintedVocabulariesOpenAndChangeNothing(t *testing.T) {
	stored, err := os.ReadFile("testdata/vocabulary-1.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{string(stored), detector.BuiltinVocabulary(), ""} {
		vocabulary := parse(t, file).Vocabulary
		for _, f := range loadCaptures(t) {
			opts := f.opts
			opts.Vocabulary = vocabulary
			if got, want := toJSON(t, classify(t, f.capture, opts)), toJSON(t, classify(t, f.capture, f.opts)); got != want {
				t.Errorf("%s:\n got %s\nwant %s", f.name, got, want)
			}
		}
	}
}

func TestBadVocabularyNamesItsLine(t *testing.T) {
	for file, want := range map[string]string{
		"[glyphs]\n\nspiner = [\"x\"]\n":                    `line 3: unknown key "glyphs.spiner"`,
		"\n[glyph]\nspinner = [\"x\"]\n":                    `line 2: unknown key "glyph"`,
		"[glyphs]\nspinner = [\n  \"x\",\n  \"ab\",\n]\n":   `line 4: the glyph "ab" must be one character`,
		"[phrases]\n# none\ninterrupt = [\"\"]\n":           `line 3: the phrase "" must be text`,
		"[phrases]\ninterrupt = \"Halted\"\n":               "line 2: this value has the wrong type",
		"[phrases]\ninterrupt = [7]\n":                      "line 2: ",
		"[phrases]\ninterrupt = [{}]\n":                     "line 2: ",
		"[phrases]\ninterrupt = [Halted]\n":                 "line 2: ",
		"[phrases]\nhook = [\"a\"]\n\nhook = [\"b\"]\n":     "line 4: ",
		"[phrases]\nhook = [\"a\"]\n[phrases]\nhelp = []\n": "line 3: ",
		"[phrases]\nhook = [\"a\"":                          "line 2: ",
		"# from the future\nversion = 2\n":                  "line 2: version 2 is not a format",
	} {
		if _, err := detector.ParseVocabulary([]byte(file)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}
