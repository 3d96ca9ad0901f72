package detector

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/panesense/panesense/detector/internal/repair"
)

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
	file, _ = repair.Encoding(append(bytes.Clone(file), "\n#"...)) // the comment keeps the end from being trimmed
	words, err := parseTable(repair.LineEnds(file))
	if err != nil {
		return nil, err
	}
	prependLists(&words.Glyphs, &builtin().Glyphs)
	prependLists(&words.Phrases, &builtin().Phrases)
	return &Vocabulary{words}, nil
}

func (v *Vocabulary) table() *table {
	if v == nil || v.words == nil {
		return builtin()
	}
	return v.words
}

func parseTable(file []byte) (*table, error) {
	var words table
	err := toml.NewDecoder(bytes.NewReader(file)).DisallowUnknownFields().Decode(&words)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, fmt.Errorf("line %d: unknown key %q; `panesense vocabulary` prints the known ones",
			line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		cause := strings.TrimPrefix(bad.Error(), "toml: ")
		if strings.HasPrefix(cause, "cannot ") { // the decoder's words name Go types
			cause = `this value has the wrong type; write a list of strings, such as ["a", "b"]`
		}
		return nil, fmt.Errorf("line %d: %s", line, cause)
	}
	return &words, err
}

func prependLists[T any](to, from *T) {
	lists, base := reflect.ValueOf(to).Elem(), reflect.ValueOf(from).Elem()
	for i := range lists.NumField() {
		size := base.Field(i).Len()
		lists.Field(i).Set(reflect.AppendSlice(base.Field(i).Slice3(0, size, size), lists.Field(i)))
	}
}

// The table's values are structs so that the decoder hands each to UnmarshalText, and knows its line.
type (
	formatVersion struct{}
	glyph         struct{ text string }
	phrase        struct{ lower string }
)

func (*formatVersion) UnmarshalText(text []byte) error {
	if string(text) != "1" {
		return fmt.Errorf("version %s is not a format that this panesense reads; it reads version 1", text)
	}
	return nil
}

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
