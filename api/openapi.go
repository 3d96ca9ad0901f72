package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/yaml"

	"github.com/panesense/panesense/service/registry"
)

const (
	bearerScheme  = "bearer"
	tagClassify   = "Classify"
	tagSessions   = "Sessions"
	tagTurns      = "Turns"
	tagOperations = "Operations"
)

const overview = `panesense reads the screens of coding agents in terminal panes, and tracks their turns.
It sends keys only through ask, answer, interrupt and dismiss, which are off without --allow-input.

A wrong "go ahead" is the worst answer, so what the screen does not settle is ` + "`unknown`" + `.

Times are RFC 3339, and durations are Go durations such as 250ms or 10m. Errors are RFC 9457 problem documents
whose detail names the cause and the cure. HEAD works wherever GET does, and never waits. Lists are never null. Fields may be added, and so may the values of
any set that is not an enum. Nothing is renamed or dropped.`

var documentNames = []string{"openapi.json", "openapi.yaml", "openapi-3.0.json", "openapi-3.0.yaml"}

func humaConfig() huma.Config {
	format := huma.Format{Marshal: writeJSON, Unmarshal: json.Unmarshal}
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info:    &huma.Info{Title: "panesense", Version: "1", Description: overview},
			Servers: []*huma.Server{{URL: "/", Description: "The server that sent this document; by default http://localhost:7263."}},
			Tags: []*huma.Tag{
				{Name: tagClassify, Description: "One screen, with no state."},
				{Name: tagSessions, Description: "One pane over time, held in memory."},
				{Name: tagTurns, Description: "Send a prompt, wait, and get that turn's answer."},
				{Name: tagOperations, Description: "Health and metrics."},
			},
			Components: &huma.Components{
				Schemas: newSchemas(),
				SecuritySchemes: map[string]*huma.SecurityScheme{bearerScheme: {
					Type: "http", Scheme: "bearer",
					Description: "What `panesense token` prints. It is needed when the server has PANESENSE_TOKEN, --token-file or --allow-input, " +
						"and for sessions unless the caller is known to be the server's own user.",
				}},
			},
		},
		Formats:       map[string]huma.Format{jsonType: format, "json": format},
		DefaultFormat: jsonType,
		Transformers:  []huma.Transformer{explainParameters},
	}
}

// OpenAPI returns one of the documents that a server has under /: openapi.json, openapi.yaml,
// openapi-3.0.json or openapi-3.0.yaml.
func OpenAPI(name string) ([]byte, error) {
	sessions := registry.NewRegistry(registry.Config{})
	defer sessions.Close()
	return New(sessions, Config{}).document(name)
}

func (s *Server) addOpenAPI() {
	tidySchemas(s.api.OpenAPI().Components.Schemas)
	for _, name := range documentNames {
		document := sync.OnceValues(func() ([]byte, error) { return s.document(name) })
		s.router.Get("/"+name, func(w http.ResponseWriter, _ *http.Request) {
			data, err := document()
			if err != nil {
				s.explain(name, err).write(w)
				return
			}
			w.Header().Set("Content-Type", "application/"+path.Ext(name)[1:])
			_, _ = w.Write(data) // nobody is left to tell
		})
	}
}

func (s *Server) document(name string) ([]byte, error) {
	var data []byte
	var err error
	switch strings.TrimSuffix(strings.TrimSuffix(name, ".json"), ".yaml") {
	case "openapi":
		data, err = json.Marshal(s.api.OpenAPI())
	case "openapi-3.0":
		data, err = s.downgrade()
	default:
		return nil, fmt.Errorf("there is no document %q: choose from %s", name, strings.Join(documentNames, ", "))
	}
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if path.Ext(name) == ".yaml" {
		err = yaml.Convert(&out, bytes.NewReader(data))
	} else {
		err = json.Indent(&out, append(data, '\n'), "", "  ")
	}
	return out.Bytes(), err
}

// downgrade finishes huma's: 3.0 allows nothing beside a $ref, so each one with a description is wrapped.
func (s *Server) downgrade() ([]byte, error) {
	data, err := s.api.OpenAPI().Downgrade()
	if err != nil {
		return nil, err
	}
	var document any
	if err := json.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	wrapReferences(document)
	return json.Marshal(document)
}

func wrapReferences(node any) {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			wrapReferences(child)
		}
	case map[string]any:
		for _, child := range node {
			wrapReferences(child)
		}
		if target, refers := node["$ref"]; refers && len(node) > 1 {
			delete(node, "$ref")
			node["allOf"] = []any{map[string]any{"$ref": target}}
		}
	}
}
