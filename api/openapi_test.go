package api_test

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/panesense/panesense/api"
)

var update = flag.Bool("update", false, "rewrite the documents under openapi/")

var documents = []string{"openapi.json", "openapi.yaml", "openapi-3.0.json", "openapi-3.0.yaml"}

func loadDocument(t *testing.T, name string) *openapi3.T {
	t.Helper()
	document, err := openapi3.NewLoader().LoadFromData(newClient(t, api.Config{}).do("GET /"+name, "").has(200).Body.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func TestCommittedDocumentsAreCurrent(t *testing.T) {
	for _, name := range documents {
		current, err := api.OpenAPI(name)
		if err == nil && *update {
			err = os.WriteFile("../openapi/"+name, current, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		if committed, _ := os.ReadFile("../openapi/" + name); string(committed) != string(current) {
			t.Errorf("openapi/%s is stale: run go test ./api -run Committed -update", name)
		}
	}
}

func TestDocumentsAreValid(t *testing.T) {
	for _, name := range documents {
		document := loadDocument(t, name)
		if err := document.Validate(t.Context()); err != nil || strings.HasPrefix(document.OpenAPI, "3.0") != strings.Contains(name, "3.0") {
			t.Errorf("%s is OpenAPI %s: %v", name, document.OpenAPI, err)
		}
	}
}

func TestEveryFieldAndParameterIsDescribed(t *testing.T) {
	document := loadDocument(t, "openapi-3.0.json")
	for name, schema := range document.Components.Schemas {
		for field, property := range schema.Value.Properties {
			if property.Value.Description == "" {
				t.Errorf("%s.%s has no description", name, field)
			}
		}
	}
	for path, item := range document.Paths.Map() {
		for _, operation := range item.Operations() {
			for _, parameter := range operation.Parameters {
				if parameter.Value.Description == "" {
					t.Errorf("%s of %s has no description", parameter.Value.Name, path)
				}
			}
		}
	}
}

func TestEveryValueIsListed(t *testing.T) {
	var sets [][]any
	var closed []string
	for name, schema := range loadDocument(t, "openapi.json").Components.Schemas {
		growing, _ := schema.Value.Extensions["x-extensible-enum"].([]any)
		if sets = append(sets, append(growing, schema.Value.Enum...)); len(schema.Value.Enum) > 0 {
			closed = append(closed, name)
		}
	}
	slices.Sort(closed)
	if got := strings.Join(closed, " "); got != "Answer InputKind LastTurnResult Phase Provenance TurnResult TurnState" {
		t.Errorf("the closed sets are %s", got)
	}
	constants := stringConstants(t, "../detector/values.go", "../service/types.go")
	delete(constants, "Condition") // a parameter's, and listed there
	for typeName, values := range constants {
		if !slices.ContainsFunc(sets, func(set []any) bool { return slices.Equal(set, values) }) {
			t.Errorf("values.go has no set for %s: %q", typeName, values)
		}
	}
}

// stringConstants is the files' typed constants, by type.
func stringConstants(t *testing.T, paths ...string) map[string][]any {
	t.Helper()
	constants := map[string][]any{}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && spec.Type != nil {
				typeName := spec.Type.(*ast.Ident).Name
				value, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
				constants[typeName] = append(constants[typeName], value)
			}
		}
	}
	return constants
}
