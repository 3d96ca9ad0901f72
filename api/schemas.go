package api

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

const schemaPrefix = "#/components/schemas/"

// A closed set is an enum. A growing one is a string, so that a new value breaks no generated client.
const (
	closed  = true
	growing = false
)

// valueSet is a named string type of the detector or the service, which know nothing of huma.
type valueSet struct {
	name           string
	goType, stands reflect.Type
	values         []string
	schema         huma.Schema
}

type described[T ~string] struct {
	value   T
	meaning string
}

func value[T ~string](v T, meaning string) described[T] { return described[T]{v, meaning} }

func newSet[T ~string](name string, isClosed bool, summary string, values ...described[T]) valueSet {
	set := valueSet{name: name, goType: reflect.TypeFor[T](), stands: reflect.TypeFor[setReference[T]]()}
	if !isClosed {
		summary += " More values may be added."
	}
	lines, listed := []string{summary, ""}, []any{}
	for _, v := range values {
		set.values, listed = append(set.values, string(v.value)), append(listed, string(v.value))
		lines = append(lines, fmt.Sprintf("- `%s`: %s", v.value, v.meaning))
	}
	set.schema = huma.Schema{Type: huma.TypeString, Description: strings.Join(lines, "\n"), Examples: listed[:1]}
	if isClosed {
		set.schema.Enum = listed
	} else {
		set.schema.Extensions = map[string]any{"x-extensible-enum": listed}
	}
	return set
}

// setReference stands in for T wherever huma meets that type.
type setReference[T any] string

func (setReference[T]) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Ref: schemaPrefix + setOf[T]().name}
}

func setOf[T any]() valueSet {
	return valueSets[slices.IndexFunc(valueSets, func(set valueSet) bool { return set.goType == reflect.TypeFor[T]() })]
}

func newSchemas() huma.Registry {
	registry := huma.NewMapRegistry(schemaPrefix, schemaName)
	for _, set := range valueSets {
		registry.Map()[set.name] = &set.schema
		registry.RegisterTypeAlias(set.goType, set.stands)
	}
	return registry
}

var schemaNames = map[reflect.Type]string{
	reflect.TypeFor[verdict.Turn]():   "LatestTurn",
	reflect.TypeFor[verdict.Option](): "DialogOption",
	reflect.TypeFor[service.Screen](): "PaneScreen",
	reflect.TypeFor[captureJSON]():    "Capture",
	reflect.TypeFor[dismissJSON]():    "DismissRequest",
	reflect.TypeFor[armJSON]():        "ArmRequest",
}

func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if name, renamed := schemaNames[t]; renamed {
		return name
	}
	return huma.DefaultSchemaNamer(t, hint)
}

// tidySchemas undoes huma's defaults: replies may gain fields, and their lists are never null.
func tidySchemas(registry huma.Registry) {
	delete(registry.Map(), "ErrorModel")
	delete(registry.Map(), "ErrorDetail")
	for name, schema := range registry.Map() {
		if name != "ArmRequest" {
			schema.AdditionalProperties = nil
		}
		for _, property := range schema.Properties {
			for ; property != nil; property = property.Items {
				property.Nullable = false
			}
		}
	}
}
