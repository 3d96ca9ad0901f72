package detector

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/panesense/panesense/detector/internal/repair"
)

// formatVersion is that of the vocabulary file. A file that names none has this one.
const formatVersion = 1

const builtinHead = `# The glyphs and phrases that panesense looks for. A file given with --vocabulary has this format and
# adds to these lists, so it needs only the keys that it extends. A glyph is one character.
version = 1
`

const wrongType = `this value has the wrong type; the version is a number, and each other key a list of strings, such as ["a", "b"]`

var builtin = sync.OnceValue(func() []any {
	tables, err := parseTables([]byte(BuiltinVocabulary()))
	if err != nil {
		panic("detector: the built-in vocabulary: " + err.Error())
	}
	return tables
})

// Vocabulary is the built-in glyphs and phrases plus a user's. It is safe for concurrent use.
type Vocabulary struct {
	tables []any // a pointer to each known agent's table
}

// BuiltinVocabulary is the built-in table as a commented file that [ParseVocabulary] accepts.
func BuiltinVocabulary() string {
	parts := []string{builtinHead}
	for _, each := range known {
		parts = append(parts, each.Vocabulary)
	}
	return strings.Join(parts, "\n")
}

// ParseVocabulary adds a TOML file's glyphs and phrases to the built-in ones. An error names its line.
func ParseVocabulary(file []byte) (*Vocabulary, error) {
	file, _ = repair.Encoding(file)
	tables, err := parseTables(repair.LineEnds(file))
	if err != nil {
		return nil, err
	}
	for i := range tables {
		mergeLists(reflect.ValueOf(tables[i]).Elem(), reflect.ValueOf(builtin()[i]).Elem())
	}
	return &Vocabulary{tables}, nil
}

func (v *Vocabulary) table(index int) any {
	if v == nil || v.tables == nil {
		return builtin()[index]
	}
	return v.tables[index]
}

// parseTables returns a pointer to each known agent's table.
func parseTables(text []byte) ([]any, error) {
	var file struct {
		tables
		Version *int `toml:"version"`
	}
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file)
	if file.Version != nil && *file.Version != formatVersion {
		line := 1 + slices.IndexFunc(strings.Split(string(text), "\n"), func(line string) bool {
			return strings.HasPrefix(strings.TrimLeft(line, " \t\"'"), "version")
		})
		return nil, fmt.Errorf("line %d: version %d is not a format that this panesense reads; it reads version %d", line, *file.Version, formatVersion)
	}
	if err != nil {
		return nil, withLine(err)
	}
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		if key := parser.Expression(); key.Kind == unstable.KeyValue && !listsOnlyStrings(key.Value()) {
			return nil, fmt.Errorf("line %d: %s", parser.Shape(key.Value().Next().Raw).Start.Line, wrongType)
		}
	}
	var list []any
	for _, table := range reflect.ValueOf(&file.tables).Elem().Fields() {
		list = append(list, table.Addr().Interface())
	}
	return list, nil
}

// listsOnlyStrings checks what the decoder does not: it takes any kind of value for a glyph or a phrase.
func listsOnlyStrings(value *unstable.Node) bool {
	for children := value.Children(); children.Next(); {
		if child := children.Node(); value.Kind == unstable.Array && child.Kind != unstable.String || !listsOnlyStrings(child) {
			return false
		}
	}
	return true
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
			cause = wrongType
		}
		return fmt.Errorf("line %d: %s", line, cause)
	}
	return err
}

// mergeLists makes each list in a table the built-in entries, and then those that the user's file adds.
func mergeLists(added, builtin reflect.Value) {
	if added.Kind() == reflect.Struct {
		for i := range added.NumField() {
			mergeLists(added.Field(i), builtin.Field(i))
		}
		return
	}
	merged, listed := reflect.Zero(added.Type()), map[any]bool{}
	for _, list := range []reflect.Value{builtin, added} {
		for _, entry := range list.Seq2() {
			if !listed[entry.Interface()] {
				merged = reflect.Append(merged, entry)
				listed[entry.Interface()] = true
			}
		}
	}
	added.Set(merged)
}
