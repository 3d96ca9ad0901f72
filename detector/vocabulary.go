package detector

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/panesense/panesense/detector/internal/repair"
)

// formatVersion is that of the vocabulary file. A file that names none has this one.
const formatVersion = 1

//go:embed vocabulary.toml
var builtinFile string

var builtin = sync.OnceValue(func() *table {
	words, err := parseTable([]byte(builtinFile))
	if err != nil {
		panic("detector: the built-in vocabulary: " + err.Error())
	}
	return words
})

// Vocabulary is the built-in glyphs and phrases plus a user's. It is safe for concurrent use.
type Vocabulary struct{ words *table }

// BuiltinVocabulary is the built-in table as a commented file that [ParseVocabulary] accepts.
func BuiltinVocabulary() string { return builtinFile }

// ParseVocabulary adds a TOML file's glyphs and phrases to the built-in ones. An error names its line.
func ParseVocabulary(file []byte) (*Vocabulary, error) {
	file, _ = repair.Encoding(file)
	words, err := parseTable(repair.LineEnds(file))
	if err != nil {
		return nil, err
	}
	mergeLists(&words.Glyphs, &builtin().Glyphs)
	mergeLists(&words.Phrases, &builtin().Phrases)
	return &Vocabulary{words}, nil
}

func (v *Vocabulary) table() *table {
	if v == nil || v.words == nil {
		return builtin()
	}
	return v.words
}

func parseTable(file []byte) (*table, error) {
	// The decoder hands any kind of value to UnmarshalText, so the kinds are checked first.
	var shape struct {
		Version         *int
		Glyphs, Phrases map[string][]string
	}
	if err := toml.Unmarshal(file, &shape); err != nil {
		return nil, withLine(err)
	}
	if shape.Version != nil && *shape.Version != formatVersion {
		line := 1 + slices.IndexFunc(strings.Split(string(file), "\n"), func(line string) bool {
			return strings.HasPrefix(strings.TrimLeft(line, " \t\"'"), "version")
		})
		return nil, fmt.Errorf("line %d: version %d is not a format that this panesense reads; it reads version %d", line, *shape.Version, formatVersion)
	}
	var words table
	return &words, withLine(toml.NewDecoder(bytes.NewReader(file)).DisallowUnknownFields().Decode(&words))
}

func withLine(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: unknown key %q; `panesense vocabulary` prints the known ones",
			line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		cause := strings.TrimPrefix(bad.Error(), "toml: ")
		if strings.HasPrefix(cause, "cannot ") { // the decoder's words name Go types
			cause = `this value has the wrong type; the version is a number, and each other key a list of strings, such as ["a", "b"]`
		}
		return fmt.Errorf("line %d: %s", line, cause)
	}
	return err
}

// mergeLists makes each list of a table the built-in entries, and then those that the user's file adds.
func mergeLists[T any](added, builtin *T) {
	lists, base := reflect.ValueOf(added).Elem(), reflect.ValueOf(builtin).Elem()
	for i := range lists.NumField() {
		merged, known := reflect.Zero(lists.Field(i).Type()), map[any]bool{}
		for _, list := range []reflect.Value{base.Field(i), lists.Field(i)} {
			for _, entry := range list.Seq2() {
				if !known[entry.Interface()] {
					merged, known[entry.Interface()] = reflect.Append(merged, entry), true
				}
			}
		}
		lists.Field(i).Set(merged)
	}
}

// The table's values are structs so that the decoder hands each to UnmarshalText, and knows its line.
type (
	glyph  struct{ text string }
	phrase struct{ lower string }
)

func (g *glyph) UnmarshalText(text []byte) error {
	const variationSelectors = "\ufe0e\ufe0f"
	g.text = strings.TrimRight(string(text), variationSelectors)
	if char, _ := utf8.DecodeRuneInString(g.text); utf8.RuneCountInString(g.text) != 1 || unicode.IsSpace(char) {
		return fmt.Errorf("the glyph %q must be one character, and not a space", text)
	}
	return nil
}

func (p *phrase) UnmarshalText(text []byte) error {
	p.lower = lower(strings.ReplaceAll(string(text), "\u00a0", " "))
	if strings.TrimSpace(p.lower) == "" || strings.ContainsFunc(p.lower, unicode.IsControl) {
		return fmt.Errorf("the phrase %q must be text on one line", text)
	}
	return nil
}
