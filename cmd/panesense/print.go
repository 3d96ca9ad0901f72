package main

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/detector"
)

// version is set by a release build.
var version string

const (
	vocabularyHelp = `Usage: panesense vocabulary

Prints the built-in glyphs and phrases, in the format that --vocabulary reads.

Example:
  panesense vocabulary | grep -A3 '^interrupt'
`
	openAPIHelp = `Usage: panesense openapi [flags]

Prints the OpenAPI document of the HTTP service.

Example:
  panesense openapi --spec 3.0 --format yaml > panesense.yaml
`
)

func printVocabulary(_ context.Context, args []string, p *process) error {
	if _, err := newFlagSet("vocabulary", vocabularyHelp).parse(args, p, 0); err != nil {
		return err
	}
	_, err := io.WriteString(p.stdout, detector.BuiltinVocabulary())
	return err
}

func printOpenAPI(_ context.Context, args []string, p *process) error {
	flags := newFlagSet("openapi", openAPIHelp)
	format := flags.String("format", "json", "the `FORMAT`: json or yaml")
	spec := flags.String("spec", "3.1", "the OpenAPI `VERSION`: 3.1 or 3.0")
	if _, err := flags.parse(args, p, 0); err != nil {
		return err
	}
	name, known := map[string]string{"3.1": "openapi.", "3.0": "openapi-3.0."}[*spec]
	if !known || *format != "json" && *format != "yaml" {
		return misuse("--spec is 3.1 or 3.0, and --format is json or yaml")
	}
	document, err := api.OpenAPI(name + *format)
	if err != nil {
		return err
	}
	_, err = p.stdout.Write(document)
	return err
}

func printVersion(_ context.Context, args []string, p *process) error {
	if _, err := newFlagSet("version", "Usage: panesense version\n\nPrints the version.\n").parse(args, p, 0); err != nil {
		return err
	}
	_, err := fmt.Fprintln(p.stdout, "panesense", buildVersion())
	return err
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "dev"
}
