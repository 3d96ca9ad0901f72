package api

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/registry"
)

// source is what the module's code declares. A type is known by its package's path and its name.
type source struct {
	defined   map[[2]string]bool
	constants []constant
}

// constant is a string constant, with its package and its type's name as it is written there.
type constant struct{ pkg, typeName, value string }

func readSource(t *testing.T) source {
	t.Helper()
	module, code := path.Dir(reflect.TypeFor[Server]().PkgPath()), source{defined: map[[2]string]bool{}}
	err := filepath.WalkDir("..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules" || entry.Name() == "testdata":
			return filepath.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			code.add(path.Join(module, "api", filepath.ToSlash(filepath.Dir(name))), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func (s *source) add(pkg string, file *ast.File) {
	for node := range ast.Preorder(file) {
		switch spec := node.(type) {
		case *ast.TypeSpec:
			s.defined[[2]string{pkg, spec.Name.Name}] = !spec.Assign.IsValid()
		case *ast.ValueSpec:
			for _, value := range spec.Values {
				if typeName, text := typedString(spec.Type, value); typeName != "" {
					s.constants = append(s.constants, constant{pkg, typeName, text})
				}
			}
		}
	}
}

// typedString reads `T = "text"` and `= T("text")`, where T may have a package before it.
func typedString(typ, value ast.Expr) (typeName, text string) {
	if conversion, ok := value.(*ast.CallExpr); ok && len(conversion.Args) == 1 {
		typ, value = conversion.Fun, conversion.Args[0]
	}
	if qualified, ok := typ.(*ast.SelectorExpr); ok {
		typ = qualified.Sel
	}
	name, named := typ.(*ast.Ident)
	literal, isLiteral := value.(*ast.BasicLit)
	if !named || !isLiteral || literal.Kind != token.STRING {
		return "", ""
	}
	text, _ = strconv.Unquote(literal.Value)
	return name.Name, text
}

// valuesOf is the type's constants, in its own package and in any that has no type of its own by that name.
func (s *source) valuesOf(t reflect.Type) (values []string) {
	for _, c := range s.constants {
		if c.typeName == t.Name() && (c.pkg == t.PkgPath() || !s.defined[[2]string{c.pkg, c.typeName}]) {
			values = append(values, c.value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// mismatches lists the types that have no set, or one that is not just their constants.
func (s *source) mismatches(types []reflect.Type, sets []valueSet) (found []string) {
	for _, t := range types {
		var listed []string
		if at := slices.IndexFunc(sets, func(set valueSet) bool { return set.goType == t }); at >= 0 {
			listed = slices.Sorted(slices.Values(sets[at].values))
		}
		if declared := s.valuesOf(t); len(listed) == 0 || !slices.Equal(listed, declared) {
			found = append(found, fmt.Sprintf("%s has the constants %q, and values.go lists %q", t, declared, listed))
		}
	}
	return found
}

// namedStrings adds the named string types that a value of the type can hold.
func namedStrings(found []reflect.Type, t reflect.Type) []reflect.Type {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return namedStrings(found, t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if (field.IsExported() || field.Anonymous) && field.Tag.Get("json") != "-" && field.Tag.Get("enum") == "" {
				found = namedStrings(found, field.Type)
			}
		}
	case reflect.String:
		if t.PkgPath() != "" && !slices.Contains(found, t) {
			return append(found, t)
		}
	default:
	}
	return found
}

func TestEveryValueIsListed(t *testing.T) {
	sessions := registry.NewRegistry(registry.Config{})
	defer sessions.Close()
	schemas, code := New(sessions, Config{}).api.OpenAPI().Components.Schemas, readSource(t)
	var types []reflect.Type
	for name := range schemas.Map() {
		if body := schemas.TypeFromRef(schemaPrefix + name); body != nil {
			types = namedStrings(types, body)
		}
	}
	for _, mismatch := range code.mismatches(types, valueSets) {
		t.Error(mismatch)
	}
	if len(types) < len(valueSets) {
		t.Errorf("the bodies hold %d types, and values.go has %d sets", len(types), len(valueSets))
	}
}

func TestAMissingSetOrValueIsNoticed(t *testing.T) {
	code, phases := readSource(t), setOf[verdict.Phase]()
	short, long := phases, phases
	short.values = phases.values[1:]
	long.values = append(slices.Clone(phases.values), "asleep")
	for name, sets := range map[string][]valueSet{"no set": nil, "a value less": {short}, "a value more": {long}} {
		if len(code.mismatches([]reflect.Type{phases.goType}, sets)) != 1 {
			t.Errorf("%s went unnoticed", name)
		}
	}
	if len(new(source).mismatches([]reflect.Type{phases.goType}, valueSets)) != 1 {
		t.Error("finding no constants went unnoticed")
	}
}
