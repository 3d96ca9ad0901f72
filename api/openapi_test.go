package api_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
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

func TestTheExampleCapturesShowClaudeCode(t *testing.T) {
	c, document := newClient(t, api.Config{}), loadDocument(t, "openapi.json")
	bodies := document.Paths.Find("/classify").Post.RequestBody.Value.Content
	c.do("POST /classify", bodies["text/plain"].Examples["finished"].Value.Value.(string)).has(200, `"agent":"claude"`, `"can_send":true`)
	text := bodies["application/json"].Schema.Value.Properties["text"].Value.Examples[0].(string)
	c.do("POST /classify", wrapped(text), asJSON).has(200, `"agent":"claude"`, `"can_send":true`)
}

// A new value in a closed set would break generated clients.
func TestTheClosedSetsAreTheReleasedOnes(t *testing.T) {
	var closed []string
	for name, schema := range loadDocument(t, "openapi.json").Components.Schemas {
		if len(schema.Value.Enum) > 0 {
			closed = append(closed, fmt.Sprint(name, ":", len(schema.Value.Enum)))
		}
	}
	slices.Sort(closed)
	if got := strings.Join(closed, " "); got != "Answer:3 InputKind:6 LastTurnResult:5 Phase:4 Provenance:4 TurnResult:8 TurnState:3" {
		t.Errorf("the closed sets, with their sizes, are %s", got)
	}
}
